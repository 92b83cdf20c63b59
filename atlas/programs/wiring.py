"""Wiring length: the least Σ |position(from) − position(to)| over all orderings of the states.

On a line, that sum counts each transition once for every gap that it crosses. So the best way to
lay out a set of states first is the best for the set less one state, plus the transitions that
cross from the set to the rest: 2^M sets in place of M! orderings.
"""

import numpy as np
from numpy.typing import NDArray

from atlas.errors import LimitError
from atlas.jit import kernel
from atlas.programs.codes import Codes, Tables, by_size, tables_of
from atlas.programs.structure import LOSS, WIN

MAX_WIRED_STATES = 20


def wiring_lengths(codes: Codes) -> NDArray[np.int64]:
    """Return the wiring lengths of programs of any sizes."""
    lengths = np.empty(len(codes), np.int64)
    for size, places in by_size(codes):
        lengths[places] = wiring_of_tables(tables_of(codes[places], size))
    return lengths


def wiring_of_tables(tables: Tables) -> NDArray[np.int64]:
    """Return the wiring lengths of programs of one size."""
    count, size, _ = tables.shape
    if size > MAX_WIRED_STATES:
        raise LimitError(f"wiring length takes at most {MAX_WIRED_STATES} states, got {size}")
    lengths = np.empty(count, np.int64)
    _wire(tables, np.zeros(1 << size, np.int64), lengths)
    return lengths


@kernel
def _wire(tables: Tables, best: NDArray[np.int64], lengths: NDArray[np.int64]) -> None:
    count, size, _ = tables.shape
    for program in range(count):
        for placed in range(1, 1 << size):
            crossing, shortest = 0, 2 * size * size
            for state in range(size):
                inside = placed >> state & 1
                crossing += inside ^ placed >> tables[program, state, LOSS] & 1
                crossing += inside ^ placed >> tables[program, state, WIN] & 1
                if inside:
                    shortest = min(shortest, best[placed ^ 1 << state])
            best[placed] = shortest + crossing
        lengths[program] = best[(1 << size) - 1]
