"""Refusing a number that is out of range, before any work starts."""

import math
from numbers import Integral, Real

from atlas.errors import InputError, LimitError

_LARGEST = 2**62  # Neo4j's integers have 64 bits


def check_count(name: str, value: object, least: int = 0, most: int = _LARGEST) -> int:
    """Return ``value`` if it is a whole number from ``least`` to ``most``."""
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        span = f"from {least} up" if most == _LARGEST else f"from {least} to {most:,}"
        raise InputError(f"{name} must be a whole number {span}, got {value!r}")
    if int(value) > most:
        raise LimitError(f"{name} is limited to {most:,}, got {value:,}")
    return int(value)


def check_number(name: str, value: object) -> float:
    """Return ``value`` if it is a finite number."""
    if not isinstance(value, Real) or not math.isfinite(value):
        raise InputError(f"{name} must be a number, got {value!r}")
    return float(value)
