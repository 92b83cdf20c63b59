"""Behaviour across the network: distinguishability, confusion and motifs."""

from typing import TYPE_CHECKING, Unpack

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from atlas.api.selection import Selection
from atlas.errors import NotFoundError
from atlas.limits import check_count
from atlas.plot.canvas import Look, axes, key, legend
from atlas.plot.coloring import classes, dots
from atlas.plot.colors import GREY, INK, subgroup_style

if TYPE_CHECKING:
    from atlas.api.atlas import Atlas

MOST_CONFUSED = 1000
MAX_TOP = 30


def distinguishability(
    db: "Atlas", *, ax: Axes | None = None, **selection: Unpack[Selection]
) -> Axes:
    """Draw how easily programs are told from the network and from its Bayesian programs (Fig. 3D).

    Without a selection it shows the network. The lines are the thresholds of the two classes.
    """
    network = db.programs(network=True)
    chosen = any(value is not None for value in selection.values())
    programs = db.programs(**selection) if chosen else network
    measures = ["bayesian_distinguishability", "distinguishability"]
    programs = programs.drop_nulls(measures)
    if programs.is_empty():
        raise NotFoundError("the selection holds no program, so there is nothing to plot")
    ax, xy = axes(ax, 8.2, 5.2), programs.select(measures).to_numpy()
    area = float(np.clip(700 / len(xy) ** 0.5, 2, 40))
    keys = dots(ax, xy, classes(programs, db.task.chance), np.full(len(xy), area))
    if len(bayesian := xy[programs["structurally_bayesian"].to_numpy()]):
        x, y = bayesian.T
        ax.scatter(x, y, 2.5 * area, "none", edgecolors=INK, linewidths=0.6, zorder=3)
        keys.append(key("structurally Bayesian", INK, fillstyle="none"))
    if len(values := network.filter("distinguishable")["distinguishability"].to_numpy()):
        label = f"distinguishable from {values.min():.3g}"
        keys.append(ax.axhline(values.min(), color=INK, lw=0.8, ls="--", label=label))
    if len(values := network.filter("behaviorally_bayesian")[measures[0]].to_numpy()):
        label = f"Bayesian up to {values.max():.3g}"
        keys.append(ax.axvline(values.max(), color=INK, lw=0.8, ls=":", label=label))
    ax.set(
        yscale="log",
        xlabel="distinguishability from the structurally Bayesian programs",
        ylabel="distinguishability in the network",
        title=f"Telling programs apart in ten trials ({len(xy):,} shown)",
    )
    legend(ax, keys)
    return ax


def confusion(db: "Atlas", *, ax: Axes | None = None, **selection: Unpack[Selection]) -> Axes:
    """Draw the confusion matrix, ordered by subgroup and then rank (the inset of Fig. 3E).

    It shows the programs of the subgroups or, given a selection, those of it in the network. As
    in the paper, the colours saturate one standard deviation above the mean. Of more than
    1,000 programs, which is about the pixels that there are, it takes every n-th, and says so.
    """
    from atlas.behavior.confusion import confusion_matrix
    from atlas.behavior.ensemble import ensemble_of
    from atlas.programs.codes import codes_of

    network = db.programs(network=True)
    if any(value is not None for value in selection.values()):
        shown = pl.col("name").is_in(db.programs(**selection)["name"].implode())
    else:
        _require_subgroups(db, "; `--network` (in Python, network=True) shows the whole network")
        shown = pl.col("subgroup").is_not_null()
    programs = network.with_row_index().filter(shown).sort("subgroup", "rank", nulls_last=True)
    if programs.is_empty():
        raise NotFoundError("the selection holds no program of the network")
    total = len(programs)
    programs = programs.gather_every(-(-total // MOST_CONFUSED))
    ensemble = ensemble_of(db.task, codes_of(network["name"]))
    matrix = confusion_matrix(ensemble, programs["index"].to_numpy())

    ax, count = axes(ax, 7, 6), len(programs)
    top = min(matrix.mean() + matrix.std(), matrix.max())
    image = ax.imshow(matrix, cmap="Greys", vmin=0, vmax=top, extent=(0, count, count, 0))
    ax.figure.colorbar(image, ax=ax, extend="max", shrink=0.7, label="probability of confusion")
    first, middles, labels = 0, [], []
    for number, size in programs.group_by("subgroup", maintain_order=True).len().rows():
        color = GREY if number is None else subgroup_style(number).color
        outline: Look = {
            "fill": False,
            "color": color,
            "linewidth": 2,
            "clip_on": False,
            "zorder": 3,
        }
        ax.add_artist(Rectangle((first, first), size, size, **outline))
        middles.append(first + size / 2)
        labels.append(str(number or "none"))
        first += size
    ax.set_xticks(middles, labels, fontsize="small", rotation=90 * (len(labels) > 9))
    ax.set_yticks(middles, labels, fontsize="small")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    ax.set(xlabel="the program that plays, by subgroup", ylabel="the program guessed, by subgroup")
    part = f"{count:,} of " * (count < total)
    ax.set_title(f"Confusion in ten trials, among {part}{total:,} program{'s' * (total > 1)}")
    return ax


def motifs(db: "Atlas", *, top: int = 5, ax: Axes | None = None) -> Axes:
    """Draw each subgroup's ``top`` non-Bayesian motifs, and their prevalence in all (Fig. 4E)."""
    top = check_count("top", top, 1, MAX_TOP)
    groups = _require_subgroups(db)
    own = db.subgroup_motifs(top=top)
    if own.is_empty():
        raise NotFoundError("this atlas's subgroups express no motif that is not Bayesian")
    names = own["motif"].to_list()
    prevalence = np.zeros((len(groups), len(names)))
    everywhere = db.subgroup_motifs(top=None, own=False)
    for number, motif, share in everywhere.select("subgroup", "motif", "prevalence").rows():
        if motif in names:
            prevalence[number - 1, names.index(motif)] = share

    ax = axes(ax, 3.2 + 0.21 * len(names), 2.2 + 0.28 * len(groups))
    extent = (0, len(names), len(groups), 0)
    ticks, percent = (0, 0.05, 0.25, 0.5, 1), PercentFormatter(1, symbol=None)
    image = ax.imshow(
        prevalence, cmap="Greys", norm=PowerNorm(0.5, 0, 1), extent=extent, aspect="auto"
    )
    ax.figure.colorbar(
        image, ax=ax, label="% of the subgroup", pad=0.02, ticks=ticks, format=percent
    )
    for column, number in enumerate(own["subgroup"]):
        share = prevalence[number - 1, column]
        lettering: Look = {"ha": "center", "va": "center_baseline", "fontsize": 6.5}
        color = "white" if share > 0.3 else INK
        ax.text(column + 0.5, number - 0.5, f"{100 * share:.0f}", color=color, **lettering)
    for number, first, size in (
        own.with_row_index()
        .group_by("subgroup")
        .agg(pl.min("index"), pl.len())
        .sort("index")
        .rows()
    ):
        outline: Look = {"fill": False, "linewidth": 2.5, "clip_on": False, "zorder": 3}
        color = subgroup_style(number).color
        ax.add_artist(Rectangle((first, number - 1), size, 1, color=color, **outline))
    ax.set_xticks(np.arange(len(names)) + 0.5, names, rotation=90, family="monospace")
    sizes = [f"{number} ({size:,})" for number, size in groups["subgroup", "programs"].rows()]
    ax.set_yticks(np.arange(len(groups)) + 0.5, sizes)
    ax.tick_params(length=0)
    ax.spines[:].set(visible=True, color=GREY)
    ax.set(ylabel="subgroup (programs)", title="Each subgroup's commonest motifs")
    ax.set_xlabel("W win-stay, w win-go, L lose-stay, l lose-go")
    return ax


def _require_subgroups(db: "Atlas", advice: str = "") -> pl.DataFrame:
    groups = db.subgroups()
    if groups.is_empty():
        raise NotFoundError(
            "this atlas has no subgroups, since none of its programs is both distinguishable and "
            f"not behaviourally Bayesian{advice}"
        )
    return groups
