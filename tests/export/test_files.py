import csv
import json
import math

import networkx as nx
import polars as pl
import pytest

import atlas
from atlas.api import exports, graph_xml

READERS = {"gexf": nx.read_gexf, "graphml": nx.read_graphml}
NOTE = '=1+1 <a & "b">\n\tà {} ]]>'
ODD = 'a "<b>" {}'


@pytest.fixture
def annotated(small):
    """WSLG with a label and awkward properties of a user's."""
    own = {ODD: NOTE, "bell": "a\ab", "good": "very", "id": 7, "far": -math.inf, "^.*$": [1, 2]}
    small.cypher("MATCH (p:Program {rank: 0}) SET p += $own, p:Favourite", own=own, write=True)
    yield small
    gone = dict.fromkeys(own)
    small.cypher(
        "MATCH (p:Program {rank: 0}) SET p += $own REMOVE p:Favourite", own=gone, write=True
    )


@pytest.mark.parametrize("suffix", READERS)
@pytest.mark.parametrize("tree", [None, "behavior"])
def test_networkx_reads_back_every_value(small, tmp_path, monkeypatch, suffix, tree):
    monkeypatch.setattr(graph_xml, "_ROWS", 17)
    path = tmp_path / f"network.{suffix}"
    written = small.export(path, tree, network=True)
    read, expected = READERS[suffix](path), small.graph(tree, network=True).flat().to_networkx()
    assert written.rows() == [(str(path), len(expected), expected.number_of_edges())]
    assert type(read) is (nx.DiGraph if tree else nx.Graph)
    assert list(read) == list(expected)
    for name, attributes in expected.nodes(data=True):
        assert read.nodes[name] == attributes | {"label": name}
        assert read.nodes[name]["good"] is attributes["good"]
    ids = [attributes.pop("id", None) for *_, attributes in read.edges(data=True)]
    assert suffix == "graphml" or len(set(ids)) == len(ids)
    assert read.adj == expected.adj


@pytest.mark.parametrize("suffix", READERS)
def test_users_text_survives_xml(annotated, tmp_path, suffix):
    annotated.export(tmp_path / f"own.{suffix}", size=2)
    nodes = READERS[suffix](tmp_path / f"own.{suffix}").nodes
    expected = {ODD: NOTE, "bell": "a\ufffdb", "own_good": "very", "own_id": 7, "far": -math.inf}
    expected |= {"good": True, "labels": '["Favourite"]', "^.*$": "[1, 2]"}
    assert expected.items() <= nodes["A10-B01"].items()
    assert ODD not in nodes["A10-B00"]


def test_parquet_holds_the_frames(annotated, tmp_path):
    annotated.export(tmp_path / "all.parquet", "performance", size=[2, 3])
    graph = annotated.graph("performance", size=[2, 3])
    assert pl.read_parquet(tmp_path / "all.parquet").rows() == graph.programs.rows()
    assert pl.read_parquet(tmp_path / "all.edges.parquet").equals(graph.edges)


def test_csv_suits_gephi_and_runs_no_formula(annotated, tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "_ROWS", 17)
    annotated.export(tmp_path / "few.csv", size=[2, 3])
    graph = annotated.graph(size=[2, 3])
    programs, edges = (pl.read_csv(tmp_path / f"few{part}.csv") for part in ("", ".edges"))
    assert programs["id", "reward"].rows() == graph.programs["name", "reward"].rows()
    with (tmp_path / "few.csv").open(encoding="utf-8", newline="") as file:
        assert next(csv.DictReader(file))[ODD] == f"'{NOTE}"
    assert programs["motifs"][24].split() == graph.programs["motifs"][24].to_list()
    assert edges["source", "target", "mutation"].equals(graph.edges["source", "target", "mutation"])
    assert set(edges["type"]) == {"Undirected"}


@pytest.mark.parametrize("suffix", READERS)
def test_an_empty_selection_is_an_empty_graph(small, tmp_path, suffix):
    small.export(tmp_path / f"none.{suffix}", "behavior", min_reward=0.9)
    assert len(READERS[suffix](tmp_path / f"none.{suffix}")) == 0


def test_no_file_is_overwritten_unasked(small, tmp_path):
    (tmp_path / "few.edges.csv").write_text("mine")
    with pytest.raises(atlas.ConflictError, match=r"few\.edges\.csv"):
        small.export(tmp_path / "few.csv", size=2)
    assert [(one.name, one.read_text()) for one in tmp_path.iterdir()] == [
        ("few.edges.csv", "mine")
    ]
    small.export(tmp_path / "few.csv", size=2, edges=False)
    assert (tmp_path / "few.edges.csv").read_text() == "mine"
    small.export(tmp_path / "few.csv", size=2, replace=True)
    assert (tmp_path / "few.edges.csv").read_text().startswith("source,target")


def test_a_failure_in_the_second_file_leaves_neither(small, tmp_path, monkeypatch):
    def full_disk(graph, file):
        file.write(b"source,tar")
        raise OSError(28, "No space left on device")

    monkeypatch.setitem(exports._WRITERS, ".csv", [exports._programs_csv, full_disk])
    (tmp_path / "few.csv").write_text("earlier")
    with pytest.raises(OSError, match="No space"):
        small.export(tmp_path / "few.csv", size=2, replace=True)
    assert [(one.name, one.read_text()) for one in tmp_path.iterdir()] == [("few.csv", "earlier")]


def test_the_command(cli, small, tmp_path):
    path, count = tmp_path / "good à.gexf", len(small.programs(network=True))
    arguments = ("export", "--out", path, "--tree", "performance", "--good", "--ancestors")
    printed = json.loads(cli(*arguments, "--format", "json"))
    assert printed == [{"file": str(path), "programs": count, "edges": count - 1}]
    assert nx.is_arborescence(nx.read_gexf(path))
    assert "--replace" in cli.error(*arguments)
    assert ".gexf, .graphml" in cli.error("export", "--out", tmp_path / "good.xlsx")
    assert "No such file" in cli.error("export", "--out", tmp_path / "absent" / "good.csv")
