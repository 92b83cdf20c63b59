"""Fit one subject's trials."""

from collections.abc import Iterable, Iterator
from typing import Unpack

import numpy as np

from atlas.errors import InputError
from atlas.psytrack.design import design_matrix, is_built_in, weight_names
from atlas.psytrack.estimate import Estimate, estimate
from atlas.psytrack.laplace import Observations
from atlas.psytrack.result import Fit
from atlas.psytrack.settings import HYPERPARAMETERS, Options, Settings
from atlas.psytrack.uncertainty import log2_errors
from atlas.trials import Trials
from atlas.trials.record import provenance

CONVENTION = (
    "P(second choice) = logistic(inputs · weights): a positive weight on a positive input favours "
    "the second choice (right; {!r} in the data), which history terms code +1 and the other -1."
)

SATURATED = 0.01
"""Choices that cost fewer nats a trial than this are all but certain under the fit."""
FAST = 1.0
"""A weight that moves the log odds by more than this in a trial outruns what choices can show."""


def fit(
    trials: Trials, weights: Iterable[str] | str | None = None, **options: Unpack[Options]
) -> Fit:
    """Fit drifting weights to one subject's choices.

    Parameters
    ----------
    trials
        One subject's trials. Missed trials add no likelihood; the weights drift through them.
    weights
        ``bias``, numeric columns and history terms such as ``rewarded_choice_1``; see
        `atlas.psytrack.design`. By default, `FORAGING_WEIGHTS`.
    **options
        sigma, sigma_day, sigma_init
            The step of each weight within a session, between sessions and into the first trial.
            A number is fixed; ``"free"`` is optimised for each weight, ``"shared"`` as one value,
            and a `Free` adds a start and bounds; ``"sigma"`` ties the other two to `sigma`.
            A list, or a mapping by name, sets weights separately. By default `sigma` is free,
            `sigma_day` is optimised where `sigma` is and equals it elsewhere, and `sigma_init`
            is 16.
        method
            ``"newton"`` (the default), or ``"decoupled"`` for the paper's Algorithm 1.
        max_iterations
            The most steps in one climb of the evidence, 200 by default.
        standard_errors
            Whether to find the hyperparameters' standard errors too.

    Examples
    --------
    >>> trials = Trials.from_arrays([0, 0, 0, 1] * 50 + [1, 1, 1, 0] * 50)
    >>> result = fit(trials, ["bias"])
    >>> result.weights.shape, result.converged
    ((400, 1), True)
    >>> result["bias"][[0, -1]].round().tolist()
    [-1.0, 1.0]
    >>> fit(trials, ["bias"], sigma=0).log_evidence < result.log_evidence
    True
    """
    data, settings = prepare(trials, weights, options)
    found = estimate(data, settings)
    posterior, space = found.posterior, found.space
    errors = np.full(len(space), np.nan)
    if settings.standard_errors:
        errors = log2_errors(posterior, space, found.point)
        errors[np.isnan(errors)] = np.nan  # NaN has many bit patterns, and a store keeps one
    sigma, sigma_day, sigma_init = np.sqrt(posterior.variances)
    notes = list(_notes(trials, settings, found))
    if weights is None:
        notes.insert(0, f"The weights are the default foraging set: {', '.join(settings.weights)}.")
    return Fit(
        names=settings.weights,
        weights=posterior.weights(),
        std=posterior.std(),
        logits=posterior.path.logits,
        sessions=tuple(trials.sessions),
        session_lengths=np.diff(np.flatnonzero(trials.session_starts), append=len(trials)),
        sigma=sigma,
        sigma_day=sigma_day,
        sigma_init=sigma_init,
        optimised=space.free,
        log2_errors=space.spread(errors, np.nan),
        free_parameters=len(space),
        log_evidence=posterior.log_evidence,
        log_likelihood=posterior.likelihood.total,
        scored=int(data.scored.sum()),
        converged=found.converged,
        iterations=found.iterations,
        notes=tuple(notes),
        convention=CONVENTION.format(trials.coding.second),
        **provenance(trials, settings.to_json()),
    )


def prepare(
    trials: Trials, weights: Iterable[str] | str | None, options: Options
) -> tuple[Observations, Settings]:
    """Check a request, and turn it into arrays and full settings."""
    if not isinstance(trials, Trials):
        raise InputError(
            f"Expected Trials, got {type(trials).__name__}; use read_trials or Trials.from_frame."
        )
    settings = Settings.of(weight_names(weights), **options)
    subject, choices = trials.name, trials.choices
    if not (choices >= 0).any():
        raise InputError(f"Expected at least one choice from {subject!r}, got only missed trials.")
    inputs = design_matrix(trials, settings.weights)
    return Observations.of(inputs, choices, trials.session_starts), settings


def _notes(trials: Trials, settings: Settings, found: Estimate) -> Iterator[str]:
    posterior, space, names = found.posterior, found.space, settings.weights
    data = posterior.data
    if not found.settled:
        advice = "raise max_iterations, bound the sigmas or fix some"
        yield f"Not converged: the evidence had not reached a maximum; {advice}."
    if not posterior.converged:
        yield "Not converged: the weights were still moving; rescale inputs or lower the sigmas."
    if abs(data.signs.sum()) == data.scored.sum():
        yield "Every choice was to one side, so the prior alone limits the weights."
    elif -posterior.likelihood.total < SATURATED * data.scored.sum():
        yield "The weights predict every choice, so the prior alone limits their size."
    sigmas = np.sqrt(posterior.variances[0])
    for name, inputs, sigma in zip(names, data.inputs.T, sigmas, strict=True):
        if inputs.any() and sigma * np.abs(inputs[inputs != 0]).mean() > FAST:
            yield (
                f"{name!r} moves by {sigma:.2g} a trial, so it follows single choices and not "
                "learning; the subject may switch between states, as a program does. For slow "
                "drift alone, bound sigma, as with --sigma free:0..0.1 (Free(upper=0.1) in Python)."
            )
        if not (inputs * data.scored).any():
            yield f"The input of {name!r} is 0 on every scored trial, so its weight is the prior's."
        if is_built_in(name) and name in trials.frame.columns:
            yield f"{name!r} is the built-in term; for the column, use {'column:' + name!r}."
    for kind, weight in np.argwhere(space.spread(found.point == space.upper, False)):
        yield f"The {HYPERPARAMETERS[kind]} of {names[weight]!r} is at its upper bound."
