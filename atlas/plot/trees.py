"""A tree of programs, coloured by any attribute (the paper's Figs. 2F and 3E)."""

from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
import polars as pl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patheffects import withStroke

from atlas.api.selection import Selection, motif_name
from atlas.errors import InputError, NotFoundError
from atlas.plot.canvas import RASTERISED_FROM, Look, axes, key, legend, plain, points
from atlas.plot.coloring import classes, dots
from atlas.plot.colors import INK
from atlas.plot.radial import Places, Radial, radial_layout

if TYPE_CHECKING:
    from atlas.api.atlas import Atlas
    from atlas.api.selection import ProgramLike

_LINK, _TRACE = "#BBBBBB", "#D6006E"
_MOST_NAMED = 5


def tree(
    db: "Atlas",
    tree: str = "performance",
    color: str | pl.DataFrame | None = None,
    *,
    trace: "ProgramLike | None" = None,
    ax: Axes | None = None,
    **selection: Unpack[Selection],
) -> Axes:
    """Draw a tree in rings, one for each mutation from the root.

    A selection is drawn with the ancestors that join it to the root. In the behaviour tree, the
    key mutations are black and a larger dot is a more distinguishable program.

    Parameters
    ----------
    color
        A column of `Atlas.programs`, a property of yours, ``"depth"``, ``"class"``, a motif as in
        ``"motif:lw"``, or a frame of ``name`` and one more column. By default it is the tree's own
        attribute, or for the behaviour tree ``"class"``.
    trace
        A program whose lineage is drawn and named.
    """
    tree = db._tree(tree)
    traced = [] if trace is None else db.lineage(trace, tree)["name"].to_list()
    programs = db.graph(tree, ancestors=True, edges=False, brief=True, **selection).programs
    if programs.is_empty():
        raise NotFoundError(f"the selection holds no program of the tree {tree!r}")
    if traced and traced[-1] not in programs["name"]:
        raise NotFoundError(f"{traced[-1]} cannot be traced: it is not among the selected programs")
    values = _values(db, programs, _usual_color(db, tree) if color is None else color)
    names, count = programs["name"], len(programs)
    parent = programs["parent"].replace_strict(names, range(count), default=-1).to_numpy()
    layout = radial_layout(parent, programs["depth"].to_numpy())
    xy = layout.xy()

    ax = axes(ax, 9.6, 8)
    ax.set(aspect="equal", title=f"The {plain(tree)} tree: {count:,} program{'s' * (count > 1)}")
    ax.set_axis_off()
    ax.margins(0.02)
    areas = np.full(count, np.clip(min(points(ax)) ** 2 / 9 / count**0.97, 0.7, 90))
    # Past this, the links to leaves would only lie behind the dots.
    children = np.flatnonzero((parent >= 0) & ~(layout.leaf & (count >= RASTERISED_FROM)))
    widths = np.clip(9 / count**0.5, 0.05, 1) + 2.2 * np.sqrt(layout.share[children])
    _links(ax, layout, parent, children, _LINK, widths, 1)
    marks: list[Artist] = []
    if tree == "behavior":
        areas *= 0.4 + 4 * np.sqrt(programs["distinguishability"].fill_null(0).to_numpy())
        keys = np.flatnonzero(names.is_in(db.key_mutations()["name"].implode()))
        _links(ax, layout, parent, keys, INK, 1.2, 1.5)
        marks = [key("key mutation", INK, linestyle="-"), key("sloppy", _LINK, linestyle="-")]
    entries = dots(ax, xy, values, areas)
    line = np.array([names.index_of(name) for name in traced], np.int64)
    if traced:
        _links(ax, layout, parent, line[1:], _TRACE, 2, 3)
        marks.append(key("lineage", _TRACE, linestyle="-", linewidth=2))
    roots = np.flatnonzero(parent < 0).tolist()
    for place in sorted({*(roots if len(roots) <= _MOST_NAMED else []), *line[-1:].tolist()}):
        ax.plot(*xy[place], "o", color=INK, fillstyle="none", markersize=8, zorder=4)
        halo = [withStroke(linewidth=3, foreground="white")]
        beside: Look = {
            "xytext": (0, 7),
            "textcoords": "offset points",
            "ha": "center",
            "zorder": 5,
        }
        ax.annotate(names[place], tuple(xy[place]), fontsize="small", path_effects=halo, **beside)
    if entries or marks:
        legend(ax, entries + marks, title=plain(values.name) if entries else None)
    return ax


def _links(
    ax: Axes, layout: Radial, parent: Places, ends: Places, color: str, width: Any, layer: float
) -> None:
    many = len(parent) >= RASTERISED_FROM
    curves = layout.links(parent[ends], ends, 12 if many else 24)
    lines = LineCollection(list(curves), colors=color, linewidths=width, zorder=layer)
    lines.set_rasterized(many)
    ax.add_collection(lines)


def _usual_color(db: "Atlas", tree: str) -> str:
    if tree == "behavior":
        return "class"
    own = {row["tree"]: row for row in db._connection.read("trees")}.get(tree)
    return "reward" if own is None or own["seed"] is not None else str(own["attribute"])


def _values(db: "Atlas", programs: pl.DataFrame, color: str | pl.DataFrame) -> pl.Series:
    """Return the value that colours each program."""
    if isinstance(color, pl.DataFrame):
        if color.width != 2 or color.schema.get("name") != pl.String:
            raise InputError(f"expected a frame of name and one more column, got {color.columns}")
        if color["name"].is_duplicated().any():
            raise InputError("expected one row for each name, but the frame repeats some")
        joined = programs.select("name").join(color, on="name", how="left", maintain_order="left")
        values = joined.to_series(1)
        # These two names would bring the colours of the atlas's own groups.
        return (
            values.alias(f"own_{values.name}") if values.name in ("class", "subgroup") else values
        )
    if not isinstance(color, str):
        raise InputError(f"color must be an attribute's name or a frame, got {color!r}")
    if color == "class":
        return classes(programs, db.task.chance)
    if color.startswith("motif:"):
        motif = motif_name(color.removeprefix("motif:"))
        inside = True if programs["network"].all() else None
        expressing = db.programs(motif=motif, network=inside)["name"]
        return programs["name"].is_in(expressing.implode()).alias(f"expresses {motif}")
    if color not in programs.columns:
        programs = db._with_details(programs)
    if color not in programs.columns:
        known = ", ".join(name for name in programs.columns[1:] if name not in ("parent", "motifs"))
        raise NotFoundError(
            f"none of these programs has the attribute {color!r}; try class, motif:lw, {known}"
        )
    return programs[color]
