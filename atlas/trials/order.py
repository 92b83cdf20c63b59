"""The order of subjects, of their sessions and of their trials."""

import re
from collections.abc import Sequence
from datetime import datetime

import polars as pl

from atlas.errors import InputError
from atlas.trials.cells import listing, numbers

_DATE = re.compile(
    r"(?<![\d./-])(\d\d?[./-]\d\d?[./-](\d{4}|\d\d)"
    r"|\d\d?[ -]?[a-z]{3,9}[ -]?(\d{4}|\d\d)|[a-z]{3,9} \d\d?,? \d{4})(?!\d)",
    re.IGNORECASE,
)
_DATE_FORMATS = [
    f"{day_and_month} {year}"
    for day_and_month in ("%d %m", "%m %d", "%d %b", "%d %B", "%b %d", "%B %d")
    for year in ("%Y", "%y")
] + ["%y %m %d"]
_RANDOM_ID = re.compile(r"(?=\d*[a-f])[0-9a-f]{8}|[0-9a-f]{8}(-[0-9a-f]{4}){3}", re.IGNORECASE)


def natural(name: str) -> tuple[list[str | int], str]:
    """Sort key under which mouse 10 comes after mouse 9."""
    parts = re.split(r"(\d{1,100})", name.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], name


def session_order(names: Sequence[str]) -> list[str] | None:
    """Sort one subject's sessions, or return None if their names imply no order.

    >>> session_order(["day 10", "day 9"]), session_order(["pre", "post"])
    (['day 9', 'day 10'], None)
    """
    if len(names) == 1:
        return list(names)
    values = numbers(pl.Series(names, dtype=pl.String))
    if not values.has_nulls():
        return [name for _, name in sorted(zip(values, names, strict=True))]
    if orders := _date_orders(names):
        if len(orders) > 1 and tuple(names) not in orders:
            raise InputError(
                f"The order of sessions {listing(names)} depends on whether the day or the month "
                "comes first; write the dates as 2024-03-01, or put the rows in order."
            )
        return list(orders.pop() if len(orders) == 1 else names)
    stems = {re.split(r"\d", name.casefold())[0] for name in names}
    if len(stems) > 1 or all(map(_RANDOM_ID.match, names)):
        return None
    return sorted(names, key=lambda name: (_numbers_in(name), re.findall(r"\d([a-z])$", name)))


def _numbers_in(name: str) -> list[int]:
    return [part for part in natural(name)[0] if isinstance(part, int)]


def _date_orders(names: Sequence[str]) -> set[tuple[str, ...]]:
    """Return the order under each way of writing dates that fits every name."""
    found = [match for name in names if (match := _DATE.search(name))]
    if len(found) < len(names):
        return set()
    dates = [" ".join(re.findall(r"\d+|[a-zA-Z]+", match[0])) for match in found]
    orders = set()
    for form in _DATE_FORMATS:
        try:
            days = [datetime.strptime(date, form) for date in dates]
        except ValueError:
            continue
        keyed = zip(days, map(_numbers_in, names), names, strict=True)
        orders.add(tuple(name for *_, name in sorted(keyed)))
    return orders


def ranked_sessions(frame: pl.DataFrame) -> tuple[pl.DataFrame, bool]:
    """Return each subject and session with its `rank`, and whether names settled every order."""
    sessions: dict[str, list[str]] = {}
    for subject, session in frame.select("subject", "session").unique(maintain_order=True).rows():
        sessions.setdefault(subject, []).append(session)
    orders = {subject: session_order(names) for subject, names in sessions.items()}
    rows = [
        (subject, session)
        for subject in sorted(sessions, key=natural)
        for session in orders[subject] or sessions[subject]
    ]
    ranked = pl.DataFrame(rows, schema=["subject", "session"], orient="row")
    return ranked.with_row_index("rank"), all(orders.values())
