from dataclasses import replace

import numpy as np
import pytest
from matplotlib.figure import Figure

import atlas
from atlas import matching
from tests.plot.conftest import AWKWARD, labels, line, svg_texts


@pytest.fixture(scope="module")
def fit(trials):
    return atlas.fit(trials, ["bias", "tone", "_drone"])


@pytest.fixture(scope="module")
def held_out(fit):
    return atlas.cross_validate(fit.trials, **fit.options)


def test_weights_have_bands_and_session_lines(fit, tmp_path):
    ax = atlas.plot.weights(fit, level=0.8)
    assert labels(ax) == ["bias", "tone", "_drone", "80% credible", "new session"]
    *bands, sessions = ax.collections
    lower, upper = fit.interval(0.8)
    for at, name in enumerate(fit.names):
        assert np.array_equal(line(ax, name).get_ydata(), fit[name])
        assert set(bands[at].get_paths()[0].vertices[:, 1]) == {*lower[:, at], *upper[:, at]}
    assert [segment[0, 0] for segment in sessions.get_segments()] == [100.5, 300.5]
    assert {AWKWARD, "_drone"} <= set(svg_texts(atlas.plot.save(ax, tmp_path / "weights.svg")))
    alone = atlas.plot.weights(fit, "tone")
    assert line(alone, "tone").get_color() == line(ax, "tone").get_color()
    assert "bias" not in labels(alone)


@pytest.mark.parametrize("kind", ["accuracy", "bias"])
def test_a_fit_is_cross_validated_for_the_running_plots(fit, held_out, kind):
    given, table = Figure().add_subplot(), getattr(held_out, kind)(smoothing=20)
    assert getattr(atlas.plot, kind)(fit, smoothing=20, ax=given) is given
    assert np.array_equal(line(given, "observed").get_ydata(), table["empirical"])
    assert np.array_equal(line(given, "predicted").get_ydata(), table["predicted"])


def test_the_psychometric_curve_is_the_share_of_second_choices(trials, held_out):
    ax = atlas.plot.psychometric(held_out, "tone", minus="_drone")
    tone = trials.frame["tone"].to_numpy()
    x, y = line(ax, "observed").get_data()
    assert list(x) == [-4, -2, 0]
    assert y == pytest.approx([trials.choices[tone - abs(tone) == value].mean() for value in x])
    assert ax.get_xlabel() == "tone − _drone"


def test_calibration_compares_models_over_their_histograms(trials, held_out):
    ax = atlas.plot.calibration(held_out, atlas.cross_validate(trials, ["choice_1"]))
    assert labels(ax) == ["bias, tone, _drone", "choice_1", "perfect calibration"]
    table = held_out.calibration()
    assert np.array_equal(line(ax, "bias").get_ydata(), table["empirical"])
    heights = np.array([bar.get_height() for bar in ax.containers[0]])
    assert heights / heights.sum() == pytest.approx(table["trials"].to_numpy() / 600)


def test_a_stale_fit_has_only_weights(fit):
    stale = replace(fit, trials=None)
    assert np.array_equal(line(atlas.plot.weights(stale), "bias").get_ydata(), fit["bias"])
    with pytest.raises(atlas.InputError, match="have been replaced"):
        atlas.plot.accuracy(stale)


def test_a_match_sets_programs_beside_the_null_models(trials, tmp_path):
    result = matching.match(trials, max_states=3)
    ax = atlas.plot.match(result, top=3)
    names = [label.get_text() for label in ax.get_yticklabels()]
    gains = dict(zip(names, (bar.get_width() for bar in ax.patches), strict=True))
    assert names[:4] == [*result.top(3)["name"], result.best_by_size["name"][0]]
    assert names[0] == "A10-A20-B12"
    assert gains["chance"] == pytest.approx(0)
    best = result.programs["log_likelihood"][0]
    assert gains[names[0]] == pytest.approx(best / result.scored + np.log(2))
    assert [text.get_text() for text in ax.child_axes[0].texts] == ["0", "1", "2"]
    assert AWKWARD in " ".join(svg_texts(atlas.plot.save(ax, tmp_path / "match.svg")))


def test_a_coin_gets_no_diagram():
    choices, rewards = np.random.default_rng(0).integers(2, size=(2, 400))
    ax = atlas.plot.match(matching.match(atlas.Trials.from_arrays(choices, rewards), max_states=3))
    assert ax.get_title().startswith("No program explains")
    assert not ax.child_axes


def test_a_trajectory_shows_where_the_program_changes():
    names = ["A10-B01", "A10-A20-B12"]
    days = [atlas.Program.parse(name).simulate(300, lapse=0.1) for name in names]
    trials = atlas.Trials.from_frame(days[0].vstack(days[1]).select("choice", "reward"))
    ax = atlas.plot.trajectory(matching.trajectory(trials, max_states=3, block=150))
    assert [label.get_text() for label in ax.get_yticklabels()] == names
    assert ax.collections[0].get_offsets().tolist() == [[1, 0], [2, 0], [3, 1], [4, 1]]
    assert line(ax, "abrupt").get_xydata().tolist() == [[2.5, 0.5]]
    assert {"mutation", "strategy"} <= set(labels(ax))
    assert ax.get_xlabel() == "block"


def test_a_sweep_has_a_map_for_each_hazard():
    tasks = atlas.task_grid([0.05, 0.2], [0.1, 0.3], [0.2, 0.4, 0.9])
    result = atlas.sweep_tasks(tasks, max_states=3)
    panels = atlas.plot.sweep(result, "gap").child_axes
    assert [panel.get_title() for panel in panels] == ["hazard 0.05", "hazard 0.2"]
    cells = panels[1].collections[0].get_array()
    assert cells.mask.tolist() == [[False] * 3, [True, False, False]]
    assert cells.compressed().tolist() == result.tasks.filter(hazard=0.2)["gap"].to_list()


@pytest.mark.parametrize("hazards", [[0.05], [0.01, 0.05, 0.3]])
def test_a_sweep_of_one_pair_of_ports_is_drawn_against_the_hazard(hazards):
    result = atlas.sweep_tasks(atlas.task_grid(hazards, [0.1], [0.4]), max_states=3)
    points = atlas.plot.sweep(result).collections[0].get_offsets()
    assert list(map(tuple, points.tolist())) == result.tasks["hazard", "good"].rows()


@pytest.mark.parametrize("kind", ["weights", "accuracy", "match", "trajectory", "sweep"])
def test_a_result_of_the_wrong_kind_is_refused(trials, kind):
    with pytest.raises(atlas.InputError, match="got Trials"):
        getattr(atlas.plot, kind)(trials)
