"""The result of a fit: plain values and arrays, and tables made from them on demand."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from atlas.errors import InputError, NotFoundError
from atlas.psytrack.settings import HYPERPARAMETERS, keywords_from_json
from atlas.trials.record import Record

Floats = NDArray[np.float64]


def logistic(logits: Floats) -> Floats:
    """Return the probability of the second choice, without overflow."""
    return np.asarray(np.exp(-np.logaddexp(0.0, -logits)))


def normal_quantile(level: float) -> float:
    """Return how many standard deviations a central interval reaches on each side."""
    if not 0 < level < 1:
        raise InputError(f"Expected a level between 0 and 1, such as 0.95, got {level!r}.")
    return NormalDist().inv_cdf(0.5 + level / 2)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Fit(Record):
    """One subject's weights over time, with their uncertainty and how they were found.

    Every field but `trials` is a string, a number, a tuple of strings or an array, so
    ``Fit(**fields)`` rebuilds a stored fit. Two fits are equal when those are, bit for bit.

    Attributes
    ----------
    names
        The weights, in the order given.
    weights, std
        The posterior mode and standard deviation, trials × weights.
    logits
        Each trial's log odds of the second choice.
    sessions, session_lengths
        The sessions' names, and the number of trials in each.
    sigma, sigma_day, sigma_init
        Each weight's step within a session, between sessions and into the first trial.
    optimised
        3 × weights, a row for each of those three: whether the value was optimised.
    log2_errors
        3 × weights: standard errors of their base-2 logarithms. NaN unless they were asked for,
        and for a value that is fixed or at a bound.
    free_parameters
        How many distinct values were optimised.
    log_evidence, log_likelihood
        The Laplace evidence, and the likelihood of the mode, in nats.
    scored
        The number of trials with a choice.
    converged, iterations
        Whether both the mode and the hyperparameters were found, and in how many steps the latter.
    notes
        What a reader should know about this fit, a sentence each.
    convention
        What the sign of a weight means.
    subject, trials, id, reading, settings, data_digest, version
        Whose fit it is and where it came from, as in every `Record`.
    """

    names: tuple[str, ...]
    weights: Floats
    std: Floats
    logits: Floats
    sessions: tuple[str, ...]
    session_lengths: NDArray[np.int64]
    sigma: Floats
    sigma_day: Floats
    sigma_init: Floats
    optimised: NDArray[np.bool_]
    log2_errors: Floats
    free_parameters: int
    log_evidence: float
    log_likelihood: float
    scored: int
    converged: bool
    iterations: int
    notes: tuple[str, ...]
    convention: str

    @property
    def options(self) -> dict[str, Any]:
        """The keywords that repeat this fit, as in ``cross_validate(trials, **fit.options)``."""
        return keywords_from_json(self.settings)

    @property
    def p_right(self) -> Floats:
        """Each trial's fitted probability of the second choice."""
        return logistic(self.logits)

    def __len__(self) -> int:
        return len(self.weights)

    def __getitem__(self, name: str) -> Floats:
        """Return one weight's trajectory."""
        if name not in self.names:
            raise NotFoundError(f"Expected one of the weights {list(self.names)}, got {name!r}.")
        return self.weights[:, self.names.index(name)]

    def __repr__(self) -> str:
        return (
            f"<Fit {self.id} of {self.subject!r}: {len(self):,} trials, "
            f"weights {', '.join(self.names)}; log evidence {self.log_evidence:.3f}"
            f"{'' if self.converged else '; NOT CONVERGED'}>"
        )

    def interval(self, level: float = 0.95) -> tuple[Floats, Floats]:
        """Return the lower and upper ends of the credible interval, each trials × weights."""
        reach = normal_quantile(level) * self.std
        return self.weights - reach, self.weights + reach

    def session_table(self) -> pl.DataFrame:
        """Return a row a session: ``session, first_trial, trials``, counting trials from 1."""
        lengths = self.session_lengths
        first = np.cumsum(lengths) - lengths + 1
        return pl.DataFrame({"session": self.sessions, "first_trial": first, "trials": lengths})

    def trajectories(self, level: float = 0.95) -> pl.DataFrame:
        """Return a row a weight and trial: ``weight, trial, session, value, std, lower, upper``.

        ``trial`` counts from 1 through all the sessions.
        """
        lower, upper = self.interval(level)
        which, trial = np.divmod(np.arange(self.weights.size), len(self))
        session = np.repeat(np.arange(len(self.sessions)), self.session_lengths)
        values = {"value": self.weights, "std": self.std, "lower": lower, "upper": upper}
        return pl.DataFrame(
            {
                "weight": pl.Series(self.names).gather(which),
                "trial": trial + 1,
                "session": pl.Series(self.sessions).gather(session[trial]),
                **{label: array.ravel(order="F") for label, array in values.items()},
            }
        )

    def hyperparameters(self) -> pl.DataFrame:
        """Return a row a value: ``hyperparameter, weight, value, optimised, log2_error``."""
        return pl.DataFrame(
            {
                "hyperparameter": [label for label in HYPERPARAMETERS for _ in self.names],
                "weight": self.names * len(HYPERPARAMETERS),
                "value": np.concatenate([self.sigma, self.sigma_day, self.sigma_init]),
                "optimised": self.optimised.ravel(),
                "log2_error": pl.Series(self.log2_errors.ravel(), nan_to_null=True),
            }
        )

    def summary(self) -> pl.DataFrame:
        """Return a row a weight: ``weight, mean, first, last, sigma, sigma_day, sigma_init``."""
        return pl.DataFrame(
            {
                "weight": self.names,
                "mean": self.weights.mean(axis=0),
                "first": self.weights[0],
                "last": self.weights[-1],
                **{label: getattr(self, label) for label in HYPERPARAMETERS},
            }
        )
