"""A sweep: one number for each task."""

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LogNorm, Normalize
from numpy.typing import NDArray

from atlas.errors import InputError
from atlas.plot.canvas import axes
from atlas.plot.colors import SCALE
from atlas.sweep.survey import Sweep

VALUES = {
    "good": "good programs",
    "gap": "ideal observer − best program",
    "relative_gap": "the best program's relative regret",
    "best_reward": "the best program's reward rate",
    "wslg_reward": "WSLG's reward rate",
    "ideal_reward": "the ideal observer's reward rate",
}
_MOST_MAPS, _MOST_CELLS_A_SIDE = 12, 150


def sweep(result: Sweep, value: str = "good", *, ax: Axes | None = None) -> Axes:
    """Draw a map of p_low against p_high for each hazard, coloured by a column of the tasks.

    Tasks that make no such maps, such as one pair of ports at many hazards, are drawn as points
    against what varies most.

    Parameters
    ----------
    value
        ``good``, ``gap``, ``relative_gap``, ``best_reward``, ``wslg_reward`` or ``ideal_reward``.
    """
    if not isinstance(result, Sweep):
        raise InputError(f"expected the result of a sweep, got {type(result).__name__}")
    if value not in VALUES:
        raise InputError(f"value must be one of {', '.join(VALUES)}, got {value!r}")
    tasks = result.tasks
    counts = {name: tasks[name].n_unique() for name in ("hazard", "p_low", "p_high")}
    sides = counts["p_low"], counts["p_high"]
    if counts["hazard"] <= _MOST_MAPS and min(sides) > 1 and max(sides) <= _MOST_CELLS_A_SIDE:
        ax = _maps(tasks, value, ax)
    else:
        ax = _points(tasks, value, sorted(counts, key=lambda name: -counts[name]), ax)
    plural = "s" * (len(tasks) > 1)
    ax.set_title(f"{len(result.programs):,} programs on {len(tasks):,} task{plural}")
    return ax


def _maps(tasks: pl.DataFrame, value: str, ax: Axes | None) -> Axes:
    hazards = tasks["hazard"].unique().sort()
    rows = 1 + (len(hazards) - 1) // 4
    columns = -(-len(hazards) // rows)
    ax = axes(ax, 2.6 * columns + 1.9, 2.6 * rows + 1)
    ax.set_axis_off()
    values = tasks[value].to_numpy()
    scale = Normalize(values.min(), values.max())
    if value == "good":
        scale = LogNorm(1, max(values.max(), 10), clip=True)
    highs, across = np.unique(tasks["p_high"], return_inverse=True)
    lows, up = np.unique(tasks["p_low"], return_inverse=True)
    for place, hazard in enumerate(hazards):
        row, column = divmod(place, columns)
        panel = ax.inset_axes((column / columns, 1 - (row + 1) / rows, 0.92 / columns, 0.86 / rows))
        cells, own = np.full((len(lows), len(highs)), np.nan), tasks["hazard"].to_numpy() == hazard
        cells[up[own], across[own]] = values[own]
        panel.pcolormesh(_borders(highs), _borders(lows), cells, cmap=SCALE, norm=scale)
        panel.set_title(f"hazard {hazard:g}", fontsize="medium", pad=3)
        lowest = place + columns >= len(hazards)
        panel.set(xlabel="p_high" * lowest, ylabel="p_low" * (column == 0))
        panel.tick_params(labelbottom=lowest, labelleft=column == 0)
        panel.spines[["top", "right"]].set_visible(False)
    ax.figure.colorbar(ScalarMappable(scale, SCALE), ax=ax, label=VALUES[value], shrink=0.8)
    return ax


def _borders(centres: NDArray[np.float64]) -> NDArray[np.float64]:
    padded = np.pad(centres, 1, "reflect", reflect_type="odd")
    return (padded[:-1] + padded[1:]) / 2


def _points(tasks: pl.DataFrame, value: str, varied: list[str], ax: Axes | None) -> Axes:
    ax = axes(ax, 7, 4.5)
    first, second, _ = varied
    dots = ax.scatter(tasks[first], tasks[value], s=np.clip(4000 / len(tasks), 4, 40))
    if tasks[second].n_unique() > 1:
        dots.set(array=tasks[second].to_numpy(), cmap=SCALE)
        ax.figure.colorbar(dots, ax=ax, label=second)
    ax.set(xlabel=first, ylabel=VALUES[value], yscale="log" if value == "good" else "linear")
    return ax
