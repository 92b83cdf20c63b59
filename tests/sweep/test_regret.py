import pytest

from atlas.programs.program import WSLG, Program
from atlas.sweep.grid import task_grid
from atlas.sweep.regret import regret_across_tasks, separating_tasks
from atlas.sweep.survey import sweep_tasks

PATIENT = Program.parse("A10-A20-B12")


def test_one_program_agrees_with_the_sweep():
    tasks = task_grid([0.02, 0.3])
    rows = regret_across_tasks(PATIENT.name, tasks)
    summary = sweep_tasks(tasks, max_states=3).programs.filter(name=PATIENT.name).row(0, named=True)
    assert rows["reward"].to_list() == [PATIENT.reward(task) for task in tasks]
    assert rows["good"].sum() == summary["good_tasks"]
    assert rows["regret"].mean() == pytest.approx(summary["mean_regret"])
    assert rows["relative_regret"].max() == summary["worst_relative_regret"]


def test_the_first_task_separates_most():
    task = max(task_grid(), key=lambda task: abs(PATIENT.reward(task) - WSLG.reward(task)))
    one, other = PATIENT.reward(task), WSLG.reward(task)
    expected = (task.hazard, task.p_low, task.p_high, one, other, one - other)
    assert separating_tasks(PATIENT, WSLG).row(0) == pytest.approx(expected)


def test_nothing_separates_a_program_from_itself():
    assert separating_tasks("A10-B01", "B10-A01")["difference"].unique().to_list() == [0]
