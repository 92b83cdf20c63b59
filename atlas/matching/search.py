"""The space that is searched, its prior, and the posterior over it.

Each size has the same prior mass, shared evenly by its programs, so one of five states must beat
one of two by log(263,428 / 5) = 10.9 nats. The posterior is that prior times the likelihood at
each program's best lapse.
"""

from functools import cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from atlas.matching.decisions import Floats, Letters
from atlas.matching.lapses import Goal, fit_lapses
from atlas.programs.codes import Codes, names_of, sizes_of
from atlas.programs.space import all_programs

# Programs this far below the best, in log posterior, hold under 1e-5 of the mass between them.
NEGLIGIBLE = 25.0


@cache
def space(max_states: int) -> tuple[Codes, Floats]:
    """Return the codes of all programs, by size and then name, and their log prior."""
    codes = all_programs(max_states)
    sizes = sizes_of(codes)
    log_prior = -np.log(np.bincount(sizes)[sizes] * (max_states - 1))
    return codes, log_prior


def search(
    letters: Letters, landing: Floats, max_states: int, top: int = 1, grid: Floats | None = None
) -> tuple[Floats, Floats]:
    """Return every program's lapse and log-likelihood.

    They are fitted for the programs that carry posterior mass, and proved for the ``top`` by
    likelihood and by posterior, and the best of each size. For the rest they are a lower bound.
    """
    codes, log_prior = space(max_states)
    firsts, counts = size_ranges(codes)
    rank = -min(top, len(codes))

    def goal(values: Floats) -> Goal:
        weights = values + log_prior
        by_likelihood = np.minimum(
            np.maximum.reduceat(values, firsts), np.partition(values, rank)[rank]
        )
        listed = np.minimum(
            np.partition(weights, rank)[rank] - log_prior, np.repeat(by_likelihood, counts)
        )
        return Goal(np.minimum(listed, weights.max() - NEGLIGIBLE - log_prior), listed)

    return fit_lapses(codes, letters, landing, goal, grid)


def size_ranges(codes: Codes) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return where each size begins in a space, and how many programs it has."""
    counts = np.bincount(sizes_of(codes))[2:]
    return np.cumsum(counts) - counts, counts


def normalise(log_weights: Floats) -> tuple[Floats, float]:
    """Return weights that sum to 1, and the logarithm of what they summed to."""
    highest = log_weights.max()
    weights = np.exp(log_weights - highest)
    total = weights.sum()
    return weights / total, float(highest + np.log(total))


def highest(values: Floats, count: int) -> NDArray[np.intp]:
    """Return the places of the ``count`` highest values, highest first, the earlier in a tie."""
    rank = -min(count, len(values))
    places = np.flatnonzero(values >= np.partition(values, rank)[rank])
    return places[np.argsort(-values[places], kind="stable")[:count]]


def program_table(codes: Codes, values: Floats, lapses: Floats, posterior: Floats) -> pl.DataFrame:
    """Return a row a program: ``name, size, log_likelihood, lapse, posterior``."""
    return pl.DataFrame(
        {
            "name": names_of(codes),
            "size": sizes_of(codes).astype(np.int64),
            "log_likelihood": values,
            "lapse": lapses,
            "posterior": posterior,
        }
    )
