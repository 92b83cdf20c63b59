"""The orders that the names of a subject's sessions could stand for, by date or by number."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import groupby, pairwise, product
from typing import NamedTuple

import polars as pl

from atlas.trials.cells import numbers

Order = tuple[str, ...]

_MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_NAMED_MONTH = re.compile(rf"(?<![a-z])({_MONTH})(?![a-z])", re.IGNORECASE)
_HALF_DAY = re.compile(r"(?<![\d:.])(\d\d?)((?:[:.]\d\d){0,2}) ?([ap])m(?![a-z])", re.IGNORECASE)
_RANDOM_ID = re.compile(r"(?=\d{0,7}[a-f])[0-9a-f]{8}|[0-9a-f]{8}(-[0-9a-f]{4}){3}", re.IGNORECASE)
_GAP = r"[ ,./_-]*"
# Each way of writing a date, and what its parts could be. Y is a year of four digits.
_PLAIN_DATES = {
    r"(?<!\d)(\d{4}|\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d?)(?!\d)": "Ymd dmY mdY ymd dmy mdy",
    rf"(?<!\d)(\d{{4}}|\d\d?){_GAP}({_MONTH}){_GAP}(\d{{4}}|\d\d)(?!\d)": "Ybd dbY ybd dby",
}
# These are as likely to be other numbers, such as a block, an hour or a reward rate.
_POSSIBLE_DATES = {
    r"(?<!\d)(\d{4}|\d\d?)_(\d\d?)_(\d{4}|\d\d?)(?!\d)": "Ymd dmY mdY ymd dmy mdy",
    rf"({_MONTH}){_GAP}(\d\d?){_GAP}(\d{{4}}|\d\d)(?!\d)": "bdY bdy",
    r"(?<!\d)(\d{4})(\d\d)(\d\d)(?:\d{4}|\d{6})?(?!\d)": "Ymd",
    r"(?<!\d)(\d\d?)(\d\d)(\d{4})(?!\d)": "dmY mdY",
    r"(?<!\d)(\d\d?)(\d\d)(\d\d)(?!\d)": "ymd dmy mdy",
}
# Without a year, the days may lie in one calendar year or, with W, across a winter.
_DAYS = {
    rf"(?<![a-z])({_MONTH}){_GAP}(\d\d?)(?!\d)": "bd bdW",
    rf"(?<!\d)(\d\d?){_GAP}({_MONTH})(?![a-z])": "db dbW",
}
# Any two numbers could be these, so they only explain an order that the sessions already have.
_BARE_DAYS = {r"(?<!\d)(\d\d?)[./_-](\d\d?)(?!\d)": "md mdW dm dmW"}
# A subject seldom rests for longer than this, while other numbers read as years leave a year's gap.
_USUAL_REST, _LONGEST_REST = timedelta(days=120), timedelta(days=330)


class _Reading(NamedTuple):
    order: Order
    form: str
    rest: timedelta


def orders_of(names: Sequence[str]) -> set[Order]:
    """Return every order that some plausible reading of the names gives; none if they have none.

    >>> orders_of(["day 10", "day 9"]), orders_of(["010224", "122823"]), orders_of(["pre", "post"])
    ({('day 9', 'day 10')}, {('122823', '010224')}, set())
    """
    if all(map(_RANDOM_ID.match, names)):
        return set()
    plain, possible = [*_by_date(names, _PLAIN_DATES)], [*_by_date(names, _POSSIBLE_DATES)]
    if certain := {one.order for one in plain + possible if "Y" in one.form}:
        return certain
    for readings in (plain + possible, [] if plain else [*_by_date(names, _DAYS)]):
        if any(one.rest <= _USUAL_REST for one in readings):
            longest = _LONGEST_REST if "y" in readings[0].form else _USUAL_REST
            return {one.order for one in readings if one.rest <= longest}
    # A doubtful date is never followed unasked: it stands beside the order without it.
    doubtful = {one.order for one in plain + [one for one in possible if one.rest <= _LONGEST_REST]}
    bare = {one.order for one in _by_date(names, _BARE_DAYS) if one.rest <= _USUAL_REST}
    doubtful |= bare & {tuple(names)}
    return doubtful | (_numeric_orders(names) or ({tuple(names)} if doubtful else set()))


def _numeric_orders(names: Sequence[str]) -> set[Order]:
    by_number, values = _by_number(names), numbers(pl.Series(names, dtype=pl.String))
    if values.has_nulls():
        return {by_number} if by_number else set()
    decimal = tuple(name for _, name in sorted(zip(values, names, strict=True)))
    # 1.10 may follow 1.9, and must if there is a 1.1 as well.
    if by_number and any(re.fullmatch(r"\d+\.\d\d+", name) for name in names):
        return {decimal, by_number} if values.is_unique().all() else {by_number}
    return {decimal}


def _by_number(names: Sequence[str]) -> Order | None:
    """Sort by the first number that differs, unless words before it or months do too."""
    months = {tuple(_NAMED_MONTH.findall(name.casefold())) for name in names}
    parts = {name: re.split(r"(\d{1,100})", _in_24_hours(name).casefold()) for name in names}

    def arranged(group: list[str], at: int) -> list[str] | None:
        words = {parts[name][at] for name in group}
        if all(len(parts[name]) == at + 1 and len(parts[name][at]) <= 1 for name in group):
            return sorted(group, key=lambda name: parts[name][at])  # 2, 2a, 2b
        if len(words) > 1:
            return None

        def number(name: str) -> int:
            return int(parts[name][at + 1]) if len(parts[name]) > at + 1 else -1

        runs = [(key, list(run)) for key, run in groupby(sorted(group, key=number), number)]
        inner = [arranged(run, at + 2) if key >= 0 else None for key, run in runs]
        if inner == [None]:
            return None
        return [name for (_, run), own in zip(runs, inner, strict=True) for name in own or run]

    order = arranged(list(names), 0) if len(months) == 1 else None
    return tuple(order) if order else None


def _by_date(names: Sequence[str], ways: dict[str, str]) -> Iterator[_Reading]:
    """Yield the order and the longest rest under each way of writing dates that fits every name."""
    for pattern, forms in ways.items():
        found = {name: _dates_in(name, pattern) for name in names}
        for place, form in product(set.intersection(*map(set, found.values())), forms.split()):
            try:
                days = {name: _day(dates[place], form) for name, dates in found.items()}
            except ValueError:
                continue
            runs = [list(run) for _, run in groupby(sorted(names, key=days.__getitem__), days.get)]
            order = tuple(name for run in runs for name in _by_number(run) or run)
            rests = (days[later] - days[earlier] for earlier, later in pairwise(order))
            yield _Reading(order, form, max(rests, default=timedelta()))


def _dates_in(name: str, pattern: str) -> dict[int, list[str]]:
    """Return the parts of what could be dates, by how many numbers come before each."""
    return {
        len(re.findall(r"\d+", name[: match.start()])): [p for p in match.groups() if p.isalnum()]
        for match in re.finditer(f"(?={pattern})", name, re.IGNORECASE)
    }


def _day(parts: list[str], form: str) -> datetime:
    if len(parts) == 2:
        day = _day([*parts, "2024"], f"{form[:2]}Y")
        return day - timedelta(days=366 * ("W" in form and day.month > 6))
    text = " ".join(part[:3] if part.isalpha() else part for part in parts)
    day = datetime.strptime(text, " ".join(f"%{letter}" for letter in form))
    if not 1950 <= day.year < 2100:
        raise ValueError(day)
    return day


def _in_24_hours(name: str) -> str:
    def spelt(time: re.Match[str]) -> str:
        return f"{int(time[1]) % 12 + 12 * (time[3].lower() == 'p')}{time[2]}"

    return _HALF_DAY.sub(spelt, name)
