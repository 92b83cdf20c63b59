"""The decoupled Laplace method: Algorithm 1 of Roy et al. (2018).

Each round freezes the Gaussian that touches the likelihood at the current mode. Under it the mode
at any other hyperparameters is one solve, and the round maximises the evidence at that approximate
mode. The true mode is then found afresh. At a round's first point the approximation has the true
value and gradient, so the rounds come to rest at a maximum of the true evidence.
"""

from functools import partial

from atlas.psytrack.ascent import TOLERANCE, Position, Summit, ascend
from atlas.psytrack.coordinates import Coordinates
from atlas.psytrack.kalman import Floats
from atlas.psytrack.laplace import Likelihood, Observations, Posterior, find_mode, predict_mode

INNER_STEPS = 15
HALVINGS = 12


def decoupled_laplace(data: Observations, space: Coordinates, rounds: int) -> Summit:
    """Run at most `rounds` rounds from the one start that the user asked for."""

    def exact(point: Floats, near: Likelihood | None) -> Position:
        posterior = find_mode(data, space.variances(point), near)
        return Position(point, posterior.log_evidence, posterior)

    def approximate(frozen: Likelihood, point: Floats, _: Posterior) -> Position:
        posterior, system = predict_mode(data, space.variances(point), frozen)
        return Position(point, posterior.log_evidence, posterior, system)

    best = exact(space.asked, None)
    for done in range(rounds):
        frozen = best.posterior.likelihood
        inner = ascend(partial(approximate, frozen), best, space, INNER_STEPS)
        if inner.position.value - best.value < TOLERANCE:
            return Summit(best, inner.converged, done)
        point = inner.position.point
        # Far from where it was frozen the Gaussian misleads, so back off until the evidence agrees.
        for _ in range(HALVINGS):
            if (found := exact(point, frozen)).value > best.value:
                break
            point = (point + best.point) / 2
        else:
            return Summit(best, False, done)
        best = found
    return Summit(best, False, rounds)
