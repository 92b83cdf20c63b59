"""The paper's belief distribution propagation (its Eq. 4), kept to reproduce its counts.

A *belief* u = P(world 1) − P(world 0) lies in [−1, 1]. The joint distribution of an ideal
observer's belief and the program's state is held on 200 beliefs and pushed through one trial at a
time: faint cells are dropped, and the rest move by both outcomes, each split between the two
nearest beliefs. It stops when the reward rate repeats, with a period of up to the program's size.
Until then, each step is averaged with the last few to damp any cycle.

Dropping cells biases the result, by up to 0.009 on the default task, so `atlas.programs.reward`
is the one to use for anything else.
"""

import numpy as np
from numpy.typing import NDArray

from atlas.jit import compiled, in_chunks, kernel
from atlas.programs.codes import Codes, Tables, by_size, tables_of
from atlas.programs.reward import Floats
from atlas.programs.structure import ACTION, LOSS, WIN
from atlas.task import Task

BINS = 200
FAINT = (1 + 1e-9) * 0.1
TOLERANCE = 1e-6
MAX_STEPS = 1000
DECIMALS = 6

Places = NDArray[np.uint32]


def update_beliefs(beliefs: Floats, task: Task) -> tuple[Floats, Floats]:
    """Return each outcome's probability and the belief after it (the paper's Eq. 2).

    Both arrays are actions × outcomes (loss, win) × beliefs.

    Examples
    --------
    >>> chances, updated = update_beliefs(np.zeros(1), Task())
    >>> chances[1, :, 0].round(2).tolist(), updated[1, :, 0].round(2).tolist()
    ([0.75, 0.25], [-0.18, 0.54])
    """
    low, high = [1 - task.p_low, task.p_low], [1 - task.p_high, task.p_high]
    in_world_0 = np.array([high, low])[:, :, None] * (1 - beliefs) / 2
    in_world_1 = np.array([low, high])[:, :, None] * (1 + beliefs) / 2
    chances = in_world_0 + in_world_1
    # An outcome that cannot happen carries no mass, so any belief may follow it.
    posterior = (in_world_1 - in_world_0) / np.where(chances > 0, chances, 1)
    return chances, (1 - 2 * task.hazard) * posterior


def locate(beliefs: Floats, grid: Floats) -> tuple[Places, Floats]:
    """Return the grid point below each belief, and how far (0 to 1) it lies towards the next."""
    below = np.clip(np.searchsorted(grid, beliefs, side="right") - 1, 0, len(grid) - 2)
    fraction = (beliefs - grid[below]) / (grid[below + 1] - grid[below])
    return below.astype(np.uint32), np.clip(fraction, 0, 1)


def binned_rewards(codes: Codes, task: Task) -> Floats:
    """Return the programs' reward rates as the paper computes them, to six decimals.

    Examples
    --------
    >>> from atlas.programs.codes import codes_of
    >>> binned_rewards(codes_of(["A10-B01"]), Task()).tolist()
    [0.277911]
    """
    grid = np.linspace(-1, 1, BINS)
    chances, updated = update_beliefs(grid, task)
    below, fraction = locate(updated, grid)
    shares = np.stack((chances * (1 - fraction), chances * fraction), axis=-1)
    paying = np.ascontiguousarray(chances[:, 1])
    rewards = np.empty(len(codes))

    def fill(part: slice) -> None:
        for size, places in by_size(codes[part]):
            found = np.empty(len(places))
            _propagate(tables_of(codes[part][places], size), below, shares, paying, found)
            rewards[part][places] = found

    in_chunks(fill, len(codes), 1 << 9)
    return rewards.round(DECIMALS)


@kernel
def _propagate(
    tables: Tables, below: Places, shares: Floats, paying: Floats, rewards: Floats
) -> None:
    count, size, _ = tables.shape
    faint = FAINT / (BINS * size)
    slots = size + 1
    ring = np.empty((slots, size, BINS))
    stored = np.empty(2 * MAX_STEPS, np.int64)
    rates = np.empty(MAX_STEPS)
    for program in range(count):
        table = tables[program]
        for state in range(size):
            for belief in range(BINS):
                ring[0, state, belief] = 1 / (BINS * size)
        slot, kept = 0, 0
        for step in range(MAX_STEPS):
            before, slot = ring[slot], (slot + 1) % slots
            _move(table, below, shares, faint, before, ring[slot])
            rates[step] = rewards[program] = _normalise(table, paying, ring[slot])
            stored[kept] = slot
            kept += 1
            if step <= size:
                continue
            period, position = _repetition(rates, step, size)
            if period:
                total = 0.0
                for back in range(period):
                    total += rates[step - back]
                rewards[program] = total / period
                break
            if position > 1:
                slot = (slot + 1) % slots
                _average(ring, stored, kept, position, slot)
            stored[kept] = slot
            kept += 1


@compiled(_nrt=False, fastmath={"contract"})
def _move(
    table: Tables, below: Places, shares: Floats, faint: float, before: Floats, after: Floats
) -> None:
    for state in range(len(table)):
        for belief in range(BINS):
            after[state, belief] = 0.0
    one = np.uint64(1)
    for state in range(len(table)):
        action, source = table[state, ACTION], before[state]
        lost, won = after[table[state, LOSS]], after[table[state, WIN]]
        places, share = below[action], shares[action]
        for belief in range(BINS):
            mass = source[belief]
            if mass >= faint:
                on_loss, on_win = places[0, belief], places[1, belief]
                lost[on_loss] += mass * share[0, belief, 0]
                won[on_win] += mass * share[1, belief, 0]
                lost[on_loss + one] += mass * share[0, belief, 1]
                won[on_win + one] += mass * share[1, belief, 1]


@compiled(_nrt=False, fastmath={"contract", "reassoc"})
def _normalise(table: Tables, paying: Floats, mass: Floats) -> float:
    """Scale a distribution to sum to one, and return its reward rate."""
    total, reward = 0.0, 0.0
    for state in range(len(table)):
        wins = paying[table[state, ACTION]]
        for belief in range(BINS):
            total += mass[state, belief]
            reward += mass[state, belief] * wins[belief]
    scale = 1 / total
    for state in range(len(table)):
        for belief in range(BINS):
            mass[state, belief] *= scale
    return reward * scale


@compiled(_nrt=False)
def _repetition(rates: Floats, step: int, size: int) -> tuple[int, int]:
    """Return the period with which the rates repeat (0 if none), and the closest one's position."""
    smallest, tried, position = np.inf, 0, 0
    for period in range(1, size + 1):
        if step % period == 0:
            tried += 1
            difference = 0.0
            for back in range(period):
                difference += abs(rates[step - back] - rates[step - back - period]) / period
            if difference < TOLERANCE:
                return period, tried
            if difference < smallest:
                smallest, position = difference, tried
    return 0, position


@compiled(_nrt=False)
def _average(ring: Floats, stored: NDArray[np.int64], kept: int, last: int, slot: int) -> None:
    """Write the mean of the last few stored distributions to a slot of the ring."""
    weight = 1 / last
    for state in range(ring.shape[1]):
        mean = ring[slot, state]
        for belief in range(BINS):
            mean[belief] = 0.0
        for back in range(last):
            source = ring[stored[kept - 1 - back], state]
            for belief in range(BINS):
                mean[belief] += source[belief] * weight
