"""The lapse that suits each program best.

Every program is tried on a coarse grid, whose best point and its neighbours bracket the peak.
Where the log-likelihood is concave, the line
through two of them bounds it beyond them; a program is refined until that bound is within a
tolerance of its best value, or too low to matter. Each new point is the peak of the curve
c + a·log ε + b·ε through the three, the shape that a count of lapses gives.

The curve need not be concave throughout. One that is highest near ε = 1 but stays flat far below
it may hide a second peak between the points of the grid, so it is searched again from a finer one.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from atlas.matching.decisions import SIDE, START, Floats, Letters, count_scored
from atlas.matching.grammar import Grammar, compress
from atlas.matching.sweep import sweep
from atlas.programs.codes import Codes

Places = NDArray[np.intp]

MIN_LAPSE = 1e-5
GRID = np.array([0.08, 0.35, 0.7, 1.0])
SECOND_GRID = np.array([0.42, 0.54, 0.68, 0.84])
TOLERANCE = 0.005
MAX_ROUNDS = 40
# Single precision cannot tell apart log-likelihoods closer than this, a trial.
_NOISE = 2e-7
# A curve with one peak near 1 has lost more than this share of its whole fall by GRID[1].
_FLAT = 0.15


def fit_lapses(
    codes: Codes,
    letters: Letters,
    landing: Floats,
    floor: Callable[[Floats], Floats | float] = lambda _: -np.inf,
    grid: Floats | None = None,
) -> tuple[Floats, Floats]:
    """Return each program's best lapse, and its log-likelihood there.

    ``floor`` is given the best values so far. Programs that cannot reach what it returns are
    refined no further, so their values are lower bounds. ``grid`` is `on_grid`, if it is known.
    """
    grammar = _grammar(letters, landing)
    tolerance = max(TOLERANCE, _NOISE * count_scored(letters))
    lapses, best = np.ones(len(codes)), np.full(len(codes), -np.inf)

    def refine(active: Places, first_points: Floats, values: Floats) -> None:
        points = np.broadcast_to(first_points[:, None], values.shape)
        for _ in range(MAX_ROUNDS):
            lapse, value, points, values = _bracket(points, values)
            lapses[active] = np.where(value > best[active], lapse, lapses[active])
            best[active] = np.maximum(value, best[active])
            keep = np.flatnonzero(_bound(points, values) > needed()[active])
            if not len(keep):
                return
            active, points, values = active[keep], points[:, keep], values[:, keep]
            tried = _propose(points, values, lapse[keep], tolerance)
            place = (points < tried).sum(axis=0)
            values = _insert(values, place, sweep(codes[active], tried, grammar, landing))
            points = _insert(points, place, tried)

    def needed() -> Floats:
        return np.asarray(np.maximum(best + tolerance, floor(best)))

    grid = on_grid(codes, letters, landing) if grid is None else grid
    refine(np.arange(len(codes)), GRID, grid)
    shortfall = grid[-1] - grid
    flat = (lapses > SECOND_GRID[-1]) & (shortfall[1] < _FLAT * shortfall[0])
    doubtful = np.flatnonzero(flat & (grid[1] + _FLAT * shortfall[0] > needed()))
    refine(doubtful, SECOND_GRID, _sweep_each(codes[doubtful], SECOND_GRID, grammar, landing))
    return lapses, best


def on_grid(codes: Codes, letters: Letters, landing: Floats) -> Floats:
    """Return the log-likelihoods at `GRID`, as lapses × programs. They add up over sessions."""
    rows = _sweep_each(codes, GRID[:-1], _grammar(letters, landing), landing)
    return np.vstack([rows, np.full(len(codes), np.log(landing[letters[letters != START]]).sum())])


def _sweep_each(codes: Codes, lapses: Floats, grammar: Grammar, landing: Floats) -> Floats:
    return np.stack([sweep(codes, np.full(len(codes), one), grammar, landing) for one in lapses])


def _grammar(letters: Letters, landing: Floats) -> Grammar:
    # With fewer kinds of letter, more histories repeat.
    sides_alike = np.array_equal(landing[:SIDE], landing[SIDE:])
    return compress(letters & ~np.uint8(SIDE) if sides_alike else letters)


def _bracket(points: Floats, values: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """Return the best of four points in order, its value, and the three around it with theirs."""
    best = values.max(axis=0)
    lapse = np.where(values == best, points, 0).max(axis=0)
    upper = lapse > points[1]
    kept = (np.where(upper, rows[1:], rows[:-1]) for rows in (points, values))
    return lapse, best, next(kept), next(kept)


def _bound(points: Floats, values: Floats) -> Floats:
    """Return the most that a concave curve through three points can reach."""
    left, right = np.diff(points, axis=0)
    rise, fall = np.diff(values, axis=0) / (left, -right)
    inside = values[1] + np.maximum(rise * right, fall * left)
    below = values[0] - rise * (points[0] - MIN_LAPSE)
    # Even a curve that bends upwards can turn over just short of its end.
    end = values[2] + 0.1 * ((points[2] == 1) & (right > 0.03))
    return np.asarray(np.maximum(np.maximum(inside, below), end))


def _propose(points: Floats, values: Floats, best: Floats, tolerance: float) -> Floats:
    """Return a new lapse to try, inside the bracket or below it."""
    gaps = np.diff(points, axis=0)
    slopes, log_slopes = np.diff(values, axis=0) / gaps, np.diff(np.log(points), axis=0) / gaps
    low = np.where(best == points[0], MIN_LAPSE, np.where(best == points[1], points[0], points[1]))
    high = np.where(best == points[0], points[1], points[2])
    with np.errstate(all="ignore"):
        lapse_count = (slopes[0] - slopes[1]) / (log_slopes[0] - log_slopes[1])
        peak = lapse_count / (lapse_count * log_slopes[0] - slopes[0])
        # Points this far from the peak, on both sides of it, are what closes the bound.
        step = best * np.sqrt(tolerance / lapse_count)
    peak = np.where(lapse_count > 0, np.where(peak > 0, peak, high), low)
    wider = np.where(high - best > best - low, high, low)
    halfway = (wider - best) / 2
    nudged = best + np.sign(halfway) * np.fmin(step, np.abs(halfway))
    clear = np.abs(peak - best) > np.fmin(step, np.abs(halfway))
    tried = np.where(clear & (low < peak) & (peak < high), peak, nudged)
    # A peak at or past the smallest lapse is approached in strides, and then reached.
    falling = (best == points[0]) & (peak < best / 30) & (best > MIN_LAPSE)
    return np.where(falling, np.maximum(best / 30, MIN_LAPSE), tried)


def _insert(rows: Floats, place: Floats, new: Floats) -> Floats:
    """Return three rows as four, with ``new`` at ``place`` in each column."""
    position = np.arange(4)[:, None]
    shifted = np.where(position < place, rows[[0, 1, 2, 2]], rows[[0, 0, 1, 2]])
    return np.where(position == place, new, shifted)
