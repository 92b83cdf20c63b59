"""The default search for the hyperparameters with the best evidence.

On real choices the evidence often has several maxima: a run of repeated choices is explained either
by a slow bias or by a fast one, and a weakly supported drift competes with none at all. So the
search climbs from a slow start, a fast start and the user's own, then tries the best point with
each drift turned off in turn, and with all of them off. Climbs are rough until they turn out to be
contenders, and end as soon as they head for a maximum that is already known.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from atlas.psytrack.ascent import SAME, TOLERANCE, Objective, Position, Summit, ascend, is_known
from atlas.psytrack.coordinates import Coordinates
from atlas.psytrack.kalman import Floats
from atlas.psytrack.laplace import Observations, Posterior, find_mode, predict_mode

ROUGH = 0.03
"""A rough climb's tolerance, for the mode's logits and for the evidence in nats."""

FINE = 1e-4
"""A fine climb's tolerance for the mode's logits."""

CONTENDER = 0.2
"""A rough maximum within this many nats of the best is climbed again, finely."""

HOPEFUL = 3.0
"""A drift whose removal costs more nats than this is taken to be real."""


class _Search:
    def __init__(self, data: Observations, space: Coordinates, iterations: int) -> None:
        self.data, self.space, self.limit = data, space, iterations
        self.known: list[Floats] = []
        self.steps = 0
        self.best = self.polish(self.scout(space.slow, None).position, -np.inf)

    def evaluate(self, tolerance: float, point: Floats, last: Posterior | None) -> Position:
        near = last.likelihood if last else None
        posterior = find_mode(self.data, self.space.variances(point), near, tolerance)
        return Position(point, posterior.extrapolated_evidence, posterior)

    def climb(
        self, objective: Objective, start: Position, tolerance: float, known: Sequence[Floats]
    ) -> Summit:
        summit = ascend(objective, start, self.space, self.limit, tolerance, known)
        self.steps += summit.iterations
        return summit

    def scout(self, point: Floats, last: Posterior | None) -> Summit:
        rough = partial(self.evaluate, ROUGH)
        return self.climb(rough, rough(point, last), ROUGH, self.known)

    def polish(self, top: Position, record: float) -> Summit:
        fine = partial(self.evaluate, FINE)
        summit = self.climb(fine, fine(top.point, top.posterior), TOLERANCE, self.known)
        if self.known and not summit.converged and summit.position.value > record:
            summit = self.climb(fine, summit.position, TOLERANCE, ())  # it was no repeat after all
        if summit.converged:
            self.known.append(summit.position.point)
        return summit

    def attempt(self, point: Floats) -> None:
        """Climb from a point, and keep what is found if it is the best so far."""
        if is_known(point, self.known):
            return
        record = self.best.position.value
        summit = self.scout(point, self.best.position.posterior)
        fresh = summit.converged and not is_known(summit.position.point, self.known)
        if summit.position.value > record + (-CONTENDER if fresh else ROUGH):
            summit = self.polish(summit.position, record)
            if summit.position.value > record + TOLERANCE:
                self.best = summit
        elif fresh:
            self.known.append(summit.position.point)

    def is_hopeful(self, point: Floats) -> bool:
        """Judge a point by one pass, at the curvature of the best mode."""
        best = self.best.position
        guess, system = predict_mode(
            self.data, self.space.variances(point), best.posterior.likelihood
        )
        return guess.log_joint - system.log_determinant / 2 > best.value - HOPEFUL

    def simplifications(self) -> Iterator[Floats]:
        lower = self.space.lower
        for index in range(len(lower)):
            point = self.best.position.point
            if point[index] > lower[index] + SAME:
                yield np.where(np.arange(len(lower)) == index, lower, point)
        yield lower


def search(data: Observations, space: Coordinates, iterations: int) -> Summit:
    """Return the highest maximum found; no climb takes more than `iterations` steps."""
    state = _Search(data, space, iterations)
    state.attempt(space.fast)
    if (space.asked != space.slow).any():
        state.attempt(space.asked)
    for point in filter(state.is_hopeful, state.simplifications()):
        state.attempt(point)
    return replace(state.best, iterations=state.steps)
