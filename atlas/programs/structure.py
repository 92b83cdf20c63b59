"""The rules that make a table of states a program, and the numbering that names it.

A *table* is flat, three entries a state: the action (0 or 1), the state after a loss, and the
state after a win. Sets of states are bit masks.

These functions allocate nothing and import nothing. They run as plain Python on lists, at any
size, so that reading a name does not load numba; `atlas.programs.codes` lets kernels call the
same functions on arrays.
"""

from typing import Protocol

ACTION, LOSS, WIN = 0, 1, 2
WIDTH = 3


class Cells(Protocol):
    """A list or an array of integers."""

    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...


def successors(table: Cells, state: int) -> int:
    """Return the set of states that can follow ``state``."""
    return 1 << table[WIDTH * state + LOSS] | 1 << table[WIDTH * state + WIN]


def is_strongly_connected(table: Cells, size: int) -> bool:
    """Tell whether every state can be reached from every other."""
    everything = (1 << size) - 1
    reached, reaching = 1, 1
    while reached & reaching != everything:
        was_reached, was_reaching = reached, reaching
        for state in range(size):
            following = successors(table, state)
            reached |= following * (reached >> state & 1)
            reaching |= (following & reaching != 0) << state
        if reached == was_reached and reaching == was_reaching:
            return False
    return True


def is_aperiodic(table: Cells, size: int) -> bool:
    """Tell whether a strongly connected table can be in any state after one number of trials."""
    loops = 0
    for state in range(size):
        loops |= successors(table, state) >> state & 1
    if loops:
        return True
    occupied = 1
    for _ in range((size - 1) ** 2 + 1):  # Wielandt's bound
        following = 0
        for state in range(size):
            following |= successors(table, state) * (occupied >> state & 1)
        occupied = following
        if occupied == (1 << size) - 1:
            return True
    return False


def is_ergodic(table: Cells, size: int) -> bool:
    """Tell whether a table is strongly connected and aperiodic."""
    return is_strongly_connected(table, size) and is_aperiodic(table, size)


def find_twins(table: Cells, size: int, twins: Cells) -> bool:
    """Fill ``twins[state]`` with the states that no outcomes tell from it, itself included.

    Returns whether any state has a twin, that is, whether the table is not minimal.
    """
    second_action = 0
    for state in range(size):
        second_action |= table[WIDTH * state + ACTION] << state
    first_action = second_action ^ ((1 << size) - 1)
    for state in range(size):
        twins[state] = second_action if table[WIDTH * state + ACTION] else first_action
    while True:
        pairs, parted = 0, 0
        for one in range(1, size):
            alike_on_loss = twins[table[WIDTH * one + LOSS]]
            alike_on_win = twins[table[WIDTH * one + WIN]]
            for other in range(one):
                alike = twins[one] >> other & 1
                kept = (
                    alike
                    & alike_on_loss >> table[WIDTH * other + LOSS]
                    & alike_on_win >> table[WIDTH * other + WIN]
                )
                twins[one] ^= (alike ^ kept) << other
                twins[other] ^= (alike ^ kept) << one
                pairs |= kept
                parted |= alike ^ kept
        if not pairs or not parted:
            return pairs != 0


def merge_twins(table: Cells, size: int, twins: Cells, group: Cells, merged: Cells) -> int:
    """Write the minimal table to ``merged`` and each state's place in it to ``group``.

    Returns the size of the minimal table.
    """
    count = 0
    for state in range(size):
        first = 0
        while not twins[state] >> first & 1:
            first += 1
        if first == state:
            group[state] = count
            count += 1
        else:
            group[state] = group[first]
    for state in range(size):
        row = WIDTH * group[state]
        merged[row + ACTION] = table[WIDTH * state + ACTION]
        merged[row + LOSS] = group[table[WIDTH * state + LOSS]]
        merged[row + WIN] = group[table[WIDTH * state + WIN]]
    return count


def spell(
    table: Cells, size: int, start: int, bits: int, bound: int, order: Cells, number: Cells
) -> int:
    """Return the table as numbered breadth first from ``start``, packed into one integer.

    Each state takes one bit for its action and ``bits`` for each transition, first state highest,
    so spellings compare as names do. Once the spelling must exceed ``bound``, that is returned
    instead. ``number[state]`` receives the new numbering, and ``order`` its inverse.
    """
    swap = table[WIDTH * start + ACTION]
    order[0], number[start] = start, 0
    seen, found, spelling = 1 << start, 1, 0
    for place in range(size):
        row = WIDTH * order[place]
        spelling = spelling << 1 | table[row + ACTION] ^ swap
        for outcome in range(LOSS, WIN + 1):
            target = table[row + outcome]
            if not seen >> target & 1:
                seen |= 1 << target
                order[found], number[target] = target, found
                found += 1
            spelling = spelling << bits | number[target]
        if spelling > bound >> (2 * bits + 1) * (size - 1 - place):
            return bound
    return spelling


def promising_starts(table: Cells, size: int) -> int:
    """Return the states whose own row would spell smallest; only they can start the name."""
    best_row, starts = 1 << 4, 0
    for state in range(size):
        loss, win = table[WIDTH * state + LOSS], table[WIDTH * state + WIN]
        leaves = int(loss != state)
        row = leaves << 2 | (win != state) * (1 + leaves * (win != loss))
        starts = starts * (row >= best_row) | (row <= best_row) << state
        best_row = min(row, best_row)
    return starts


def canonical_spelling(
    table: Cells, size: int, bits: int, order: Cells, number: Cells
) -> tuple[int, int]:
    """Return the smallest spelling of a strongly connected table, and the state it starts from."""
    starts = promising_starts(table, size)
    best, best_start = 1 << (2 * bits + 1) * size, 0
    for start in range(size):
        if starts >> start & 1:
            spelling = spell(table, size, start, bits, best, order, number)
            if spelling < best:
                best, best_start = spelling, start
    return best, best_start


def unspell(spelling: int, size: int, bits: int, table: Cells) -> None:
    """Write out the table that a spelling holds."""
    mask = (1 << bits) - 1
    for state in range(size):
        row = spelling >> (2 * bits + 1) * (size - 1 - state)
        table[WIDTH * state + ACTION] = row >> 2 * bits & 1
        table[WIDTH * state + LOSS] = row >> bits & mask
        table[WIDTH * state + WIN] = row & mask
