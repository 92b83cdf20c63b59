"""What a user can say about a table, and how messages name it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from atlas.trials.cells import code

Value: TypeAlias = str | int | float | bool
Values: TypeAlias = Value | Iterable[Value]

NO_COLUMN = "none"


@dataclass(frozen=True)
class Options:
    """The keywords of `read_trials` that apply to any table."""

    choice_column: str | None = None
    reward_column: str | None = None
    subject_column: str | None = None
    session_column: str | None = None
    trial_column: str | None = None
    answer_column: str | None = None
    subject: str | None = None
    session: str | None = None
    keep_order: bool = False
    missed: Values | None = None
    right: Value | None = None
    win: Values | None = None
    fill: Mapping[str, Value] | None = None

    def column(self, role: str) -> str | None:
        """Return the column that the user named for a role."""
        named: str | None = getattr(self, f"{role}_column")
        return named


def given_codes(values: Values | None) -> set[str]:
    """Return the codes of an option: one value, several, or several joined by commas."""
    if isinstance(values, str):
        values = values.split(",")
    several = values if isinstance(values, Iterable) else [values]
    return {spelt for value in several if (spelt := code(value)) is not None}


def option(keyword: str, value: str | None = None) -> str:
    """Name an option for users of both the command line and Python.

    >>> option("trial_column", "none")
    "--trial-column none (trial_column='none' in Python)"
    """
    flag = "--" + keyword.replace("_", "-")
    if value is None:
        return f"{flag} ({keyword}= in Python)"
    return f"{flag} {value} ({keyword}={value!r} in Python)"


def fill_option(column: str) -> str:
    """Name the option that gives a value to a column's blanks."""
    return f"--fill {column}=VALUE (fill={{{column!r}: VALUE}} in Python)"
