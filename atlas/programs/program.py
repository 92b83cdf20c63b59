"""One program, with everything that can be known of it without a server."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from atlas.errors import InputError, LimitError
from atlas.programs import structure
from atlas.programs.distance import structural_distance
from atlas.programs.structure import WIDTH
from atlas.task import Task

if TYPE_CHECKING:
    import polars as pl

    from atlas.programs.codes import Tables

MAX_STATES = 100
_STATE = re.compile(r"([AB])(?:([0-9])([0-9])|([0-9]{2})([0-9]{2}))")


@dataclass(frozen=True)
class Program:
    """A strategy: states that each name an action, and the states that follow a loss and a win.

    Make one with `parse` or `from_states`. Its states are always in the canonical order, so two
    programs are equal when they behave alike.

    Attributes
    ----------
    states
        For each state: the action (0 for A, 1 for B), the state after a loss and after a win.

    Examples
    --------
    >>> Program.parse("B10-A01")
    Program.parse('A10-B01')
    >>> round(Program.parse("A10-B01").reward(), 6)
    0.277931
    """

    states: tuple[tuple[int, int, int], ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "states", _canonical(self.states, merge=False))

    @staticmethod
    @lru_cache(maxsize=4096)
    def parse(name: str) -> Program:
        """Read a name such as ``A10-B01``, with its states in any order and in any case."""
        states = []
        for part in str(name).strip().upper().split("-"):
            found = _STATE.fullmatch(part.strip())
            if not found:
                raise InputError(
                    f"{name!r} is not a program's name: expected states such as A10-B01, "
                    "each an action (A or B), the state after a loss and the state after a win"
                )
            action, loss, win = (group for group in found.groups() if group)
            states.append(("AB".index(action), int(loss), int(win)))
        return Program(tuple(states))

    @staticmethod
    def from_states(states: Iterable[Sequence[int]]) -> Program:
        """Make the program that rows of (action, loss, win) behave as, merging any twins."""
        return Program(_canonical(states, merge=True))

    @property
    def size(self) -> int:
        """The number of states."""
        return len(self.states)

    @property
    def name(self) -> str:
        """The canonical name. Past ten states, each transition takes two digits."""
        return _name(self.states)

    @property
    def code(self) -> int:
        """The program as one integer, as the bulk functions take it (up to eight states)."""
        from atlas.programs.codes import codes_of

        return int(codes_of([self.name])[0])

    @property
    def tables(self) -> Tables:
        """The program as a batch of one table, as the kernels take it."""
        import numpy as np

        return np.array([self.states], np.int8)

    @property
    def wiring_length(self) -> int:
        """The least total length of the transitions, with the states laid out on a line."""
        from atlas.programs.wiring import wiring_of_tables

        return int(wiring_of_tables(self.tables)[0])

    def describe(self) -> str:
        """Say what each state does.

        Examples
        --------
        >>> WSLG.describe()
        '0: A, loss to 1, win to 0; 1: B, loss to 0, win to 1'
        """
        return "; ".join(
            f"{state}: {'AB'[action]}, loss to {loss}, win to {win}"
            for state, (action, loss, win) in enumerate(self.states)
        )

    def reward(self, task: Task | None = None) -> float:
        """Return the exact long-run reward rate on a task (by default, the paper's)."""
        from atlas.programs.reward import solve

        return float(solve(self.tables, task or Task())[0][0])

    def distance(self, other: Program | str) -> int:
        """Return the structural distance: the fewest actions and transitions that differ.

        Examples
        --------
        >>> Program.parse("A10-B01").distance("A10-B20-B02")
        2
        """
        return structural_distance(self.states, as_program(other).states)

    def simulate(
        self, trials: int, task: Task | None = None, *, seed: int = 0, lapse: float = 0.0
    ) -> pl.DataFrame:
        """Play the task, starting from a random state and side.

        Parameters
        ----------
        lapse
            The probability, after each trial, of landing on a random state and side.

        Returns
        -------
        polars.DataFrame
            A row a trial: ``trial``, ``choice`` (0 left, 1 right), ``reward``, ``better`` (the
            side that pays more) and ``state``.
        """
        from atlas.programs.simulation import simulate

        return simulate(self.tables[0], trials, task or Task(), seed, lapse)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Program.parse({self.name!r})"

    def _repr_svg_(self) -> str:
        """Let a notebook show the state diagram."""
        from atlas.programs.svg import diagram_svg

        return diagram_svg(self.states, self.name)


def as_program(program: Program | str) -> Program:
    """Accept a program or its name."""
    return program if isinstance(program, Program) else Program.parse(program)


def _name(states: Sequence[Sequence[int]]) -> str:
    digits = 1 if len(states) <= 10 else 2
    return "-".join(f"{'AB'[act]}{loss:0{digits}}{win:0{digits}}" for act, loss, win in states)


def _canonical(rows: Iterable[Sequence[int]], merge: bool) -> tuple[tuple[int, int, int], ...]:
    states = [[int(entry) for entry in row] for row in rows]
    _check(states)
    size, table = len(states), [entry for row in states for entry in row]
    twins, order, number = [0] * size, [0] * size, [0] * size
    if structure.find_twins(table, size, twins):
        if not merge:
            raise InputError(
                f"{_name(states)} is not a program: some states do the same, "
                f"so it behaves exactly as {Program.from_states(states)}"
            )
        size = structure.merge_twins(list(table), size, twins, number, table)
    bits = size.bit_length()
    spelling, _ = structure.canonical_spelling(table, size, bits, order, number)
    structure.unspell(spelling, size, bits, table)
    return tuple(
        (table[row], table[row + 1], table[row + 2]) for row in range(0, WIDTH * size, WIDTH)
    )


def _check(states: list[list[int]]) -> None:
    size = len(states)
    if size > MAX_STATES:
        raise LimitError(f"a program has at most {MAX_STATES} states, got {size}")
    for row in states:
        if len(row) != WIDTH or row[0] not in (0, 1):
            raise InputError(f"a state is an action (0 or 1) and two next states, got {row}")
    table = [entry for row in states for entry in row]
    missing = [target for row in states for target in row[1:] if not 0 <= target < size]
    if missing:
        fault = f"it goes to state {missing[0]}, but its states are 0 to {size - 1}"
    elif len({row[0] for row in states}) < 2:
        fault = "it must use both actions, A and B"
    elif not structure.is_strongly_connected(table, size):
        fault = "some state cannot be reached from another"
    elif not structure.is_aperiodic(table, size):
        fault = "it cycles with a fixed period, whatever the outcomes"
    else:
        return
    raise InputError(f"{_name(states)} is not a program: {fault}")


WSLG = Program.parse("A10-B01")
