import csv
import io
import json

import polars as pl
import pytest

import atlas
from atlas.cli.fit_tables import Table, View
from atlas.cli.sigmas import settings_for
from tests.command import command_in
from tests.store.making import AWKWARD, fitted, stored_nodes, subject
from tests.test_executor import local_cluster

MODEL = ("--weights", "bias,tone", "--sigma", "0.1")


def write(path, *people):
    pl.concat(one.frame for one in people).write_csv(path)
    return path


@pytest.fixture
def serverless(tmp_path):
    return command_in(tmp_path / "no atlas")


def test_fit_stores_what_it_prints_and_replaces_only_when_asked(db, cli, tmp_path):
    file = write(tmp_path / "mice.csv", subject(AWKWARD), subject("007", seed=1))
    done = cli.run("fit", file, *MODEL, "--format", "json")
    assert done.stderr.startswith("mice.csv: 160 trials")
    rows = json.loads(done.stdout)
    assert rows == cli.rows("fits")
    expected = [fitted(subject("007", seed=1)), fitted(subject(AWKWARD))]
    assert [(row["id"], row["log_evidence"]) for row in rows] == [
        (fit.id, fit.log_evidence) for fit in expected
    ]

    db.rename_subject("007", "m7")
    write(file, subject(AWKWARD, seed=2), subject("007", seed=1))
    assert "--replace" in cli.error("fit", file, *MODEL)
    assert "renamed to 'm7'" in cli.run("fit", file, *MODEL, "--replace").stderr
    states = [("m7", False), (AWKWARD, True), (AWKWARD, False)]
    assert sorted(db.fits()["subject", "stale"].rows()) == sorted(states)


def test_without_a_server_fit_needs_no_store(serverless, tmp_path):
    assert "--no-store" in serverless.error("fit", tmp_path / "not even read.csv")
    file = tmp_path / "odd.csv"
    lines = ["who;day;n;côté;paid;tone"]
    lines += [f"m1;1;{n};{'udx'[n % 3]};{1 + n % 2};{n % 5 or ''}" for n in range(60)]
    file.write_text("\n".join(lines), encoding="cp1252")
    reading = {
        **{"subject_column": "who", "session_column": "day", "trial_column": "n"},
        **{"choice_column": "côté", "reward_column": "paid", "encoding": "cp1252"},
        **{"missed": "x", "right": "u", "win": "2", "subject": "m1"},
    }
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in reading.items()]
    models = ["--weights", "bias", "--weights", "tone,choice_1", "--sigma", "0,tone=free:..2^-4"]
    rows = serverless.rows(
        "fit", file, *flags, "--fill", "tone=0", *models, "--folds", 3, "--no-store"
    )
    trials = atlas.read_trials(file, **reading, fill={"tone": 0})
    best = atlas.fit(trials, ["tone", "choice_1"], sigma=[atlas.Free(upper=2**-4), 0])
    ranked = atlas.compare([atlas.fit(trials, ["bias"], sigma=0), best])
    assert [(row["id"], row["difference"]) for row in rows] == ranked["id", "difference"].rows()
    held_out = atlas.cross_validate(trials, folds=3, **best.options).log_likelihood
    assert {row["id"]: row["held_out_log_likelihood"] for row in rows}[best.id] == held_out


def test_a_summary_groups_by_a_column_of_the_file(serverless, tmp_path):
    people = [subject(name, seed=seed) for seed, name in enumerate("abc")]
    groups = {"a": "wt", "b": "wt", "c": "ko"}
    frame = pl.concat(one.frame for one in people)
    frame.with_columns(line=pl.col("subject").replace(groups)).write_csv(tmp_path / "mice.csv")
    rows = serverless.rows("fit", tmp_path / "mice.csv", *MODEL, "--by", "line", "--no-store")
    assert rows == atlas.fit_cohort(people, "bias,tone", sigma=0.1).summary(groups).to_dicts()


def test_a_cluster_makes_the_same_fits(db, cli, tmp_path):
    file = write(tmp_path / "mice.csv", subject("a"), subject("b", seed=1))
    with local_cluster(1) as cluster:
        rows = cli.rows("fit", file, *MODEL, "--scheduler", cluster.scheduler_address)
        assert cluster.scheduler.n_tasks == 2
    trials = atlas.read_trials(file)
    assert [db.load_fit(row["id"]) for row in rows] == [fitted(trials.subject(s)) for s in "ab"]


def test_a_request_that_would_fail_later_stores_nothing(db, cli, tmp_path):
    file = write(tmp_path / "mice.csv", subject())
    assert "--answer-column" in cli.error("fit", file, "--table", "accuracy")
    assert stored_nodes(db) == {}


def test_fits_are_shown_exported_and_deleted(db, cli, tmp_path):
    fit = fitted(subject(AWKWARD))
    db.save(fit)
    assert [row["mean"] for row in cli.rows("fits", "show", fit.id[:5])] == list(
        fit.summary()["mean"]
    )
    assert json.loads(cli("fits", "--format", "json", "best"))[0]["id"] == fit.id
    assert cli.rows("fits", "crossings", "bias", "--above", -9)[0]["trial"] == 1
    file = tmp_path / "weights.csv"
    cli("fits", "export", fit.id, file)
    exported = pl.read_csv(file, schema_overrides={"id": pl.String, "session": pl.String})
    assert exported.drop("id", "subject").equals(fit.trajectories())
    assert exported["subject"][0] == f"'{AWKWARD}"
    assert "exists" in cli.error("fits", "export", fit.id, file)
    cli("fits", "delete", fit.id)
    assert stored_nodes(db) == {"Subject": 1, "Session": 2}


def test_subjects_are_added_described_renamed_exported_and_deleted(db, cli, tmp_path):
    cli("subjects", "add", write(tmp_path / "mice.csv", subject()))
    cli("subjects", "set", "m1", "cage=007", "dose=1.10", "age=12", "note==1+1")
    cli("subjects", "rename", "m1", AWKWARD)
    assert db.subjects().row(0) == (AWKWARD, 2, 80, 0, 0, 12, "007", "1.10", "=1+1")
    (row,) = csv.DictReader(io.StringIO(cli("subjects", "--format", "csv")))
    assert (row["subject"], row["note"]) == (f"'{AWKWARD}", "'=1+1")
    cli("subjects", "export", AWKWARD, tmp_path / "out.parquet")
    assert atlas.read_trials(tmp_path / "out.parquet") == subject(AWKWARD)
    cli("subjects", "delete", AWKWARD, "--force")
    assert stored_nodes(db) == {}


def test_reading_the_store_never_loads_the_compiler(db, small_home):
    db.save(fitted(subject()))
    traced = command_in(small_home, PYTHONPROFILEIMPORTTIME="1")
    for arguments in (["fits"], ["fits", "summary"]):
        done = traced.run(*arguments)
        assert "tone" in done.stdout
        assert "polars" in done.stderr
        assert "numba" not in done.stderr


@pytest.mark.parametrize("table", list(Table))
def test_every_table_is_made_for_each_subject(table):
    frames = [subject(name).frame.with_columns(answer=pl.col("tone") > 0) for name in "ab"]
    fits = [fitted(atlas.Trials.from_frame(frame)) for frame in frames]
    rows = View(table, stimulus="tone" if table == "psychometric" else None).of(fits)
    assert rows["id", "subject"].unique(maintain_order=True).rows() == [
        (fit.id, fit.subject) for fit in fits
    ]


@pytest.mark.parametrize("text", ["", "fast", "2^x", "free:1", "free:2..1", "tone=1", "1,2,bias=0"])
def test_a_bad_sigma_is_refused(text):
    with pytest.raises(atlas.InputError):
        settings_for(text, "--sigma", [["bias"]])


def test_stored_subjects_are_fitted_without_their_files(db, cli):
    assert "no subject is stored" in cli.error("fit", "--stored")
    people = [subject("a"), subject("b", seed=1), subject("short", ["1"], length=6)]
    for one in people:
        db.save(one)
    done = cli.run("fit", "--stored", *MODEL, "--cross-validate", "--format", "json")
    assert [row["id"] for row in json.loads(done.stdout)] == [fitted(one).id for one in people[:2]]
    assert "'short' is passed over" in done.stderr
    assert len(cli.rows("match", "--stored", "--subject", "b", "--top", 1, "--no-store")) == 1
    assert "--right applies to files" in cli.error("fit", "--stored", "--right", 0)
    assert "--stored" in cli.error("fit")
