import datetime

import numpy as np
import polars as pl
import pytest

import atlas
from atlas.loaders import subjects
from tests.shared import shared
from tests.store.making import AWKWARD, fitted, stored_nodes, subject


def test_trials_of_every_type_come_back_as_they_were(db):
    frame = pl.DataFrame(
        {
            "session": [AWKWARD, AWKWARD, "post", "post"],
            "trial": [3, 7, -1, 0],
            "choice": ["L", None, "R", "R"],
            "reward": [1, None, 0, 1],
            "real": [-0.0, None, float("inf"), 5e-324],
            "whole": [2**62 + 1, 0, None, -1],
            "flag": [None, False, True, None],
            AWKWARD: ["007", None, AWKWARD, "x"],
            "name": [None, None, "clashes", "with ours"],
        }
    )
    trials = atlas.Trials.from_frame(frame, subject=AWKWARD)
    assert db.save(trials) == [AWKWARD]
    loaded = db.trials(AWKWARD)
    assert loaded.frame.schema == trials.frame.schema
    assert repr(loaded.frame.rows()) == repr(trials.frame.rows())
    assert loaded.metadata == trials.metadata
    assert db.sessions(AWKWARD).drop("reading").rows() == [(AWKWARD, 2, 1, 1), ("post", 2, 0, 1)]


@pytest.mark.parametrize("files", ["mouse_ibl/*.csv", "mice_nwb/*.nwb"])
def test_laboratory_files_come_back_as_they_were(db, files):
    trials = atlas.read_trials(shared("data").glob(files))
    for name in db.save(trials):
        assert db.trials(name).frame.equals(trials.subject(name).frame)
        assert db.trials(name).coding == trials.coding


def test_cypher_can_read_the_trials(db):
    trials = subject(sessions=["1"])
    db.save(trials)
    row = db.cypher("MATCH (s:Session) RETURN s.choice, s.`column:tone`").row(0)
    assert row == (trials.choices.tolist(), trials.column("tone").tolist())


@pytest.mark.parametrize(
    ("saves", "order"),
    [
        ([["9", "11"], ["10"], ["9", "2"]], ["2", "9", "10", "11"]),
        ([["pre", "lesion"], ["after"], ["lesion"]], ["pre", "lesion", "after"]),
        ([["post"], ["pre", "post"]], ["pre", "post"]),
    ],
)
def test_new_sessions_take_their_place(db, saves, order):
    for sessions in saves:
        db.save(subject(sessions=sessions))
    assert db.sessions("m1")["session"].to_list() == order
    assert db.trials("m1") == subject(sessions=order)
    assert db.trials("m1", order[1]) == subject(sessions=order[1:2])


def test_sides_in_codes_that_differ_between_sessions_are_refused(db):
    for session, right in (("1", 1), ("2", -1)):
        columns = {"session": [session] * 2, "choice": [1, -1], "answer": [1, -1]}
        db.save(atlas.Trials.from_frame(columns, subject="m1", right=right))
    assert db.trials("m1", "2").sides("answer").tolist() == [0, 1]
    with pytest.raises(atlas.InputError, match="recode it"):
        db.trials("m1").sides("answer")


def test_other_trials_replace_a_session_only_when_asked(db):
    both, first = db.save([fitted(subject()), fitted(subject(sessions=["1"]))])
    db.save(subject(sessions=["3"]))
    assert db.fits(stale=True).is_empty()

    other = atlas.Trials.from_arrays([0, 1, 1], sessions=[2, 2, 4], subject="m1")
    with pytest.raises(atlas.ConflictError, match=r"1 session \('2'\).*--replace"):
        db.save(other)
    assert db.trials("m1") == subject(sessions=["1", "2", "3"])

    db.save(other, replace=True)
    assert db.trials("m1", ["2", "4"]).frame.equals(other.frame)
    assert db.cypher("MATCH (s:Session {name: '2'}) RETURN s.`column:tone`").item() is None
    assert dict(db.fits()["id", "stale"].rows()) == {both: True, first: False}
    stale = db.load_fit(both)
    assert stale == fitted(subject())
    assert stale.trials is None
    assert db.save(stale) == both

    db.save(subject(), replace=True)
    assert db.fits(stale=True).is_empty()


def test_a_conflict_in_one_subject_stores_none(db):
    db.save(subject("m2", seed=1))
    frame = pl.concat([subject("m1").frame, subject("m2").frame])
    for both in (atlas.Trials.from_frame(frame), [fitted(subject("m1")), fitted(subject("m2"))]):
        with pytest.raises(atlas.ConflictError):
            db.save(both)
    assert db.subjects().rows() == [("m2", 2, 80, 0, 0)]


def test_renaming_makes_nothing_stale_and_no_duplicate(db):
    old, new = fitted(subject("m1")), fitted(subject(AWKWARD))
    db.save(old)
    db.rename_subject("m1", "between")
    db.rename_subject("between", AWKWARD)
    assert db.load_fit(old.id) == db.load_fit(new.id) == new
    assert db.save(new) == db.save(old) == new.id
    assert db.save(subject("m1", ["2", "3"])) == [AWKWARD]
    assert db.fits()["id", "subject", "stale"].rows() == [(new.id, AWKWARD, False)]
    assert stored_nodes(db) == {"Subject": 1, "Session": 3, "Fit": 1, "Weight": 2}

    assert db.save(subject("m1", seed=5)) == ["m1"]  # another animal may take the name
    with pytest.raises(atlas.ConflictError, match="already a subject 'm1'"):
        db.rename_subject(AWKWARD, "m1")


def test_subjects_with_the_same_trials_stay_apart(db):
    assert len(set(db.save([fitted(subject("m10")), fitted(subject("m9"))]))) == 2
    assert db.subjects()["subject"].to_list() == db.fits()["subject"].to_list() == ["m9", "m10"]


def test_metadata_is_listed_and_survives_saves(db):
    db.save(subject())
    born = datetime.date(2024, 3, 1)
    db.set_metadata("m1", {AWKWARD: AWKWARD}, age=12, born=born, cage="007")
    db.set_metadata("m1", cage=None)
    db.save(fitted(subject(seed=1)), replace=True)
    counts = {"subject": "m1", "sessions": 2, "trials": 80, "fits": 1, "matches": 0}
    assert db.subjects().to_dicts() == [{**counts, AWKWARD: AWKWARD, "age": 12, "born": born}]
    db.cypher("MATCH (s:Subject) SET s.trials = 'many'", write=True)
    assert db.subjects()["trials", "metadata.trials"].rows() == [(80, "many")]


@pytest.mark.parametrize(
    "metadata",
    [{"name": "x"}, {"former_names": "x"}, {"fits": 1}, {"": 1}, {"a": {}}, {"a": 2**64}],
)
def test_bad_metadata_changes_nothing(db, metadata):
    db.save(subject())
    with pytest.raises(atlas.InputError):
        db.set_metadata("m1", {"good": 1, **metadata})
    assert db.subjects().rows() == [("m1", 2, 80, 0, 0)]


def test_an_absent_subject_is_named(db):
    for call in (db.trials, db.sessions, db.fits, db.delete_subject, db.set_metadata):
        with pytest.raises(atlas.NotFoundError, match="no subject 'm1'"):
            call("m1")
    with pytest.raises(atlas.NotFoundError, match="no subject 'm1'"):
        db.rename_subject("m1", "m2")
    db.save(subject())
    with pytest.raises(atlas.NotFoundError, match="no session '7'"):
        db.trials("m1", ["1", "7"])
    with pytest.raises(atlas.InputError, match="subject's name"):
        db.rename_subject("m1", " ")


def test_too_many_trials_are_refused(db, monkeypatch):
    monkeypatch.setattr(subjects, "MAX_TRIAL_CELLS", 200)
    with pytest.raises(atlas.LimitError, match="limited to 200"):
        db.save(subject())
    for session in ("1", "2"):
        db.save(subject(sessions=[session]))
    db.save(fitted(subject()))


def test_the_same_trials_are_not_stored_under_two_names(db):
    day = subject(sessions=["trials"], length=200)
    moved = atlas.Trials.from_frame(day.frame.drop("session", "tone"), session="day1/trials")
    db.save(fitted(day))
    db.cypher("MATCH (s:Session) SET s.rig = 3", write=True)
    with pytest.raises(atlas.ConflictError, match="'day1/trials', under the name 'trials'"):
        db.save(moved)
    db.save(moved, replace=True)
    assert db.trials("m1") == moved
    assert db.cypher("MATCH (s:Session) RETURN s.rig").item() == 3
    assert db.fits()["stale"].item()

    db.save(subject(sessions=["day2"]))
    over = atlas.Trials.from_frame(day.frame.drop("session"), session="day2")
    with pytest.raises(atlas.ConflictError, match=r"leave them out$"):
        db.save(over, replace=True)


def test_the_stored_order_changes_only_when_asked(db):
    trials = subject(sessions=["1", "2"])
    turned = atlas.Trials.from_frame(trials.frame.reverse(), keep_order=True)
    db.save(trials)
    with pytest.raises(atlas.ConflictError, match="stored in another order"):
        db.save(turned)
    db.save(turned, replace=True)
    assert db.trials("m1").sessions == ["2", "1"]


def test_an_order_that_was_kept_survives_an_addition(db):
    frame = pl.DataFrame({"session": ["pre3", "pre2"], "choice": [0, 1]})
    db.save(atlas.Trials.from_frame(frame, subject="m1", keep_order=True))
    db.save(subject(sessions=["pre1"]))
    assert db.trials("m1").sessions == ["pre3", "pre2", "pre1"]


def test_metadata_may_come_from_numpy(db):
    db.save(subject())
    db.set_metadata("m1", ok=np.bool_(True), age=np.int8(3))
    assert db.subjects()["ok", "age"].row(0) == (True, 3)
