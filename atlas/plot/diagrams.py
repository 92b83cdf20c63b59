"""A program's state diagram (the paper's Fig. 1H)."""

from collections.abc import Collection
from numbers import Integral

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Circle, PathPatch, Polygon
from matplotlib.path import Path

from atlas.errors import InputError
from atlas.plot.canvas import Look, axes, key, legend, points
from atlas.plot.colors import INK, VERMILION
from atlas.programs.diagram import FILLS, LETTERING, RADIUS, Diagram, States, diagram_of
from atlas.programs.program import Program, as_program
from atlas.programs.structure import ACTION, LOSS

_CURVE = [Path.MOVETO, *[Path.CURVE4] * 3]
_DASHES = (0, (3, 1.6))
_LONGEST_TITLE = 10


def program(program: Program | str, *, ax: Axes | None = None) -> Axes:
    """Draw a program's states, numbered as in its name, and its transitions.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> program("B10-A01", ax=Figure().add_subplot()).get_title()
    'A10-B01'
    """
    if isinstance(program, Integral):
        raise InputError(f"a rank needs an atlas: pass db.program({program}), or a name")
    drawn = as_program(program)
    diagram = diagram_of(drawn.states)
    extent = diagram.high - diagram.low
    inches = max(0.56, min(1.1, 12 / extent.real))
    ax = axes(ax, max(extent.real * inches + 0.2, 3.6), extent.imag * inches + 0.9)
    unit = frame(ax, diagram.low, diagram.high)
    draw(ax, drawn.states, diagram, unit)
    ax.set_title(drawn.name if drawn.size <= _LONGEST_TITLE else f"{drawn.size} states")
    legend_below(ax, diagram_keys("action A", "action B"))
    return ax


def frame(ax: Axes, low: complex, high: complex) -> float:
    """Show just the region between two corners, undistorted; return the points in one unit."""
    ax.set(xlim=(low.real, high.real), ylim=(low.imag, high.imag), aspect="equal")
    ax.set_axis_off()
    width, height = points(ax)
    return min(width / (high - low).real, height / (high - low).imag)


def draw(
    ax: Axes,
    states: States,
    diagram: Diagram,
    unit: float,
    origin: complex = 0j,
    changed: tuple[int, int] | None = None,
    copies: Collection[int] = (),
) -> None:
    """Draw a diagram, marking one changed action or transition, and any new copies of states."""
    width = min(max(unit / 45, 0.7), 1.6)
    for arrow in diagram.arrows:
        marked = changed == (arrow.state, arrow.outcome)
        look: Look = {
            "color": VERMILION if marked else INK,
            "zorder": 1.5 + marked / 4,
            "clip_on": False,
        }
        curve = PathPatch(
            Path([_xy(origin + point) for point in arrow.curve], _CURVE),
            fill=False,
            linewidth=width * (1 + marked),
            linestyle=_DASHES if arrow.outcome == LOSS else "-",
            **look,
        )
        head = [_xy(origin + point) for point in arrow.head]
        ax.add_artist(curve)
        ax.add_artist(Polygon(head, linewidth=width * (0.3 + marked), **look))
    for state, place in enumerate(diagram.places):
        action, centre = states[state][ACTION], _xy(origin + place)
        disc = Circle(centre, RADIUS, facecolor=FILLS[action], linewidth=0, zorder=2)
        if changed == (state, ACTION):
            disc.set(edgecolor=VERMILION, linewidth=3 * width)
        elif state in copies:
            disc.set(edgecolor=INK, linewidth=2 * width)
        ax.add_artist(disc)
        lettering: Look = {"color": LETTERING[action], "fontsize": RADIUS * unit * 1.05}
        ax.text(*centre, str(state), ha="center", va="center_baseline", **lettering)


def diagram_keys(*actions: str) -> list[Artist]:
    """Return the legend's entries for the two actions and the two outcomes."""
    return [
        *(key(label, fill, markersize=9) for label, fill in zip(actions, FILLS, strict=True)),
        key("win", INK, linestyle="-"),
        key("loss", INK, linestyle=_DASHES),
    ]


def legend_below(ax: Axes, handles: list[Artist]) -> None:
    """Add a legend in a row under the axes, or in two rows if there is little room."""
    columns = len(handles) if points(ax)[0] > 50 * len(handles) else -(-len(handles) // 2)
    place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "borderaxespad": 0.3}
    legend(ax, handles, ncols=columns, columnspacing=1.0, handletextpad=0.4, **place)


def _xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag
