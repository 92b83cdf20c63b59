"""Sets of tasks, and the yardsticks of each."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from itertools import islice, product

import polars as pl

from atlas.bayes.observer import ideal_observer
from atlas.errors import InputError, LimitError
from atlas.executor import run_jobs
from atlas.programs.program import WSLG
from atlas.task import Task

MAX_TASKS = 10_000
HAZARDS = (0.01, 0.05, 0.15, 0.25, 0.35, 0.45)
PROBABILITIES = tuple(tenths / 10 for tenths in range(11))
TASKS_A_JOB = 32


def task_grid(
    hazards: Iterable[float] | float = HAZARDS,
    p_lows: Iterable[float] | float = PROBABILITIES,
    p_highs: Iterable[float] | float = PROBABILITIES,
) -> tuple[Task, ...]:
    """Return a task for each hazard and each pair of probabilities with ``p_low < p_high``.

    The default holds the 275 tasks of the paper's authors whose ports differ, and the same 55
    pairs at a hazard of 0.01.

    Examples
    --------
    >>> len(task_grid())
    330
    >>> task_grid([0.05], [0.1, 0.4], [0.4])
    (Task(hazard=0.05, p_low=0.1, p_high=0.4),)
    """
    hazards, p_lows, p_highs = (
        sorted(set(given if isinstance(given, Iterable) else [given]))
        for given in (hazards, p_lows, p_highs)
    )
    for probability in (*p_lows, *p_highs):
        if not 0 <= probability <= 1:
            raise InputError(f"a probability must be from 0 to 1, got {probability}")
    return as_tasks(
        Task(hazard, low, high)
        for hazard, low, high in product(hazards, p_lows, p_highs)
        if low < high
    )


def as_tasks(tasks: Iterable[Task] | None) -> tuple[Task, ...]:
    """Check the tasks of a sweep; None stands for the default grid."""
    if tasks is None:
        return task_grid()
    checked = (tasks,) if isinstance(tasks, Task) else tuple(islice(tasks, MAX_TASKS + 1))
    if len(checked) > MAX_TASKS:
        raise LimitError(f"a sweep is limited to {MAX_TASKS:,} tasks; use a coarser grid")
    if not checked:
        raise InputError("a sweep needs at least one task, with p_low below p_high, but got none")
    for task in checked:
        if not isinstance(task, Task):
            raise InputError(f"expected tasks such as Task(0.05, 0.1, 0.4), got {task!r}")
    return checked


def task_table(tasks: Sequence[Task]) -> pl.DataFrame:
    """Return ``hazard``, ``p_low`` and ``p_high``, a row a task."""
    return pl.DataFrame(tasks)


def yardsticks(tasks: Sequence[Task], executor: Executor | None = None) -> pl.DataFrame:
    """Return each task with its ``chance``, ``wslg_reward`` and ``ideal_reward``."""
    batches = [
        tuple(tasks[start : start + TASKS_A_JOB]) for start in range(0, len(tasks), TASKS_A_JOB)
    ]
    ideal = dict(run_jobs(_ideal_rewards, batches, executor))
    return task_table(tasks).with_columns(
        chance=pl.Series([task.chance for task in tasks]),
        wslg_reward=pl.Series([WSLG.reward(task) for task in tasks]),
        ideal_reward=pl.Series([reward for batch in batches for reward in ideal[batch]]),
    )


def _ideal_rewards(tasks: tuple[Task, ...]) -> list[float]:
    return [ideal_observer(task).reward for task in tasks]
