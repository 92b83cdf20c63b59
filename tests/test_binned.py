import numpy as np
import polars as pl
import pytest

from atlas.programs.binned import binned_rewards
from atlas.programs.codes import codes_of, names_of
from atlas.programs.program import WSLG, Program
from atlas.programs.reward import rewards_of
from atlas.programs.space import all_programs
from atlas.task import Task
from tests.shared import shared


def slow_binned(program, task):
    size, grid = program.size, np.linspace(-1, 1, 200)
    gain, contrast = task.p_low + task.p_high - 1, task.p_high - task.p_low
    sides = np.array([2 * action - 1 for action, _, _ in program.states])
    paying = (1 + gain + contrast * sides[:, None] * grid) / 2
    mass, stored, rates = np.full((size, 200), 1 / (200 * size)), [], []
    for step in range(1000):
        kept = np.where(mass < (1 + 1e-9) * 0.1 / (200 * size), 0, mass)
        mass = np.zeros_like(kept)
        for state, (_, *targets) in enumerate(program.states):
            for sign, target in zip((-1, 1), targets, strict=True):
                push, base = sides[state] * sign * contrast, 1 + sign * gain
                evidence = push * grid + base
                updated = (1 - 2 * task.hazard) * (push + base * grid) / evidence.clip(1e-9)
                moving = kept[state] * evidence / 2
                part, whole = np.modf((updated + 1) * 199 / 2)
                np.add.at(mass[target], whole.astype(int), moving * (1 - part))
                np.add.at(mass[target], whole.astype(int) + 1, moving * part)
        mass /= mass.sum()
        stored.append(mass)
        rates.append((mass * paying).sum())
        if step > size:
            differences = []
            for period in (period for period in range(1, size + 1) if step % period == 0):
                last = np.array(rates[-period:])
                differences.append(np.abs(last - rates[-2 * period : -period]).mean())
                if differences[-1] < 1e-6:
                    return round(last.mean(), 6)
            mass = np.mean(stored[-1 - np.argmin(differences) :], axis=0)
            stored.append(mass)
    return round(rates[-1], 6)


@pytest.mark.parametrize("task", [Task(), Task(0.01, 0.3, 0.9), Task(0.2, 0.1, 0.9)], ids=str)
def test_kernel_matches_the_slow_version(task):
    names = [*names_of(all_programs(4)[::400]), "A01-A20-A30-A42-B34", "A01-A20-A31-A42-A53-B45"]
    programs = [Program.parse(name) for name in names]
    found = binned_rewards(np.array([program.code for program in programs]), task)
    assert found == pytest.approx([slow_binned(program, task) for program in programs], abs=1e-9)


def test_reference_column():
    sample = pl.read_csv(shared("reference/programs_sample.csv"))
    found = binned_rewards(codes_of(sample["name"]), Task())
    assert found == pytest.approx(sample["binned_reward"].to_numpy(), abs=1e-9)


def test_published_count_of_good_programs():
    codes = all_programs(5)
    exact = rewards_of(codes, Task())
    # Binning is off by under 0.01, so no program further than that below the bar can pass it.
    near = exact > WSLG.reward() - 0.01
    binned = binned_rewards(codes[near], Task())
    good = binned >= binned[codes[near] == WSLG.code]
    truly_good = exact[near].round(12) >= round(WSLG.reward(), 12)
    assert good.sum() == 4230
    assert ((good & ~truly_good).sum(), (~good & truly_good).sum()) == (65, 23)


@pytest.mark.parametrize("task", [Task(0.05, 0, 1), Task(0.3, 0, 0.2), Task(0.1, 0.8, 1)], ids=str)
def test_certain_outcomes_give_numbers(task):
    codes = all_programs(3)
    found = binned_rewards(codes, task)
    assert np.all((task.p_low <= found) & (found <= task.p_high))
    expected = [slow_binned(Program.parse(name), task) for name in names_of(codes[::10])]
    assert found[::10] == pytest.approx(expected, abs=1e-9)


def test_no_programs():
    assert binned_rewards(np.empty(0, np.int64), Task()).shape == (0,)
