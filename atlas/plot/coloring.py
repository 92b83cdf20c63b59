"""Drawing programs as dots, coloured by a number or a category."""

from collections.abc import Mapping

import numpy as np
import polars as pl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from atlas.errors import LimitError
from atlas.plot.canvas import RASTERISED_FROM, Look, key, plain
from atlas.plot.colors import GREY, PALE, SCALE, VERMILION, Style, styles, subgroup_style
from atlas.spreadsheet import as_text

Floats = NDArray[np.float64]

MAX_CATEGORIES = 45
_MANY = 500
_NONE = "no value"
# Categories are drawn in this order, so the few lie over the many.
_CLASSES = {
    "not good": Style("#E6E6E6"),
    "good, outside the network": Style(GREY, "s"),
    "indistinguishable": Style("#B4B4B4"),
    "at or below chance": Style("#666666", "v"),
    "behaviourally Bayesian": Style("#F7C6B0", "D"),
}
_LOGARITHMIC = ("distinguishability",)


def classes(programs: pl.DataFrame, chance: float) -> pl.Series:
    """Return each program's group in the paper's Fig. 3D."""
    outside, good_outside, indistinguishable, poor, bayesian = map(pl.lit, _CLASSES)
    group = (
        pl.when(~pl.col("network"))
        .then(pl.when("good").then(good_outside).otherwise(outside))
        .when(pl.col("subgroup").is_not_null())
        .then(pl.format("subgroup {}", "subgroup"))
        .when(pl.col("reward").round(12) <= round(chance, 12))
        .then(poor)
        .when("behaviorally_bayesian")
        .then(bayesian)
        .otherwise(indistinguishable)
    )
    return programs.select(group.alias("class")).to_series()


def dots(ax: Axes, xy: Floats, values: pl.Series, areas: Floats) -> list[Artist]:
    """Draw programs, with a colour bar for numbers; return the entries that a legend needs."""
    numeric = values.dtype.is_numeric() and values.name not in ("subgroup", "size")
    if numeric:
        values = values.set(~values.cast(pl.Float64).is_finite().fill_null(True), None)
    (x, y), missing, keys = xy.T, values.is_null().to_numpy(), []
    look: Look = {"linewidths": 0, "rasterized": len(xy) >= RASTERISED_FROM, "zorder": 2}

    def scatter(chosen: NDArray[np.bool_], label: str, style: Style) -> None:
        ax.scatter(x[chosen], y[chosen], areas[chosen], style.color, marker=style.marker, **look)
        keys.append(key(plain(label), style.color, style.marker))

    if missing.any():
        scatter(missing, _NONE, Style(PALE))
    if not numeric:
        texts = as_text(values)
        for text, (label, style) in _categories(values.drop_nulls()).items():
            scatter((texts == text).fill_null(False).to_numpy(), label, style)
    elif not missing.all():
        numbers = values.cast(pl.Float64).to_numpy()
        order = np.argsort(numbers, kind="stable")[: (~missing).sum()]
        low, high = _range(numbers[order], values.dtype.is_integer())
        scale = (LogNorm if values.name in _LOGARITHMIC and low > 0 else Normalize)(low, high)
        extend = "min" if numbers[order[0]] < low else "neither"
        drawn = ax.scatter(
            x[order], y[order], areas[order], numbers[order], cmap=SCALE, norm=scale, **look
        )
        ticks = MaxNLocator(integer=True) if values.dtype.is_integer() else None
        bar = ax.inset_axes((1.02, 0.05, 0.025, 0.45))
        ax.figure.colorbar(drawn, cax=bar, label=plain(values.name), ticks=ticks, extend=extend)
    return list(keys)


def _range(rising: Floats, whole: bool) -> tuple[float, float]:
    """Return the ends of the colour scale, which a few outliers below must not stretch."""
    low, high = rising[0], rising[-1]
    usual = rising[len(rising) // 50]
    if not whole and len(rising) >= _MANY and 0 < high - usual < 0.6 * (high - low):
        low = usual
    return low, high


def _categories(values: pl.Series) -> Mapping[str, tuple[str, Style]]:
    """Return, by a category's text, its label and style."""
    distinct = values.unique().sort()
    texts: list[str] = as_text(distinct).to_list()
    if values.name == "subgroup":
        return {text: (text, subgroup_style(int(text))) for text in texts}
    if values.name == "class":
        numbers = sorted(int(text.split()[-1]) for text in texts if text not in _CLASSES)
        known = _CLASSES | {f"subgroup {number}": subgroup_style(number) for number in numbers}
        return {text: (text, style) for text, style in known.items() if text in texts}
    if values.dtype == pl.Boolean:
        both = {"false": ("no", Style("#B0B0B0")), "true": ("yes", Style(VERMILION))}
        return {text: both[text] for text in texts}
    if len(texts) > MAX_CATEGORIES:
        raise LimitError(
            f"colours are limited to {MAX_CATEGORIES} categories, and {values.name!r} has "
            f"{len(texts):,}; colour by a number, or select fewer programs"
        )
    styled = dict(zip(texts, zip(texts, styles(len(texts)), strict=True), strict=True))
    commonest = as_text(values).value_counts(name=f"{values.name} count").sort(pl.nth(1), pl.nth(0))
    return {text: styled[text] for text in commonest.to_series().reverse()}
