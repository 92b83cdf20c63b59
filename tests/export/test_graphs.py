import networkx as nx
import pytest

import atlas
from atlas.api import graphs

EDGES = """
MATCH (a)-[edge:MUTATES_TO]->(b) WHERE a.name IN $names AND b.name IN $names
MATCH (said:Mutation {code: edge.mutation})
RETURN a.name, b.name, said.words, edge.similarity ORDER BY a.rank, b.rank
"""


@pytest.mark.parametrize(
    "selection", [{"network": True}, {"size": [2, 3]}, {"motif": "lw", "limit": 300}, {"limit": 0}]
)
def test_a_selection_has_every_edge_among_its_programs(small, monkeypatch, selection):
    monkeypatch.setattr(graphs, "_EDGE_BATCH", 50)
    graph, programs = small.graph(**selection), small.programs(**selection)
    assert graph.programs.select(programs.columns).equals(programs)
    assert graph.edges.columns == ["source", "target", "mutation", "similarity"]
    assert graph.edges.rows() == small.cypher(EDGES, names=programs["name"]).rows()


@pytest.mark.parametrize("tree", ["performance", "behavior"])
def test_a_tree_holds_each_lineage(small, tree):
    graph = small.to_networkx(tree)
    assert nx.is_arborescence(graph)
    assert len(graph) == len(small.programs(network=tree == "behavior" or None))
    for name in list(graph)[:: len(graph) // 6]:
        steps = small.lineage(name, tree)
        assert nx.shortest_path(graph, "A10-B01", name) == steps["name"].to_list()
        assert graph.nodes[name]["depth"] == len(steps) - 1
        assert graph.nodes[name]["motifs"] == sorted(small.motifs(name)["motif"])
        for parent, step in zip(steps["name"], steps[1:].to_dicts(), strict=False):
            link = graph.edges[parent, step["name"]]
            assert [link.get(key) for key in ("mutation", "similarity", "key_mutation")] == [
                step[key] for key in ("mutation", "similarity", "key")
            ]


def test_ancestors_join_a_selection_to_the_root(small):
    alone = small.graph("performance", programs=[3000])
    steps = small.lineage(3000)
    assert alone.programs["parent", "depth"].rows() == [(steps["name"][-2], len(steps) - 1)]
    assert alone.edges.is_empty()
    joined = small.graph("performance", ancestors=True, good=True)
    assert joined.programs["name"].equals(small.programs(network=True)["name"])
    assert joined.programs["selected"].to_list() == joined.programs["good"].to_list()
    with pytest.raises(atlas.InputError, match="--tree performance"):
        small.graph(ancestors=True)


def test_a_limit_counts_the_programs_of_the_tree(small):
    names = small.graph("behavior", limit=20).programs["name"]
    assert names.equals(small.programs(network=True, limit=20)["name"])


def test_an_embedding_keeps_lone_roots_and_leaves_out_the_rest(small):
    ranks = [0, 1, 2, 5, 4000]
    small.cypher(
        "MATCH (p:Program) WHERE p.rank IN $ranks SET p.mark = p.rank", ranks=ranks, write=True
    )
    try:
        small.embed("marked", "mark")
        graph = small.graph("marked")
        assert graph.programs["mark"].to_list() == ranks
        links = small.tree("marked")["parent", "name"].rows()
        assert graph.edges["source", "target"].rows() == links
        for source, target, words in graph.edges["source", "target", "mutation"].rows():
            assert small.neighbors(source, programs=target)["mutation"].item() == words
    finally:
        small.cypher("MATCH (p:Program) REMOVE p.mark", write=True)
        small.drop_tree("marked")
