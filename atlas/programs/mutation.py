"""Mutation edges: move one transition or flip one action, and minimise what results.

Minimising never adds a state, so every edge is found from its end of higher rank, and none needs
a search over the expansions of the smaller program. Mutations are tried state by state: the
action, then the loss and the win to each state in turn. An edge describes the first that gives it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from atlas.jit import compiled, in_chunks, kernel
from atlas.programs.codes import BITS, MAX_CODED_STATES, SIZE_SHIFT, Codes, sizes_of
from atlas.programs.structure import (
    ACTION,
    WIDTH,
    canonical_spelling,
    find_twins,
    is_ergodic,
    is_strongly_connected,
    merge_twins,
    spell,
    unspell,
)
from atlas.programs.wording import FIELD_SHIFT, GROUPS_SHIFT, MERGES, TARGET_SHIFT

Integers = NDArray[np.int64]

# Rows of the scratch array that `reduce_table` works in.
_TWINS, _GROUP, _MERGED, _ORDER, _NUMBER = range(5)
_GOLDEN = 0x9E3779B97F4A7C15


@dataclass(frozen=True)
class Edges:
    """Edges between ranks, with the codes of their mutations (see `atlas.programs.wording`)."""

    lower: Integers
    higher: Integers
    mutation: Integers
    reversal: Integers

    def __len__(self) -> int:
        return len(self.lower)


def mutation_edges(codes: Codes) -> Edges:
    """Return every edge among programs given in rank order, sorted by the higher rank."""
    slots = np.full(1 << (2 * len(codes)).bit_length(), -1, np.int32)
    _index(codes, slots)
    size = int(sizes_of(codes).max())
    most = size * (2 * size - 1)

    def find(part: slice) -> Integers:
        found = np.empty((most * (part.stop - part.start), 4), np.int64)
        return found[: _find_edges(codes, slots, part.start, part.stop, scratch(), found)]

    return Edges(*np.concatenate(in_chunks(find, len(codes), 1 << 12)).T)


def scratch() -> Integers:
    """Return working space for `reduce_table`."""
    return np.zeros((_NUMBER + 1, WIDTH * MAX_CODED_STATES), np.int64)


@compiled(_nrt=False)
def reduce_table(table: Integers, size: int, work: Integers) -> tuple[int, int]:
    """Return the code of the program that a table behaves as (0 if none), and its start state."""
    if not is_ergodic(table, size):
        return 0, 0
    if find_twins(table, size, work[_TWINS]):
        size = merge_twins(table, size, work[_TWINS], work[_GROUP], work[_MERGED])
        table = work[_MERGED]
    spelling, start = canonical_spelling(table, size, BITS, work[_ORDER], work[_NUMBER])
    return (size << SIZE_SHIFT | spelling) * (size > 1), start


@compiled(_nrt=False)
def _slot_of(code: int, codes: Codes, slots: NDArray[np.int32]) -> int:
    """Return the slot of a hash table that holds this program's rank, or would."""
    slot = np.int64(np.uint64(code) * np.uint64(_GOLDEN) >> np.uint64(32)) & len(slots) - 1
    while slots[slot] >= 0 and codes[slots[slot]] != code:
        slot = slot + 1 & len(slots) - 1
    return int(slot)


@kernel
def _index(codes: Codes, slots: NDArray[np.int32]) -> None:
    for rank in range(len(codes)):
        slots[_slot_of(codes[rank], codes, slots)] = rank


@kernel
def _find_edges(
    codes: Codes, slots: NDArray[np.int32], first: int, stop: int, work: Integers, found: Integers
) -> int:
    table = np.empty(WIDTH * MAX_CODED_STATES, np.int64)
    order, number, count = work[_ORDER], work[_NUMBER], 0
    for higher in range(first, stop):
        size, own = codes[higher] >> SIZE_SHIFT, count
        unspell(codes[higher], size, BITS, table)
        for cell in range(WIDTH * size):
            was = table[cell]
            for value in range(2 if cell % WIDTH == ACTION else size):
                if value == was:
                    continue
                table[cell] = value
                if not is_strongly_connected(table, size):
                    continue
                # Most mutants are programs as they stand, and finding one proves that.
                spelling, start = canonical_spelling(table, size, BITS, order, number)
                code = size << SIZE_SHIFT | spelling
                lower = slots[_slot_of(code, codes, slots)]
                if lower < 0:
                    code, start = reduce_table(table, size, work)
                    lower = slots[_slot_of(code, codes, slots)]
                if not 0 <= lower < higher:
                    continue
                repeats = 0
                for earlier in range(own, count):
                    repeats += found[earlier, 0] == lower
                if not repeats:
                    mutation, reversal = _describe(table, size, cell, was, code, start, work)
                    found[count, 0], found[count, 1] = lower, higher
                    found[count, 2], found[count, 3] = mutation, reversal
                    count += 1
            table[cell] = was
    return count


@compiled(_nrt=False)
def _describe(
    table: Integers, size: int, cell: int, was: int, code: int, start: int, work: Integers
) -> tuple[int, int]:
    """Return the codes of the step from a mutant's program back to its source, and of the step."""
    state, field = cell // WIDTH, cell % WIDTH
    moved = int(field != ACTION)
    reversal = state | field << FIELD_SHIFT | moved * table[cell] << TARGET_SHIFT
    reduced, copies = code >> SIZE_SHIFT, 0
    group, number = work[_GROUP], work[_NUMBER]
    spell(
        work[_MERGED] if reduced < size else table, reduced, start, BITS, code, work[_ORDER], number
    )
    if reduced < size:
        reversal |= MERGES
        for member in range(size):
            reversal |= group[member] + 1 << GROUPS_SHIFT + BITS * member
            copies += 1 << GROUPS_SHIFT + BITS * number[group[member]]
        state, was = group[state], group[was]
    mutation = number[state] | field << FIELD_SHIFT | moved * number[was] << TARGET_SHIFT
    return mutation | copies, reversal
