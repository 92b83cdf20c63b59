"""The commands that need no atlas, and the sweep that is stored in one."""

import polars as pl
import pytest

import atlas
from tests.command import command_in

GRID = ("--hazards", "0.05,0.2", "--p-lows", "0.1", "--p-highs", "0.4,0.9")
TASKS = atlas.task_grid([0.05, 0.2], [0.1], [0.4, 0.9])


@pytest.fixture
def alone(home):
    return command_in(home)


def test_reward_and_bayes(alone):
    (row,) = alone.rows("reward", "B10-A01", "--hazard", "0.02")
    assert row["reward"] == atlas.Program.parse("A10-B01").reward(atlas.Task(hazard=0.02))
    ideal, two, thirty = alone.rows("bayes", "--states", "2", "--states", "30")
    assert ideal["reward"] == pytest.approx(0.31637, abs=1e-5)
    assert two["name"] == "A10-B01"
    assert two["reward"] < thirty["reward"] < ideal["reward"]


def test_tell_apart(alone):
    best = alone.rows("tell-apart", "A10-B01", "A10-B00")[0]
    assert (best["sequence"], best["favors"]) == ("lw", "A10-B00")
    assert best["trials_needed"] == atlas.trials_needed("A10-B01", "A10-B00").trials


def test_search_runs_past_the_enumerated_sizes(alone):
    (best,) = alone.rows("search", "--max-states", "7", "--generations", "6", "--top", "1")
    assert best["size"] > 5
    assert best["reward"] > 0.304520


def test_enumerate(alone, tmp_path):
    (summary,) = alone.rows("enumerate", "--states", "4", "--out", tmp_path / "four")
    assert summary["programs"] == len(pl.read_parquet(tmp_path / "four" / "*.parquet")) == 4979
    assert "limited to 7" in alone.error("enumerate", "--states", "8", "--out", tmp_path / "eight")


def test_sweep(alone, tmp_path):
    rows = alone.rows("sweep", *GRID, "--max-states", "3", "--plot", tmp_path / "sweep.svg")
    assert rows == atlas.sweep_tasks(TASKS, max_states=3).tasks.to_dicts()
    assert "<svg" in (tmp_path / "sweep.svg").read_text(encoding="utf-8")
    apart = alone.rows("sweep", *GRID, "--program", "A10-B01", "--program", "A10-B00")
    assert apart == atlas.separating_tasks("A10-B01", "A10-B00", TASKS).to_dicts()
    assert "--hazards takes numbers" in alone.error("sweep", "--hazards", "low")


def test_a_sweep_is_stored_on_the_programs_and_replaced_only_when_asked(cli, small):
    try:
        (best,) = cli.rows("sweep", *GRID, "--store", "--generalists", "1")
        stored = small.cypher("MATCH (p:Program) RETURN count(p.worst_regret), min(p.mean_regret)")
        assert stored.row(0) == (5108, best["mean_regret"])
        with pytest.raises(atlas.ConflictError, match="--replace"):
            small.sweep(TASKS, store=True)
    finally:
        small.cypher(
            """MATCH (n) REMOVE n.good_tasks, n.mean_regret, n.worst_regret, n.mean_relative_regret,
               n.worst_relative_regret, n.sweep_hazards, n.sweep_p_lows, n.sweep_p_highs""",
            write=True,
        )
