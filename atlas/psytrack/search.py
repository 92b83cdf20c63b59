"""The default search for the hyperparameters with the best evidence.

On real choices the evidence often has several maxima: a run of repeated choices is explained either
by a slow bias or by a fast one, and a weakly supported drift competes with none at all. So the
search climbs from a slow start, a fast start and the user's own, then tries the best point with each
drift turned off in turn, and with all of them off. Climbs are rough until they turn out to be
contenders, and end as soon as they head for a maximum that is already known.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from atlas.psytrack.ascent import SAME, Position, Summit, ascend, is_known
from atlas.psytrack.coordinates import Coordinates
from atlas.psytrack.kalman import Floats
from atlas.psytrack.laplace import Observations, Posterior, find_mode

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
        self.best = self.climb(self.rough(space.slow, None), -np.inf)

    def evaluate(self, point: Floats, last: Posterior | None, tolerance: float) -> Position:
        near = last.likelihood if last else None
        posterior = find_mode(self.data, self.space.variances(point), near, tolerance)
        return Position(point, posterior.extrapolated_evidence, posterior)

    def rough(self, point: Floats, last: Posterior | None) -> Position:
        return self.evaluate(point, last, ROUGH)

    def fine(self, point: Floats, last: Posterior) -> Position:
        return self.evaluate(point, last, FINE)

    def climb(self, start: Position, record: float) -> Summit:
        summit = ascend(self.rough, start, self.space, self.limit, ROUGH, self.known)
        self.steps += summit.iterations
        top = summit.position
        fresh = summit.converged and not is_known(top.point, self.known)
        if top.value > record - (CONTENDER if fresh else -ROUGH):
            summit = ascend(self.fine, self.fine(top.point, top.posterior), self.space, self.limit)
            self.steps += summit.iterations
        if summit.converged:
            self.known.append(summit.position.point)
        return summit

    def attempt(self, point: Floats, within: float = np.inf) -> None:
        """Climb from a point, unless it lies more than `within` nats below the best."""
        record = self.best.position.value
        if is_known(point, self.known):
            return
        start = self.rough(point, self.best.position.posterior)
        if start.value > record - within:
            summit = self.climb(start, record)
            if summit.position.value > record + (0.0 if summit.converged else ROUGH):
                self.best = summit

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
    if not np.array_equal(space.asked, space.slow):
        state.attempt(space.asked)
    for point in state.simplifications():
        state.attempt(point, HOPEFUL)
    return replace(state.best, iterations=state.steps)
