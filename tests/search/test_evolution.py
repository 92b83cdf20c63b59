import math

import polars as pl
import pytest

from atlas.errors import InputError, LimitError
from atlas.programs.program import WSLG, Program
from atlas.search.evolution import evolve
from atlas.task import Task


def test_reference_share_of_the_good_programs():
    search = evolve()
    assert round(100 * search.programs["good"].sum() / 4188, 1) == 99.8
    assert round(100 * search.programs.height / 268_536, 1) == 10.7
    assert search.programs["name"].is_unique().all()


def test_the_history_agrees_with_the_programs():
    calls = []
    search = evolve(generations=5, progress=lambda *call: calls.append(call))
    assert calls == [(done, 5) for done in range(1, 6)]
    idle = 0
    for row in search.generations.iter_rows(named=True):
        so_far = search.programs.filter(pl.col("generation") <= row["generation"])
        assert (row["found"], row["good"]) == (so_far.height, so_far["good"].sum())
        assert (row["best"], row["best_reward"]) == so_far.select("name", "reward").row(0)
        if row["generation"] > 1:
            assert row["mutated"] == min(idle, math.ceil(10 * math.log2(idle)))
        idle += row["new"] - row["mutated"]


def test_it_runs_past_the_enumerated_sizes():
    programs = evolve(max_states=8, generations=8).programs
    best = programs.unique("size", keep="first").sort("size")
    assert best["size"].to_list() == [2, 3, 4, 5, 6, 7, 8]
    assert round(best["reward"][4], 6) == 0.310716
    for name, reward, parent in best[1:].select("name", "reward", "parent").iter_rows():
        program = Program.parse(name)
        assert (program.name, program.reward()) == (name, pytest.approx(reward, abs=1e-12))
        assert program.size - Program.parse(parent).size in (0, 1)


def test_it_stops_when_nothing_is_left():
    search = evolve(max_states=3, generations=50)
    assert search.generations.height < 51
    assert search.generations["mutated"].sum() == search.programs.height == 129
    assert search.generations.null_count().sum_horizontal().item() == 0


def test_binned_evaluation():
    programs = evolve(max_states=3, evaluation="binned").programs
    assert programs.filter(name=WSLG.name).row(0)[2:] == (0.277911, True, 0, None)


@pytest.mark.parametrize("task", [Task(0.2, 0.1, 0.9), Task(0.05, 0, 1)], ids=str)
def test_degenerate_tasks(task):
    programs = evolve(task, generations=4).programs
    assert programs["name"][0] == WSLG.name
    assert programs["reward"].is_finite().all()


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"max_states": 9}, LimitError, "limited to 8"),
        ({"generations": 201}, LimitError, "limited to 200"),
        ({"generations": 0}, InputError, "from 1"),
        ({"evaluation": "fast"}, InputError, "exact or binned"),
    ],
)
def test_bad_requests(options, error, message):
    with pytest.raises(error, match=message):
        evolve(**options)
