"""Read trial tables from files."""

from typing import Any

import polars as pl

from atlas.trials.trials import Trials


def read_trials(path: Any) -> Trials:
    """Read a tidy CSV file with subject, session, choice and reward columns."""
    frame = pl.read_csv(path, schema_overrides={"subject": pl.String, "session": pl.String})
    frame = frame.with_columns(
        choice=(pl.col("choice") == pl.col("choice").max()).cast(pl.Int8),
        reward=pl.col("reward").cast(pl.Int8),
        trial=pl.int_range(1, pl.len() + 1).over("subject", "session"),
    )
    core = ["subject", "session", "trial", "choice", "reward"]
    return Trials(frame.select(*core, pl.exclude(core)), f"{frame.height} trials")
