from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import polars as pl
import pytest

import atlas
from atlas import ConflictError, NotFoundError, QueryError
from tests.matches.subjects import FIVE, WSLG, stored_nodes, supported
from tests.matching.players import play
from tests.store.making import AWKWARD


def edges_of(match, most=4):
    return sorted(match.programs.filter(pl.col("size") <= most).drop("size").rows())


def test_a_match_loads_back_exactly_with_its_trials(db, found):
    assert db.save(found.values()) == [one.id for one in found.values()]
    for one in found.values():
        loaded = db.load_match(one.id[:8])
        assert loaded == one
        assert loaded.trials == one.trials == db.trials(one.subject)
        assert (loaded.programs.schema, loaded.nulls.schema) == (
            one.programs.schema,
            one.nulls.schema,
        )


def test_a_trajectory_loads_back_exactly(db, walks):
    walk = walks["learner"]
    loaded = db.load_trajectory(db.save(walk))
    assert (loaded, loaded.trials, loaded.path.schema) == (walk, walk.trials, walk.path.schema)
    visits = db.cypher("MATCH (:Trajectory)-[v:VISITS]->(p) RETURN p.name, v.sessions")
    assert dict(visits.rows()) == dict(walk.path.group_by("name").agg("session").rows())
    assert db.trajectories()["steps", "changes", "first"].rows() == [(5, 3, WSLG)]


def test_it_is_stored_once_however_many_save_it(db, found):
    one = found["vague"]
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(db.save, [one] * 4)) == {db.save(one, replace=True)}
    assert stored_nodes(db) == {"Subject": 1, "Session": 1, "Match": 1}
    assert db.subjects()["fits", "matches"].rows() == [(0, 1)]
    assert supported(db) == edges_of(one)


def test_a_save_that_fails_leaves_nothing(db, found):
    with pytest.raises(QueryError):
        db.save(replace(found["wslg"], verdict={"not": "a property"}))
    assert stored_nodes(db) == {}


def test_writing_over_a_match_drops_the_edges_of_old_candidates(db, found):
    db.save(found["wslg"])
    fewer = replace(found["wslg"], programs=found["wslg"].programs.head(2))
    db.save(fewer, replace=True)
    assert supported(db) == edges_of(fewer)


def test_five_states_lose_nothing_in_an_atlas_of_four(db, found):
    five = found["five"]
    assert db.load_match(db.save(five)) == five
    assert supported(db) == edges_of(five)
    table = db.match_programs(five.id)
    assert table[five.table().columns].equals(five.table())
    assert table["name", "reward", "network"].row(0) == (FIVE, None, None)


def test_replaced_trials_make_results_stale(db, found):
    one = found["wslg"]
    walk = atlas.trajectory(one.trials, max_states=2)
    db.save([one, walk])
    other = atlas.match(play(WSLG, seed=5, subject="wslg"), max_states=2)
    with pytest.raises(ConflictError, match="--replace"):
        db.save(other)
    db.save(other, replace=True)
    assert dict(db.matches()["id", "stale"].rows()) == {one.id: True, other.id: False}
    assert db.trajectories(stale=True)["id"].to_list() == [walk.id]
    assert db.load_match(one.id) == one
    assert db.load_match(one.id).trials is None
    assert db.placements()["id"].to_list() == [other.id]
    db.delete_match(other.id)
    assert db.placements()["id", "stale"].rows() == [(one.id, True)]


def test_results_follow_a_rename(db, found):
    trials = found["wslg"].trials
    old = db.save([found["wslg"], atlas.trajectory(trials, max_states=2)])
    db.rename_subject("wslg", AWKWARD)
    assert db.load_match(old[0]) == atlas.match(trials.renamed(AWKWARD), max_states=4)
    assert db.load_trajectory(old[1]) == atlas.trajectory(trials.renamed(AWKWARD), max_states=2)
    assert db.save(found["wslg"]) == db.matches(AWKWARD)["id"].item()
    assert db.placements(subjects=AWKWARD)["best"].item() == WSLG


def test_deleting(db, found, walks):
    counts = "MATCH (p:Program) RETURN count(p), sum(COUNT { (p)--() })"
    before = db.cypher(counts).row(0)
    db.save([found["biased"], walks["learner"], walks["stray"], found["wslg"]])
    db.delete_match(found["biased"].id)
    db.delete_trajectory(walks["stray"].id)
    assert stored_nodes(db)["Subject"] == 4
    db.cypher("MATCH (:Match)-[s:SUPPORTS]->({rank: 0}) SET s.checked = true", write=True)
    with pytest.raises(ConflictError, match="property 'checked'"):
        db.delete_subject("wslg")
    for name in db.subjects()["subject"]:
        db.delete_subject(name, force=name == "wslg")
    assert stored_nodes(db) == {}
    assert db.cypher(counts).row(0) == before


def test_bad_ids_and_damage(db, found):
    key = db.save(found["wslg"])
    with pytest.raises(NotFoundError, match="atlas trajectories"):
        db.load_trajectory(key)
    with pytest.raises(NotFoundError, match="first 4"):
        db.load_match("")
    db.cypher("MATCH (m:Match) SET m.candidate_lapse = [0.1, 0.2]", write=True)
    with pytest.raises(ConflictError, match="--replace"):
        db.load_match(key)
    assert db.load_match(db.save(found["wslg"], replace=True)) == found["wslg"]


def test_a_backup_from_a_larger_atlas_comes_back_whole(db, found, tmp_path):
    file, five = tmp_path / "backup.jsonl", found["five"]
    db.save(five)
    db.backup(file)
    db.delete_subject("five")
    assert "SUPPORTS" not in file.read_text(encoding="utf-8")
    db.restore(file)
    assert db.load_match(five.id) == five


def test_questions_need_no_edges_and_a_restore_draws_them(db, found, walks, tmp_path):
    db.save([found["vague"], walks["learner"]])
    questions = (db.placements, db.subjects_by_motif, db.subjects_by_lineage, db.key_crossings)
    before = [ask() for ask in questions]
    db.cypher("MATCH ()-[link:SUPPORTS|VISITS]->() DELETE link", write=True)
    assert all(ask().equals(table) for ask, table in zip(questions, before, strict=True))
    db.backup(tmp_path / "backup.jsonl")
    db.restore(tmp_path / "backup.jsonl")
    assert db.cypher("MATCH ()-[link:VISITS]->() RETURN count(link)").item() == 3
    assert supported(db) == edges_of(found["vague"])
