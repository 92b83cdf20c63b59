"""The trials table of a Neurodata Without Borders file."""

from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from atlas.errors import InputError
from atlas.trials.source import Source, check_size, table


def read_nwb(path: Path) -> Source:
    """Read the table's scalar columns, the subject and the start time, and nothing else."""
    try:
        import h5py  # type: ignore[import-untyped, unused-ignore]
    except ImportError:
        raise InputError(f"Reading {path} needs h5py; install it with: pip install h5py") from None

    with h5py.File(path, "r") as file:
        trials = file.get("intervals/trials")
        if not isinstance(trials, h5py.Group) or "id" not in trials:
            raise InputError(f"{path} has no trials table (intervals/trials).")
        shape = trials["id"].shape
        # A column with an index holds a list for each trial.
        columns = {
            name: column
            for name, column in trials.items()
            if isinstance(column, h5py.Dataset)
            and column.shape == shape
            and f"{name}_index" not in trials
            and not (name.endswith("_index") and name.removesuffix("_index") in trials)
            and (column.dtype.kind in "biuf" or h5py.check_string_dtype(column.dtype))
        }
        check_size(sum(column.nbytes for column in columns.values()), f"The table in {path}")
        frame = table(((name, _series(column)) for name, column in columns.items()), str(path))
        subject = _text(file, "general/subject/subject_id")
        # Unlike the free-form session_id, the start time is always there and always sorts.
        session = _text(file, "session_start_time")[: len("2024-03-01T08:51:32")]
    rows = pl.int_range(1, frame.height + 1, eager=True)
    return Source(str(path), frame, rows, subject=subject or None, session=session or None)


def _series(column: Any) -> pl.Series:
    if column.dtype.kind in "biuf":
        return pl.Series(column[:].astype(column.dtype.newbyteorder("=")))
    return pl.Series(column.asstr("utf-8")[:].tolist(), dtype=pl.String)


def _text(file: Any, key: str) -> str:
    return str(np.ravel(file[key].asstr("utf-8")[()])[0]) if key in file else ""
