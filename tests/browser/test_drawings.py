"""The guide's queries where there is nothing to draw, and the links that it styles."""

import pytest

from atlas.queries import cypher

ABSENT = {
    "draw_neighbors": {"program": 10**9, "limit": 5},
    "draw_lineage": {"program": "no such name"},
    "draw_path": {"program": 0, "other": 10**9},
    "draw_motif": {"motif": "x", "limit": 5},
    "draw_strategy": {"subject": "nobody", "limit": 3},
    "draw_subgroups": {"programs": 1, "motifs": 1},
    "draw_key_mutations": {"limit": 5},
}


@pytest.mark.parametrize("query", ABSENT)
def test_with_nothing_to_draw_one_row_says_why(small, query):
    with small._connection.session(write=True) as session, session.begin_transaction() as undone:
        undone.run("MATCH (subgroup:Subgroup) DETACH DELETE subgroup")
        undone.run("MATCH ()-[key:KEY_MUTATION]->() DELETE key")
        (row,) = undone.run(cypher(query), ABSENT[query]).values()
        undone.rollback()
    assert row[0].startswith(("This atlas ", "No "))
    assert not any(row[1:])


def test_a_key_link_repeats_each_key_mutation(full):
    links = full.cypher(
        "MATCH (p:Network)-[k:KEY_MUTATION]->(q) RETURN p.name, q.name, k.similarity"
    )
    expected = full.key_mutations().select("name", "parent", "similarity")
    assert sorted(links.rows()) == sorted(expected.rows())
    assert len(links) == 28
