"""Which code is which side, and which outcome is a win."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import polars as pl

from atlas.errors import InputError
from atlas.trials.cells import listing
from atlas.trials.options import option

# The order settles a lone 1, which all three numeric pairs contain.
_PAIRS = (("0", "1"), ("1", "2"), ("-1", "1"), ("left", "right"))
_WINS = {"win", "won", "yes", "y", "t", "reward", "rewarded", "correct", "hit"}
_LOSSES = {"loss", "lose", "lost", "no", "n", "f", "unrewarded", "incorrect", "error", "miss"}


@dataclass(frozen=True)
class Coding:
    """The raw codes of the two sides, as `cells.code` spells them."""

    first: str | None = "0"
    """None if it was never chosen and cannot be inferred."""
    second: str = "1"
    mirrored: tuple[str, ...] = ()
    """Columns known to use the two codes the other way round."""

    def unambiguous(self, chosen: set[int]) -> tuple[int, int] | tuple[str, str]:
        """Return these codes if they need no option to be read, or else left and right."""
        if (self.first, self.second) in _PAIRS[:3] and not self.mirrored and 1 in chosen:
            return int(self.first or 0), int(self.second)
        return "left", "right"


def _is_number(code: str) -> bool:
    try:
        return math.isfinite(float(code))
    except ValueError:
        return False


def decide_sides(
    seen: set[str], right: str | None, column: str, locate: Callable[[], str]
) -> Coding:
    """Decide which of the codes of all completed trials is the second choice."""
    holds = f"Choice column {column} holds {listing(sorted(seen))}"
    if len(seen) > 2:
        raise InputError(
            f"{holds} ({locate()}), and two codes are expected; name those of missed trials with "
            f"{option('missed')}, or read files that are coded differently one at a time."
        )
    if right is None:
        for pair in _PAIRS:
            if seen <= set(pair):
                return Coding(*pair)
        raise InputError(
            f"{holds}, not 0/1, 1/2, -1/+1 or left/right; name the second (right) choice with "
            f"{option('right')}."
        )
    others = sorted(seen - {right})
    if len(others) > 1 or (right not in seen and others and _differ_in_kind(right, others[0])):
        raise InputError(f"{holds}, not {right!r}; give one of them to {option('right')}.")
    return Coding(others[0] if others else None, right)


def _differ_in_kind(one: str, other: str) -> bool:
    return _is_number(one) != _is_number(other)


def decide_wins(groups: Iterable[set[str]], win: set[str], column: str) -> tuple[set[str], str]:
    """Return the winning codes and the rule in words, from each file's and subject's codes."""
    groups = list(groups)
    seen = set().union(*groups)
    holds = f"Reward column {column} holds {listing(sorted(seen))}"
    if win:
        if len(seen) > 1 and not win & seen:
            raise InputError(f"{holds}, not {listing(sorted(win))}; correct {option('win')}.")
        return win, " or ".join(sorted(win))
    if seen <= {"-1", "0", "1"}:
        return {"1"}, "1"
    if all(code in _WINS | _LOSSES for code in seen):
        return seen & _WINS, " or ".join(sorted(seen & _WINS)) or "no value"
    if not all(map(_is_number, seen)):
        raise InputError(f"{holds}; name the codes of a win with {option('win')}.")
    positive = {code for code in seen if float(code) > 0}
    if {"1", "2"} in groups or (positive == seen and (len(seen) > 1 or seen == {"2"})):
        raise InputError(
            f"{holds}, and some subject or file has only positive values, which could be amounts "
            f"or codes; name those of a win with {option('win')}."
        )
    return positive, "any amount above 0"


def as_sides(codes: pl.Series, coding: Coding, completed: pl.Series) -> pl.Series:
    """Turn a column's codes into 0 and 1 like the choices; null where it names no side."""
    seen = set(codes.filter(completed).drop_nulls().unique())
    first, second = coding.first, coding.second
    if seen <= {"left", "right"} and second not in ("left", "right"):
        first, second = "left", "right"
    elif first is None:
        first = min(seen - {second}, default=None)
    if not seen <= {first, second}:
        raise InputError(
            f"Column {codes.name!r} holds {listing(sorted(seen))}, and the codes of the choices "
            f"({first!r} and {second!r}) or left/right are expected; recode it, or name another "
            f"with {option('answer_column')}."
        )
    is_second = codes == second
    sides = (~is_second if codes.name in coding.mirrored else is_second).cast(pl.Int8)
    return sides.set(~codes.is_in([first, second]).fill_null(False), None)
