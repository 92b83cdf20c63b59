"""Close in quickly on a peak of the likelihood, from three lapses around the best so far.

Near a peak the curve is concave, so the line through two points shows how much is left to gain
beyond them. Each new point is the peak of c + a·log ε + b·ε through the three, the shape that a
count of lapses gives. This is only a guide to where to look; `ceiling` has the last word.
"""

import math

from atlas.jit import kernel

MIN_LAPSE = 1e-5

Three = tuple[float, float, float]


@kernel
def promise(lapses: Three, values: Three) -> float:
    """Return the most that a concave curve through three points can reach."""
    left, right = lapses[1] - lapses[0], lapses[2] - lapses[1]
    rise, fall = (values[1] - values[0]) / left, (values[1] - values[2]) / right
    inside = values[1] + max(rise * right, fall * left)
    below = values[0] - rise * (lapses[0] - MIN_LAPSE)
    # Even a curve that bends upwards can turn over just short of its end.
    end = values[2] + 0.1 * (lapses[2] == 1 and right > 0.03)
    return max(inside, below, end)


@kernel
def towards_peak(lapses: Three, values: Three, best: float, tolerance: float) -> float:
    """Return a new lapse to try, beside the ``best`` of the three."""
    left, right = lapses[1] - lapses[0], lapses[2] - lapses[1]
    slope, log_slope = (values[1] - values[0]) / left, math.log(lapses[1] / lapses[0]) / left
    count = (slope - (values[2] - values[1]) / right) / (
        log_slope - math.log(lapses[2] / lapses[1]) / right
    )
    low = MIN_LAPSE if best == lapses[0] else lapses[0] if best == lapses[1] else lapses[1]
    high = lapses[1] if best == lapses[0] else lapses[2]
    halfway = ((high if high - best > best - low else low) - best) / 2
    peak, step = low, abs(halfway)
    if count > 0:
        peak = count / (count * log_slope - slope) if count * log_slope > slope else high
        # Points this far from the peak, on both sides of it, are what shows it to be one.
        step = min(step, best * math.sqrt(tolerance / count))
    # A peak at or past the smallest lapse is approached in strides, and then reached.
    if best == lapses[0] and peak < best / 30 and best > MIN_LAPSE:
        return max(best / 30, MIN_LAPSE)
    if abs(peak - best) > step and low < peak < high:
        return peak
    return best + math.copysign(step, halfway)
