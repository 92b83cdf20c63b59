"""A lineage as a strip of diagrams (the paper's Figs. 2E and 4G).

A child's name numbers its states afresh and may swap the actions. So that only the mutation seems
to change, each state is drawn in the order and the colour of the parent's state that it comes from.
"""

import textwrap
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Any

from matplotlib.axes import Axes

from atlas.plot.canvas import Look, axes, key, plain
from atlas.plot.colors import GREY, INK, VERMILION
from atlas.plot.diagrams import diagram_keys, draw, frame, legend_below
from atlas.programs.diagram import Diagram, States, diagram_of
from atlas.programs.program import Program
from atlas.programs.structure import ACTION, LOSS, WIN
from atlas.programs.wording import changed_cell

if TYPE_CHECKING:
    from atlas.api.atlas import Atlas
    from atlas.api.selection import ProgramLike

_GAP, _ROW_WIDTH, _CAPTION, _INCHES = 2.3, 21.0, 1.05, 0.6


@dataclass(frozen=True)
class _Panel:
    row: dict[str, Any]
    states: States
    diagram: Diagram
    changed: tuple[int, int] | None = None
    copies: tuple[int, ...] = ()


def lineage(
    db: "Atlas", program: "ProgramLike", tree: str = "performance", *, ax: Axes | None = None
) -> Axes:
    """Draw a program's ancestors, root first, with what each mutation changed.

    The words over an arrow number the states as in the diagram before it.
    """
    panels: list[_Panel] = []
    for row in db._lineage_steps(program, tree).iter_rows(named=True):
        states = Program.parse(row["name"]).states
        root = not panels
        panels.append(_Panel(row, states, diagram_of(states)) if root else _child(row, panels[-1]))

    top = max(panel.diagram.high.imag for panel in panels)
    bottom = min(panel.diagram.low.imag for panel in panels)
    corners, end, level = [], 0.0, 0.0
    for place, panel in enumerate(panels):
        width = (panel.diagram.high - panel.diagram.low).real
        if end + _GAP + width > _ROW_WIDTH:
            end, level = 0.0, level - (top - bottom + _CAPTION + 0.3)
        corners.append(complex(end + _GAP * bool(place), level))
        end = corners[-1].real + width
    right = max(
        corner.real + (panel.diagram.high - panel.diagram.low).real
        for corner, panel in zip(corners, panels, strict=True)
    )
    low, high = complex(-0.1, level + bottom - _CAPTION), complex(right + 0.1, max(top, 1.0))
    extent = (high - low) * _INCHES
    ax = axes(ax, max(extent.real + 0.2, 4.2), extent.imag + 0.8)
    unit = frame(ax, low, high)
    for corner, panel in zip(corners, panels, strict=True):
        origin = corner - panel.diagram.low.real
        draw(ax, panel.states, panel.diagram, unit, origin, panel.changed, panel.copies)
        _caption(ax, panel.row, origin + (len(panel.states) - 1) / 2 + bottom * 1j, unit)
        if panel.changed:
            _step(ax, panel.row, corner, unit)
    ax.set_title(f"The lineage of {panels[-1].row['name']} in the {plain(tree)} tree")
    keys = diagram_keys("one action", "the other")
    if len(panels) > 1:
        keys.append(key("mutation", VERMILION, linestyle="-", linewidth=2.5))
    if any(panel.copies for panel in panels):
        keys.append(key("new copy", "white", markeredgecolor=INK, markeredgewidth=2, markersize=9))
    legend_below(ax, keys)
    return ax


def _child(row: dict[str, Any], parent: _Panel) -> _Panel:
    states = Program.parse(row["name"]).states
    state, field, target = changed_cell(row["reversal"])
    undone = [list(one) for one in states]
    undone[state][field] = 1 - states[state][ACTION] if field == ACTION else target
    origins, swap = _origins(undone, parent.states)
    # The copy that was changed is the new one; of other copies, all but the first.
    by_age = sorted(range(len(states)), key=lambda one: one == state)
    kept = {origins[one]: one for one in reversed(by_age)}
    return _Panel(
        row,
        [(action ^ swap, loss, win) for action, loss, win in states],
        diagram_of(states, after=[parent.diagram.places[origin] for origin in origins]),
        (state, field),
        tuple(one for one in by_age if one not in kept.values()),
    )


def _origins(expanded: States, parent: States) -> tuple[list[int], int]:
    """Return the parent's state that each state behaves as, and whether the actions are swapped."""

    def follow(first: int, swap: int) -> list[int] | None:
        origins: dict[int, int] = {}
        waiting = [(0, first)]
        for state, origin in waiting:
            if state not in origins and expanded[state][ACTION] ^ swap == parent[origin][ACTION]:
                origins[state] = origin
                waiting += [(expanded[state][to], parent[origin][to]) for to in (LOSS, WIN)]
            elif origins.get(state) != origin:
                return None
        return [origins[state] for state in range(len(expanded))]

    trials = product(range(len(parent)), (0, 1))
    return next((found, swap) for first, swap in trials if (found := follow(first, swap)))


def _caption(ax: Axes, row: dict[str, Any], under: complex, unit: float) -> None:
    text = f"{row['name']}\nrank {row['rank']:,}\nreward {row['reward']:.4f}"
    ax.text(under.real, under.imag - 0.1, text, ha="center", va="top", fontsize=0.21 * unit)


def _step(ax: Axes, row: dict[str, Any], before: complex, unit: float) -> None:
    """Draw the arrow that leads to a diagram, with the mutation over it and its kind under it."""
    middle, level, color = before.real - _GAP / 2, before.imag, INK if row["key"] else GREY
    head = {"head_width": 0.16, "head_length": 0.2, "length_includes_head": True}
    shaft = {"width": 0.06 if row["key"] else 0.025, "color": color, "linewidth": 0}
    ax.arrow(middle - 0.9, level, 1.8, 0, **head, **shaft)
    lettering: Look = {"ha": "center", "fontsize": 0.19 * unit}
    ax.text(middle, level + 0.14, textwrap.fill(row["mutation"], 20), va="bottom", **lettering)
    if row["key"] is not None:
        kind = f"key (similarity {row['similarity']})" if row["key"] else "sloppy"
        ax.text(middle, level - 0.14, kind, va="top", color=color, style="italic", **lettering)
