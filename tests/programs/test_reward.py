import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atlas import InputError, LimitError, Program, Task
from atlas.programs.codes import names_of, sizes_of
from atlas.programs.reward import rewards_of
from atlas.programs.space import all_programs, rank
from tests.programs import obvious

TASKS = [Task(), Task(0.2, 0.1, 0.9), Task(0.01, 0, 1), Task(0.49, 0, 0.2), Task(0.001, 0.7, 1)]


@given(obvious.programs(8), st.sampled_from(TASKS))
def test_reward_equals_a_plain_linear_solve(states, task):
    assert Program(states).reward(task) == pytest.approx(obvious.reward(states, task), abs=1e-11)


@settings(max_examples=15)
@given(obvious.programs(), st.sampled_from(TASKS[:4]))
def test_reward_equals_monte_carlo(states, task):
    blocks = Program(states).simulate(400_000, task, seed=1)["reward"].to_numpy().reshape(100, -1)
    error = blocks.mean(axis=1).std() / 10
    assert Program(states).reward(task) == pytest.approx(blocks.mean(), abs=5 * error)


@pytest.mark.parametrize("task", TASKS)
def test_a_batch_of_mixed_sizes_gives_each_programs_own_reward(task):
    codes = np.random.default_rng(0).permutation(all_programs(4))[:200]
    expected = [obvious.reward(obvious.states_of(name), task) for name in names_of(codes)]
    assert rewards_of(codes, task) == pytest.approx(expected, abs=1e-11)


def test_published_rewards():
    codes = all_programs(5)
    space = rank(codes, rewards_of(codes, Task()))
    best = [space.rewards[sizes_of(space.codes) == size][0] for size in (2, 3, 4, 5)]
    assert best == pytest.approx([0.2779310345, 0.288165, 0.298631, 0.304520], abs=5e-7)
    assert space.good.sum() == 4188


def test_simulation_follows_the_program_and_its_seed():
    wslg = Program.parse("A10-B01")
    trials = wslg.simulate(500, seed=3)
    stayed = trials["choice"].diff()[1:] == 0
    assert stayed.to_list() == (trials["reward"][:-1] == 1).to_list()
    assert trials.equals(wslg.simulate(500, seed=3))
    assert not trials.equals(wslg.simulate(500, seed=4))


def test_a_lapse_breaks_the_rule_half_the_time():
    trials = Program.parse("A10-B01").simulate(100_000, lapse=0.2)
    broken = (trials["choice"].diff()[1:] == 0) != (trials["reward"][:-1] == 1)
    assert broken.mean() == pytest.approx(0.1, abs=0.005)


@pytest.mark.parametrize(
    "numbers",
    [
        (0, 0.1, 0.4),
        (0.5, 0.1, 0.4),
        (0.1, 0.4, 0.4),
        (0.1, -0.1, 0.4),
        (0.1, 0, 2),
        (np.nan, 0, 1),
    ],
)
def test_impossible_tasks_are_refused(numbers):
    with pytest.raises(InputError, match="got"):
        Task(*numbers)


def test_impossible_simulations_are_refused():
    wslg = Program.parse("A10-B01")
    with pytest.raises(InputError, match="trials must be"):
        wslg.simulate(0)
    with pytest.raises(InputError, match="lapse must be"):
        wslg.simulate(10, lapse=2)
    with pytest.raises(LimitError, match="10,000,000"):
        wslg.simulate(10**9)
