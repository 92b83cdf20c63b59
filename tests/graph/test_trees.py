import numpy as np
import pytest

from atlas import ConflictError, InputError, NotFoundError


def parents_in(db, tree):
    return dict(db.tree(tree).select("name", "parent").rows())


def obvious_embedding(graph, values, low_first):
    def key(name):
        return graph.nodes[name]["size"], round(values[name], 12) * (1 if low_first else -1), name

    earlier = {
        name: [n for n in graph[name] if n in values and key(n) < key(name)] for name in values
    }
    return {name: min(found, key=key) for name, found in earlier.items() if found}


def obvious_smoothness(parents, values):
    rises = [abs(values[child] - values[parent]) for child, parent in parents.items()]
    return np.mean(rises) / np.std(list(values.values()))


def test_performance_tree_follows_its_rule(small, graph):
    def preference(name):
        row = graph.nodes[name]
        return row["size"] == 2 and round(row["reward"], 12) < 0.25, row["rank"]

    expected = {}
    for name, rank in graph.nodes(data="rank"):
        if below := [other for other in graph[name] if graph.nodes[other]["rank"] < rank]:
            expected[name] = min(below, key=preference)
    assert parents_in(small, "performance") == expected
    rewards = dict(graph.nodes(data="reward"))
    assert small.smoothness() == pytest.approx(obvious_smoothness(expected, rewards))


def test_network_is_the_good_programs_and_their_ancestors(small):
    parents, good = parents_in(small, "performance"), set(small.programs(good=True)["name"])
    network = set()
    for name in good:
        while name:
            network.add(name)
            name = parents.get(name)
    assert set(small.programs(network=True)["name"]) == network
    assert set(small.programs(connector=True)["name"]) == network - good


@pytest.mark.parametrize(
    ("attribute", "asked", "low_first"),
    [("wiring_length", None, True), ("reward", None, False), ("reward", True, True)],
)
def test_embedding_follows_its_rule(small, graph, embedding, attribute, asked, low_first):
    made = small.embed(embedding, attribute, low_first=asked)
    values = dict(graph.nodes(data=attribute))
    expected = obvious_embedding(graph, values, low_first)
    assert parents_in(small, embedding) == expected
    assert made["smoothness"].item() == pytest.approx(obvious_smoothness(expected, values))
    assert small.smoothness(embedding, attribute) == pytest.approx(made["smoothness"].item())
    line = small.lineage(5000, embedding)["name"].to_list()
    assert [expected.get(name) for name in line] == [None, *line[:-1]]


def test_shuffled_reward_depends_on_the_seed_alone(small, graph, embedding):
    made = small.embed(embedding, "shuffled_reward", seed=5)
    programs = small.programs()
    shuffled = np.random.default_rng(5).permutation(programs["reward"].to_numpy())
    values = dict(zip(programs["name"], shuffled, strict=True))
    expected = obvious_embedding(graph, values, False)
    assert parents_in(small, embedding) == expected
    assert made["smoothness"].item() == pytest.approx(obvious_smoothness(expected, values))
    assert made["smoothness"].item() > small.smoothness()


def test_a_users_attribute_on_some_programs_embeds_those(small, graph, embedding):
    small.cypher("MATCH (p:Program {size: 3}) SET p.`my score` = p.rank % 7", write=True)
    try:
        small.embed(embedding, "my score")
        values = {name: row["rank"] % 7 for name, row in graph.nodes.items() if row["size"] == 3}
        assert parents_in(small, embedding) == obvious_embedding(graph, values, False)
        with pytest.raises(NotFoundError, match="is not in the tree"):
            small.lineage(0, embedding)
    finally:
        small.cypher("MATCH (p:Program) REMOVE p.`my score`", write=True)


def test_a_tree_is_replaced_only_when_asked(small, embedding):
    small.embed(embedding, "wiring_length")
    before = parents_in(small, embedding)
    with pytest.raises(ConflictError, match="--replace"):
        small.embed(embedding, "reward")
    assert parents_in(small, embedding) == before
    small.embed(embedding, "reward", replace=True)
    assert parents_in(small, embedding) != before
    assert small.tree(embedding)["name"].is_unique().all()


def test_bad_embeddings_are_refused(small):
    with pytest.raises(InputError, match="a name other than"):
        small.embed("performance", "reward")
    with pytest.raises(NotFoundError, match="no program has the attribute 'rewrd'"):
        small.embed("t", "rewrd")
    with pytest.raises(InputError, match="not a finite number"):
        small.embed("t", "name")
    with pytest.raises(InputError, match="a seed applies only"):
        small.embed("t", "reward", seed=1)
    with pytest.raises(InputError, match="cannot be dropped"):
        small.drop_tree("performance")
    with pytest.raises(NotFoundError, match="there is no tree 't'"):
        small.lineage(3, "t")


def test_a_tree_that_was_cut_short_is_no_tree_and_its_name_is_free(small, embedding):
    small.embed(embedding, "reward")
    whole = parents_in(small, embedding)
    small.cypher(
        "MATCH (tree:Tree {name: $name}) SET tree.unfinished = true", name=embedding, write=True
    )
    with pytest.raises(NotFoundError, match="there is no tree"):
        small.lineage(24, embedding)
    small.embed(embedding, "reward")
    assert small.tree(embedding).select("name", "parent").rows() == list(whole.items())


def test_links_made_by_hand_are_not_overwritten(small, embedding):
    link = "(:Program {rank: 1})-[link:TREE_PARENT {tree: $name}]->(:Program {rank: 0})"
    small.cypher(
        """MATCH (child:Program {rank: 1}), (parent:Program {rank: 0})
           CREATE (child)-[:TREE_PARENT {tree: $name}]->(parent)""",
        name=embedding,
        write=True,
    )
    with pytest.raises(ConflictError, match="--replace"):
        small.embed(embedding, "reward")
    assert (
        small.cypher(f"MATCH {link} DELETE link RETURN count(*)", name=embedding, write=True).item()
        == 1
    )
