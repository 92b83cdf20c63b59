import networkx as nx
import pytest


@pytest.fixture(scope="session")
def graph(small):
    """The small atlas's mutation graph, for slow and obvious answers."""
    edges = small.cypher("MATCH (a)-[:MUTATES_TO]->(b) RETURN a.name, b.name")
    graph = nx.Graph(edges.rows())
    nx.set_node_attributes(graph, {row["name"]: row for row in small.programs().to_dicts()})
    return graph


@pytest.fixture
def embedding(small):
    """A name for a tree, which is dropped afterwards."""
    name = "it's a `tree`"
    yield name
    if name in small.trees()["tree"]:
        small.drop_tree(name)
