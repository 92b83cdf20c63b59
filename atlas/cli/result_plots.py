"""The kinds of ``atlas plot`` that draw stored fits, matches and trajectories."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

import atlas
from atlas.cli.command import OptionSet, connect, note
from atlas.cli.fit_tables import VIEW
from atlas.cli.plots import kind
from atlas.cli.reading import ABOUT_ID, READING, Id
from atlas.limits import check_count, check_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from atlas.psytrack.predictions import CrossValidation
    from atlas.psytrack.result import Fit

_FOLDS: OptionSet = {name: VIEW[name] for name in ("folds", "seed")}
_RUNNING: OptionSet = {"answer_column": READING["answer_column"], "smoothing": VIEW["smoothing"]}


@kind({"level": VIEW["level"]})
def weights(
    id: Id,
    weights: Annotated[
        str | None, typer.Option(metavar="NAME,...", help="Only these weights.")
    ] = None,
    **options: Any,
) -> "Axes":
    """Draw a fit's weights, with credible bands and session lines."""
    return atlas.plot.weights(_fit(id), weights, **options)


@kind(_RUNNING, _FOLDS)
def accuracy(id: Id, **options: Any) -> "Axes":
    """Draw a fit's held-out accuracy beside the subject's."""
    held_out = _held_out(id, options)
    return atlas.plot.accuracy(held_out, options.pop("answer_column", "answer"), **options)


@kind(_RUNNING, _FOLDS)
def bias(id: Id, **options: Any) -> "Axes":
    """Draw a fit's held-out bias beside the subject's."""
    held_out = _held_out(id, options)
    return atlas.plot.bias(held_out, options.pop("answer_column", None), **options)


@kind(_FOLDS)
def psychometric(
    id: Id,
    stimulus: Annotated[str, typer.Option(metavar="COLUMN", help="The curve's axis.")],
    minus: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Subtract this from the stimulus.")
    ] = None,
    hold: Annotated[
        tuple[str, float] | None,
        typer.Option(metavar="COLUMN VALUE", help="Only trials at the column's nearest value."),
    ] = None,
    last: Annotated[int | None, typer.Option(help="Only so many trials, from the end.")] = None,
    bins: Annotated[int, typer.Option(help="At most this many points.")] = 12,
    **options: Any,
) -> "Axes":
    """Draw a subject's psychometric curve, with a fit's held-out predictions."""
    import numpy as np

    from atlas.psytrack.design import design_matrix

    held_out = _held_out(id, options)
    where = np.ones(len(held_out.trials), bool)
    if last is not None:
        where[: -check_count("last", last, 1)] = False
    if hold is not None:
        values = design_matrix(held_out.trials, [hold[0]])[:, 0]
        nearest = values[where][np.abs(values[where] - check_number("hold", hold[1])).argmin()]
        where &= values == nearest
        note(f"{hold[0]} is held at {nearest:g}, on {where.sum():,} trials.")
    return atlas.plot.psychometric(held_out, stimulus, minus=minus, bins=bins, where=where)


@kind(_FOLDS)
def calibration(
    ids: Annotated[
        list[str], typer.Argument(metavar="ID...", help=f"A fit, or several. {ABOUT_ID}")
    ],
    width: Annotated[float, typer.Option(help="Of a bin, in log odds.")] = 0.5,
    **options: Any,
) -> "Axes":
    """Draw the choices against their held-out log odds."""
    return atlas.plot.calibration(*(_held_out(id, dict(options)) for id in ids), width=width)


@kind()
def match(
    id: Id,
    top: Annotated[int | None, typer.Option(help="This many programs [usual: 10].")] = None,
) -> "Axes":
    """Draw a match: its best program, its rivals and the null models."""
    with connect() as db:
        return atlas.plot.match(db.load_match(id), top=top)


@kind()
def trajectory(id: Id) -> "Axes":
    """Draw a subject's path through the programs, session by session."""
    with connect() as db:
        return atlas.plot.trajectory(db.load_trajectory(id))


def _fit(id: str) -> "Fit":
    with connect() as db:
        return db.load_fit(id)


def _held_out(id: str, options: dict[str, Any]) -> "CrossValidation":
    """Cross-validate a stored fit, taking the options for that out of ``options``."""
    fit = _fit(id)
    from atlas.plot.fits import held_out_of

    return held_out_of(fit, **{name: options.pop(name) for name in _FOLDS if name in options})
