"""A whole fit on plain arrays: the hyperparameters, then the mode at them."""

from dataclasses import dataclass

import numpy as np

from atlas.errors import LimitError
from atlas.psytrack.coordinates import Coordinates
from atlas.psytrack.decoupled import decoupled_laplace
from atlas.psytrack.kalman import Floats
from atlas.psytrack.laplace import Observations, Posterior, find_mode, refine_mode
from atlas.psytrack.search import search
from atlas.psytrack.settings import Settings

MAX_REACH = 1e6
"""The most that an input times a sigma may be; beyond it, rounding reaches the results."""


@dataclass(frozen=True)
class Estimate:
    """The posterior at the chosen `point` of `space`, and whether the search for that settled."""

    posterior: Posterior
    space: Coordinates
    point: Floats
    settled: bool
    iterations: int

    @property
    def converged(self) -> bool:
        """Whether both the hyperparameters and the mode were found."""
        return self.settled and self.posterior.converged


def estimate(data: Observations, settings: Settings) -> Estimate:
    """Optimise whatever `settings` leaves free, and find the mode to full precision."""
    _check_reach(data, np.ones(len(settings.weights)), settings)  # before anything is squared
    space = Coordinates(settings, data)
    _check_reach(data, np.sqrt(space.variances(space.asked).max(axis=0)), settings)
    if not len(space):
        return Estimate(find_mode(data, space.fixed), space, space.asked, True, 0)
    method = search if settings.method == "newton" else decoupled_laplace
    summit = method(data, space, settings.max_iterations)
    posterior = refine_mode(summit.position.posterior)
    return Estimate(posterior, space, summit.position.point, summit.converged, summit.iterations)


def _check_reach(data: Observations, sigmas: Floats, settings: Settings) -> None:
    for name, inputs, sigma in zip(settings.weights, data.inputs.T, sigmas, strict=True):
        if (largest := np.abs(inputs).max()) * sigma > MAX_REACH:
            raise LimitError(
                f"The limit on an input times its widest sigma is {MAX_REACH:g}, and {name!r} "
                f"reaches {largest:g}; rescale that column to about unit size."
            )
