"""Standard errors of the hyperparameters, from the curvature of the evidence at its maximum."""

import numpy as np

from atlas.psytrack.coordinates import Coordinates
from atlas.psytrack.kalman import Floats
from atlas.psytrack.laplace import Posterior, find_mode

NUDGE = 1e-3


def log2_errors(posterior: Posterior, space: Coordinates, point: Floats) -> Floats:
    """Return the standard error of log2 sigma for each coordinate.

    The Hessian is a central difference of the exact gradient. Values at a bound are held there and
    get NaN, as all do if the evidence does not curve down.
    """
    inside = np.flatnonzero((point > space.lower + NUDGE) & (point < space.upper))

    def gradient(at: Floats) -> Floats:
        nudged = find_mode(posterior.data, space.variances(at), posterior.likelihood)
        return space.gradient(at, nudged.gradient())[inside]

    errors = np.full(len(space), np.nan)
    if len(inside):
        nudges = NUDGE * np.eye(len(space))[inside]
        bend = np.array([gradient(point - one) - gradient(point + one) for one in nudges])
        bend = (bend + bend.T) / (4 * NUDGE)
        if np.linalg.eigvalsh(bend)[0] > 0:
            per_unit = space.stretch(point)[inside] / space.values(point)[inside] / np.log(4)
            errors[inside] = np.sqrt(np.diag(np.linalg.inv(bend))) * per_unit
    return errors
