"""The figures of the default task, and the paper's."""

import numpy as np
import polars as pl
import pytest

from atlas.behavior.classification import behaviorally_bayesian
from atlas.behavior.ensemble import ensemble_of
from atlas.behavior.measures import measure
from atlas.programs.binned import binned_rewards
from atlas.programs.codes import codes_of, sizes_of
from atlas.programs.program import WSLG, Program
from atlas.programs.reward import rewards_of
from atlas.task import Task
from tests.behavior import oracle
from tests.behavior.conftest import behavior_of
from tests.shared import shared

NOT_BAYESIAN = pl.col("distinguishable") & ~pl.col("behaviorally_bayesian")


def figures(net, behavior):
    tree = oracle.behavior_parents(net.children, net.parents, behavior.similarity)
    members = behavior.programs.filter(NOT_BAYESIAN)
    return {
        "network": len(behavior.programs),
        "key": sum(similarity < 10 for similarity, _ in tree.values()),
        "threshold": round(behavior.distinguishability_threshold, 5),
        "distinguishable": (behavior.programs["distinguishable"].sum(), len(members)),
        "structurally Bayesian": behavior.programs["structurally_bayesian"].sum(),
        "motifs": (
            behavior.expressed.join(members, on="position")["motif"].n_unique(),
            behavior.motifs["bayesian"].sum(),
            len(behavior.motifs),
        ),
    }


def test_exact_figures(net, behavior):
    assert figures(net, behavior) == {
        "network": 4448,
        "key": 28,
        "threshold": 0.01562,
        "distinguishable": (558, 555),
        "structurally Bayesian": 47,
        "motifs": (188, 16, 279),
    }
    assert behavior.programs["subgroup"].max() in (9, 10)
    own = behavior.expressed.filter(position=net.names.index("A10-B20-B02"))
    assert set(own["motif"]) == {"W", "lw", "Lll", "Wlw", "LWll", "LlWl", "Lllwl"}


def binned_where_it_matters(codes, task):
    # Binning is off by under 0.01, and a five-state parent earns at least what its child does.
    rewards = rewards_of(codes, task)
    matter = (sizes_of(codes) < 5) | (rewards > WSLG.reward(task) - 0.01)
    rewards[matter] = binned_rewards(codes[matter], task)
    return rewards


@pytest.fixture(scope="module")
def binned():
    net = oracle.network(Task(), 5, binned_where_it_matters)
    return net, behavior_of(net)


def test_binned_figures(binned):
    assert figures(*binned) == {
        "network": 4492,
        "key": 29,
        "threshold": 0.01557,
        "distinguishable": (562, 559),
        "structurally Bayesian": 47,
        "motifs": (189, 16, 278),
    }


def test_the_published_bayesian_list_gives_the_papers_counts(binned):
    net, behavior = binned
    names = shared("reference/published_structurally_bayesian.txt").read_text().split()
    ensemble = ensemble_of(Task(), net.codes, [Program.parse(name).code for name in names])
    structural = ensemble.structurally_bayesian
    values = measure(ensemble, net.codes).bayesian_distinguishability
    bayesian, _ = behaviorally_bayesian(values, structural)
    assert (structural.sum(), (structural & net.good).sum()) == (65, 58)
    assert (behavior.programs["distinguishable"].to_numpy() & ~bayesian).sum() == 561


def test_sample_of_programs(net, behavior):
    sample = pl.read_csv(shared("reference/programs_sample.csv"))
    found = measure(behavior.ensemble, codes_of(sample["name"]))
    for column in ("distinguishability", "bayesian_distinguishability"):
        np.testing.assert_allclose(getattr(found, column), sample[column], 1e-9)
    motifs = dict(found.motifs.group_by("position").agg("motif").rows())
    tree = oracle.behavior_parents(net.children, net.parents, behavior.similarity)
    positions = {name: position for position, name in enumerate(net.names)}
    for number, row in enumerate(sample.iter_rows(named=True)):
        assert set(motifs.get(number, [])) == set((row["motifs"] or "").split())
        assert row["network"] == (row["name"] in positions)
        if row["network"]:
            own = behavior.programs.row(positions[row["name"]], named=True)
            for column in own.keys() & row.keys():
                assert own[column] == pytest.approx(row[column], 1e-9)
            similarity, parent = tree.get(own["position"], (None, None))
            assert row["similarity"] == similarity
            assert row["behavior_parent"] == (None if parent is None else net.names[parent])
