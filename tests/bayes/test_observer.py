import numpy as np
import pytest

from atlas.bayes.observer import ideal_observer
from atlas.errors import LimitError
from atlas.programs.program import WSLG
from atlas.programs.reward import rewards_of
from atlas.programs.space import all_programs
from atlas.task import Task

TASKS = [Task(), Task(0.01, 0.4, 0.5), Task(0.05, 0, 0.1), Task(0.02, 0.9, 1), Task(0.45, 0.2, 0.3)]


def simulated_reward(task, observers=4000, trials=1500, settling=500):
    random = np.random.default_rng(0)
    world, second, total = random.random(observers) < 0.5, np.full(observers, 0.5), 0.0
    for trial in range(trials):
        action = second > 0.5
        chance = np.where(action == world, task.p_high, task.p_low)
        total += chance.mean() * (trial >= settling)
        won = random.random(observers) < chance
        if_second = np.where(action, task.p_high, task.p_low)
        if_first = np.where(action, task.p_low, task.p_high)
        for_second = second * np.where(won, if_second, 1 - if_second)
        second = for_second / (for_second + (1 - second) * np.where(won, if_first, 1 - if_first))
        second += task.hazard * (1 - 2 * second)
        world ^= random.random(observers) < task.hazard
    return total / (trials - settling)


def test_reference_reward():
    assert round(ideal_observer().reward, 5) == 0.31637


@pytest.mark.parametrize("task", TASKS, ids=str)
def test_reward_matches_a_simulated_observer(task):
    assert ideal_observer(task).reward == pytest.approx(simulated_reward(task), abs=5e-4)


@pytest.mark.parametrize("task", TASKS, ids=str)
def test_policy_is_greedy_and_no_program_beats_it(task):
    observer = ideal_observer(task)
    assert np.array_equal(observer.policy, observer.beliefs > 0)
    assert rewards_of(all_programs(4), task).max() <= observer.reward + 1e-12


@pytest.mark.parametrize(
    "task", [Task(0.2, 0.1, 0.9), Task(0.05, 0, 1), Task(1e-20, 0, 1)], ids=str
)
def test_observer_collapses_to_win_stay_lose_go(task):
    observer = ideal_observer(task)
    assert observer.reward == pytest.approx(WSLG.reward(task), abs=1e-12)
    assert np.isfinite(observer.action_values).all()


def test_a_task_too_slow_to_settle_is_refused():
    with pytest.raises(LimitError, match="does not settle"):
        ideal_observer(Task(1e-9, 0.4999, 0.5))
