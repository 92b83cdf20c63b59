"""One job of a sweep: a batch of programs on every task.

Each task's rewards are folded at once into totals by program and by task, so the table of
tasks × programs never exists.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from atlas.programs.codes import Codes, sizes_of, tables_of
from atlas.programs.reward import Floats, comparable, solve
from atlas.sweep.regret import regrets
from atlas.task import Task

Counts = NDArray[np.int64]

REGRETS = ("mean_regret", "worst_regret", "mean_relative_regret", "worst_relative_regret")


@dataclass(frozen=True)
class Tally:
    """The totals of one batch. ``regrets`` has a row for each name in `REGRETS`."""

    regrets: Floats
    good_tasks: Counts
    good_programs: Counts
    best_codes: Codes
    best_rewards: Floats


def tally_batch(tasks: tuple[Task, ...], bars: Floats, ideals: Floats, codes: Codes) -> Tally:
    """Evaluate sorted programs of one size, given each task's rewards of WSLG and the observer."""
    tables = tables_of(codes, int(sizes_of(codes)[0]))
    totals, good_tasks = np.zeros((len(REGRETS), len(codes))), np.zeros(len(codes), np.int64)
    sums, worst = totals[0::2], totals[1::2]
    good_programs, best_codes = np.empty(len(tasks), np.int64), np.empty(len(tasks), np.int64)
    best_rewards = np.empty(len(tasks))
    for place, (task, bar, ideal) in enumerate(zip(tasks, comparable(bars), ideals, strict=True)):
        rewards = solve(tables, task)[0]
        lost = np.stack(regrets(rewards, ideal, task.chance))
        sums += lost
        np.maximum(worst, lost, out=worst)
        rounded = comparable(rewards)
        good, best = rounded >= bar, rounded.argmax()
        good_tasks += good
        good_programs[place] = np.count_nonzero(good)
        best_codes[place], best_rewards[place] = codes[best], rewards[best]
    sums /= len(tasks)
    return Tally(totals, good_tasks, good_programs, best_codes, best_rewards)
