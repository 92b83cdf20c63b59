from itertools import pairwise

import networkx as nx
import numpy as np
import pytest

from atlas import InputError, NotFoundError, Program


@pytest.fixture(scope="module")
def tree(small):
    return nx.DiGraph(small.tree().select("parent", "name").rows())


def pairs(names, count=15):
    return np.random.default_rng(0).choice(sorted(names), (count, 2)).tolist()


def test_lineage_runs_from_the_root(small, tree):
    for name, _ in pairs(tree):
        line = small.lineage(name)
        assert line["name"].to_list() == nx.shortest_path(tree, "A10-B01", name)
        assert line["depth"].to_list() == list(range(len(line)))
        assert line["mutation"].is_null().to_list() == [True] + [False] * (len(line) - 1)


def test_steps_are_worded_for_the_direction_taken(small):
    assert small.path("A10-B01", "A10-B00")["mutation"][1] == "state 1's win goes to 0"
    assert small.path("A10-B00", "A10-B01")["mutation"][1] == "state 1's win goes to 1"
    assert small.lineage(5)["mutation"][1] == "split state 0, then its loss goes to 0"
    assert small.path(5, 0)["mutation"][1].endswith("merge")


def test_a_program_is_a_rank_or_a_name_in_any_order(small):
    for program in ("24", np.int64(24), "B12-B21-A02", Program.parse("A10-B20-B02")):
        assert small.lineage(program).equals(small.lineage(24))


def test_descendants(small, tree):
    below = small.descendants(7)
    depths = nx.shortest_path_length(tree, small.program(7).name)
    assert dict(below.select("name", "depth").rows()) == {n: d for n, d in depths.items() if d}
    assert below.equals(below.sort("depth", "rank"))
    assert all(tree.has_edge(*link) for link in below.select("parent", "name").rows())
    assert small.descendants(7, depth=1).equals(below.filter(depth=1))
    assert small.descendants(7, good=True, limit=3).equals(below.filter(good=True).head(3))


def test_common_ancestor(small, tree):
    for one, other in [*pairs(tree), ("A10-B00", "A10-B00"), ("A10-B01", "A10-B00")]:
        found = small.common_ancestor(one, other).row(0, named=True)
        assert found["name"] == nx.lowest_common_ancestor(tree, one, other)
        assert found["steps_from_second"] == nx.shortest_path_length(tree, found["name"], other)


def test_programs_under_different_roots_have_no_common_ancestor(small, embedding):
    small.embed(embedding, "shuffled_reward")
    roots = set(small.programs()["name"]) - set(small.tree(embedding)["name"])
    assert small.common_ancestor(*sorted(roots)[:2], embedding).is_empty()


def test_neighbors(small, graph):
    found = small.neighbors("A10-B20-B02")
    assert sorted(found["name"]) == sorted(graph["A10-B20-B02"])
    assert found["rank"].is_sorted()
    assert found["mutation"].null_count() == 0


def test_paths_are_shortest(small, graph):
    for one, other in [*pairs(graph), ("A10-B01", "A10-B01")]:
        steps = small.path(one, other)["name"].to_list()
        assert (steps[0], steps[-1]) == (one, other)
        assert all(graph.has_edge(*step) for step in pairwise(steps))
        assert len(steps) - 1 == nx.shortest_path_length(graph, one, other)


def test_good_paths_pass_through_good_programs_only(small, graph):
    good = set(small.programs(good=True)["name"])
    outcomes = set()
    for one, other in pairs(good, 30) + pairs(graph, 10):
        allowed = graph.subgraph(good | {one, other})
        outcomes.add(joined := nx.has_path(allowed, one, other))
        if joined:
            steps = small.path(one, other, good=True)
            assert steps["good"][1:-1].all()
            assert len(steps) - 1 == nx.shortest_path_length(allowed, one, other)
        else:
            with pytest.raises(NotFoundError, match="through good programs only"):
                small.path(one, other, good=True)
    assert outcomes == {True, False}


def test_unknown_programs_are_named(small):
    with pytest.raises(NotFoundError, match="the ranks are 0 to 5107"):
        small.lineage(5108)
    with pytest.raises(NotFoundError, match="only those of up to 4 states"):
        small.neighbors("A01-A20-A30-A42-B34")
    for bad in (-1, 2.5, None, True, 10**30, "wslg?"):
        with pytest.raises(InputError):
            small.lineage(bad)
