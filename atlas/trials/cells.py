"""What a cell says, whichever way a file spells it."""

import math
import re
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
import polars as pl

Value: TypeAlias = str | int | float | bool

BLANKS = ("", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "[]")


def code(value: object) -> str | None:
    """Return one spelling for a code (``1``, ``"1.0"`` and ``"+1"`` agree), or None if blank."""
    text = str(value).strip().lower().replace("−", "-")
    if text in BLANKS:
        return None
    text = {"true": "1", "false": "0"}.get(text, text)
    try:
        number = float(text)
    except ValueError:
        return text
    return str(int(number)) if number.is_integer() else repr(number)
