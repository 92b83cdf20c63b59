"""Refusing a count that is out of range, before any work starts."""

from numbers import Integral

from atlas.errors import InputError, LimitError


def check_count(name: str, value: object, least: int, most: int) -> None:
    """Raise unless ``value`` is a whole number from ``least`` to ``most``."""
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, got {value!r}")
    if int(value) > most:
        raise LimitError(f"{name} is limited to {most:,}, got {value:,}")
