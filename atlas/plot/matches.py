"""Which programs explain a subject's choices, overall and session by session."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from atlas.errors import InputError
from atlas.matching.result import Match, Trajectory
from atlas.plot.canvas import axes, key, legend, plain
from atlas.plot.colors import BLUE, GREY, INK, PALE, SKY, VERMILION
from atlas.plot.diagrams import diagram_keys, draw, frame
from atlas.programs.diagram import diagram_of
from atlas.programs.program import Program

_DIAGRAM_ROWS = 5.5


def match(result: Match, *, top: int | None = None, ax: Axes | None = None) -> Axes:
    """Draw how far the leading programs and the null models beat a coin, and any strategy found.

    Parameters
    ----------
    top
        How many programs to show; by default, those that the match kept, up to ten. The best of
        each size follows them.
    """
    if not isinstance(result, Match):
        raise InputError(f"expected one subject's match, got {type(result).__name__}")
    leading = result.top().head(10) if top is None else result.top(top)
    sized = result.best_by_size.reverse()
    sized = sized.filter(~sized["name"].is_in(leading["name"].implode()))
    nulls = result.nulls.sort("log_likelihood", descending=True).rename({"model": "name"})
    groups = {
        "most probable": (leading, BLUE),
        "best of its size": (sized, SKY),
        "no strategy": (nulls, GREY),
    }
    rows = len(leading) + len(sized) + len(nulls)
    above = _DIAGRAM_ROWS * result.is_strategy  # a diagram would suggest a finding
    ax = axes(ax, 9, 1.3 + 0.26 * (rows + above))
    names: list[str] = []
    keys = diagram_keys("action A", "action B") if result.is_strategy else []
    for label, (table, color) in groups.items():
        if table.is_empty():
            continue
        gains = table["log_likelihood"].to_numpy() / result.scored + np.log(2)
        bars = ax.barh(len(names) + np.arange(len(table)), gains, 0.72, color=color)
        if table is not nulls:
            notes = [
                f"posterior {posterior:.2g}, lapse {lapse:.2f}"
                if posterior >= 1e-4
                else f"lapse {lapse:.2f}"
                for posterior, lapse in table["posterior", "lapse"].rows()
            ]
            ax.bar_label(bars, notes, padding=3, fontsize="x-small")
        names += table["name"].to_list()
        keys.append(Patch(color=color, label=label))
    ax.set_yticks(range(rows), names, fontsize="small")
    left, right = ax.get_xlim()
    ax.set(xlim=(left, right + 0.4 * (right - left)), ylim=(rows - 0.4, -0.6 - above))
    ax.axvline(0, 0, rows / (rows + above), color=INK, linewidth=0.8)
    ax.spines["left"].set_visible(False)
    ax.tick_params(axis="y", length=0)
    ax.set_xlabel(f"log-likelihood over a fair coin, nats a trial ({result.scored:,} trials)")
    ax.set_title("\n".join(map(plain, textwrap.wrap(result.conclusion, 70))), fontsize="medium")

    if result.is_strategy:
        _inset(ax, Program.parse(result.best), (above - 0.3) / (rows + above))
    legend(ax, keys)
    return ax


def _inset(ax: Axes, program: Program, share: float) -> None:
    """Draw a program across the top share of the axes."""
    inset, diagram = ax.inset_axes((0, 1 - share, 1, share)), diagram_of(program.states)
    # A flat diagram is not blown up to fill the room.
    low = complex(diagram.low.real, min(diagram.low.imag, -0.9))
    high = complex(diagram.high.real, max(diagram.high.imag, 0.9))
    draw(inset, program.states, diagram, frame(inset, low, high))


def trajectory(result: Trajectory, *, ax: Axes | None = None) -> Axes:
    """Draw a subject's path through the programs, a dot a session, larger when more certain."""
    if not isinstance(result, Trajectory):
        raise InputError(f"expected one subject's trajectory, got {type(result).__name__}")
    path = result.path
    names = path["name"].unique(maintain_order=True).to_list()
    x, y = np.arange(1, len(path) + 1), np.array([names.index(name) for name in path["name"]])
    ax, steps = axes(ax, 10, max(2.8, 1.3 + 0.3 * len(names))), path["step"].to_numpy()
    keys = []
    for step, color, line in (
        ("stay", PALE, "-"),
        ("mutation", INK, "-"),
        ("jump", VERMILION, ":"),
    ):
        for at in np.flatnonzero(steps == step):
            ax.plot(x[at - 1 : at + 1], y[at - 1 : at + 1], line, color=color, zorder=1)
        if step in steps:
            keys.append(key(step, color, linestyle=line))
    areas = (12 + 70 * path["posterior"].to_numpy()) * min(1, 50 / len(path)) ** 0.5
    strategy = path["is_strategy"].to_numpy()
    for chosen, label, fill in (
        (strategy, "strategy", BLUE),
        (~strategy, "no better than habit", "white"),
    ):
        if chosen.any():
            ax.scatter(x[chosen], y[chosen], areas[chosen], fill, edgecolors=BLUE, zorder=2)
            keys.append(key(label, BLUE, markerfacecolor=fill))
    if len(abrupt := np.flatnonzero(path["abrupt"])):
        middles = x[abrupt] - 0.5, (y[abrupt] + y[abrupt - 1]) / 2
        keys += ax.plot(*middles, "*", color=VERMILION, markersize=10, label="abrupt change")
    keys += [key(f"posterior {p:g}", GREY, markersize=(12 + 70 * p) ** 0.5) for p in (0.1, 1)]
    ax.set_yticks(range(len(names)), names, fontsize="small")
    ax.grid(axis="y", color="#EEEEEE")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    ax.set(ylim=(len(names) - 0.4, -0.6), xlim=(0.3, len(path) + 0.7), axisbelow=True)
    ax.set(xlabel="block" if result.options["block"] else "session", title=plain(result.subject))
    legend(ax, keys)
    return ax
