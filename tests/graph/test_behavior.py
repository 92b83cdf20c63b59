"""The paper's questions, each against a plain answer worked out from the graph's own tables."""

from itertools import pairwise

import networkx as nx
import numpy as np
import polars as pl
import pytest

from atlas import InputError, NotFoundError
from atlas.behavior.confusion import confusion_matrix
from atlas.behavior.ensemble import ensemble_of
from atlas.programs.codes import codes_of


@pytest.fixture(scope="module")
def network(small):
    return small.programs(network=True)["name"].to_list()


@pytest.fixture(scope="module")
def tree(small):
    return nx.DiGraph(small.tree("behavior").select("parent", "name").rows())


@pytest.fixture(scope="module")
def similarity(small):
    query = "MATCH (a:Network)-[e:MUTATES_TO]->(b:Network) RETURN a.name, b.name, e.similarity"
    return {(parent, child): value for parent, child, value in small.cypher(query).rows()}


@pytest.fixture(scope="module")
def motifs(small):
    query = "MATCH (p:Program) RETURN p.name, [(p)-[:EXPRESSES]->(m) | m.name]"
    return {name: set(own) for name, own in small.cypher(query).rows()}


@pytest.fixture(scope="module")
def confusion(small, network):
    return confusion_matrix(ensemble_of(small.task, codes_of(network)), np.arange(len(network)))


def test_behavior_tree_takes_the_most_similar_then_the_lowest(network, tree, similarity):
    for child in network[1:]:
        candidates = [name for name in network if (name, child) in similarity]
        assert list(tree.pred[child]) == [max(candidates, key=lambda name: similarity[name, child])]


def test_key_mutations(small, tree, similarity):
    key = {child for parent, child in tree.edges if similarity[parent, child] < 10}
    found = small.key_mutations()
    assert set(found["name"]) == key
    assert found["descendants"].to_list() == [len(nx.descendants(tree, n)) for n in found["name"]]
    for name in list(tree)[::10]:
        line = nx.shortest_path(tree, "A10-B01", name)
        assert small.key_mutations(name)["name"].to_list() == [n for n in line if n in key]
        assert small.lineage(name, "behavior")["key"].to_list() == [None] + [
            n in key for n in line[1:]
        ]


def test_jumps(small, similarity):
    links = small.tree(network=True).select("parent", "name").rows()
    expected = {(*link, similarity[link]) for link in links if similarity[link] < 10}
    assert set(small.jumps().select("parent", "name", "similarity").rows()) == expected
    assert len(expected) > len(small.key_mutations())


def test_confusions(small, network, confusion):
    found = small.confusions(network[7])
    assert found["probability"].to_list() == pytest.approx(
        sorted(np.delete(confusion[7], 7))[:-11:-1]
    )
    assert found["probability"][0] == pytest.approx(confusion[7, network.index(found["name"][0])])


def test_convergence(small, network, tree, confusion, motifs):
    found = small.convergence(min_likeness=0.6, min_steps=3)
    expected = set()
    for one, name in enumerate(network):
        for other in map(network.index, small.confusions(name)["name"]):
            likeness = confusion[one, other] / np.sqrt(
                confusion[one, one] * confusion[other, other]
            )
            steps = nx.shortest_path_length(tree.to_undirected(as_view=True), name, network[other])
            if likeness >= 0.6 and steps >= 3:
                pair = network[min(one, other)], network[max(one, other)]
                expected.add((*pair, steps, len(motifs[pair[0]] & motifs[pair[1]])))
    assert set(found.select("name", "other", "steps", "shared_motifs").rows()) == expected != set()


def test_thresholds(small):
    programs, parents = small.programs(), dict(small.tree().select("name", "parent").rows())
    found = small.thresholds([0.26, programs["reward"][0], 0.29, 0.5])
    for threshold, *counts in found.rows():
        good = set(programs.filter(pl.col("reward").round(12) >= round(threshold, 12))["name"])
        network, frontier = set(), good
        while frontier:
            network |= frontier
            frontier = {parents[name] for name in frontier if name in parents}
        subtrees = sum(parents.get(name) not in good for name in good)
        assert counts == [len(good), len(network - good), len(network), subtrees]
    assert len(small.programs(network=True)) in small.thresholds()["network_programs"]


@pytest.mark.parametrize("wanted", [["lw"], ["wl", "LWll"], ["W", "l", "LW"], ["LLLLLLLLw"]])
def test_programs_that_express_a_set_of_motifs(small, motifs, wanted):
    names = {"lw" if motif == "wl" else motif for motif in wanted}
    expected = [name for name in small.programs()["name"] if names <= motifs[name]]
    assert small.programs(motif=wanted)["name"].to_list() == expected
    sized = small.programs(motif=wanted, size=3)["name"].to_list()
    assert sized == [name for name in expected if len(name) == 11]


@pytest.mark.parametrize(("program", "tree_name"), [(199, "behavior"), (24, "performance")])
def test_motif_changes(small, motifs, program, tree_name):
    found = small.motif_changes(program)
    line = small.lineage(program, tree_name)["name"].to_list()
    assert found["name"].to_list() == line
    steps = [(motifs[b] - motifs[a], motifs[a] - motifs[b]) for a, b in pairwise(line)]
    assert [tuple(map(set, row)) for row in found.select("gained", "lost").rows()[1:]] == steps


def test_motif_origin_and_heirs(small, tree, motifs):
    for name in list(tree)[::15]:
        for motif in motifs[name]:
            origin = next(n for n in nx.shortest_path(tree, "A10-B01", name) if motif in motifs[n])
            assert small.motif_origin(name, motif)["name"].item() == origin
            carriers = tree.subgraph(n for n in tree if motif in motifs[n])
            heirs = small.motif_heirs(name, motif)
            assert dict(heirs.select("name", "depth").rows()) == nx.shortest_path_length(
                carriers, origin
            )
    assert small.motif_origin(0, "lw").is_empty()


def test_subgroups_and_their_motifs(small, motifs):
    for number, count, best in small.subgroups().select("subgroup", "programs", "best").rows():
        members = small.programs(subgroup=number)
        assert (len(members), members.sort("reward")["name"][-1]) == (count, best)
        found = small.subgroup_motifs(number, top=None, own=False)
        shares = {m: np.mean([m in motifs[n] for n in members["name"]]) for m in found["motif"]}
        assert dict(found.select("motif", "prevalence").rows()) == pytest.approx(shares)
        assert set(shares) == set().union(*(motifs[name] for name in members["name"]))
    top = small.subgroup_motifs()
    assert not top["bayesian"].any()
    assert top["motif"].is_unique().all()


def test_motif_sharing(small, motifs):
    programs = small.programs(network=True).filter(pl.col("reward") > 0.25)
    bayesian = pl.col("structurally_bayesian") & pl.col("behaviorally_bayesian")
    novel = pl.col("distinguishable") & ~pl.col("behaviorally_bayesian")
    groups = [programs.filter(rule)["name"] for rule in (bayesian, novel, ~bayesian & ~novel)]
    own = [set().union(*(motifs[name] for name in group)) for group in groups]
    unique = [len(own[at] - own[at - 1] - own[at - 2]) for at in range(3)]
    expected = [
        (len(g), len(m), len(m) - u, u, u / len(g))
        for g, m, u in zip(groups, own, unique, strict=True)
    ]
    assert small.motif_sharing().drop("ensemble").rows() == expected


def test_questions_that_do_not_apply_say_so(small):
    for question in (
        small.confusions,
        small.key_mutations,
        lambda p: small.lineage(p, "behaviour"),
    ):
        with pytest.raises(NotFoundError, match="outside the network"):
            question(5000)
    with pytest.raises(InputError, match="letters W"):
        small.programs(motif="stay")
    with pytest.raises(NotFoundError, match="no subgroup 99"):
        small.subgroup_motifs(99)
