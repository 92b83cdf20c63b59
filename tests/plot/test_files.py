import pytest
from typer.testing import CliRunner

import atlas
from atlas import matching
from atlas.cli import _application
from tests.command import command_in
from tests.plot.conftest import AWKWARD, svg_texts


@pytest.fixture
def drawn(small_home, tmp_path, monkeypatch):
    """Run `atlas plot` in this process, which saves its imports, and return the plot's texts."""
    monkeypatch.setenv("ATLAS_HOME", str(small_home))
    monkeypatch.setenv("MPLBACKEND", "agg")

    def run(arguments):
        line = ["plot", *arguments, "--out", str(tmp_path / "plot.svg")]
        done = CliRunner().invoke(_application(line), line, catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return svg_texts(tmp_path / "plot.svg")

    return run


@pytest.mark.parametrize(
    ("suffix", "start"), [("PNG", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")]
)
def test_the_same_plot_gives_the_same_bytes(tmp_path, suffix, start):
    one, two = (
        atlas.plot.save(atlas.plot.program("A10-B01"), tmp_path / f"{name}.{suffix}").read_bytes()
        for name in "ab"
    )
    assert one.startswith(start)
    assert one == two


def test_a_failure_leaves_the_earlier_file(tmp_path):
    path, ax = tmp_path / "plot.png", atlas.plot.program("A10-B01")
    path.write_text("earlier")
    ax.set_title(r"$\frac$")
    with pytest.raises(ValueError, match="frac"):
        atlas.plot.save(ax, path)
    assert [(one.name, one.read_text()) for one in tmp_path.iterdir()] == [("plot.png", "earlier")]


def test_a_program_needs_no_server_or_screen_and_keeps_a_file(tmp_path):
    cli = command_in(tmp_path / "none", MPLBACKEND="module://not_installed")
    path = tmp_path / "plot.svg"
    path.write_text("mine")
    assert "--replace" in cli.error("plot", "program", "B10-A01", "--out", path)
    assert path.read_text() == "mine"
    assert cli("plot", "program", "B10-A01", "--out", path, "--replace") == ""
    assert "A10-B01" in svg_texts(path)
    assert ".png, .svg or .pdf" in cli.error("plot", "tree", "--out", tmp_path / "plot.jpg")


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ("lineage 5 --tree behavior", "The lineage of A10-A20-B12 in the behavior tree"),
        ("tree --size 2 --size 3 --color wiring_length", "The performance tree: 129 programs"),
        ("rewards --size 3 --bins 20", "3 states (124)"),
        ("distinguishability", "structurally Bayesian"),
        ("confusion --subgroup 1", "probability of confusion"),
        ("motifs --top 2", "subgroup (programs)"),
    ],
)
def test_the_command_draws_the_graph(drawn, arguments, text):
    assert text in drawn(arguments.split())


@pytest.fixture(scope="module")
def stored(small, trials):
    fits = [atlas.fit(trials, weights) for weights in (["bias", "tone"], ["choice_1"])]
    found = [matching.match(trials, max_states=3), matching.trajectory(trials, max_states=3)]
    yield dict(zip(("FIT", "OTHER"), small.save(fits + found), strict=False), SUBJECT=AWKWARD)
    small.delete_subject(AWKWARD, force=True)


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ("weights FIT --weights tone --level 0.9", "90% credible"),
        ("accuracy FIT --folds 2 --smoothing 10", "accuracy"),
        ("bias FIT --folds 2", "bias (choice − correct side)"),
        ("psychometric FIT --stimulus tone --hold _drone 1.2 --last 300 --folds 2", "tone"),
        ("calibration FIT OTHER --folds 2", "bias, tone"),
        ("match SUBJECT", "A10-A20-B12"),
        ("trajectory SUBJECT", "A10-A20-B12"),
    ],
)
def test_the_command_draws_what_is_stored(drawn, stored, arguments, text):
    texts = drawn([stored.get(word, word) for word in arguments.split()])
    assert text in texts
    assert AWKWARD in " ".join(texts)


def test_a_subject_with_two_fits_needs_an_id(cli, stored, tmp_path):
    message = cli.error("plot", "weights", AWKWARD, "--out", tmp_path / "plot.png")
    assert stored["FIT"] in message
    assert stored["OTHER"] in message
    assert not list(tmp_path.iterdir())
