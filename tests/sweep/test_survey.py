import tracemalloc

import numpy as np
import pytest

from atlas.bayes.observer import ideal_observer
from atlas.errors import InputError, LimitError
from atlas.programs.codes import codes_of, names_of
from atlas.programs.program import WSLG
from atlas.programs.reward import rewards_of
from atlas.programs.space import all_programs
from atlas.sweep import survey
from atlas.sweep.grid import task_grid
from atlas.sweep.survey import sweep_codes, sweep_tasks
from atlas.task import Task

TASKS = [Task(), Task(0.2, 0.1, 0.9), Task(0.05, 0, 1), Task(0.01, 0.8, 0.9), Task(0.45, 0, 0.1)]


def test_totals_match_the_whole_table(monkeypatch):
    monkeypatch.setattr(survey, "BATCH", 500)
    calls, codes = [], all_programs(4)
    sweep = sweep_tasks(TASKS, max_states=4, progress=lambda *call: calls.append(call))
    rewards = np.array([rewards_of(codes, task) for task in TASKS])
    ideal = np.array([[ideal_observer(task).reward] for task in TASKS])
    regret = ideal - rewards
    relative = regret / (ideal - [[task.chance] for task in TASKS])
    good = rewards.round(12) >= rewards[:, codes == WSLG.code].round(12)
    assert sweep.programs["name"].equals(names_of(codes))
    assert sweep.tasks["best"].equals(names_of(codes[rewards.round(12).argmax(axis=1)]))
    for found, expected in [
        (sweep.programs["good_tasks"], good.sum(axis=0)),
        (sweep.programs["mean_regret"], regret.mean(axis=0)),
        (sweep.programs["worst_regret"], regret.max(axis=0)),
        (sweep.programs["mean_relative_regret"], relative.mean(axis=0)),
        (sweep.programs["worst_relative_regret"], relative.max(axis=0)),
        (sweep.tasks["good"], good.sum(axis=1)),
        (sweep.tasks["gap"], regret.min(axis=1)),
        (sweep.tasks["relative_gap"], relative.min(axis=1)),
    ]:
        np.testing.assert_allclose(found, expected, rtol=0, atol=1e-8)
    assert calls[-1] == (len(codes), len(codes))
    assert sweep.generalists(1)["name"].equals(names_of(codes[[regret.mean(axis=0).argmin()]]))
    least = sweep.generalists(3, by="worst_regret")["worst_regret"].to_numpy()
    assert least == pytest.approx(np.sort(regret.max(axis=0))[:3])


def test_reference_figures():
    usual, collapsed = sweep_tasks(TASKS[:2]).tasks.iter_rows(named=True)
    assert (usual["good"], round(usual["best_reward"], 6)) == (4188, 0.304520)
    assert (collapsed["good"], collapsed["best"], collapsed["gap"]) == (1, WSLG.name, 0)


def test_the_default_grid_gives_numbers_in_little_memory():
    sweep_tasks(TASKS, max_states=2)
    tracemalloc.start()
    sweep = sweep_tasks(max_states=4)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 8 * sweep.tasks.height * sweep.programs.height / 2
    assert np.isfinite(sweep.tasks.drop("best").to_numpy()).all()
    assert np.isfinite(sweep.programs.drop("name").to_numpy()).all()
    assert (sweep.tasks["ideal_reward"] >= sweep.tasks["best_reward"] - 1e-12).all()


def test_given_programs():
    names = ["A10-A20-A30-B24-B54-B34", "A10-B00", "A10-B00"]
    sweep = sweep_codes(codes_of(names), [Task()])
    assert sweep.programs.select("name", "good_tasks").rows() == [(names[1], 0), (names[0], 1)]


def test_the_default_grid_holds_the_papers_task():
    assert len(set(task_grid())) == 330
    assert Task() in task_grid()


def test_bad_requests():
    with pytest.raises(LimitError, match="limited to 6"):
        sweep_tasks(max_states=7)
    with pytest.raises(LimitError, match="10,000 tasks"):
        task_grid(np.linspace(0.01, 0.4, 1000), np.linspace(0, 1, 1000), np.linspace(0, 1, 1000))
    with pytest.raises(InputError, match="at least one task"):
        task_grid([0.1], [0.5], [0.4])
    with pytest.raises(InputError, match="from 0 to 1, got 40"):
        task_grid([0.1], [0.1, 40], [0.4])
    with pytest.raises(InputError, match="expected tasks"):
        sweep_tasks([(0.05, 0.1, 0.4)])
    with pytest.raises(InputError, match="by must be one of"):
        sweep_tasks([Task()], max_states=2).generalists(by="name")
