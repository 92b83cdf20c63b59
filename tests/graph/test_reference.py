"""The full atlas against the reference figures."""

import polars as pl
import pytest

from atlas.reproduction.computed import figures_of
from atlas.reproduction.table import side_by_side
from tests.shared import shared


@pytest.fixture(scope="module")
def reference():
    return pl.read_csv(shared("reference/programs_sample.csv"))


@pytest.fixture(scope="module")
def sample(full, reference):
    return pl.concat([full.show(name) for name in reference["name"]])


@pytest.fixture(scope="module")
def figures(full):
    return figures_of(full)


def test_the_exact_figures(figures):
    assert figures == {
        "programs of 2, 3, 4, 5 states": [5, 124, 4979, 263_428],
        "edges": 4_638_181,
        "WSLG reward": pytest.approx(0.2779310345, abs=1e-10),
        "best reward at 3, 4, 5 states": pytest.approx([0.288165, 0.298631, 0.304520], abs=5e-7),
        "good": 4188,
        "connectors": 260,
        "connectors not above chance": 26,
        "network": 4448,
        "key mutations": 28,
        "distinguishability threshold": pytest.approx(0.01562, abs=5e-6),
        "distinguishable": 558,
        "distinguishable and not Bayesian": 555,
        "subgroups": pytest.approx(9.5, abs=0.5),
        "structurally Bayesian": 64,
        "structurally Bayesian, in the network": 47,
        "structurally Bayesian, good": 44,
        "motifs of distinguishable non-Bayesian programs": 188,
        "Bayesian motifs": 16,
        "motifs in the network": 279,
        "motifs of A10-B20-B02": "W lw Lll Wlw LWll LlWl Lllwl",
        "evolutionary search": "99.8% of the good from 10.7%",
    }


def test_each_difference_gets_a_reason_and_no_agreement_does(figures):
    why = dict(side_by_side({**figures, "good": 4230}, figures).select("figure", "why").rows())
    assert why["edges"] == why["key mutations"] == why["distinguishability threshold"] == ""
    assert why["good"].startswith("binned against exact: binned rewards are approximate")
    assert why["Bayesian motifs"] == "paper against binned: unexplained"


def test_all_programs_come_back_in_rank_order_with_every_attribute(full):
    programs = full.programs()
    assert programs["rank"].to_list() == list(range(268_536))
    assert programs["distinguishability"].is_between(0, 1 + 1e-12).fill_null(False).all()
    assert programs["distinguishable"].count() == 4448


def test_wslg_is_the_only_root(full):
    roots = full.cypher("MATCH (p:Program) WHERE NOT (p)-[:PERFORMANCE_PARENT]->() RETURN p.name")
    assert roots.rows() == [("A10-B01",)]


@pytest.mark.parametrize(
    "column",
    [
        *("rank", "size", "degree", "good", "network", "wiring_length", "performance_parent"),
        *("structurally_bayesian", "distinguishable", "behaviorally_bayesian"),
        *("behavior_parent", "similarity"),
    ],
)
def test_exact_columns(sample, reference, column):
    assert sample[column].to_list() == reference[column].to_list()


@pytest.mark.parametrize("column", ["reward", "distinguishability", "bayesian_distinguishability"])
def test_float_columns(sample, reference, column):
    assert sample[column].to_list() == pytest.approx(reference[column].to_list(), rel=1e-9)


def test_motif_sets(sample, reference):
    pairs = zip(sample["motifs"], reference["motifs"].fill_null(""), strict=True)
    assert sum(set(ours) == set(theirs.split()) for ours, theirs in pairs) >= 0.99 * len(sample)
