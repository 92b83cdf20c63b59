"""Checks on the options that the matching functions share."""

import json
from numbers import Real

from atlas.errors import InputError
from atlas.limits import check_count

MAX_STATES = 5
MAX_LISTED = 10_000


def as_json(**options: object) -> str:
    """Return options in the one spelling that a result's id is made from."""
    return json.dumps(options, sort_keys=True)


def fraction(name: str, value: float, closed: bool = False) -> float:
    """Return a checked number between 0 and 1, which may be either of them if ``closed``."""
    if not isinstance(value, Real) or not (0 <= value <= 1 if closed else 0 < value < 1):
        span = "from 0 to 1" if closed else "above 0 and below 1"
        raise InputError(f"{name} must be a number {span}, got {value!r}")
    return float(value)


def states(max_states: int) -> int:
    """Return a checked size for the largest programs searched."""
    return check_count("max_states", max_states, 2, MAX_STATES)
