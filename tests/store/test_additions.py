"""What users add to stored nodes is never lost unasked."""

import pytest

import atlas
from tests.store.making import fitted, stored_nodes, subject

ADDITIONS = {
    "property 'mine'": "SET n.mine = 1",
    "label 'Mine'": "SET n:Mine",
    "relationship 'OF'": "CREATE (:Note)-[:OF]->(n)",
    "relationship 'LIKE'": "MATCH (p:Program {rank: 0}) CREATE (n)-[:LIKE]->(p)",
    "property 'since'": "MATCH (n)-[link:OF|HAS_WEIGHT|HAS_SESSION]-() SET link.since = 1",
}


@pytest.mark.parametrize("label", ["Subject", "Session", "Fit", "Weight"])
@pytest.mark.parametrize("addition", ADDITIONS)
def test_deleting_takes_force_where_a_user_has_added_something(db, label, addition):
    key = db.save(fitted(subject()))
    db.cypher(f"MATCH (n:{label}) WITH n LIMIT 1 {ADDITIONS[addition]}", write=True)
    others = "MATCH (n:Note|Program) RETURN count(n)"
    before = stored_nodes(db), db.cypher(others).item()
    with pytest.raises(atlas.ConflictError, match=f"your {addition}: pass --force"):
        db.delete_subject("m1")
    if label in ("Fit", "Weight"):
        with pytest.raises(atlas.ConflictError, match=addition):
            db.delete_fit(key)
    assert stored_nodes(db) == before[0]
    db.delete_subject("m1", force=True)
    assert (stored_nodes(db), db.cypher(others).item()) == ({}, before[1])


def test_deleting_takes_only_what_was_named(db):
    kept, gone, theirs = fitted(subject()), fitted(subject(), ["bias"]), fitted(subject("m2"))
    db.save([kept, gone, theirs])
    db.set_metadata("m1", genotype="wt")
    db.delete_fit(gone.id)
    db.rename_subject("m2", "m3")
    db.delete_subject("m3")
    assert db.load_fit(kept.id) == kept
    assert stored_nodes(db) == {"Subject": 1, "Session": 2, "Fit": 1, "Weight": 2}


def test_replacing_and_renaming_keep_what_users_added(db):
    db.save(fitted(subject()))
    ours = "MATCH (n:Subject|Session|Fit|Weight)"
    db.cypher(f"{ours} SET n:Mine, n.mine = 1 CREATE (:Note)-[:ABOUT]->(n)", write=True)
    db.save([fitted(subject(seed=1)), fitted(subject())], replace=True)
    db.rename_subject("m1", "m2")
    assert db.cypher("MATCH (:Note)-[:ABOUT]->(n:Mine {mine: 1}) RETURN count(n)").item() == 6
