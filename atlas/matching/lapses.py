"""The lapse that suits each program best, by branch and bound.

Every program is tried on a coarse grid. Round by round it is then tried at one more lapse: towards
its peak while that promises enough, and otherwise wherever its `ceiling` is highest. It is left
only when the ceiling over all lapses is low enough, so nothing is assumed about the curve's shape.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from atlas.jit import in_chunks, kernel
from atlas.matching.ceiling import ceiling
from atlas.matching.decisions import SIDE, START, Floats, Letters, count_scored
from atlas.matching.grammar import Grammar, compress
from atlas.matching.peak import MIN_LAPSE, Three, promise, towards_peak
from atlas.matching.sweep import batch_size, sweep
from atlas.programs.codes import Codes, sizes_of

GRID = np.array([0.08, 0.35, 0.7, 1.0])
TOLERANCE = 0.005
DOUBT = 2.0
# Single precision cannot tell apart log-likelihoods closer than this, a trial.
_NOISE = 2e-7
# These many programs are fitted first, so that the rest are held to a higher floor.
_LEADERS = 512
# Rounding can mislead the steps towards a peak, so after these many points the ceiling alone leads.
_MOST_GUIDED = 64
# A point is a lapse, the log-likelihood there, and the ceiling between it and the point before.
_LAPSE, _VALUE, _CEILING = range(3)


class Goal(NamedTuple):
    """How well log-likelihoods must be known. Either level may be one number, or one a program.

    Attributes
    ----------
    floor
        A program is dropped once it is proved not to reach this. Any other has its peak fitted.
    certain
        A peak that can reach this is proved to be within the tolerance of the highest value. Any
        other is proved to be within `DOUBT` of it, which takes far fewer points.
    looseness
        What each nat behind the best program adds to the tolerance.
    """

    floor: Floats | float = -np.inf
    certain: Floats | float = -np.inf
    looseness: float = 0.0


def fit_lapses(
    codes: Codes,
    letters: Letters,
    landing: Floats,
    goal: Callable[[Floats], Goal] = lambda _: Goal(),
    grid: Floats | None = None,
) -> tuple[Floats, Floats]:
    """Return each program's best lapse, and its log-likelihood there.

    ``goal`` is given the best values so far. The values of programs under its floor are lower
    bounds. ``grid`` is `on_grid`, if it is known.
    """
    grammar, trials = _grammar(letters, landing), count_scored(letters)
    tolerance = max(TOLERANCE, _NOISE * trials)
    known = on_grid(codes, letters, landing) if grid is None else grid
    scales = 1 - landing.min() / sizes_of(codes)
    lapses, best = np.empty(len(codes)), known.max(axis=0)

    def refine(places: NDArray[np.intp]) -> None:
        floor, certain, looseness = goal(best)
        demands = np.column_stack(np.broadcast_arrays(scales, floor, certain))
        leader = best.max()

        def work(part: slice) -> None:
            active = places[part]
            points = np.empty((len(active), len(GRID), 3))
            _begin(active, known, demands, trials, points)
            while True:
                tried = np.empty(len(active))
                limits = (tolerance, float(looseness), leader)
                count = _choose(active, points, demands, trials, limits, lapses, best, tried)
                if not count:
                    return
                active, tried = active[:count], tried[:count]
                values = sweep(codes[active], tried, grammar, landing)
                points, before = np.empty((count, points.shape[1] + 1, 3)), points
                _insert(active, before, tried, values, demands, trials, points)

        in_chunks(work, len(places), min(8192, batch_size(grammar)))

    order = np.argpartition(-best, min(_LEADERS, len(codes) - 1))
    refine(order[:_LEADERS])
    if len(codes) > _LEADERS:
        refine(np.sort(order[_LEADERS:]))
    return lapses, best


def on_grid(codes: Codes, letters: Letters, landing: Floats) -> Floats:
    """Return the log-likelihoods at `GRID`, as lapses × programs. They add up over sessions."""
    grammar = _grammar(letters, landing)
    rows = [sweep(codes, np.full(len(codes), lapse), grammar, landing) for lapse in GRID[:-1]]
    return np.stack([*rows, np.full(len(codes), np.log(landing[letters[letters != START]]).sum())])


def _grammar(letters: Letters, landing: Floats) -> Grammar:
    # With fewer kinds of letter, more histories repeat.
    sides_alike = np.array_equal(landing[:SIDE], landing[SIDE:])
    return compress(letters & ~np.uint8(SIDE) if sides_alike else letters)


@kernel
def _begin(
    active: NDArray[np.intp], known: Floats, demands: Floats, trials: int, points: Floats
) -> None:
    for row, program in enumerate(active):
        for at in range(len(GRID)):
            points[row, at, _LAPSE], points[row, at, _VALUE] = GRID[at], known[at, program]
            points[row, at, _CEILING] = _below(points, row, at, demands[program, 0], trials)[0]


@kernel
def _choose(
    active: NDArray[np.intp],
    points: Floats,
    demands: Floats,
    trials: int,
    limits: tuple[float, float, float],
    lapses: Floats,
    best: Floats,
    tried: Floats,
) -> int:
    """Record each program's best; move those that go on to the front, with a lapse to try."""
    least_tolerance, looseness, leader = limits
    count, width = 0, points.shape[1]
    for row, program in enumerate(active):
        scale, floor, certain = demands[program, 0], demands[program, 1], demands[program, 2]
        top, doubted = 0, 0
        for at in range(width):
            top = at if points[row, at, _VALUE] >= points[row, top, _VALUE] else top
            doubted = at if points[row, at, _CEILING] > points[row, doubted, _CEILING] else doubted
        lapses[program], best[program] = points[row, top, _LAPSE], points[row, top, _VALUE]
        tolerance = least_tolerance + looseness * max(0.0, leader - best[program])
        enough = max(floor, best[program] + tolerance)
        if points[row, doubted, _CEILING] <= enough:
            continue
        middle = min(max(top, 1), width - 2)
        near, values = _three(points, row, middle, _LAPSE), _three(points, row, middle, _VALUE)
        if width < _MOST_GUIDED and promise(near, values) > enough:
            tried[count] = towards_peak(near, values, lapses[program], tolerance)
        elif points[row, doubted, _CEILING] <= min(certain, best[program] + DOUBT):
            continue
        elif doubted == 0:
            tried[count] = max(points[row, 0, _LAPSE] / 8, MIN_LAPSE)
        else:
            tried[count] = _below(points, row, doubted, scale, trials)[1]
        active[count] = program
        for at in range(width):
            for field in range(3):
                points[count, at, field] = points[row, at, field]
        count += 1
    return count


@kernel
def _insert(
    active: NDArray[np.intp],
    before: Floats,
    tried: Floats,
    values: Floats,
    demands: Floats,
    trials: int,
    points: Floats,
) -> None:
    for row, program in enumerate(active):
        place = 0
        for at in range(before.shape[1]):
            later = before[row, at, _LAPSE] > tried[row]
            place += not later
            for field in range(3):
                points[row, at + later, field] = before[row, at, field]
        points[row, place, _LAPSE], points[row, place, _VALUE] = tried[row], values[row]
        for at in range(place, min(place + 2, points.shape[1])):
            points[row, at, _CEILING] = _below(points, row, at, demands[program, 0], trials)[0]


@kernel
def _below(points: Floats, row: int, at: int, scale: float, trials: int) -> tuple[float, float]:
    """Return the `ceiling` between a point and the one before, or the smallest lapse."""
    low = points[row, at - 1, _LAPSE] if at else MIN_LAPSE
    at_low = points[row, at - 1, _VALUE] if at else -math.inf
    return ceiling(low, at_low, points[row, at, _LAPSE], points[row, at, _VALUE], scale, trials)


@kernel
def _three(points: Floats, row: int, at: int, field: int) -> Three:
    return points[row, at - 1, field], points[row, at, field], points[row, at + 1, field]
