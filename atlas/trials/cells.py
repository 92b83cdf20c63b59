"""What cells say, whichever way a file spells them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import polars as pl

BLANKS = ["", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "[]"]

_SYNONYMS = {"true": "1", "false": "0", "l": "left", "r": "right"}
_MAYBE_THOUSANDS = r"^[+-]?[1-9]\d{0,2}(,\d{3})+$"


def code(value: object) -> str | None:
    """Return the one spelling of a code, or None for a blank.

    >>> [code(value) for value in (1.0, "+1", True, " R", "NaN")]
    ['1', '1', '1', 'right', None]
    """
    text = unicodedata.normalize("NFKC", str(value)).strip().lower().replace("−", "-")
    if text in BLANKS:
        return None
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return _SYNONYMS.get(text, text)
    return str(int(number)) if number.is_integer() else repr(number)


def codes(cells: pl.Series) -> pl.Series:
    """Apply `code` to a column, once for each distinct value."""
    text = cells.cast(pl.String)
    spellings = {value: code(value) for value in text.drop_nulls().unique()}
    return text.replace(spellings) if spellings else text


def is_blank(cells: pl.Series) -> pl.Series:
    """Mark the cells that hold nothing, NaN or a word for nothing."""
    if cells.dtype == pl.String:
        return cells.str.to_lowercase().is_in(BLANKS).fill_null(True)
    return cells.is_nan().fill_null(True) if cells.dtype.is_float() else cells.is_null()


def numbers(cells: pl.Series) -> pl.Series:
    """Read a column as Float64, with null for every cell that is no number.

    Commas are decimal marks, unless all of them could separate thousands: 1,234 stays unread.
    """
    if cells.dtype != pl.String:
        return cells.cast(pl.Float64).fill_nan(None)
    parsed = cells.cast(pl.Float64, strict=False)
    if parsed.null_count() > cells.null_count():
        text = cells.str.normalize("NFKC").str.to_lowercase()
        text = text.str.replace_many(["−", "true", "false"], ["-", "1", "0"])
        if not text.filter(text.str.contains(",")).str.contains(_MAYBE_THOUSANDS).all():
            text = text.str.replace(",", ".")
        parsed = text.cast(pl.Float64, strict=False)
    return parsed.fill_nan(None)


def storable(cells: pl.Series) -> pl.Series | None:
    """Cast a column to Float64, Int64, Boolean or String; None if its cells are not scalars."""
    kind = cells.dtype
    if kind.is_nested() or kind == pl.Object:
        return None
    if kind == pl.Boolean:
        return cells
    if kind.is_integer():
        whole = cells.cast(pl.Int64, strict=False)
        return whole if whole.null_count() == cells.null_count() else cells.cast(pl.String)
    if kind == pl.Duration:
        return cells.dt.total_seconds(fractional=True)
    if kind.is_numeric() or kind == pl.Null:
        return numbers(cells)
    if kind == pl.Datetime:
        cells = cells.dt.to_string("%Y-%m-%d %H:%M:%S%.f").str.strip_suffix(" 00:00:00")
    return cells.cast(pl.String, strict=False).str.strip_chars().replace("", None)


def typed(cells: pl.Series) -> pl.Series:
    """Give a text column the narrowest type that all its cells fit."""
    if cells.dtype != pl.String:
        return cells
    filled = cells.set(is_blank(cells), None)
    if filled.null_count() == len(filled):
        return filled.cast(pl.Float64)
    lower = filled.str.to_lowercase()
    if lower.is_in(["true", "false"]).all():
        return lower == "true"
    if filled.str.contains(r"^0\d+$").any():  # an identifier, such as cage 007
        return cells
    whole = filled.cast(pl.Int64, strict=False)
    parsed = whole if whole.null_count() == filled.null_count() else numbers(filled)
    return parsed if parsed.null_count() == filled.null_count() else cells


def labels(cells: pl.Series) -> pl.Series:
    """Read names as text: the number 7.0 is called 7, and the text 007 stays 007.

    Names that look the same are the same, whatever spaces or form of accent they were typed with.
    """
    text = cells.cast(pl.String)
    written = text.drop_nulls().unique()
    names = written.str.normalize("NFC").str.replace_all(r"[\s\x00]+", " ").str.strip_chars()
    if (names.str.contains(r"^-?\d+(\.0)?$") | is_blank(names)).all():
        names = names.str.strip_suffix(".0")
    return text if names.equals(written) else text.replace(written, names)


def whole_numbers(cells: pl.Series) -> pl.Series:
    """Read counts as Int64, with null for any other cell. In a count, 1,001 is not ambiguous."""
    values = numbers(cells)
    if cells.dtype == pl.String and (values != values.round()).fill_null(True).any():
        grouped = cells.str.contains(r"^\d{1,3}([,.'\s]\d{3})+$").fill_null(False)
        values = numbers(cells.str.replace_all(r"\D", "").zip_with(grouped, cells))
    return values.set((values != values.round()).fill_null(False), None).cast(
        pl.Int64, strict=False
    )


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """Drop case, spaces and punctuation from a column's name."""
    return re.sub(r"[\W_]+", "", name.casefold())


def listing(values: Iterable[object], most: int = 8) -> str:
    """Quote the first few values, for a message of one line."""
    quoted = [repr(str(value)[:60]) for value in values]
    more = f" and {len(quoted) - most:,} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + more


def counted(count: int, noun: str) -> str:
    """Write a count with its noun."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
