"""Checks on the options that the matching functions share."""

from numbers import Integral, Real

from atlas.errors import InputError, LimitError

MAX_STATES = 5
MAX_LISTED = 10_000


def whole(name: str, value: int, least: int, most: int) -> int:
    """Return a checked whole number; ``most`` is a limit of the atlas."""
    if isinstance(value, bool) or not isinstance(value, Integral) or value < least:
        raise InputError(f"{name} must be a whole number from {least} up, got {value!r}")
    if value > most:
        raise LimitError(f"the limit for {name} is {most:,}, got {value:,}")
    return int(value)


def fraction(name: str, value: float, closed: bool = False) -> float:
    """Return a checked number between 0 and 1, which may be either of them if ``closed``."""
    if not isinstance(value, Real) or not (0 <= value <= 1 if closed else 0 < value < 1):
        span = "from 0 to 1" if closed else "above 0 and below 1"
        raise InputError(f"{name} must be a number {span}, got {value!r}")
    return float(value)


def states(max_states: int) -> int:
    """Return a checked size for the largest programs searched."""
    return whole("max_states", max_states, 2, MAX_STATES)
