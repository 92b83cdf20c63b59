"""Logistic regression with a Gaussian prior, by Newton's method."""

import numpy as np

from atlas.matching.decisions import Floats

MAX_STEPS = 100
# Enough to keep weights finite when choices are perfectly predictable, and no more.
WEAK_PRECISION = 0.01
FREE_PRECISION = 0.5
SHRINKAGES = 1e4 / np.sqrt(10) ** np.arange(11)


def log_logistic(logits: Floats) -> Floats:
    """Return the log-probability that log odds give."""
    # Several times faster than logaddexp, which numpy does not vectorise.
    return np.minimum(logits, 0.0) - np.log1p(np.exp(-np.abs(logits)))


def log_odds(chances: Floats) -> Floats:
    """Return the log odds of probabilities that are neither 0 nor 1."""
    return np.log(chances) - np.log1p(-chances)


def regress_shrunk(free: Floats, shrunk: Floats) -> Floats:
    """Return weights for ``free`` and then ``shrunk``, whose prior is the one of most evidence."""
    inputs = np.column_stack([free, shrunk])
    best, most, weights = np.zeros(0), -np.inf, None
    for strength in SHRINKAGES:
        prior = np.repeat([FREE_PRECISION, strength], [free.shape[1], shrunk.shape[1]])
        weights, curvature = regress(inputs, prior, start=weights)
        occam = np.log(prior).sum() - prior @ weights**2 - np.linalg.slogdet(curvature)[1]
        evidence = log_logistic(inputs @ weights).sum() + occam / 2
        if evidence < most - 2:
            break
        if evidence > most:
            best, most = weights, evidence
    return best


def regress(
    inputs: Floats, precision: Floats | float = WEAK_PRECISION, start: Floats | None = None
) -> tuple[Floats, Floats]:
    """Return the most probable weights, and the curvature of the log posterior there.

    Each row of ``inputs`` is signed so that its product with the weights is the log odds of what
    happened.
    """
    weights = np.zeros(inputs.shape[1]) if start is None else start
    prior = precision * np.ones(len(weights))

    def height(at: Floats) -> tuple[float, Floats]:
        scores = log_logistic(inputs @ at)
        return float(scores.sum() - prior @ at**2 / 2), scores

    before, scores = height(weights)
    for _ in range(MAX_STEPS):
        surprise = -np.expm1(scores)
        gradient = surprise @ inputs - prior * weights
        scaled = inputs * np.sqrt(surprise * (1 - surprise))[:, None]
        curvature = scaled.T @ scaled + np.diag(prior)
        step = np.linalg.solve(curvature, gradient)
        if gradient @ step < 1e-8:
            break
        while (after := height(weights + step))[0] < before:
            step /= 2
        weights, (before, scores) = weights + step, after
    return weights, curvature
