"""PsyTrack's figures: the weights, and held-out predictions beside what the subject did."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from numpy.typing import NDArray

from atlas.errors import InputError
from atlas.plot.canvas import RASTERISED_FROM, Look, axes, key, legend, plain
from atlas.plot.colors import BLUE, GREY, INK, PALE, VERMILION, styles
from atlas.psytrack.design import design_matrix, weight_names
from atlas.psytrack.predictions import CrossValidation
from atlas.psytrack.result import Fit, Floats, logistic

Predictions = Fit | CrossValidation
"""Held-out predictions, or a fit, which is then cross-validated with its own settings."""

_SECOND = "share of second (right) choices"


def weights(
    fit: Fit,
    names: Iterable[str] | str | None = None,
    *,
    level: float = 0.95,
    ax: Axes | None = None,
) -> Axes:
    """Draw a fit's weights with their credible bands, and the sessions' starts (Fig. 3b).

    Parameters
    ----------
    names
        Only these weights. Each keeps the colour that it has among them all.
    """
    if not isinstance(fit, Fit):
        raise InputError(f"expected one subject's fit, got {type(fit).__name__}")
    chosen = fit.names if names is None else weight_names(names)
    paths, (lower, upper) = {name: fit[name] for name in chosen}, fit.interval(level)
    ax, trials, looks = axes(ax, 9.5, 3.8), np.arange(1, len(fit) + 1), styles(len(fit.names))
    keys: list[Artist] = []
    for name, path in paths.items():
        at = fit.names.index(name)
        _band(ax, trials, lower[:, at], upper[:, at], looks[at].color)
        look: Look = {"color": looks[at].color, "linestyle": looks[at].line, "linewidth": 1.3}
        keys += ax.plot(trials, path, label=plain(name), marker="o" * (len(fit) == 1), **look)
    keys.append(Patch(color=GREY, alpha=0.3, linewidth=0, label=f"{100 * level:g}% credible"))
    ax.axhline(0, color=INK, linewidth=0.6, linestyle="--", zorder=1)
    ax.set(ylabel="weight", title=plain(fit.subject) + " (not converged)" * (not fit.converged))
    legend(ax, keys + _sessions(ax, fit.session_lengths))
    return ax


def accuracy(
    result: Predictions, answer: str = "answer", *, smoothing: float = 50.0, ax: Axes | None = None
) -> Axes:
    """Draw the running share of correct choices, observed and predicted (Fig. 4a)."""
    held_out = held_out_of(result)
    return _running(held_out, held_out.accuracy(answer, smoothing), "accuracy", 0.5, VERMILION, ax)


def bias(
    result: Predictions,
    answer: str | None = None,
    *,
    smoothing: float = 50.0,
    ax: Axes | None = None,
) -> Axes:
    """Draw the running lean to the second choice, observed and predicted (Fig. 4b).

    The lean is measured from the correct side, in the column ``answer``. If none is named and the
    trials have no ``answer``, as in foraging, it is measured from one half.
    """
    held_out = held_out_of(result)
    if answer is None and "answer" in map(str.casefold, held_out.trials.frame.columns):
        answer = "answer"
    label = f"bias (choice − {'½' if answer is None else 'correct side'})"
    return _running(held_out, held_out.bias(answer, smoothing), label, 0, BLUE, ax)


def psychometric(
    result: Predictions,
    stimulus: str | Sequence[float] | Floats,
    *,
    minus: str | None = None,
    bins: int = 12,
    where: NDArray[np.bool_] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the choices against a stimulus (Fig. 5a).

    Parameters
    ----------
    stimulus, bins, where
        As for `CrossValidation.psychometric`.
    minus
        A column to subtract from the stimulus's, where the task is to compare the two.
    """
    held_out = held_out_of(result)
    name = stimulus if isinstance(stimulus, str) else "stimulus"
    if minus is not None:
        if not isinstance(stimulus, str):
            raise InputError("minus goes with the name of a column; subtract arrays yourself")
        both = [design_matrix(held_out.trials, [one])[:, 0] for one in (stimulus, minus)]
        name, stimulus = f"{name} − {minus}", (both[0] - both[1]).round(12)
    table = held_out.psychometric(stimulus, bins, where)
    ax = axes(ax, 5.2, 4.2)
    ax.axhline(0.5, color=PALE, linewidth=0.8, zorder=1)
    ax.plot(table["stimulus"], table["predicted"], ".-", color=INK, label="predicted, held out")
    _rates(ax, table, "stimulus", VERMILION, "observed, with 95% interval")
    ax.set(xlabel=plain(name), ylabel=_SECOND, ylim=(-0.02, 1.02), title=_title(held_out))
    legend(ax, loc="best", bbox_to_anchor=None, borderaxespad=0.5)
    return ax


def calibration(
    result: Predictions, *others: Predictions, width: float = 0.5, ax: Axes | None = None
) -> Axes:
    """Draw the choices against their held-out log odds, over a histogram of those (Fig. 5b).

    A well calibrated model's dots lie on the logistic curve. Give several models to compare them.
    """
    models = [held_out_of(one) for one in (result, *others)]
    tables = [model.calibration(width) for model in models]
    ax = axes(ax, 6, 4.6)
    tallest = max(table["trials"].to_numpy().max() for table in tables)
    scale = 0.3 / tallest  # the histogram fills the bottom of the same axes
    subjects = {model.trials.name for model in models}
    for model, table, look in zip(models, tables, styles(len(models)), strict=True):
        ax.bar(table["centre"], table["trials"] * scale, width, color=look.color, alpha=0.25)
        label = ", ".join(model.names) if others else "observed, with 95% interval"
        label = f"{model.trials.name}: {label}" if len(subjects) > 1 else label
        _rates(ax, table, "logit", look.color, plain(label))
    logits = np.linspace(*ax.get_xlim(), 200)
    ax.plot(logits, logistic(logits), color=INK, linewidth=1, label="perfect calibration")
    counts = ax.secondary_yaxis("right", (lambda y: y / scale, lambda count: count * scale))
    counts.set_ticks([0, tallest])
    counts.set_ylabel("trials", y=0.15)
    counts.spines["right"].set_bounds(0, tallest)
    ax.set(xlabel="held-out log odds, g · w", ylabel=_SECOND, ylim=(0, 1.02))
    ax.set_title(_title(*models))
    legend(ax, loc="upper left", bbox_to_anchor=None, borderaxespad=0.5)
    return ax


def held_out_of(result: Predictions, folds: int = 10, seed: int = 0) -> CrossValidation:
    """Return held-out predictions as they are, and make those of a fit."""
    if isinstance(result, CrossValidation):
        return result
    if not isinstance(result, Fit):
        raise InputError(f"expected a fit or its cross-validation, got {type(result).__name__}")
    if result.trials is None:
        raise InputError(
            f"the trials of fit {result.id} have been replaced, so only its weights can be "
            "plotted; fit the subject again"
        )
    from atlas.psytrack.crossvalidation import cross_validate

    return cross_validate(result.trials, folds=folds, seed=seed, **result.options)


def _title(*models: CrossValidation) -> str:
    subjects = ", ".join(dict.fromkeys(model.trials.name for model in models))
    return plain(subjects) + " (not converged)" * (not all(model.converged for model in models))


def _running(
    held_out: CrossValidation,
    table: pl.DataFrame,
    label: str,
    neutral: float,
    color: str,
    ax: Axes | None,
) -> Axes:
    ax, trials = axes(ax, 9.5, 3.2), table["trial"].to_numpy()
    _band(ax, trials, table["lower"].to_numpy(), table["upper"].to_numpy(), color)
    keys: list[Artist] = [
        *ax.plot(trials, table["empirical"], color=color, linewidth=1, label="observed"),
        Patch(color=color, alpha=0.22, linewidth=0, label="95% interval"),
        *ax.plot(trials, table["predicted"], color=INK, linewidth=1, label="predicted, held out"),
    ]
    ax.axhline(neutral, color=INK, linewidth=0.6, linestyle="--", zorder=1)
    ax.set(ylabel=label, title=_title(held_out))
    lengths = held_out.trials.frame["session"].rle().struct.field("len").to_numpy()
    legend(ax, keys + _sessions(ax, lengths))
    return ax


def _band(ax: Axes, trials: NDArray[np.int64], lower: Floats, upper: Floats, color: str) -> None:
    many = len(trials) >= RASTERISED_FROM // 4
    ax.fill_between(trials, lower, upper, color=color, alpha=0.22, linewidth=0, rasterized=many)


def _sessions(ax: Axes, lengths: NDArray[np.int64]) -> list[Artist]:
    """Make the x axis count trials, with a line between sessions; return its legend's entry."""
    ends = np.cumsum(lengths) + 0.5
    ax.set(xlabel="trial", xlim=(0.5, ends[-1]))
    if len(lengths) == 1:
        return []
    width = float(np.clip(40 / len(lengths), 0.1, 0.7))
    ax.vlines(ends[:-1], 0, 1, PALE, linewidth=width, transform=ax.get_xaxis_transform(), zorder=0)
    return [key("new session", GREY, "|", markersize=10)]


def _rates(ax: Axes, table: pl.DataFrame, across: str, color: str, label: str) -> None:
    ax.vlines(table[across], table["lower"], table["upper"], color, linewidth=1, zorder=3)
    ax.plot(table[across], table["empirical"], "o", color=color, markersize=4.5, label=label)
