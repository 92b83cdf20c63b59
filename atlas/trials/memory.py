"""Tables that are already in memory: frames, arrays and the psytrack package's dictionaries."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import polars as pl

from atlas.errors import InputError
from atlas.trials.cells import listing
from atlas.trials.source import Source, table


def from_columns(columns: Iterable[tuple[object, Any]], label: str) -> Source:
    """Copy columns of any kind into a source."""
    series = [(str(name), _series(str(name), values)) for name, values in columns]
    if len({len(cells) for _, cells in series}) > 1:
        lengths = ", ".join(f"{name} {len(cells):,}" for name, cells in series)
        raise InputError(f"Every column needs one value a trial, and the lengths are: {lengths}.")
    frame = table(series, label)
    return Source(label, frame, pl.int_range(frame.height, eager=True), "index")


def from_any_frame(frame: Any) -> Source:
    """Take a polars or pandas frame, or a mapping of columns, without importing pandas."""
    if isinstance(frame, pl.LazyFrame):
        frame = frame.collect()
    if isinstance(frame, pl.DataFrame):
        frame = frame.to_dict()
    if hasattr(frame, "reset_index") and hasattr(frame, "columns"):
        levels = [name for name in frame.index.names if name is not None and name not in frame]
        frame = frame.reset_index(levels) if levels else frame
    elif not isinstance(frame, Mapping):
        raise InputError(
            f"Expected a polars or pandas frame or a dict of columns, got {type(frame).__name__}; "
            "use read_trials for files and Trials.from_arrays for arrays."
        )
    return from_columns(frame.items(), "frame")


def _series(name: str, values: Any) -> pl.Series:
    if isinstance(values, pl.Series):
        return values
    # pandas has several kinds of blank, and types of its own.
    if hasattr(values, "isna") and (not isinstance(values.dtype, np.dtype) or values.dtype == "O"):
        values = values.to_numpy(dtype=object, na_value=None)
    # np.array copies, so that the caller's later edits cannot reach the trials.
    array = np.array(values.tolist() if np.ma.is_masked(values) else values, dtype=_kind(values))
    if array.ndim == 2 and 1 in array.shape:
        array = array.ravel()
    if array.ndim != 1:
        raise InputError(
            f"Expected one value a trial for {name}, got an array of shape {array.shape}; pass "
            "one subject's row at a time."
        )
    if array.dtype.kind == "M":
        return pl.Series(array.astype("datetime64[us]"))
    if array.dtype.kind != "O":
        return pl.Series(array)
    if any(isinstance(value, list | dict | np.ndarray) for value in array):
        return pl.Series([[]] * len(array))  # no scalars, so the table leaves it out
    blank = (value is None or (isinstance(value, float) and np.isnan(value)) for value in array)
    text = [None if gap else str(value) for value, gap in zip(array, blank, strict=True)]
    return pl.Series(text, dtype=pl.String)


def _kind(values: Any) -> type | None:
    """Keep numpy from turning the NaN among a list's strings into the word."""
    mixed = isinstance(values, list | tuple) and any(isinstance(v, str | list) for v in values)
    return object if mixed else None


def psytrack_columns(data: Mapping[str, Any]) -> dict[str, Any]:
    """Flatten the dictionary that the psytrack package takes into named columns."""
    if not isinstance(data, Mapping) or "y" not in data:
        found = listing(data) if isinstance(data, Mapping) else type(data).__name__
        raise InputError(f"Expected a psytrack dictionary with the choices in 'y', got {found}.")
    count = np.size(data["y"])
    columns = {"choice": data["y"]}
    if data.get("correct") is not None:
        columns["reward"] = data["correct"]
    if data.get("answer") is not None:
        columns["answer"] = data["answer"]
    if data.get("dayLength") is not None and np.size(data["dayLength"]):
        lengths = np.ravel(data["dayLength"]).astype(np.int64)
        if lengths.sum() != count or (lengths < 0).any():
            raise InputError(
                f"'dayLength' must split the {count:,} trials into sessions, and its lengths "
                f"({listing(lengths, 4)}) add up to {lengths.sum():,}."
            )
        columns["session"] = np.repeat(np.arange(1, len(lengths) + 1), lengths)
    for name, values in data.get("inputs", {}).items():
        for place, column in enumerate(np.atleast_2d(np.transpose(values))):
            key = f"{name}[{place}]" if place else str(name)
            columns[f"{key}_raw" if key in columns else key] = column
    return columns
