from contextlib import suppress
from itertools import product

import numpy as np
import polars as pl
import pytest

from atlas.bayes.observer import ideal_observer
from atlas.bayes.structural import bayesian_program, structurally_bayesian
from atlas.errors import InputError, LimitError
from atlas.programs.codes import codes_of, names_of
from atlas.programs.program import WSLG, Program
from atlas.task import Task
from tests.shared import shared


def slow_structural(task, size):
    gain, contrast = task.p_low + task.p_high - 1, task.p_high - task.p_low
    decay, tables, names = 1 - 2 * task.hazard, set(), set()
    for reach in np.linspace(0.1, 1, 101):
        grid, rows = np.linspace(-reach * decay, reach * decay, size), []
        for state, belief in enumerate(grid):
            action, targets = int(state >= size // 2), []
            for sign in (-1, 1):
                push, base = (2 * action - 1) * sign * contrast, 1 + sign * gain
                updated = decay * (push + base * belief) / (push * belief + base)
                updated = np.clip(updated, grid[0], grid[-1])
                targets.append(np.flatnonzero(abs(grid - updated) < grid[1] - grid[0] - 1e-9))
            rows.append(list(product([action], *targets)))
        tables.update(product(*rows))
    for table in tables:
        with suppress(InputError):
            names.add(Program(table).name)
    return names


@pytest.mark.parametrize("task", [Task(), Task(0.2, 0.1, 0.9), Task(0.05, 0, 1)], ids=str)
def test_matches_the_slow_version(task):
    expected = set().union(*(slow_structural(task, size) for size in (2, 3, 4)))
    assert set(names_of(structurally_bayesian(task, 4))) == expected


def test_reference_column():
    sample = pl.read_csv(shared("reference/programs_sample.csv"))
    found = np.isin(codes_of(sample["name"]), structurally_bayesian(Task(), 5))
    assert found.tolist() == sample["structurally_bayesian"].to_list()


def test_reference_counts():
    programs = [Program.parse(name) for name in names_of(structurally_bayesian(Task(), 5))]
    good = [one for one in programs if round(one.reward(), 12) >= round(WSLG.reward(), 12)]
    assert (len(programs), len(good)) == (64, 44)


@pytest.mark.parametrize(("states", "reward"), [(3, 0.288165), (4, 0.298631), (5, 0.304520)])
def test_small_discretisations_are_the_best_programs_of_their_size(states, reward):
    program = bayesian_program(states)
    assert (program.size, round(program.reward(), 6)) == (states, reward)


def test_thirty_states_come_close_to_the_observer():
    program = bayesian_program(30)
    assert 20 < program.size <= 30
    assert 0 < ideal_observer().reward - program.reward() < 1e-4


@pytest.mark.parametrize("task", [Task(0.2, 0.1, 0.9), Task(0.05, 0, 1)], ids=str)
def test_degenerate_tasks_give_win_stay_lose_go(task):
    assert {bayesian_program(states, task) for states in (2, 3, 30)} == {WSLG}


def test_bad_requests():
    with pytest.raises(LimitError, match="limited to 100"):
        bayesian_program(101)
    with pytest.raises(LimitError, match="limited to 8"):
        structurally_bayesian(Task(), 9)
    with pytest.raises(InputError, match="whole number from 2"):
        bayesian_program(2.5)
    with pytest.raises(InputError, match="ask for more states"):
        bayesian_program(2, Task(0.01, 0.4, 0.5))
