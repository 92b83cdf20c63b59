"""How long it takes to get checked, recoded and ordered trials from each kind of file.

The peers only load the table: they check nothing and recode nothing.
"""

import argparse
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl

from atlas.trials import Trials, read_trials


def cohort(trials: int) -> pl.DataFrame:
    """Make up sessions of 400 trials, 30 to a mouse, with two stimuli."""
    random = np.random.default_rng(0)
    place = np.arange(trials)
    return pl.DataFrame(
        {
            "subject": np.char.add("m", (place // 12_000).astype(str)),
            "session": place // 400 % 30 + 1,
            "trial": place % 400 + 1,
            "choice": random.choice(["L", "R"], trials),
            "reward": random.integers(2, size=trials),
            "s1": random.normal(size=trials),
            "s2": random.normal(size=trials),
        }
    )


def best(call: Callable[[], object] | None) -> str:
    return "-" if call is None else f"{min(timeit.repeat(call, number=1, repeat=3)):.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=500_000)
    frame = cohort(parser.parse_args().trials)
    sheet = frame.head(20_000)
    with tempfile.TemporaryDirectory() as folder:
        csv, parquet, xlsx = (Path(folder, f"trials.{end}") for end in ("csv", "parquet", "xlsx"))
        frame.write_csv(csv)
        frame.write_parquet(parquet)
        sheet.write_excel(xlsx)
        rows = [
            (
                "CSV",
                frame,
                partial(read_trials, csv),
                partial(pl.read_csv, csv),
                partial(pd.read_csv, csv),
            ),
            (
                "Parquet",
                frame,
                partial(read_trials, parquet),
                partial(pl.read_parquet, parquet),
                None,
            ),
            ("xlsx", sheet, partial(read_trials, xlsx), partial(pl.read_excel, xlsx), None),
            ("frame", frame, partial(Trials.from_frame, frame), None, None),
            ("digest", frame, Trials.from_frame(frame).digest, None, None),
        ]
        print(f"{'':8}{'trials':>10}{'atlas, s':>12}{'polars, s':>12}{'pandas, s':>12}")
        for name, table, *calls in rows:
            print(f"{name:8}{table.height:>10,}", *(f"{best(call):>11}" for call in calls))


if __name__ == "__main__":
    main()
