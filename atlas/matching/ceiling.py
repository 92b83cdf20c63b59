"""The most that a program's likelihood can reach between two lapses at which it is known.

Let a be the rarest landing, M the number of states, and q = (1 − a / M) · ε. A step between two
hidden states then has a weight that is a sum of q and 1 − q with coefficients that are not
negative. Over T trials the likelihood is therefore Σ c(k) · q^k · (1 − q)^(T − k), with c(k) ≥ 0.
So log L − T · log(1 − q) is the logarithm of a sum of exponentials of logit q: it is convex and
rises, and lies under its chords. That holds for every program and history, however many peaks the
likelihood has.
"""

import math

from atlas.jit import kernel


@kernel
def ceiling(
    low: float, at_low: float, high: float, at_high: float, scale: float, trials: int
) -> tuple[float, float]:
    """Return the highest log-likelihood possible between two lapses, and the lapse of that.

    ``at_low`` is minus infinity if it is not known, and ``scale`` is q / ε.
    """
    least, most = scale * low, scale * high
    rise, rest = math.log(most / least), math.log((1 - least) / (1 - most))
    # The chord's slope is a number of lapses, and its curve peaks where q is their rate.
    count = (at_high - at_low + trials * rest) / (rise + rest) if at_low > -math.inf else 0.0
    if count >= trials * most:
        return at_high, high
    rate = max(count / trials, least)
    gain = count * math.log(rate / most) + (trials - count) * math.log((1 - rate) / (1 - most))
    return at_high + gain, rate / scale
