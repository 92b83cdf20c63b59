"""The exact steady state of a program on a task, and its reward rate.

Program and world form a Markov chain over (state, world), where world w means that action w pays
with p_high. The outcome moves the program, and then the world swaps with the hazard. Because the
world can be either way on any trial, the chain of a strongly connected program is irreducible,
even at p_low = 0 or p_high = 1.

It is solved by state reduction (Grassmann, Taksar and Heyman), which never subtracts, so it is
accurate to the last digits, and never pivots, so many programs share each vector instruction.
"""

import numpy as np
from numpy.typing import NDArray

from atlas.jit import in_chunks, kernel
from atlas.programs.codes import Codes, Tables, by_size, tables_of
from atlas.programs.structure import ACTION, LOSS, WIN
from atlas.task import Task

Floats = NDArray[np.float64]

DECIMALS = 12
LANES = 64


def comparable(rewards: Floats | float) -> Floats:
    """Round rewards to the decimals at which they are compared, so that ties are ties."""
    return np.asarray(np.round(rewards, DECIMALS))


def rewards_of(codes: Codes, task: Task) -> Floats:
    """Return the reward rates of programs of any sizes, computed on all cores."""
    rewards = np.empty(len(codes))

    def fill(part: slice) -> None:
        for size, places in by_size(codes[part]):
            rewards[part][places] = solve(tables_of(codes[part][places], size), task)[0]

    in_chunks(fill, len(codes), 1 << 14)
    return rewards


def solve(tables: Tables, task: Task) -> tuple[Floats, Floats]:
    """Return the reward rates and the steady states (programs × states × worlds) of tables."""
    count, size, _ = tables.shape
    rewards, occupancy = np.empty(count), np.empty((count, 2 * size))
    _solve(tables, task.hazard, task.p_low, task.p_high, rewards, occupancy)
    return rewards, occupancy.reshape(count, size, 2)


@kernel
def _solve(
    tables: Tables, hazard: float, p_low: float, p_high: float, rewards: Floats, occupancy: Floats
) -> None:
    count, size, _ = tables.shape
    cells = 2 * size
    lanes = min(LANES, count)
    chain = np.empty((cells, cells, lanes))
    paying = np.empty((cells, lanes))
    mass = np.empty((cells, lanes))
    total = np.empty(lanes)
    flat = chain.reshape(-1)
    for first in range(0, count, LANES):
        used = min(lanes, count - first)
        for entry in range(len(flat)):
            flat[entry] = 0.0
        for lane in range(used):
            for state in range(size):
                action = tables[first + lane, state, ACTION]
                lost = 2 * np.int64(tables[first + lane, state, LOSS])
                won = 2 * np.int64(tables[first + lane, state, WIN])
                for world in range(2):
                    cell = 2 * state + world
                    win = p_high if action == world else p_low
                    paying[cell, lane] = win
                    chain[cell, lost + world, lane] = (1 - win) * (1 - hazard)
                    chain[cell, lost + 1 - world, lane] = (1 - win) * hazard
                    chain[cell, won + world, lane] += win * (1 - hazard)
                    chain[cell, won + 1 - world, lane] += win * hazard

        for last in range(cells - 1, 0, -1):
            for lane in range(used):
                total[lane] = 0.0
            for target in range(last):
                for lane in range(used):
                    total[lane] += chain[last, target, lane]
            for lane in range(used):
                total[lane] = 1.0 / total[lane]
            for source in range(last):
                for lane in range(used):
                    chain[source, last, lane] *= total[lane]
                for target in range(last):
                    if target != source:
                        for lane in range(used):
                            chain[source, target, lane] += (
                                chain[source, last, lane] * chain[last, target, lane]
                            )

        for lane in range(used):
            mass[0, lane] = total[lane] = 1.0
        for cell in range(1, cells):
            for lane in range(used):
                mass[cell, lane] = 0.0
            for source in range(cell):
                for lane in range(used):
                    mass[cell, lane] += mass[source, lane] * chain[source, cell, lane]
            for lane in range(used):
                total[lane] += mass[cell, lane]
        for lane in range(used):
            scale, reward = 1.0 / total[lane], 0.0
            for cell in range(cells):
                occupancy[first + lane, cell] = mass[cell, lane] * scale
                reward += mass[cell, lane] * paying[cell, lane]
            rewards[first + lane] = reward * scale
