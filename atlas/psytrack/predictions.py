"""Held-out predictions, set against what the subject did (the paper's sections 5.3 and 6)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from atlas.errors import InputError
from atlas.psytrack.design import design_matrix
from atlas.psytrack.rates import binned_rates, running_mean
from atlas.psytrack.result import Floats, logistic
from atlas.psytrack.settings import whole_number
from atlas.trials import Trials


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """What `cross_validate` returns.

    Its tables share the columns ``empirical, lower, upper, predicted``: what the subject did, the
    95% confidence interval of that, and what the held-out weights expected. They leave out missed
    trials.

    Attributes
    ----------
    trials, names
        The trials, and the weights' names.
    weights, logits
        Each trial's weights and log odds, from the fit that hid it; NaN where it was missed.
    fold
        Each trial's fold, or -1 where it was missed.
    log_likelihood
        The held-out log-likelihood of all choices, in nats.
    converged
        Whether every fold's fit converged.
    """

    trials: Trials
    names: tuple[str, ...]
    weights: Floats
    logits: Floats
    fold: NDArray[np.int64]
    log_likelihood: float
    converged: bool

    def __repr__(self) -> str:
        return (
            f"<CrossValidation of {self.trials.name!r}: log-likelihood {self.log_likelihood:.3f}, "
            f"{self.bits_per_trial:.4f} bits a trial over a coin"
            f"{'' if self.converged else '; NOT CONVERGED'}>"
        )

    @property
    def scored(self) -> int:
        """The number of trials with a choice."""
        return len(self._rows)

    @property
    def bits_per_trial(self) -> float:
        """How much better than a fair coin the predictions are: 0 is no better, 1 is perfect."""
        return float(1 + self.log_likelihood / self.scored / np.log(2))

    @property
    def p_right(self) -> Floats:
        """Each trial's held-out probability of the second choice; NaN where it was missed."""
        with np.errstate(invalid="ignore"):
            return logistic(self.logits)

    @property
    def _rows(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.fold >= 0)

    def table(self) -> pl.DataFrame:
        """Return a row a scored trial: ``trial, session, fold, choice, logit, p_right``."""
        columns = {
            "trial": np.arange(1, len(self.fold) + 1),
            "session": self.trials.frame["session"],
            "fold": self.fold,
            "choice": self.trials.choices,
            "logit": self.logits,
            "p_right": self.p_right,
        }
        return pl.DataFrame(columns)[self._rows]

    def accuracy(self, answer: str = "answer", smoothing: float = 50.0) -> pl.DataFrame:
        """Return the running share of correct choices, a row a ``trial``.

        Parameters
        ----------
        answer
            The column that names the correct side. Trials with none are left out.
        smoothing
            The standard deviation of the Gaussian window, in trials.
        """
        correct = self._answers(answer)
        expected = np.where(correct == 1, self.p_right, 1 - self.p_right)
        hits = (self.trials.choices == correct).astype(np.float64)
        return running_mean(hits, expected, (self.fold >= 0) & (correct >= 0), smoothing, (0, 1))

    def bias(self, answer: str | None = "answer", smoothing: float = 50.0) -> pl.DataFrame:
        """Return the running mean of choice minus correct side, both 0 or 1, a row a ``trial``.

        Positive values lean to the second choice, as a positive bias weight does. With
        ``answer=None``, as in foraging, one half stands for the correct side.
        """
        correct = np.full(len(self.fold), 0.5) if answer is None else self._answers(answer)
        lean = self.trials.choices - correct
        counted = (self.fold >= 0) & (correct >= 0)
        return running_mean(lean, self.p_right - correct, counted, smoothing, (-1, 1))

    def psychometric(
        self,
        stimulus: str | Sequence[float] | Floats,
        bins: int = 12,
        where: NDArray[np.bool_] | None = None,
    ) -> pl.DataFrame:
        """Return the share of second choices by ``stimulus``, with the ``trials`` in each row.

        Parameters
        ----------
        stimulus
            A column or any other name of a weight, or one value for each trial.
        bins
            Up to this many distinct values get a row each; more are cut at their quantiles.
        where
            A mask that picks the trials, such as those at the end of training.
        """
        bins = whole_number(bins, "bins", least=1)
        if isinstance(stimulus, str):
            stimulus = design_matrix(self.trials, [stimulus])[:, 0]
        values = np.asarray(stimulus, dtype=np.float64)
        picked = np.ones(len(self.fold), bool) if where is None else np.asarray(where, dtype=bool)
        for label, array in (("stimulus", values), ("where", picked)):
            if array.shape != self.fold.shape:
                raise InputError(
                    f"Expected {label} to have a value for each of the {len(self.fold):,} trials, "
                    f"got shape {array.shape}."
                )
        rows = np.flatnonzero(picked & (self.fold >= 0) & np.isfinite(values))
        if not len(rows):
            raise InputError(
                "Expected some trials with a choice and a stimulus; where= picks none."
            )
        values = values[rows]
        edges = np.unique(values)
        if len(edges) > bins:
            edges = np.quantile(values, np.arange(bins) / bins)
        return self._binned("stimulus", values, np.searchsorted(edges, values, "right"), rows)

    def calibration(self, width: float = 0.5) -> pl.DataFrame:
        """Return the share of second choices by held-out ``logit``, in bins of some `width`.

        ``centre`` is the middle of a bin and ``trials`` its count, which make the histogram.
        """
        if not 0 < width < np.inf:
            raise InputError(f"Expected a positive width, got {width!r}.")
        logits = self.logits[self._rows]
        centres = np.round(logits / width) * width + 0.0
        table = self._binned("logit", logits, centres, self._rows)
        return table.insert_column(0, pl.Series("centre", np.unique(centres)))

    def lapses(self, shares: Sequence[float] = (0.01, 0.05, 0.1)) -> pl.DataFrame:
        """Return how often the most confident predictions came true, a row a ``share`` of trials.

        A subject that tosses a coin on a fraction ε of trials goes against any prediction on at
        least ε / 2 of them, so ``max_lapse``, twice the share that ``lower`` leaves, bounds ε.
        """
        if not len(shares) or not all(0 < share <= 1 for share in shares):
            raise InputError(f"Expected shares above 0 and up to 1, got {shares!r}.")
        order = self._rows[np.argsort(-np.abs(self.logits[self._rows]), kind="stable")]
        logits = self.logits[order]
        hits = self.trials.choices[order] == (logits > 0)
        counts = np.maximum(1, np.round(np.asarray(shares) * len(order))).astype(np.int64)
        rows = np.concatenate([np.arange(count) for count in counts])
        groups = np.repeat(np.arange(len(counts)), counts)
        table = binned_rates(groups, hits[rows], logistic(np.abs(logits[rows])))
        return table.insert_column(0, pl.Series("share", shares, pl.Float64)).with_columns(
            max_lapse=(2 * (1 - pl.col("lower"))).clip(upper_bound=1.0)
        )

    def _answers(self, column: str) -> Floats:
        if column.casefold() not in map(str.casefold, self.trials.frame.columns):
            raise InputError(
                f"Expected a column {column!r} with the correct side, got "
                f"{self.trials.frame.columns}; name it with answer= or --answer-column."
            )
        return self.trials.sides(column).astype(np.float64)

    def _binned(
        self, label: str, values: Floats, keys: NDArray[np.number], rows: NDArray[np.intp]
    ) -> pl.DataFrame:
        groups = np.unique(keys, return_inverse=True)[1]
        table = binned_rates(groups, self.trials.choices[rows] == 1, self.p_right[rows])
        means = np.bincount(groups, values) / np.bincount(groups)
        return table.insert_column(0, pl.Series(label, means))
