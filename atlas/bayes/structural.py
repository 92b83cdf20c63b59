"""Programs made by discretising the ideal observer's belief.

For M states and a reach α, the beliefs lie evenly from −α(1 − 2 hazard) to +α(1 − 2 hazard). The
lower ⌊M/2⌋ take action A and the rest B. An outcome leads to a belief between two of them, or
beyond the ends, and a program must round it. α takes 101 values from 0.1 to 1.
"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from atlas.errors import InputError
from atlas.jit import kernel
from atlas.limits import check_count
from atlas.programs.binned import locate, update_beliefs
from atlas.programs.codes import MAX_CODED_STATES, SIZE_SHIFT, Codes
from atlas.programs.mutation import Integers, reduce_table, scratch
from atlas.programs.program import MAX_STATES, Program
from atlas.programs.reward import Floats, comparable, solve
from atlas.task import Task

REACHES = np.linspace(0.1, 1, 101)
# Positions are rounded so that a belief which falls on a grid point is not moved off it by noise.
DECIMALS = 9


def structurally_bayesian(task: Task, max_states: int) -> Codes:
    """Return the sorted codes of the structurally Bayesian programs of up to ``max_states``.

    Each transition may round either way, and every combination that is a program as it stands,
    with no states to merge, is kept.

    Examples
    --------
    >>> len(structurally_bayesian(Task(), 5))
    64
    """
    check_count("max_states", max_states, 2, MAX_CODED_STATES)
    found = []
    for size in range(2, max_states + 1):
        ranges = [(np.floor(table), np.ceil(table)) for table in _unrounded_tables(task, size)]
        for down, up in np.unique(np.array(ranges, np.int64), axis=0):
            free = np.flatnonzero(down != up)
            codes = np.empty(1 << len(free), np.int64)
            _round_every_way(down.ravel(), size, free, scratch(), codes)
            found.append(codes[codes >> SIZE_SHIFT == size])
    return np.unique(np.concatenate(found))


def bayesian_program(states: int, task: Task | None = None) -> Program:
    """Discretise the ideal observer into one program, of up to 100 states.

    Each transition goes to the nearest belief, and the reach is the one that earns most. The
    program has fewer states than asked when some beliefs are never visited or act alike.

    Examples
    --------
    >>> bayesian_program(2)
    Program.parse('A10-B01')
    """
    check_count("states", states, 2, MAX_STATES)
    task = task or Task()
    tables = np.unique(np.rint(list(_unrounded_tables(task, states))).astype(np.int64), axis=0)
    parts = [_recurrent_part(table).astype(np.int8) for table in tables]
    rewards = comparable(np.concatenate([solve(part[None], task)[0] for part in parts]))
    # Naming a large program costs far more than solving it, so only the best are named.
    for reward in np.unique(rewards)[::-1]:
        programs = []
        for place in np.flatnonzero(rewards == reward):
            # Coarse rounding can trap the belief on one side, which is no program.
            with suppress(InputError):
                programs.append(Program.from_states(parts[place].tolist()))
        if programs:
            return min(programs, key=lambda program: (program.size, program.name))
    raise InputError(
        f"{states} beliefs are too few to follow the task with {task}; ask for more states"
    )


def _unrounded_tables(task: Task, size: int) -> Iterator[Floats]:
    """Yield for each reach the table whose transitions are fractional positions on the grid."""
    states = np.arange(size)
    actions = (states >= size // 2).astype(np.int64)
    for reach in REACHES:
        grid = np.linspace(-1, 1, size) * reach * (1 - 2 * task.hazard)
        below, fraction = locate(update_beliefs(grid, task)[1][actions, :, states], grid)
        yield np.column_stack((actions, (below + fraction).round(DECIMALS)))


def _recurrent_part(table: Integers) -> Integers:
    """Return the states that a belief near zero settles among, renumbered."""
    size = len(table)
    reaches = np.eye(size, dtype=bool)
    reaches[np.arange(size)[:, None], table[:, 1:]] = True
    for via in range(size):
        reaches |= reaches[:, [via]] & reaches[via]
    ahead = reaches[reaches[size // 2]]
    kept = ahead[ahead.sum(axis=1).argmin()]
    return np.column_stack((table[kept, 0], (np.cumsum(kept) - 1)[table[kept, 1:]]))


@kernel
def _round_every_way(
    down: Integers, size: int, free: Integers, work: Integers, codes: Codes
) -> None:
    table = down.copy()
    for combination in range(len(codes)):
        for bit in range(len(free)):
            table[free[bit]] = down[free[bit]] + (combination >> bit & 1)
        codes[combination] = reduce_table(table, size, work)[0]
