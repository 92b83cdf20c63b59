"""Maximisation over a box, by Newton steps on an approximate Hessian.

The average information (Gilmour, Thompson & Cullis 1995) costs one pass and is right about scale,
but not exact. So each step takes it afresh and corrects it by BFGS updates from the latest nearby
gradients. The step maximises that quadratic inside the box, and is shortened until it gains.

The quadratic is in the variances themselves, since sigma and sigma_day trade against each other
along a ridge that is straight there and curved in logarithms. A step is the relative change of
``floor + variance``; the logarithmic coordinates limit its length and measure nearness.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from atlas.jit import kernel
from atlas.psytrack.coordinates import Coordinates
from atlas.psytrack.kalman import Floats
from atlas.psytrack.laplace import Filter, Posterior

TOLERANCE = 1e-5
"""The search ends when a step promises fewer nats than this."""

SAME = 0.7
"""Points that differ by less than this in every coordinate belong to one maximum."""

LONGEST_STEP = 3.0
SHORTENINGS = 10
MEMORY = 6
NEARBY = 1.0


@dataclass(frozen=True)
class Position:
    """A point of the search and its value; `moved_by` is as in `Posterior.gradient`."""

    point: Floats
    value: float
    posterior: Posterior
    moved_by: Filter | None = None


@dataclass(frozen=True)
class Summit:
    """Where a search ended."""

    position: Position
    converged: bool
    iterations: int


Objective = Callable[[Floats, Posterior], Position]
"""Evaluates a point, given the posterior at the last one."""


def ascend(
    objective: Objective,
    here: Position,
    space: Coordinates,
    iterations: int,
    tolerance: float = TOLERANCE,
    known: Sequence[Floats] = (),
) -> Summit:
    """Climb from `here` to a local maximum, or until a step leads to one that is `known`."""
    visited: list[tuple[Floats, Floats]] = []
    for iteration in range(iterations + 1):
        point = here.point
        gradient = space.gradient(point, here.posterior.gradient(here.moved_by))
        stretch = space.stretch(point)
        bend = here.posterior.information(space.owners, len(space)) * np.outer(stretch, stretch)
        bend += 1e-9 * np.eye(len(space))
        for earlier, slope in visited[-MEMORY:]:
            if np.abs(earlier - point).max() < NEARBY:
                ratio = np.exp(earlier - point)
                _correct(bend, 1 - ratio, slope / ratio - gradient)
        visited.append((point, gradient))

        box = np.clip([point - LONGEST_STEP, point + LONGEST_STEP], space.lower, space.upper)
        step = _best_step(bend, gradient, *np.expm1(box - point))
        promised = float(gradient @ step)
        settled = promised < tolerance
        if settled or iteration == iterations or is_known(_moved(point, step, box), known):
            break
        for _ in range(SHORTENINGS):
            there = objective(_moved(point, step, box), here.posterior)
            gained = there.value - here.value
            if gained > 1e-4 * promised:
                break
            # The top of the parabola through both values and the slope.
            fraction = max(0.1, promised / (promised - gained) / 2)
            step, promised = step * fraction, promised * fraction
        else:
            break
        here = there
    return Summit(here, settled, iteration)


def _moved(point: Floats, step: Floats, box: Floats) -> Floats:
    """Return the point that a relative change of the variances leads to; bounds are met exactly."""
    down, up = np.expm1(box - point)
    return np.where(step <= down, box[0], np.where(step >= up, box[1], point + np.log1p(step)))


def is_known(point: Floats, known: Sequence[Floats]) -> bool:
    """Say whether a point lies by one of some maxima."""
    return any(np.abs(point - summit).max() < SAME for summit in known)


def _correct(bend: Floats, move: Floats, change: Floats) -> None:
    """Make `bend` agree with a measured change of gradient, and keep it positive (Powell)."""
    expected = bend @ move
    modelled, measured = move @ expected, move @ change
    if measured < 0.2 * modelled:
        share = 0.8 * modelled / (modelled - measured)
        change, measured = share * change + (1 - share) * expected, 0.2 * modelled
    bend += np.outer(change, change) / measured - np.outer(expected, expected) / modelled


@kernel
def _best_step(bend: Floats, gradient: Floats, down: Floats, up: Floats) -> Floats:
    """Maximise ``gradient·step - ½ step·bend step`` in a box, a coordinate at a time."""
    count = len(gradient)
    step = np.zeros(count)
    for _ in range(2000):
        largest = 0.0
        for a in range(count):
            slope = gradient[a]
            for b in range(count):
                slope -= bend[a, b] * step[b]
            moved = min(max(step[a] + slope / bend[a, a], down[a]), up[a])
            largest = max(largest, abs(moved - step[a]))
            step[a] = moved
        if largest < 1e-7:
            break
    return step
