"""Held-out likelihoods of programs and their rivals on 16 mice and 50 people.

python -m benchmarks.matching_heldout [--data DATA] [--model habit] [--every N]

DATA holds ``mice_foraging/trials.csv`` and ``humans_reversal/{responses,outcomes}.csv``.
The tables are Markdown, in nats a trial. ``--every N`` takes every Nth subject.
"""

import argparse
from pathlib import Path

import polars as pl

from atlas.matching import held_out
from atlas.trials import Trials, read_trials
from tests.shared import SHARED

HINT = 2
RIVAL = "Q-learning"


def cohorts(data: Path) -> dict[str, list[Trials]]:
    mice = read_trials(data / "mice_foraging/trials.csv")
    responses = pl.read_csv(data / "humans_reversal/responses.csv").drop("subject", "condition")
    outcomes = pl.read_csv(data / "humans_reversal/outcomes.csv").drop("subject")
    people = [
        Trials.from_arrays(choices, rewards, missed=HINT, subject=f"person {number}")
        for number, (choices, rewards) in enumerate(
            zip(responses.to_numpy(), outcomes.to_numpy(), strict=True)
        )
    ]
    return {"mice": [mice.subject(name) for name in mice.subjects], "people": people}


def line(*cells: object) -> None:
    shown = (f"{cell:.4f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("|", " | ".join(shown), "|", flush=True)


def header(*names: str) -> None:
    print()
    line(*names)
    line(*["---"] * len(names))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=SHARED / "data")
    parser.add_argument("--model", default="plain")
    parser.add_argument("--every", type=int, default=1)
    options = parser.parse_args()
    for cohort, subjects in cohorts(options.data).items():
        rows = []
        for trials in subjects[:: options.every]:
            table = held_out(trials, model=options.model)
            rows.append(dict(sorted(table.select("predictor", "per_trial").rows())))
            if len(rows) == 1:
                header("subject", "scored", *rows[0])
            line(trials.name, table["scored"][0], *rows[-1].values())
        scores = pl.DataFrame(rows)
        header(f"{len(rows)} {cohort}", "mean", f"less {RIVAL}", "standard error", "ahead of it")
        for name in sorted(scores.columns, key=lambda name: -scores[name].mean()):
            lead = scores[name] - scores[RIVAL]
            error = (lead.std() or 0.0) / len(lead) ** 0.5
            line(name, scores[name].mean(), lead.mean(), error, (lead > 0).sum())


if __name__ == "__main__":
    main()
