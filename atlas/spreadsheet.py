"""Frames as flat cells, for CSV files that a spreadsheet may open."""

import json

import polars as pl

_FORMULA = r"^([=+\-@\t\r])"


def as_text(column: pl.Series) -> pl.Series:
    """Return a column as text; lists, structs and bytes become JSON."""
    if not column.dtype.is_nested() and column.dtype != pl.Binary:
        return column.cast(pl.String)
    texts = [
        None if value is None else json.dumps(value, default=str, ensure_ascii=False)
        for value in column.to_list()
    ]
    return pl.Series(column.name, texts, pl.String)


def as_cells(frame: pl.DataFrame) -> pl.DataFrame:
    """Flatten a frame, and put ``'`` before any text that a spreadsheet would run as a formula.

    Examples
    --------
    >>> as_cells(pl.DataFrame({"subject": ["=1+1", "m1"], "bias": [-1, 2]})).rows()
    [("'=1+1", -1), ('m1', 2)]
    """
    columns = [
        column if column.dtype.is_numeric() else _defused(as_text(column)) for column in frame
    ]
    names = _defused(pl.Series(frame.columns, dtype=pl.String))
    return pl.DataFrame([column.alias(name) for column, name in zip(columns, names, strict=True)])


def _defused(text: pl.Series) -> pl.Series:
    return text.str.replace(_FORMULA, "'$1")
