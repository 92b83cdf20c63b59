"""What is drawn is read back from the picture's geometry, and must be the program."""

import itertools
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.colors import same_color
from matplotlib.figure import Figure
from matplotlib.patches import Circle, PathPatch, Polygon

import atlas
from atlas import Program
from atlas.plot.colors import VERMILION
from atlas.programs.diagram import FILLS, RADIUS, diagram_of
from tests.plot.conftest import labels

SVG = "{http://www.w3.org/2000/svg}"


def read_back(ax):
    """Return each diagram's states as drawn, and the marked cells, by (diagram, state, field)."""
    discs = [one for one in ax.patches if isinstance(one, Circle)]
    centres = np.array([disc.center for disc in discs])
    numbers = {text.get_position(): text.get_text() for text in ax.texts}
    number = [int(numbers[tuple(disc.center)]) for disc in discs]
    panel = np.cumsum(np.array(number) == 0) - 1
    tables, marked = [{} for _ in range(panel[-1] + 1)], []
    for at, disc in enumerate(discs):
        tables[panel[at]][number[at]] = [int(same_color(disc.get_facecolor(), FILLS[1])), -1, -1]
        if same_color(disc.get_edgecolor(), VERMILION):
            marked.append((panel[at], number[at], 0))

    def nearest(point):
        distances = np.hypot(*(centres - point).T)
        assert distances.min() == pytest.approx(RADIUS, abs=0.02)
        return distances.argmin()

    curves = [one for one in ax.patches if isinstance(one, PathPatch)]
    heads = [one for one in ax.patches if type(one) is Polygon]
    for curve, head in zip(curves, heads, strict=True):
        start, end = nearest(curve.get_path().vertices[0]), nearest(head.get_xy()[0])
        field = 2 if curve.get_linestyle() in ("-", "solid") else 1
        tables[panel[start]][number[start]][field] = number[end]
        if same_color(curve.get_edgecolor(), VERMILION):
            marked.append((panel[start], number[start], field))
    return [[table[state] for state in range(len(table))] for table in tables], marked


@pytest.mark.parametrize("program", ["A10-B01", "A11-A22-B13-A01", "A11-B02-A34-B00-A12", 12, 30])
def test_the_picture_is_the_program(program):
    program = (
        Program.parse(program) if isinstance(program, str) else atlas.bayesian_program(program)
    )
    given = Figure().add_subplot()
    assert atlas.plot.program(program, ax=given) is given
    assert read_back(given) == ([[list(row) for row in program.states]], [])
    assert labels(given) == ["action A", "action B", "win", "loss"]


def test_thirty_states_are_legible_and_sorted_by_action():
    program = atlas.bayesian_program(30)
    assert min(text.get_fontsize() for text in atlas.plot.program(program).texts) >= 8
    order = np.argsort(diagram_of(program.states).places)
    actions = [program.states[state][0] for state in order]
    assert actions == sorted(actions)


def test_no_two_arrows_meet_a_state_at_one_point(small):
    for name in small.programs()["name"].gather_every(25):
        arrows = diagram_of(Program.parse(name).states).arrows
        ends = [point for arrow in arrows for point in (arrow.curve[0], arrow.head[0])]
        assert min(abs(one - other) for one, other in itertools.combinations(ends, 2)) > 0.05, name


def test_a_notebook_shows_a_program_without_matplotlib():
    code = (
        "import sys, atlas; print(atlas.Program.parse('A10-B20-B02')._repr_svg_());"
        "assert not {'matplotlib', 'numba', 'neo4j'} & set(sys.modules)"
    )
    svg = ElementTree.fromstring(subprocess.check_output([sys.executable, "-c", code], timeout=60))
    assert [one.get("fill") for one in svg.iter(f"{SVG}circle")][:3] == [FILLS[0], *[FILLS[1]] * 2]
    assert len(list(svg.iter(f"{SVG}polygon"))) == 6
    assert sum("stroke-dasharray" in one.attrib for one in svg.iter(f"{SVG}path")) == 3 + 1
    assert "A10-B20-B02" in [one.text for one in svg.iter(f"{SVG}text")]


@pytest.mark.parametrize("rank", [0, 24, *range(130, 5108, 450)])
def test_a_lineage_marks_the_cell_whose_change_gives_the_parent(small, rank):
    steps, ax = small.lineage(rank), atlas.plot.lineage(small, rank)
    tables, marked = read_back(ax)
    assert [Program.from_states(table).name for table in tables] == steps["name"].to_list()
    assert sorted(panel for panel, _, _ in marked) == list(range(1, len(steps)))
    written = " ".join(text.get_text().replace("\n", " ") for text in ax.texts)
    for panel, state, field in marked:
        assert steps["mutation"][int(panel)] in written
        assert ("action", "loss", "win")[field] in steps["mutation"][int(panel)]
        assert steps["name"][int(panel) - 1] in set(mutants(tables[panel], state, field))


def mutants(table, state, field):
    for value in range(len(table) if field else 2):
        changed = [list(row) for row in table]
        changed[state][field] = value
        try:
            yield Program.from_states(changed).name
        except atlas.InputError:
            continue


def test_a_lineage_names_its_key_mutations(small):
    name = small.key_mutations()["name"][-1]
    steps = small.lineage(name, "behavior")
    texts = [text.get_text() for text in atlas.plot.lineage(small, name, "behavior").texts]
    assert sum(text.startswith("key (") for text in texts) == steps["key"].sum() > 0
