"""The order of subjects and of their sessions."""

import re
from collections.abc import Sequence

import polars as pl

from atlas.errors import InputError
from atlas.trials.cells import listing
from atlas.trials.options import option
from atlas.trials.session_names import orders_of


def natural(name: str) -> tuple[list[str | int], str]:
    """Sort key under which mouse 10 comes after mouse 9."""
    parts = re.split(r"(\d{1,100})", name.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], name


def session_order(names: Sequence[str], deliberate: bool = True) -> list[str] | None:
    """Sort one subject's sessions, or return None if their names imply no order.

    Where the names could be read in several ways, an order that is ``deliberate`` says which.
    """
    orders = orders_of(names) if len(names) > 1 else {tuple(names)}
    if len(orders) <= 1:
        return list(orders.pop()) if orders else None
    if deliberate and tuple(names) in orders:
        return list(names)
    raise InputError(
        f"The order of sessions {listing(names)} depends on how the names are read, such as "
        "whether they hold dates, and whether the day or the month comes first; write "
        "dates as 2024-03-01, or put the files "
        f"and rows in order and pass {option('keep_order')}."
    )


def ranked_sessions(frame: pl.DataFrame, keep_order: bool) -> tuple[pl.DataFrame, list[str]]:
    """Return each subject and session with its `rank`, and notes on how they were ordered."""
    subjects = frame.group_by("subject").agg(
        pl.col("session").unique(maintain_order=True), files=pl.col("part").n_unique()
    )
    rows, notes = [], {}
    for subject, names, files in sorted(subjects.rows(), key=lambda row: natural(row[0])):
        # A shell lists files in alphabetical order, which says nothing about their dates.
        deliberate = files == 1 or names != sorted(names)
        order = None if keep_order else session_order(names, deliberate)
        if order is None:
            notes["kept"] = "sessions in order of appearance"
        elif order != names:
            notes.setdefault("sorted", f"sessions sorted, as from {order[0]!r} to {order[-1]!r}")
        rows += [(subject, session) for session in order or names]
    ranked = pl.DataFrame(rows, schema=["subject", "session"], orient="row")
    return ranked.with_row_index("rank"), list(notes.values())
