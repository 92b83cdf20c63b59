"""A fit as a ``Fit`` node with a ``Weight`` node for each weight, and back.

Trajectories are plain lists of 64-bit numbers, which Cypher can read and Neo4j keeps exactly.
"""

import math

import numpy as np

from atlas.errors import ConflictError, LimitError
from atlas.loaders.subjects import CELLS_AT_ONCE, ORIGIN, PROVENANCE, Run, trials_behind
from atlas.psytrack.result import Fit, Floats
from atlas.psytrack.settings import HYPERPARAMETERS
from atlas.queries.runner import Row

MAX_CELLS = 5_000_000
"""The most trials × weights in a stored fit, which the server holds in memory until it is whole."""

_SCALARS = (
    *("free_parameters", "log_evidence", "log_likelihood", "scored", "converged", "iterations"),
    "convention",
)
FIT_PROPERTIES = PROVENANCE | {*_SCALARS, "model", "weights", "notes", "first_trials", "logits"}
WEIGHT_PROPERTIES = frozenset(["name", "values", "std", "mean", "first", "last", "min", "max"]) | {
    name + suffix for name in HYPERPARAMETERS for suffix in ("", "_optimised", "_log2_error")
}


def check_size(trials: int, weights: int) -> None:
    """Refuse a fit that is too large to store."""
    if trials * weights > MAX_CELLS:
        raise LimitError(
            f"a stored fit is limited to {MAX_CELLS:,} trials × weights, got {trials * weights:,}; "
            "use fewer, or pass --no-store"
        )


def write_fit(fit: Fit, run: Run, subject: str, provenance: Row) -> None:
    """Write a fit's nodes."""
    check_size(*fit.weights.shape)
    own = {name: getattr(fit, name) for name in _SCALARS} | {
        "model": ",".join(fit.names),
        "weights": list(fit.names),
        "notes": list(fit.notes),
        "first_trials": fit.session_table()["first_trial"].to_list(),
        "logits": fit.logits.tolist(),
    }
    run("store/write_fit", subject=subject, fit=provenance | own)
    columns, step = range(len(fit.names)), max(1, CELLS_AT_ONCE // len(fit))
    for first in columns[::step]:
        weights = [_weight(fit, column) for column in columns[first : first + step]]
        run("store/write_weights", id=provenance["id"], weights=weights)


def _weight(fit: Fit, column: int) -> Row:
    values = fit.weights[:, column]
    properties = {
        "name": fit.names[column],
        "values": values.tolist(),
        "std": fit.std[:, column].tolist(),
        "first": float(values[0]),
        "last": float(values[-1]),
        **{name: float(getattr(values, name)()) for name in ("mean", "min", "max")},
    }
    for row, name in enumerate(HYPERPARAMETERS):
        error = float(fit.log2_errors[row, column])
        properties[name] = float(getattr(fit, name)[column])
        properties[f"{name}_optimised"] = bool(fit.optimised[row, column])
        properties[f"{name}_log2_error"] = None if math.isnan(error) else error
    return properties


def read_fit(run: Run, subject: str, key: str) -> Fit:
    """Return the fit of a locked subject."""
    rows = run("store/read_fit", id=key)
    (fit,) = (row["properties"] for row in rows if row["is_fit"])
    by_name = {row["properties"].get("name"): row["properties"] for row in rows}
    try:
        return _fit_of(run, subject, fit, [by_name[name] for name in fit["weights"]])
    except KeyError as error:
        raise ConflictError(
            f"fit {key} has lost its {error} to an edit in Cypher; fit again with --replace"
        ) from None


def _fit_of(run: Run, subject: str, fit: Row, weights: list[Row]) -> Fit:
    def across(name: str) -> Floats:
        return np.ascontiguousarray(np.array([weight[name] for weight in weights]).T)

    errors = [[w.get(f"{name}_log2_error", np.nan) for w in weights] for name in HYPERPARAMETERS]
    return Fit(
        subject=subject,
        names=tuple(fit["weights"]),
        weights=across("values"),
        std=across("std"),
        logits=np.array(fit["logits"]),
        sessions=tuple(fit["sessions"]),
        session_lengths=np.diff(fit["first_trials"], append=fit["trials"] + 1),
        sigma=across("sigma"),
        sigma_day=across("sigma_day"),
        sigma_init=across("sigma_init"),
        optimised=np.array([across(f"{name}_optimised") for name in HYPERPARAMETERS]),
        log2_errors=np.array(errors),
        notes=tuple(fit["notes"]),
        trials=trials_behind(run, subject, fit),
        **{name: fit[name] for name in (*_SCALARS, *ORIGIN)},
    )
