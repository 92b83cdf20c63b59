"""Empirical rates with 95% confidence intervals, beside the rates that were predicted."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from atlas.errors import InputError, LimitError
from atlas.psytrack.result import Floats, normal_quantile

MAX_SMOOTHING = 5000.0
_Z = normal_quantile(0.95)


def binned_rates(
    groups: NDArray[np.intp], hits: NDArray[np.bool_], chances: Floats
) -> pl.DataFrame:
    """Return a row for each group 0, 1, ..., with Wilson's interval."""
    counts = np.bincount(groups)
    rate = np.bincount(groups, hits) / counts
    prior = _Z**2 / counts
    centre = (rate + prior / 2) / (1 + prior)
    reach = np.sqrt(prior * (rate * (1 - rate) + prior / 4)) / (1 + prior)
    return pl.DataFrame(
        {
            "trials": counts,
            "empirical": rate,
            "lower": np.clip(centre - reach, 0, rate),
            "upper": np.clip(centre + reach, rate, 1),
            "predicted": np.bincount(groups, chances) / counts,
        }
    )


def running_mean(
    observed: Floats,
    expected: Floats,
    counted: NDArray[np.bool_],
    smoothing: float,
    limits: tuple[float, float],
) -> pl.DataFrame:
    """Smooth two series over the `counted` trials, with a Gaussian window; a row for each."""
    if not smoothing > 0:
        raise InputError(f"Expected a positive smoothing, got {smoothing!r}.")
    if smoothing > MAX_SMOOTHING:
        raise LimitError(f"The limit on smoothing is {MAX_SMOOTHING:g} trials, got {smoothing:g}.")
    half = int(4 * smoothing)
    window = np.exp(-0.5 * (np.arange(-half, half + 1) / smoothing) ** 2)

    def total(values: Floats | float, weights: Floats = window) -> Floats:
        sums = np.convolve(np.where(counted, values, 0.0), weights)
        return np.asarray(sums[half : half + len(counted)][counted], dtype=np.float64)

    mass = total(1.0)
    mean = total(observed) / mass
    variance = np.maximum(total(observed**2) / mass - mean**2, 0.0)
    reach = _Z * np.sqrt(variance * total(1.0, window**2)) / mass
    return pl.DataFrame(
        {
            "trial": np.flatnonzero(counted) + 1,
            "empirical": mean,
            "lower": np.clip(mean - reach, *limits),
            "upper": np.clip(mean + reach, *limits),
            "predicted": total(expected) / mass,
        }
    )
