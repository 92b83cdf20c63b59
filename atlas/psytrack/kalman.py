"""The Kalman passes behind every PsyTrack computation.

The weights follow ``w[t] = w[t-1] + N(0, Q[t])`` from zero, where the diagonal ``Q[t]`` is the row
``variances[kinds[t]]``. The logits ``f[t] = g[t]·w[t]`` then have a prior covariance C. Given a
curvature ``h[t] >= 0`` for each trial (H on the diagonal), the passes give ``log|I + HC|`` and
solve ``(I + HC) dual = force``, whose weights take the steps ``Q[t] Σ(s >= t) g[s] dual[s]``.

Each observation is a scalar, so nothing is inverted: a pass is O(trials × weights²), and a zero
variance or a zero curvature is an ordinary value. With P the predicted covariance, the filter keeps
``gain = P g``, ``spread = g·P g`` and ``shrink = 1 / (1 + h spread)``. Going back, the disturbance
smoother (Durbin & Koopman) carries the ``pull`` r of later trials on the weights and its covariance
N, the ``stiffness``.
"""

import numpy as np
from numpy.typing import NDArray

from atlas.jit import compiled

Floats = NDArray[np.float64]
Kinds = NDArray[np.int8]

# Fused multiply-adds only: reordered sums would make results depend on how memory is aligned.
fused = compiled(fastmath={"contract"})


@fused
def filter_covariance(
    inputs: Floats,
    kinds: Kinds,
    variances: Floats,
    curvature: Floats,
    gain: Floats,
    spread: Floats,
    shrink: Floats,
) -> Floats:
    """Fill `gain`, `spread` and `shrink`, and return the last trial's posterior covariance."""
    trials, width = inputs.shape
    covariance = np.zeros((width, width))
    for t in range(trials):
        total = 0.0
        for i in range(width):
            covariance[i, i] += variances[kinds[t], i]
            row = 0.0
            for j in range(width):
                row += covariance[i, j] * inputs[t, j]
            gain[t, i] = row
            total += row * inputs[t, i]
        spread[t] = total
        shrink[t] = 1.0 / (1.0 + curvature[t] * total)
        precision = curvature[t] * shrink[t]
        for i in range(width):
            own = gain[t, i]
            for j in range(width):
                covariance[i, j] -= precision * (own * gain[t, j])
    return covariance


@fused
def solve(
    inputs: Floats,
    kinds: Kinds,
    variances: Floats,
    curvature: Floats,
    gain: Floats,
    shrink: Floats,
    force: Floats,
    dual: Floats,
    logits: Floats,
) -> Floats:
    """Fill `dual` and its `logits`, and return the last trial's weights."""
    trials, width = inputs.shape
    last = np.zeros(width)
    for t in range(trials):
        predicted = 0.0
        for i in range(width):
            predicted += inputs[t, i] * last[i]
        surprise = (force[t] - curvature[t] * predicted) * shrink[t]
        dual[t] = surprise
        for i in range(width):
            last[i] += gain[t, i] * surprise

    # Summing the steps from the end avoids the first, where a wide prior magnifies rounding.
    weights = last.copy()
    pull = np.zeros(width)
    for t in range(trials - 1, -1, -1):
        explained = 0.0
        logit = 0.0
        for i in range(width):
            explained += gain[t, i] * pull[i]
            logit += inputs[t, i] * weights[i]
        value = dual[t] - curvature[t] * shrink[t] * explained
        dual[t] = value
        logits[t] = logit
        for i in range(width):
            pull[i] += inputs[t, i] * value
            weights[i] -= variances[kinds[t], i] * pull[i]
    return last


@fused
def smooth_covariance(
    inputs: Floats,
    kinds: Kinds,
    variances: Floats,
    curvature: Floats,
    gain: Floats,
    spread: Floats,
    shrink: Floats,
    last_covariance: Floats,
    logit_variance: Floats,
    weight_variance: Floats,
) -> Floats:
    """Fill the posterior variances, and return the stiffness's diagonal summed by kind of step.

    A `weight_variance` with no rows is skipped. Going back a trial changes it by
    ``2 Q P N - Q - Q N Q``, which keeps the digits that the textbook ``P - P N P`` loses.
    """
    trials, width = inputs.shape
    wanted = len(weight_variance) > 0
    totals = np.zeros(variances.shape)
    stiffness = np.zeros((width, width))
    covariance = last_covariance.copy()
    felt = np.empty(width)
    variance = np.empty(width)
    for i in range(width):
        variance[i] = covariance[i, i]
    for t in range(trials - 1, -1, -1):
        precision = curvature[t] * shrink[t]
        later = 0.0
        for i in range(width):
            row = 0.0
            for j in range(width):
                row += stiffness[i, j] * gain[t, j]
            felt[i] = row
            later += row * gain[t, i]
        logit_variance[t] = shrink[t] * (spread[t] - shrink[t] * later)
        half = 0.5 * (1.0 + precision * later)
        for i in range(width):
            felt[i] = precision * (half * inputs[t, i] - felt[i])
        for i in range(width):
            own_input, own_felt = inputs[t, i], felt[i]
            for j in range(width):
                stiffness[i, j] += own_input * felt[j] + own_felt * inputs[t, j]
            totals[kinds[t], i] += stiffness[i, i]
        if wanted:
            for i in range(width):
                weight_variance[t, i] = variance[i]
                step = variances[kinds[t], i]
                product = 0.0
                for j in range(width):
                    covariance[i, j] += precision * (gain[t, i] * gain[t, j])
                    product += covariance[i, j] * stiffness[i, j]
                variance[i] += step * (2.0 * product - 1.0 - step * stiffness[i, i])
                covariance[i, i] -= step
    return totals


@fused
def pull_products(inputs: Floats, kinds: Kinds, first: Floats, second: Floats) -> Floats:
    """Return the product of two duals' pulls, summed by kind of step: ``first · ∂C/∂Q second``."""
    trials, width = inputs.shape
    totals = np.zeros((3, width))
    pulls = np.zeros((2, width))
    for t in range(trials - 1, -1, -1):
        for i in range(width):
            pulls[0, i] += inputs[t, i] * first[t]
            pulls[1, i] += inputs[t, i] * second[t]
            totals[kinds[t], i] += pulls[0, i] * pulls[1, i]
    return totals


@fused
def average_information(
    inputs: Floats,
    kinds: Kinds,
    curvature: Floats,
    gain: Floats,
    shrink: Floats,
    dual: Floats,
    owners: NDArray[np.int64],
    count: int,
) -> Floats:
    """Return ``½ z[a]·(C + H⁻¹)⁻¹ z[b]`` with ``z[a] = ∂C/∂a dual``, for `count` free variances.

    ``owners[kind, weight]`` is the free variance that a step takes, or -1.
    """
    trials, width = inputs.shape
    pull = np.zeros(width)
    for t in range(trials):
        for i in range(width):
            pull[i] += inputs[t, i] * dual[t]
    information = np.zeros((count, count))
    gap = np.zeros((width, count))  # each z's own weights, less the filter's estimate of them
    surprise = np.empty(count)
    for t in range(trials):
        for a in range(count):
            surprise[a] = 0.0
        for i in range(width):
            own_input = inputs[t, i]
            if owners[kinds[t], i] >= 0:
                gap[i, owners[kinds[t], i]] += pull[i]
            pull[i] -= own_input * dual[t]
            for a in range(count):
                surprise[a] += own_input * gap[i, a]
        precision = curvature[t] * shrink[t]
        for i in range(width):
            scaled = precision * gain[t, i]
            for a in range(count):
                gap[i, a] -= scaled * surprise[a]
        for a in range(count):
            scaled = 0.5 * precision * surprise[a]
            for b in range(count):
                information[a, b] += scaled * surprise[b]
    return information
