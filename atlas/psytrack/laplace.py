"""The posterior mode, the Laplace evidence and its gradient, on plain arrays.

With the logits ``f = C dual`` of `atlas.psytrack.kalman`, the mode maximises the concave
``log p(y | f) - ½ dual·f``, and the evidence (the paper's Eq. 5) is that maximum less
``½ log|I + HC|``. Its derivative by a step variance q is

    ½ dual·C′ dual  -  ½ tr((C + H⁻¹)⁻¹ C′)  +  adjoint·C′ dual,        C′ = ∂C/∂q,

where the last term carries the mode's own movement: ``(I + HC) adjoint`` is the evidence's
derivative by the logits. Sums avoid BLAS, whose threads would make them vary from run to run.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from atlas.psytrack import kalman
from atlas.psytrack.kalman import Floats, Kinds
from atlas.psytrack.once import once

TRIAL, DAY, INIT = range(3)
"""The kinds of step into a trial; they number the rows of every table of variances."""

NEWTON_STEPS = 200
EXACT = 1e-8
"""The largest change of a logit at which the mode counts as found."""


@dataclass(frozen=True)
class Observations:
    """Inputs (trials × weights), choices as -1, +1 or 0 for none, and each trial's kind of step."""

    inputs: Floats
    signs: Floats
    kinds: Kinds

    @classmethod
    def of(cls, inputs: Floats, choices: NDArray[np.int8], starts: NDArray[np.bool_]) -> Self:
        """Arrange choices coded 0, 1 and -1 (missed) and a mask of sessions' first trials."""
        kinds = np.where(starts, DAY, TRIAL).astype(np.int8)
        kinds[0] = INIT
        signs = np.where(choices < 0, 0.0, 2.0 * choices - 1.0)
        return cls(np.array(inputs, dtype=np.float64, order="C"), signs, kinds)

    @once
    def scored(self) -> Floats:
        """1 where a trial counts in the likelihood, else 0."""
        return np.abs(self.signs)


class Likelihood:
    """The log-likelihood of some logits, and its derivatives by each."""

    def __init__(self, data: Observations, logits: Floats) -> None:
        odds = np.exp(-np.abs(logits))
        likelier = data.scored / (1.0 + odds)
        rarer = odds * likelier
        margin = data.signs * logits
        self.logits = logits
        self.total = float((np.minimum(margin, 0.0) - data.scored * np.log1p(odds)).sum())
        self.lean = np.copysign(likelier - rarer, logits)  # the expected sign of the choice
        self.slope = 0.5 * (data.signs - self.lean)
        self.curvature: Floats = rarer * likelier

    @property
    def force(self) -> Floats:
        """The linear coefficient of the Gaussian that touches this likelihood."""
        return self.slope + self.curvature * self.logits


@dataclass(frozen=True)
class Path:
    """A trajectory of weights, held as its dual, its logits and its last weights."""

    dual: Floats
    logits: Floats
    last: Floats

    def moved(self, step: "Path", length: float) -> "Path":
        """Return the path that lies `length` steps further."""
        return Path(
            self.dual + length * step.dual,
            self.logits + length * step.logits,
            self.last + length * step.last,
        )


class Filter:
    """``I + HC``, factored by one forward pass."""

    def __init__(self, data: Observations, variances: Floats, curvature: Floats) -> None:
        self.model = (data.inputs, data.kinds, variances, curvature)
        self.gain = np.empty_like(data.inputs)
        self.spread, self.shrink = np.empty_like(curvature), np.empty_like(curvature)
        self.last = kalman.filter_covariance(*self.model, self.gain, self.spread, self.shrink)

    @property
    def log_determinant(self) -> float:
        """``log|I + HC|``."""
        return -float(np.log(self.shrink).sum())

    def solve(self, force: Floats) -> Path:
        """Return the path whose dual solves ``(I + HC) dual = force``."""
        dual, logits = np.empty_like(force), np.empty_like(force)
        last = kalman.solve(*self.model, self.gain, self.shrink, force, dual, logits)
        return Path(dual, logits, last)

    def smooth(self, weight_variance: Floats) -> tuple[Floats, Floats]:
        """Return the logits' variances and the trace terms; fill `weight_variance`, if any."""
        logit_variance = np.empty_like(self.spread)
        stored = (self.gain, self.spread, self.shrink, self.last)
        traces = kalman.smooth_covariance(*self.model, *stored, logit_variance, weight_variance)
        return logit_variance, traces


class Posterior:
    """The Laplace approximation around a path, which is normally the mode.

    `variances` has a row for each kind of step and a column for each weight.
    """

    def __init__(self, data: Observations, variances: Floats, path: Path) -> None:
        self.data, self.variances, self.path = data, variances, path
        self.likelihood = Likelihood(data, path.logits)
        self.log_joint = self.likelihood.total - 0.5 * float((path.dual * path.logits).sum())
        self.converged = False

    @once
    def filter(self) -> Filter:
        """The factored system at this path's curvature."""
        return Filter(self.data, self.variances, self.likelihood.curvature)

    @once
    def newton_step(self) -> Path:
        """The step towards the mode."""
        return self.filter.solve(self.likelihood.slope - self.path.dual)

    @once
    def log_evidence(self) -> float:
        """Eq. 5 at this path."""
        return self.log_joint - self.filter.log_determinant / 2

    @once
    def _sensitivity(self) -> tuple[Floats, Floats]:
        """The derivative of ``-½ log|I + HC|`` by the logits, and the trace terms."""
        variance, traces = self.filter.smooth(np.empty((0, 0)))
        return 0.5 * variance * self.likelihood.curvature * self.likelihood.lean, traces

    @property
    def extrapolated_evidence(self) -> float:
        """The evidence one Newton step on, which forgives a loosely found mode."""
        slope = self._sensitivity[0] + (self.likelihood.slope - self.path.dual) / 2
        return self.log_evidence + float((slope * self.newton_step.logits).sum())

    def gradient(self, moved_by: Filter | None = None) -> Floats:
        """Return the evidence's derivative by each of `variances`.

        `moved_by` is the system that made the path, where that is not the mode's own.
        """
        by_logits, traces = self._sensitivity
        dual = self.path.dual
        adjoint = (moved_by or self.filter).solve(by_logits + self.likelihood.slope - dual).dual
        products = kalman.pull_products(self.data.inputs, self.data.kinds, dual, dual / 2 + adjoint)
        return products - traces / 2

    def information(self, owners: NDArray[np.int64], count: int) -> Floats:
        """Return an estimate of the evidence's negative Hessian in the free variances."""
        data, factored = self.data, self.filter
        stored = (self.likelihood.curvature, factored.gain, factored.shrink)
        return kalman.average_information(
            data.inputs, data.kinds, *stored, self.path.dual, owners, count
        )

    def weights(self) -> Floats:
        """Return the path as weights, trials × weights."""
        backwards = (self.data.inputs * self.path.dual[:, None])[:0:-1]
        steps = np.cumsum(backwards, axis=0) * self.variances[self.data.kinds[:0:-1]]
        return np.vstack([self.path.last - np.cumsum(steps, axis=0)[::-1], self.path.last])

    def std(self) -> Floats:
        """Return the posterior standard deviations, trials × weights."""
        variance = np.empty_like(self.data.inputs)
        self.filter.smooth(variance)
        return np.sqrt(np.maximum(variance, 0.0))


def predict_mode(
    data: Observations, variances: Floats, near: Likelihood
) -> tuple[Posterior, Filter]:
    """Return the mode under the Gaussian that touches `near`, and the system that gave it."""
    system = Filter(data, variances, near.curvature)
    return Posterior(data, variances, system.solve(near.force)), system


def find_mode(
    data: Observations, variances: Floats, near: Likelihood | None = None, tolerance: float = EXACT
) -> Posterior:
    """Find the mode by Newton's method, from the likelihood at a nearby mode if there is one."""
    if near is not None:
        current = predict_mode(data, variances, near)[0]
    # A warm start that does worse than a coin has overshot; zero weights are always safe.
    if near is None or not current.log_joint >= -np.log(2) * data.scored.sum():
        trials, width = data.inputs.shape
        zero = Path(np.zeros(trials), np.zeros(trials), np.zeros(width))
        current = Posterior(data, variances, zero)
    return refine_mode(current, tolerance)


def refine_mode(current: Posterior, tolerance: float = EXACT) -> Posterior:
    """Take Newton steps, halved while they lose ground, until no logit would move any more."""
    for _ in range(NEWTON_STEPS):
        step = current.newton_step
        size = np.abs(step.logits).max()
        current.converged = bool(size < tolerance)
        if current.converged or not np.isfinite(size):
            break
        length = 1.0
        while True:
            moved = Posterior(current.data, current.variances, current.path.moved(step, length))
            # Curvature changes by at most exp(step), so a short step gains, whatever rounding says.
            if length * size < 0.5 or moved.log_joint >= current.log_joint:
                break
            length /= 2
        current = moved
    return current
