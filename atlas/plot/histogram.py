"""Reward rates by size (the paper's Fig. 2A)."""

from typing import TYPE_CHECKING, Unpack

import numpy as np
from matplotlib.axes import Axes

from atlas.api.selection import Selection
from atlas.bayes.observer import ideal_observer
from atlas.errors import NotFoundError
from atlas.limits import check_count
from atlas.plot.canvas import axes, legend
from atlas.plot.colors import INK
from atlas.programs.program import WSLG
from atlas.settings import COMPLETE_STATES

if TYPE_CHECKING:
    from atlas.api.atlas import Atlas

MAX_BINS = 2000
_SIZES = {2: "#1B1B4B", 3: "#0072B2", 4: "#56B4E9", 5: "#D5E6F0", 6: "#F3C55B"}


def rewards(
    db: "Atlas", *, bins: int = 100, ax: Axes | None = None, **selection: Unpack[Selection]
) -> Axes:
    """Draw a histogram of reward for each size, with chance, WSLG and the ideal observer."""
    bins = check_count("bins", bins, 1, MAX_BINS)
    programs, task = db._rewards(selection), db.task
    if programs.is_empty():
        raise NotFoundError("the selection holds no program, so there is nothing to plot")
    marks = {
        "chance": (task.chance, ":"),
        "WSLG": (WSLG.reward(task), "--"),
        "ideal observer": (ideal_observer(task).reward, "-"),
    }
    rates, sizes = programs["reward"].to_numpy().round(12), programs["size"].to_numpy()
    # Many programs earn exactly chance, so that is the middle of a bin and not an edge.
    width = (max(rates.max(), marks["ideal observer"][0]) - min(rates.min(), task.chance)) / bins
    places = np.rint((rates - task.chance) / width).astype(np.int64)
    edges = task.chance + width * (np.arange(places.min(), places.max() + 2) - 0.5)
    ax = axes(ax, 8.5, 4.2)
    for size in np.unique(sizes)[::-1]:
        counts = np.bincount(places[sizes == size] - places.min(), minlength=len(edges) - 1)
        only = ", good only" * int(size > COMPLETE_STATES)
        label = f"{size} states{only} ({counts.sum():,})"
        ax.stairs(counts, edges, fill=True, color=_SIZES[size], label=label)
    for name, (rate, line) in marks.items():
        ax.axvline(rate, color=INK, linestyle=line, linewidth=1, label=f"{name} ({rate:.4f})")
    ax.set(yscale="log", xlabel="reward rate", ylabel="programs", title=f"Rewards on {task}")
    ax.set_ylim(0.6, max(10, ax.get_ylim()[1]))
    legend(ax)
    return ax
