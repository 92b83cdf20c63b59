"""Every program of a size.

Only transition tables that are already numbered breadth first are generated: a transition goes
to a state met before or to the next new one, and each state is met before its own row. Of those
that are ergodic, a choice of actions is kept if no other start spells it smaller and no two
states are twins. Fixing the first few transitions cuts the work into independent shards.
"""

import numpy as np
from numpy.typing import NDArray

from atlas.jit import in_chunks, kernel
from atlas.programs.codes import BITS, SIZE_SHIFT, Codes
from atlas.programs.structure import (
    ACTION,
    WIDTH,
    canonical_spelling,
    find_twins,
    is_ergodic,
    promising_starts,
)


def enumerate_programs(size: int) -> Codes:
    """Return the codes of all programs of ``size`` states, in the order of their names.

    Examples
    --------
    >>> [len(enumerate_programs(size)) for size in (2, 3, 4)]
    [5, 124, 4979]
    """
    prefixes = shard_prefixes(size, max(0, 2 * size - 6))
    shards = in_chunks(lambda part: enumerate_shard(size, prefixes[part.start]), len(prefixes), 1)
    return np.sort(np.concatenate(shards))


def shard_prefixes(size: int, length: int) -> list[tuple[int, ...]]:
    """Return every way that the first ``length`` transitions of a table can go."""
    prefixes: list[tuple[int, ...]] = [()]
    for place in range(length):
        prefixes = [
            (*prefix, target)
            for prefix in prefixes
            for target in _targets.py_func(place, max(prefix, default=0), size)  # type: ignore[attr-defined]
        ]
    return prefixes


def enumerate_shard(size: int, prefix: tuple[int, ...]) -> Codes:
    """Return the codes, unsorted, of the programs whose transitions begin with ``prefix``."""
    return _enumerate(size, np.array(prefix, np.int64))


@kernel
def _targets(place: int, highest: int, size: int) -> range:
    """Return where transition ``place`` may go, given the highest state met so far."""
    must_meet_next = place % 2 == 1 and highest == place // 2 and highest + 1 < size
    return range(highest + 1 if must_meet_next else 0, min(highest + 2, size))


@kernel
def _enumerate(size: int, prefix: NDArray[np.int64]) -> Codes:
    table = np.zeros(WIDTH * size, np.int64)
    order, number = np.empty(size, np.int64), np.empty(size, np.int64)
    targets = np.zeros(2 * size, np.int64)
    stops = np.zeros(2 * size, np.int64)
    highest = np.zeros(2 * size + 1, np.int64)
    codes, count = np.empty(1 << 12, np.int64), 0
    for place in range(len(prefix)):
        targets[place] = prefix[place]
        highest[place + 1] = max(highest[place], prefix[place])
    place = len(prefix)
    while True:
        while place < 2 * size:
            allowed = _targets(place, highest[place], size)
            targets[place], stops[place] = allowed.start, allowed.stop
            highest[place + 1] = max(highest[place], allowed.start)
            place += 1
        for transition in range(2 * size):
            table[WIDTH * (transition // 2) + 1 + transition % 2] = targets[transition]
        if count + (1 << size) > len(codes):
            codes = np.concatenate((codes, codes))
        count = _assign_actions(table, size, order, number, codes, count)
        while place > len(prefix) and targets[place - 1] + 1 == stops[place - 1]:
            place -= 1
        if place == len(prefix):
            return codes[:count]
        targets[place - 1] += 1
        highest[place] = max(highest[place - 1], targets[place - 1])


@kernel
def _assign_actions(
    table: NDArray[np.int64],
    size: int,
    order: NDArray[np.int64],
    number: NDArray[np.int64],
    codes: Codes,
    count: int,
) -> int:
    """Append the programs that these transitions carry to ``codes``; return the new count."""
    if not promising_starts(table, size) & 1 or not is_ergodic(table, size):
        return count
    for actions in range(2, 1 << size, 2):
        for state in range(size):
            table[WIDTH * state + ACTION] = actions >> state & 1
        spelling, start = canonical_spelling(table, size, BITS, order, number)
        if start == 0 and not find_twins(table, size, order):
            codes[count] = size << SIZE_SHIFT | spelling
            count += 1
    return count
