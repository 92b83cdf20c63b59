"""Print a frame as a table for people, or as CSV or JSON for programs."""

import shutil
import sys
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

# On a screen, these yes-or-no columns of a program are one column of words.
CLASSES = {
    "good": "good",
    "network": None,  # the good programs and the connectors
    "connector": "connector",
    "distinguishable": "distinguishable",
    "structurally_bayesian": "s-Bayesian",
    "behaviorally_bayesian": "b-Bayesian",
}
# These are left out when a question adds columns of its own.
DETAILS = ("wiring_length", "distinguishability", "bayesian_distinguishability", "subgroup")


class Format(StrEnum):
    """The ways to print a table."""

    table = "table"
    csv = "csv"
    json = "json"


def print_table(frame: "pl.DataFrame", format: Format) -> None:
    """Print a frame on standard output, in UTF-8."""
    from atlas.spreadsheet import as_cells

    if format is Format.json:
        text = frame.write_json() + "\n"
    elif not frame.columns:
        text = ""
    else:
        text = as_cells(frame).write_csv() if format is Format.csv else _for_people(frame)
    sys.stdout.buffer.write(text.encode())
    sys.stdout.flush()


def _for_people(frame: "pl.DataFrame") -> str:
    import polars as pl

    frame = _brief(frame)
    cells = pl.DataFrame([_shown(column) for column in frame])
    widths = [max(len(column.name), _longest(column)) for column in cells]
    if len(frame) == 1 and sum(widths) + 2 * len(widths) > shutil.get_terminal_size((100, 0))[0]:
        margin = max(map(len, cells.columns))
        return "".join(f"{column.name:{margin}}  {column[0]}".rstrip() + "\n" for column in cells)
    header = pl.DataFrame({name: [name] for name in cells.columns})
    padded = [
        pl.nth(at).str.pad_start(width) if kind.is_numeric() else pl.nth(at).str.pad_end(width)
        for at, (kind, width) in enumerate(zip(frame.dtypes, widths, strict=True))
    ]
    line = pl.concat_str(padded, separator="  ").str.strip_chars_end()
    return f"{pl.concat([header, cells]).select(line.str.join(chr(10))).item()}\n"


def _brief(frame: "pl.DataFrame") -> "pl.DataFrame":
    """Fit a table of programs to a screen; CSV and JSON keep every column."""
    import polars as pl

    if not all(frame.schema.get(name) == pl.Boolean for name in CLASSES):
        return frame
    words = [pl.when(name).then(pl.lit(word)) for name, word in CLASSES.items() if word]
    merged = frame.with_columns(good=pl.concat_str(words, separator=" ", ignore_nulls=True))
    about_programs = frame.columns[-1] in ("subgroup", "states")  # `programs` and `show`
    hidden = [*list(CLASSES)[1:], *(() if about_programs else DETAILS)]
    return merged.drop(hidden, strict=False).rename({"good": "classes"})


def _shown(column: "pl.Series") -> "pl.Series":
    import polars as pl

    from atlas.spreadsheet import as_text

    if column.dtype.is_float():
        spelt = [None if value is None else _number(value) for value in column]
        return pl.Series(column.name, spelt, pl.String).fill_null("")
    if column.dtype == pl.List(pl.String):
        column = column.list.join(" ")
    # A control character in a user's text could rewrite the screen.
    return as_text(column).str.replace_all(r"\p{Cc}", "\ufffd").fill_null("")


def _number(value: float) -> str:
    if abs(value) >= 1000:
        return f"{value:.2f}"
    return f"{value:.6f}" if value == 0 or abs(value) >= 1e-4 else f"{value:.2e}"


def _longest(column: "pl.Series") -> int:
    longest = column.str.len_chars().max()
    return longest if isinstance(longest, int) else 0
