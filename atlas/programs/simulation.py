"""A program playing the task, trial by trial."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from atlas.errors import InputError
from atlas.jit import kernel
from atlas.limits import check_count
from atlas.programs.codes import Tables
from atlas.programs.structure import ACTION, LOSS
from atlas.task import Task

MAX_TRIALS = 10_000_000
COLUMNS = ("choice", "reward", "better", "state")


def simulate(table: Tables, trials: int, task: Task, seed: int, lapse: float) -> pl.DataFrame:
    """Return the trials of one session; see `atlas.Program.simulate`."""
    check_count("trials", trials, 1, MAX_TRIALS)
    check_count("seed", seed)
    if not 0 <= lapse <= 1:
        raise InputError(f"lapse must be from 0 to 1, got {lapse}")
    random = np.random.default_rng(seed)
    better = (random.integers(2) + np.cumsum(random.random(trials) < task.hazard)) % 2
    landings = random.integers(2 * len(table), size=trials)
    landings[1:][random.random(trials - 1) >= lapse] = -1
    played = np.empty((len(COLUMNS), trials), np.int8)
    _play(table, task.p_low, task.p_high, better, landings, random.random(trials), played)
    return pl.DataFrame(
        {"trial": np.arange(1, trials + 1), **dict(zip(COLUMNS, played, strict=True))}
    )


@kernel
def _play(
    table: Tables,
    p_low: float,
    p_high: float,
    better: NDArray[np.int64],
    landings: NDArray[np.int64],
    luck: NDArray[np.float64],
    played: NDArray[np.int8],
) -> None:
    state, mirrored = 0, 0
    for trial in range(len(better)):
        if landings[trial] >= 0:
            state, mirrored = landings[trial] >> 1, landings[trial] & 1
        choice = table[state, ACTION] ^ mirrored
        reward = int(luck[trial] < (p_high if choice == better[trial] else p_low))
        played[0, trial], played[1, trial] = choice, reward
        played[2, trial], played[3, trial] = better[trial], state
        state = table[state, LOSS + reward]
