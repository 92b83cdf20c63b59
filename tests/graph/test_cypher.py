import datetime

import numpy as np
import pytest

from atlas import InputError, Program, QueryError


def test_values_travel_as_parameters(small):
    text = "'}) DETACH DELETE n // `é\\"
    found = small.cypher(
        "RETURN $a AS a, $write AS b, $query AS c", {"write": 2}, a=text, query=np.int64(3)
    )
    assert found.row(0) == (text, 2, 3)
    match = "MATCH (p:Program) WHERE p.name IN $programs RETURN p.rank"
    assert small.cypher(match, programs=[Program.parse("B10-A01")]).item() == 0


@pytest.mark.parametrize(
    "query",
    [
        "CREATE (:Note)",
        "MATCH (p:Program {rank: 0}) SET p.reward = 1",
        "CALL () { CREATE (:Note) } IN TRANSACTIONS",
        "CREATE INDEX FOR (n:Note) ON n.text",
        "CREATE USER guest SET PASSWORD 'long enough'",
    ],
)
def test_queries_are_read_only_by_default(small, query):
    with pytest.raises(QueryError, match="read-only"):
        small.cypher(query)


def test_writing_when_asked(small):
    small.cypher("CREATE (:Note {text: $text})", text="mine", write=True)
    assert (
        small.cypher("MATCH (n:Note) WITH n, n.text AS t DELETE n RETURN t", write=True).item()
        == "mine"
    )


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ("[null, 1, 2.5]", [None, 1.0, 2.5]),
        ("[1, 'a', true, null]", ["1", '"a"', "true", None]),
        ("[[], [1], null]", [[], [1], None]),
        ("[{a: 1}, {b: 'x'}]", [{"a": 1, "b": None}, {"a": None, "b": "x"}]),
        ("[{a: 1}, {a: 'x'}]", ['{"a": 1}', '{"a": "x"}']),
        ("[date('2024-03-01')]", [datetime.date(2024, 3, 1)]),
        ("[duration('P1D')]", ["P1D"]),
        ("[]", []),
    ],
)
def test_no_value_is_lost_in_the_frame(small, values, expected):
    assert small.cypher(f"UNWIND {values} AS value RETURN value")["value"].to_list() == expected


def test_nodes_and_paths_become_structs(small):
    row = small.cypher(
        "MATCH path = (p:Program {rank: 1})-[link:PERFORMANCE_PARENT]->() RETURN p, link, path"
    ).row(0, named=True)
    assert row["p"]["name"] == "A10-B00"
    assert row["link"] == {"type": "PERFORMANCE_PARENT"}
    assert [node["rank"] for node in row["path"]] == [1, 0]


def test_a_runaway_query_is_stopped_and_the_server_lives(small):
    # It holds one row at a time, so that only the clock can stop it, however fast the machine.
    endless = "MATCH (a:Program), (b:Program), (c:Program), (d:Program) "
    with pytest.raises(QueryError, match="time limit"):
        small.cypher(f"{endless} RETURN max(a.rank + b.rank + c.rank + d.rank)", timeout=0.5)
    assert len(small.lineage(24)) == 4


def test_a_query_that_fills_the_memory_is_stopped_and_the_server_lives(small):
    with pytest.raises(QueryError, match="more memory"):
        small.cypher(
            "UNWIND range(1, 1000000000) AS n RETURN size(collect([n, n, n, toString(n)]))"
        )
    assert len(small.lineage(24)) == 4


def test_load_csv_cannot_read_the_servers_files(small, small_home):
    (small_home / "import" / "mine.csv").write_text("a,b\n")
    load = "LOAD CSV FROM $file AS line RETURN line"
    assert small.cypher(load, file="file:///mine.csv").item().to_list() == ["a", "b"]
    for file in ("file:///../neo4j-password", (small_home / "neo4j-password").as_uri()):
        with pytest.raises(QueryError):
            small.cypher(load, file=file)


def test_bad_parameters_are_refused(small):
    with pytest.raises(InputError, match="cannot be sent"):
        small.cypher("RETURN $x", x=object())
    with pytest.raises(QueryError, match="Expected parameter"):
        small.cypher("RETURN $x")


def test_a_misspelt_name_gets_a_warning(small, cli):
    with pytest.warns(UserWarning, match="`rewrd` does not exist"):
        small.cypher("MATCH (p:Good) RETURN p.rewrd")
    (line,) = cli.run("cypher", "MATCH (p:good) RETURN count(p)").stderr.splitlines()
    assert "`good` does not exist" in line


def test_a_change_is_counted_and_a_plan_is_shown(small):
    made = small.cypher("CREATE (note:Note {text: 'a'}) DELETE note", write=True).row(0, named=True)
    assert (made["nodes_created"], made["nodes_deleted"], made["labels_added"]) == (1, 1, 1)
    plan = small.cypher("PROFILE MATCH (p:Program {rank: 3}) RETURN p.name")
    assert plan["operator", "rows"].row(-1) == ("NodeUniqueIndexSeek", 1)
    assert small.cypher("EXPLAIN MATCH (p:Good) RETURN p")["rows"].is_null().all()
