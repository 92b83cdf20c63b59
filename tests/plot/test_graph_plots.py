import numpy as np
import polars as pl
import pytest
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import same_color
from matplotlib.figure import Figure
from matplotlib.patches import StepPatch

import atlas
from atlas.plot.colors import INK
from atlas.plot.radial import radial_layout
from tests.plot.conftest import labels, line, svg_texts


def scatters(ax):
    return [one for one in ax.collections if isinstance(one, PathCollection)]


def counts_by_label(ax):
    return {
        label: len(one.get_offsets()) for label, one in zip(labels(ax), scatters(ax), strict=False)
    }


def test_a_tree_joins_each_program_to_its_parent(small):
    # With the rank as the colour, each dot says which program it is.
    ax = atlas.plot.tree(small, color="rank", network=True)
    (dots,) = scatters(ax)
    rank_at = {
        tuple(np.round(xy, 6)): rank
        for xy, rank in zip(dots.get_offsets().data, dots.get_array(), strict=True)
    }
    (links,) = [one for one in ax.collections if isinstance(one, LineCollection)]
    drawn = {
        tuple(rank_at[tuple(np.round(end, 6))] for end in curve[[-1, 0]])
        for curve in links.get_segments()
    }
    stored = small.cypher("MATCH (a:Network)-[:PERFORMANCE_PARENT]->(b) RETURN a.rank, b.rank")
    assert drawn == set(stored.rows())


def test_a_selection_is_drawn_with_its_ancestors(small):
    ax = atlas.plot.tree(small, programs=[3000], trace=3000)
    steps = small.lineage(3000)
    assert sorted(scatters(ax)[0].get_array()) == sorted(steps["reward"])
    assert {text.get_text() for text in ax.texts} == {"A10-B01", steps["name"][-1]}
    assert ax.child_axes[0].get_ylabel() == "reward"


def test_the_behaviour_tree_shows_classes_and_key_mutations(small):
    ax = atlas.plot.tree(small, "behaviour")
    counts = counts_by_label(ax)
    assert sum(counts.values()) == len(small.programs(network=True))
    for number, size in small.subgroups()["subgroup", "programs"].rows():
        assert counts[f"subgroup {number}"] == size
    lines = [one for one in ax.collections if isinstance(one, LineCollection)]
    (black,) = [one for one in lines if same_color(one.get_color()[0], INK)]
    assert len(black.get_segments()) == len(small.key_mutations())


def test_a_tree_is_coloured_by_a_motif_a_flag_or_a_frame(small):
    counts = counts_by_label(atlas.plot.tree(small, color="motif:wl"))
    assert counts["yes"] == len(small.programs(motif="lw")) == 5108 - counts["no"]
    counts = counts_by_label(atlas.plot.tree(small, color="good", size=[2, 3]))
    assert counts == {"no": 125, "yes": 4}
    frame = pl.DataFrame({"name": ["A10-B01", "A10-B00"], "score": [3.0, float("inf")]})
    missing, known = scatters(atlas.plot.tree(small, color=frame, size=2))
    assert (len(missing.get_offsets()), known.get_array().tolist()) == (4, [3.0])


def test_a_users_embedding_and_property(small, tmp_path):
    small.cypher(
        "MATCH (p:Program) WHERE p.size < 4 SET p.`$a$` = p.rank % 7, p.kind = '_$' + p.size + '$'",
        write=True,
    )
    try:
        small.embed("$mine$", "$a$")
        ax = atlas.plot.tree(small, "$mine$")
        assert sorted(scatters(ax)[0].get_array()) == sorted(np.arange(129) % 7)
        texts = svg_texts(atlas.plot.save(ax, tmp_path / "own.svg"))
        assert {"$a$", "The $mine$ tree: 129 programs"} <= set(texts)
        ax = atlas.plot.tree(small, "$mine$", "kind")
        assert {"_$2$", "_$3$"} <= set(svg_texts(atlas.plot.save(ax, tmp_path / "own.svg")))
        for rank in range(0, 129, 16):
            assert atlas.plot.lineage(small, rank, "$mine$").patches
    finally:
        small.cypher("MATCH (p:Program) REMOVE p.`$a$`, p.kind", write=True)
        small.drop_tree("$mine$")


def test_a_forest_gives_each_program_its_own_place():
    generator, parent, depth = np.random.default_rng(0), [-1, -1, -1], [0, 0, 0]
    for child in range(3, 3000):
        parent.append(int(generator.random() ** 3 * child))
        depth.append(depth[parent[-1]] + 1)
    layout = radial_layout(np.array(parent), np.array(depth))
    assert len(np.unique(layout.xy().round(6), axis=0)) == 3000
    assert np.all(layout.radius[3:] > layout.radius[parent[3:]])
    turned = np.abs(layout.angle[3:] - layout.angle[parent[3:]])
    assert np.all(turned <= np.pi * layout.share[parent[3:]] + 1e-9)


def test_the_histogram_counts_every_program_and_marks_the_yardsticks(small):
    ax = atlas.plot.rewards(small, ax=Figure().add_subplot())
    stairs = [one.get_data() for one in ax.patches if isinstance(one, StepPatch)]
    assert [one.values.sum() for one in stairs] == [4979, 124, 5]
    expected, _ = np.histogram(small.programs(size=4)["reward"], stairs[0].edges)
    assert np.array_equal(stairs[0].values, expected)
    marks = [line(ax, name).get_xdata()[0] for name in ("chance", "WSLG", "ideal observer")]
    assert marks == pytest.approx([0.25, 0.277931, 0.31637], abs=1e-5)


def test_the_scatter_holds_the_network_and_its_thresholds(small):
    ax, network = atlas.plot.distinguishability(small), small.programs(network=True)
    *by_class, ringed = scatters(ax)
    drawn = sorted(map(tuple, np.concatenate([one.get_offsets().data for one in by_class])))
    assert drawn == sorted(network["bayesian_distinguishability", "distinguishability"].rows())
    assert len(ringed.get_offsets()) == network["structurally_bayesian"].sum()
    least = network.filter("distinguishable")["distinguishability"].min()
    assert line(ax, "distinguishable from").get_ydata()[0] == least


def test_the_confusion_matrix_agrees_with_the_graph(small):
    matrix = atlas.plot.confusion(small, network=True).images[0].get_array().data
    ordered = small.programs(network=True).sort("subgroup", "rank", nulls_last=True)
    assert np.diag(matrix) == pytest.approx(ordered["distinguishability"].to_numpy())
    assert matrix.sum(axis=1) == pytest.approx(1)
    ax, groups = atlas.plot.confusion(small), small.subgroups()
    assert [box.get_width() for box in ax.patches] == groups["programs"].to_list()
    shown = ax.images[0].get_array()
    assert ax.images[0].get_clim()[1] == pytest.approx(shown.mean() + shown.std())


def test_a_large_confusion_matrix_is_thinned_and_says_so(small, monkeypatch):
    whole = atlas.plot.confusion(small, network=True).images[0].get_array().data
    monkeypatch.setattr("atlas.plot.network.MOST_CONFUSED", len(whole) - 1)
    ax = atlas.plot.confusion(small, network=True)
    assert ax.images[0].get_array().data == pytest.approx(whole[::2, ::2])
    assert f"{len(whole[::2])} of {len(whole)} programs" in ax.get_title()


def test_motifs_are_shaded_by_their_prevalence(small):
    ax = atlas.plot.motifs(small, top=2)
    names = [label.get_text() for label in ax.get_xticklabels()]
    assert names == small.subgroup_motifs(top=2)["motif"].to_list()
    for row, (number, size) in enumerate(small.subgroups()["subgroup", "programs"].rows()):
        share = len(small.programs(subgroup=number, motif=names[0])) / size
        assert ax.images[0].get_array()[row, 0] == pytest.approx(share)


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("tree", {"color": "rewrd"}, "attribute 'rewrd'; try class"),
        ("tree", {"color": "name"}, "limited to 45 categories"),
        ("tree", {"color": pl.DataFrame({"x": [1]})}, "name and one more column"),
        ("tree", {"tree": "oak"}, "no tree 'oak'"),
        ("tree", {"tree": "behavior", "network": False}, "holds no program"),
        ("tree", {"size": 2, "trace": 24}, "not among the selected"),
        ("rewards", {"min_reward": 0.9}, "holds no program"),
        ("rewards", {"ax": "left"}, "one matplotlib Axes"),
        ("confusion", {"network": False}, "no program of the network"),
    ],
)
def test_a_wrong_request_says_why(small, kind, options, message):
    with pytest.raises(atlas.AtlasError, match=message):
        getattr(atlas.plot, kind)(small, **options)


@pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
def test_a_network_of_one_program(home, tmp_path):
    atlas.up(home, max_states=2, quiet=True)
    with atlas.connect(home) as db:
        drawn = [
            atlas.plot.tree(db, "behavior"),
            atlas.plot.tree(db, network=True),
            atlas.plot.distinguishability(db),
        ]
        assert [len(scatters(ax)[0].get_offsets()) for ax in drawn] == [1, 1, 1]
        drawn.append(atlas.plot.confusion(db, network=True))
        assert drawn[-1].images[0].get_array().item() == pytest.approx(1)
        for ax in (*drawn, atlas.plot.rewards(db), atlas.plot.lineage(db, 0)):
            assert ax.get_title() in svg_texts(atlas.plot.save(ax, tmp_path / "one.svg"))
        for plot in (atlas.plot.confusion, atlas.plot.motifs):
            with pytest.raises(atlas.NotFoundError, match="no subgroups"):
                plot(db)
