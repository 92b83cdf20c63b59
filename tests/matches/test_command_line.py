import io

import polars as pl
import pytest

import atlas
from tests.command import command_in
from tests.matches.subjects import BEYOND, DEEP, OUTSIDE, WSLG, stored_nodes


@pytest.fixture
def serverless(tmp_path):
    return command_in(tmp_path / "no atlas")


def written(tmp_path, *results):
    file = tmp_path / "trials.csv"
    pl.concat(one.trials.frame for one in results).write_csv(file)
    return file


def test_a_newcomer_simulates_matches_and_fits(db, cli, tmp_path):
    file = tmp_path / "mouse.csv"
    cli("simulate", 24, "--sessions", 2, "--trials", 500, "--out", file)
    rows = cli.rows("match", file, "--top", 3)
    expected = atlas.match(atlas.read_trials(file), max_states=4)
    assert db.load_match(rows[0]["id"]) == expected
    assert pl.DataFrame(rows)[expected.programs.columns].equals(expected.top(3))
    assert (rows[0]["subject"], rows[0]["name"], rows[0]["rank"]) == ("mouse", OUTSIDE, 24)
    assert rows[0]["task"] == str(db.task)
    (fit,) = cli.rows("fit", file, "--sigma", "0.001")
    near = pl.DataFrame(cli.rows("nearest", fit["id"], "--session", 2, "--max-states", 3))
    direct = atlas.nearest_programs(db.load_fit(fit["id"]), "2", max_states=3)
    assert near["name"].to_list() == direct["name"].to_list()


def test_simulate_needs_no_server_and_overwrites_nothing(serverless, tmp_path):
    text = serverless("simulate", WSLG, DEEP, "--trials", 50, "--seed", 3, "--hazard", 0.2)
    task = atlas.Task(hazard=0.2)
    first = atlas.Program.parse(WSLG).simulate(50, task, seed=3, lapse=0.1)
    table = pl.read_csv(io.StringIO(text))
    assert table.head(50)[first.columns].rows() == first.rows()
    assert table["session", "program"].unique(maintain_order=True).rows() == [(1, WSLG), (2, DEEP)]
    file = tmp_path / "mine.csv"
    file.write_text("mine")
    assert "--replace" in serverless.error("simulate", WSLG, "--out", file)
    assert file.read_text() == "mine"


def test_no_store_needs_no_server_and_says_who_has_no_strategy(serverless, found, tmp_path):
    file = written(tmp_path, found["deep"], found["biased"])
    assert "--no-store" in serverless.error("match", file)
    done = serverless.run("match", file, "--no-store", "--max-states", 3, "--format", "csv")
    table = pl.read_csv(io.StringIO(done.stdout))
    verdicts = {"deep": "strategy", "biased": found["biased"].verdict}
    assert dict(table["subject", "verdict"].rows()) == verdicts
    assert len(table) == 20
    assert "No program explains biased's choices" in done.stderr
    assert "The 95% credible set has 1 of the 129 programs" in done.stderr


def test_held_out_scores_and_weights(serverless, found, tmp_path):
    rows = serverless.rows("held-out", written(tmp_path, found["deep"]), "--max-states", 2)
    expected = atlas.held_out(found["deep"].trials, max_states=2)
    assert [row["per_trial"] for row in rows] == pytest.approx(expected["per_trial"].to_list())
    (row,) = serverless.rows("weights", WSLG, "--weights", "rewarded_choice_1", "--lapse", 0.2)
    assert row["value"] == pytest.approx(2.1972, abs=1e-3)  # log 9


def test_stored_matches(db, cli, found, tmp_path):
    db.save(found.values())
    one = found["vague"]
    assert len(cli.rows("matches", "show", one.id[:6], "--table", "credible")) == len(one.credible)
    cli("matches", "export", one.id, tmp_path / "all.parquet")
    assert pl.read_parquet(tmp_path / "all.parquet").equals(db.match_programs(one.id))
    shown = cli.run("matches", "show", found["outside"].id)
    assert f"nearest network program is {DEEP}" in shown.stderr
    assert str(db.task) in shown.stderr
    cli("matches", "delete", one.id)
    assert one.id not in db.matches()["id"]


def test_trajectories(db, cli, walks, tmp_path):
    file = written(tmp_path, walks["learner"])
    rows = cli.rows("trajectory", file, "--max-states", 3, "--changes")
    assert [row["gained"] for row in rows] == [[BEYOND], [DEEP], []]
    assert stored_nodes(db) == {"Subject": 1, "Session": 5, "Trajectory": 1}
    rows = cli.rows("cohort", "crossings", BEYOND)
    assert [(row["subject"], row["session"]) for row in rows] == [("learner", "3")]


def test_listing_and_cohorts_do_not_import_numba(db, small_home, found, walks):
    db.save([*found.values(), walks["learner"]])
    timed = command_in(small_home, PYTHONPROFILEIMPORTTIME="1")
    for line, says in {
        "matches": found["five"].id,
        "trajectories show " + walks["learner"].id: BEYOND,
        "cohort motif lw": "not in atlas",
        "cohort ancestor deep beyond": BEYOND,
    }.items():
        done = timed.run(*line.split())
        assert says in done.stdout, done.stderr[-500:]
        assert "polars" in done.stderr
        assert "numba" not in done.stderr
