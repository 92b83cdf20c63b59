"""The full atlas against the reference figures."""

import polars as pl
import pytest

import atlas
from tests.shared import shared


@pytest.fixture(scope="module")
def reference():
    return pl.read_csv(shared("reference/programs_sample.csv"))


@pytest.fixture(scope="module")
def sample(full, reference):
    return pl.concat([full.show(name) for name in reference["name"]], how="vertical_relaxed")


def test_counts(full_home, full):
    counts = atlas.status(full_home).select("programs", "edges", "good", "connectors", "network")
    assert counts.row(0) == (268_536, 4_638_181, 4188, 260, 4448)
    assert len(full.programs(connector=True, max_reward=0.25)) == 26


def test_all_programs_come_back_in_rank_order(full):
    programs = full.programs()
    assert programs["rank"].to_list() == list(range(268_536))
    assert programs["size"].value_counts().sort("size")["count"].to_list() == [5, 124, 4979, 263428]


def test_wslg_is_the_only_root(full):
    roots = full.cypher("MATCH (p:Program) WHERE NOT (p)-[:PERFORMANCE_PARENT]->() RETURN p.name")
    assert roots.rows() == [("A10-B01",)]


@pytest.mark.parametrize(
    "column", ["rank", "size", "degree", "good", "network", "performance_parent", "wiring_length"]
)
def test_exact_columns(sample, reference, column):
    assert sample[column].to_list() == reference[column].to_list()


@pytest.mark.parametrize("column", ["reward"])
def test_float_columns(sample, reference, column):
    assert sample[column].to_list() == pytest.approx(reference[column].to_list(), rel=1e-9)
