import polars as pl

import atlas
from tests.matches.subjects import BEYOND, DEEP, OUTSIDE, WSLG
from tests.matching.players import coin, play


def test_the_key_mutations_on_a_path(db, walks):
    walk = walks["learner"]
    path = db.trajectory_path(db.save(walk))
    assert path[walk.path.columns].equals(walk.path)
    assert path["gained"].to_list() == [None, None, [BEYOND], [DEEP], []]
    assert path["lost"].to_list() == [None, None, [], [], [DEEP]]
    assert path["reward"].to_list() == [db.show(name)["reward"].item() for name in path["name"]]
    changes = db.trajectory_changes(walk.id)
    assert changes["route"].to_list() == [[WSLG, BEYOND], [BEYOND, DEEP], [DEEP, BEYOND]]
    assert changes["mutation"][2] == db.path(DEEP, BEYOND)["mutation"][1]


def test_a_jump_crosses_every_key_mutation_between_its_ends(db):
    key = db.save(atlas.trajectory(play(DEEP, WSLG, trials=600), max_states=3))
    (change,) = db.trajectory_changes(key).to_dicts()
    assert (change["lost"], change["gained"]) == ([BEYOND, DEEP], [])
    assert len(change["route"]) == len(db.path(DEEP, WSLG))


def test_crossings_keep_every_subject(db, walks):
    db.save(walks.values())
    table = db.key_crossings(DEEP)
    assert table["subject", "key_mutation", "direction", "session", "standing"].rows() == [
        ("biased", None, None, None, "no strategy"),
        ("learner", DEEP, "gained", "4", "in network"),
        ("learner", DEEP, "lost", "5", "in network"),
        ("stray", None, None, None, "outside network"),
    ]
    columns = "nearest", "undefined", "share_outside", "share_no_strategy"
    assert table[columns].row(0) == (None, 0, 0, 1)
    assert table[columns].row(3) == (DEEP, 1, 0.5, 0)
    assert db.key_crossings(subjects="learner")["key_mutation"].to_list() == [BEYOND, DEEP, DEEP]
    changes = db.trajectory_changes(walks["stray"].id)
    assert changes["name", "gained", "nearest"].rows() == [(OUTSIDE, None, DEEP)]
    assert db.trajectories("biased")["with_strategy", "first", "last"].rows() == [(0, None, None)]


def test_learning_a_first_strategy_crosses_nothing(db):
    days = [coin(0.85, trials=600), play(DEEP, trials=600)]
    frame = pl.concat(
        one.frame.select("choice", "reward", session=pl.lit(day)) for day, one in enumerate(days)
    )
    key = db.save(atlas.trajectory(atlas.Trials.from_frame(frame), max_states=3))
    changes = db.trajectory_changes(key)
    assert changes["previous", "name", "standing", "gained"].rows() == [
        (None, DEEP, "no strategy", None)
    ]
    assert db.trajectory_path(key)["reward", "nearest"].row(0) == (None, None)


def test_an_empty_atlas_gives_empty_tables_of_the_same_columns(db, found, walks):
    questions = [db.matches, db.trajectories, db.placements, db.key_crossings]
    questions += [db.subjects_by_motif, db.subjects_by_subgroup, db.subjects_by_key_mutation]
    empty = [ask() for ask in questions]
    db.save([found["deep"], walks["learner"]])
    assert all(table.is_empty() for table in empty)
    assert [table.schema for table in empty] == [ask().schema for ask in questions]
