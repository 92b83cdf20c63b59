"""One table as it came, before anything is decided about it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

from atlas.errors import InputError, LimitError
from atlas.trials.cells import storable

MAX_BYTES = 500_000_000


@dataclass(frozen=True)
class Source:
    """A file, a sheet, a frame or a set of arrays."""

    label: str
    """What messages call it."""
    frame: pl.DataFrame
    rows: pl.Series
    """The number that a user would look for, row by row."""
    row_word: str = "row"
    name: str | None = None
    """Names the subject and the session if nothing else does."""
    subject: str | None = None
    session: str | None = None


def table(columns: Iterable[tuple[str, pl.Series]], label: str) -> pl.DataFrame:
    """Gather the named columns of scalars; an unnamed one is a frame's saved index."""
    kept: dict[str, pl.Series] = {}
    for heading, raw in columns:
        name = " ".join(heading.split())
        if not name or name.startswith("Unnamed: ") or (cells := storable(raw)) is None:
            continue
        if re.fullmatch(r"\*|\^.*\$", name):  # polars would take the name for a pattern
            name = f"({name})"
        if name in kept and not kept[name].equals(cells):
            raise InputError(f"{label} has two different columns called {name!r}; rename one.")
        kept[name] = cells
    return pl.DataFrame(kept)


def check_size(size: int, what: str) -> None:
    """Refuse a table past the limit, before it is loaded."""
    if size > MAX_BYTES:
        raise LimitError(
            f"{what} takes {size / 1e6:,.0f} MB, and the limit is {MAX_BYTES / 1e6:,.0f} MB a "
            "file; split it by subject or drop the columns that you do not need."
        )
