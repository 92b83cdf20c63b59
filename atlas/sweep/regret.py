"""What a program loses on a task, against the ideal observer.

    regret = ideal reward − reward,    relative regret = regret / (ideal reward − chance).

Regret is in rewards a trial, so tasks whose ports differ most dominate it. Relative regret is 0 for
the ideal observer and 1 for guessing, on every task.
"""

from collections.abc import Iterable

import numpy as np
import polars as pl

from atlas.programs.program import Program, as_program
from atlas.programs.reward import DECIMALS, Floats, comparable
from atlas.sweep.grid import as_tasks, task_table, yardsticks
from atlas.task import Task


def regrets(
    rewards: Floats, ideal: Floats | float, chance: Floats | float
) -> tuple[Floats, Floats]:
    """Return the regret and the relative regret of rewards."""
    # Rounding leaves a program that is ideal with a regret of exactly zero.
    regret = comparable(np.maximum(ideal - rewards, 0))
    return regret, regret / np.maximum(ideal - chance, 10.0**-DECIMALS)


def regret_across_tasks(
    program: Program | str, tasks: Iterable[Task] | None = None
) -> pl.DataFrame:
    """Return how one program, of any size, does on each task (by default, of `task_grid`).

    Returns
    -------
    polars.DataFrame
        A row a task: ``hazard``, ``p_low``, ``p_high``, ``chance``, ``wslg_reward``,
        ``ideal_reward``, and the program's ``reward``, ``regret``, ``relative_regret`` and
        ``good``.

    Examples
    --------
    >>> regret_across_tasks("A10-B01", [Task(), Task(0.2, 0.1, 0.9)])["regret"].round(4).to_list()
    [0.0384, 0.0]
    """
    program, tasks = as_program(program), as_tasks(tasks)
    table, rewards = yardsticks(tasks), _rewards(program, tasks)
    regret, relative = regrets(
        rewards, table["ideal_reward"].to_numpy(), table["chance"].to_numpy()
    )
    good = comparable(rewards) >= comparable(table["wslg_reward"].to_numpy())
    return table.with_columns(reward=rewards, regret=regret, relative_regret=relative, good=good)


def separating_tasks(
    first: Program | str, second: Program | str, tasks: Iterable[Task] | None = None
) -> pl.DataFrame:
    """Order tasks (by default, of `task_grid`) by how far apart they put two programs' rewards.

    Returns
    -------
    polars.DataFrame
        A row a task, the best separator first: ``hazard``, ``p_low``, ``p_high``,
        ``first_reward``, ``second_reward`` and ``difference`` (first minus second).

    Examples
    --------
    >>> separating_tasks("A10-B01", "A10-A20-B12").row(0)[:3]
    (0.25, 0.0, 1.0)
    """
    first, second, tasks = as_program(first), as_program(second), as_tasks(tasks)
    one, other = _rewards(first, tasks), _rewards(second, tasks)
    return (
        task_table(tasks)
        .with_columns(first_reward=one, second_reward=other, difference=comparable(one - other))
        .sort(pl.col("difference").abs(), descending=True, maintain_order=True)
    )


def _rewards(program: Program, tasks: Iterable[Task]) -> Floats:
    return np.array([program.reward(task) for task in tasks])
