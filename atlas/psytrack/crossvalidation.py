"""Cross-validation: every trial predicted by weights that were fitted without its choice.

The scored trials are dealt at random into folds. Each fold is hidden in turn, as if its trials had
been missed, and everything that is free is optimised again on the rest.
"""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace
from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from atlas.errors import LimitError, TooFewTrialsError
from atlas.psytrack.estimate import estimate
from atlas.psytrack.fitting import prepare
from atlas.psytrack.kalman import Floats
from atlas.psytrack.laplace import Likelihood, Observations
from atlas.psytrack.predictions import CrossValidation
from atlas.psytrack.settings import Options, Settings, whole_number
from atlas.psytrack.workers import run_all
from atlas.trials import Trials

MAX_FOLDS = 100


def cross_validate(
    trials: Trials,
    weights: Iterable[str] | str | None = None,
    *,
    folds: int = 10,
    seed: int = 0,
    executor: Executor | None = None,
    **options: Unpack[Options],
) -> CrossValidation:
    """Predict each of one subject's choices from a fit that did not see it.

    Parameters
    ----------
    trials, weights, **options
        As for `fit`.
    folds
        How many parts the trials are dealt into; their number need not divide the trials'.
    seed
        Decides the deal. Models that share the trials and the seed share the folds.
    executor
        Runs the folds; by default, threads on the local cores.

    Examples
    --------
    >>> trials = Trials.from_arrays([0, 0, 0, 1] * 50 + [1, 1, 1, 0] * 50)
    >>> held_out = cross_validate(trials, ["bias"], folds=7)
    >>> held_out.bits_per_trial > 0.1
    True
    >>> held_out.calibration().columns
    ['centre', 'logit', 'trials', 'empirical', 'lower', 'upper', 'predicted']
    """
    data, settings = prepare(trials, weights, options)
    scored = np.flatnonzero(data.scored)
    check_folds(folds, len(scored))
    generator = np.random.default_rng(whole_number(seed, "seed", least=0))
    fold = np.full(len(trials), -1)
    fold[generator.permutation(scored)] = np.arange(len(scored)) % folds

    hidden = [np.flatnonzero(fold == number) for number in range(folds)]
    results = run_all(_fit_without, [(data, settings, rows) for rows in hidden], executor)
    held_out = np.full(data.inputs.shape, np.nan)
    for rows, (found, _) in zip(hidden, results, strict=True):
        held_out[rows] = found
    logits = (held_out * data.inputs).sum(axis=1)
    return CrossValidation(
        trials=trials,
        names=settings.weights,
        weights=held_out,
        logits=logits,
        fold=fold,
        log_likelihood=Likelihood(data, np.nan_to_num(logits)).total,
        converged=all(converged for _, converged in results),
    )


def check_folds(folds: int, choices: int) -> None:
    """Refuse a number of folds that so many choices cannot be dealt into."""
    if whole_number(folds, "folds", least=2) > MAX_FOLDS:
        raise LimitError(f"The limit is {MAX_FOLDS} folds, got {folds}; use fewer.")
    if folds > choices:
        raise TooFewTrialsError(f"Expected no more folds than the {choices} choices, got {folds}.")


def _fit_without(
    data: Observations, settings: Settings, rows: NDArray[np.intp]
) -> tuple[Floats, bool]:
    signs = data.signs.copy()
    signs[rows] = 0.0
    found = estimate(replace(data, signs=signs), settings)
    return found.posterior.weights()[rows], found.converged
