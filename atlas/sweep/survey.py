"""All programs over a grid of tasks."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from atlas.errors import InputError
from atlas.executor import run_jobs
from atlas.limits import check_count
from atlas.programs.codes import Codes, by_size, names_of, sizes_of
from atlas.programs.reward import comparable
from atlas.programs.space import all_programs
from atlas.progress import Advance
from atlas.sweep.grid import as_tasks, yardsticks
from atlas.sweep.regret import regrets
from atlas.sweep.tally import REGRETS, tally_batch
from atlas.task import Task

MAX_STATES = 6
BATCH = 1 << 13


@dataclass(frozen=True)
class Sweep:
    """Programs across tasks.

    Attributes
    ----------
    tasks
        A row a task, in the order given: ``hazard``, ``p_low``, ``p_high``, ``chance``,
        ``wslg_reward``, ``ideal_reward``, the number of ``good`` programs, the ``best`` one (the
        smallest, among equals), its ``best_reward``, and its ``gap`` and ``relative_gap``: its
        regret and relative regret.
    programs
        A row a program, by size and then name: ``name``, ``size``, ``good_tasks`` (on how many it
        is good), ``mean_regret``, ``worst_regret``, ``mean_relative_regret`` and
        ``worst_relative_regret``.
    """

    tasks: pl.DataFrame
    programs: pl.DataFrame

    def generalists(self, top: int = 10, by: str = "mean_regret") -> pl.DataFrame:
        """Return the programs that lose least across the tasks, by one of the four regrets."""
        if by not in REGRETS:
            raise InputError(f"by must be one of {', '.join(REGRETS)}, got {by!r}")
        if top < 1:
            raise InputError(f"top must be at least 1, got {top}")
        order = np.argsort(comparable(self.programs[by].to_numpy()), kind="stable")
        return self.programs[order[:top]]


def sweep_tasks(
    tasks: Iterable[Task] | None = None,
    *,
    max_states: int = 5,
    executor: Executor | None = None,
    progress: Advance | None = None,
) -> Sweep:
    """Evaluate every program of up to ``max_states`` exactly on every task.

    Parameters
    ----------
    tasks
        At most 10,000; by default, the 330 of `task_grid`.
    max_states
        From 2 to 6.
    executor
        From `atlas.executor.open_executor`; by default, this machine's cores.
    progress
        Called with (programs done, programs in all).

    Examples
    --------
    >>> sweep = sweep_tasks([Task(), Task(0.2, 0.1, 0.9)], max_states=3)
    >>> sweep.tasks.select("good", "best").rows()
    [(4, 'A10-A20-B12'), (1, 'A10-B01')]
    """
    check_count("max_states", max_states, 2, MAX_STATES)
    tasks = as_tasks(tasks)
    return sweep_codes(all_programs(max_states), tasks, executor=executor, progress=progress)


def sweep_codes(
    codes: Codes,
    tasks: Iterable[Task] | None = None,
    *,
    executor: Executor | None = None,
    progress: Advance | None = None,
) -> Sweep:
    """Sweep the given programs, such as those of an atlas; otherwise as `sweep_tasks`."""
    tasks = as_tasks(tasks)
    if not len(codes):
        raise InputError("a sweep needs at least one program, but got none")
    codes, table = np.unique(codes), yardsticks(tasks, executor)
    ideals = table["ideal_reward"].to_numpy()
    work = partial(tally_batch, tasks, table["wslg_reward"].to_numpy(), ideals)
    batches = (
        codes[places[start : start + BATCH]]
        for _, places in by_size(codes)
        for start in range(0, len(places), BATCH)
    )

    lost, good_tasks = np.empty((len(REGRETS), len(codes))), np.empty(len(codes), np.int64)
    good, best = np.zeros(len(tasks), np.int64), np.zeros(len(tasks), np.int64)
    best_rewards, done = np.full(len(tasks), -1.0), 0
    for batch, tally in run_jobs(work, batches, executor):
        places = np.searchsorted(codes, batch[0]) + np.arange(len(batch))
        lost[:, places], good_tasks[places] = tally.regrets, tally.good_tasks
        good += tally.good_programs
        # Ties go to the smaller code, so the order in which jobs finish changes nothing.
        lead = comparable(tally.best_rewards) - comparable(best_rewards)
        better = (lead > 0) | (lead == 0) & (tally.best_codes < best)
        best[better], best_rewards[better] = tally.best_codes[better], tally.best_rewards[better]
        done += len(batch)
        if progress:
            progress(done, len(codes))

    gap, relative_gap = regrets(best_rewards, ideals, table["chance"].to_numpy())
    return Sweep(
        table.with_columns(
            good=good,
            best=names_of(best),
            best_reward=best_rewards,
            gap=gap,
            relative_gap=relative_gap,
        ),
        pl.DataFrame(
            {
                "name": names_of(codes),
                "size": sizes_of(codes),
                "good_tasks": good_tasks,
                **dict(zip(REGRETS, lost, strict=True)),
            }
        ),
    )
