"""The two classifications of a network's programs: distinguishable, and behaviourally Bayesian."""

import numpy as np

from atlas.behavior.ensemble import Flags
from atlas.programs.reward import Floats, comparable

# The paper sets two structurally Bayesian programs aside as outliers.
OUTLIERS = 2


def distinguishable(distinguishability: Floats, above_chance: Flags) -> tuple[Flags, float | None]:
    """Return which programs are distinguishable, and the least value among those (None if none).

    Of the programs above chance, most distinguishable first, they are those before the one at
    which the running sum passes half of the total.

    Examples
    --------
    >>> flags, threshold = distinguishable(np.array([0.2, 0.3, 0.2, 0.9]), np.arange(4) < 3)
    >>> flags.tolist(), threshold
    ([False, True, False, False], 0.3)
    """
    eligible = np.flatnonzero(above_chance)
    order = eligible[np.argsort(-comparable(distinguishability[eligible]), kind="stable")]
    values = distinguishability[order]
    chosen = order[comparable(values.cumsum() - values.sum() / 2) <= 0]
    flags = np.zeros(len(distinguishability), np.bool_)
    flags[chosen] = True
    return flags, float(distinguishability[chosen[-1]]) if len(chosen) else None


def behaviorally_bayesian(
    bayesian_distinguishability: Floats, structurally_bayesian: Flags
) -> tuple[Flags, float | None]:
    """Return which programs are behaviourally Bayesian, and the threshold (None if none can be).

    The threshold is the third largest value among the structurally Bayesian programs, or the
    largest if they are fewer than three.
    """
    own = np.sort(bayesian_distinguishability[structurally_bayesian])[::-1]
    if not len(own):
        return np.zeros(len(bayesian_distinguishability), np.bool_), None
    threshold = float(own[OUTLIERS if len(own) > OUTLIERS else 0])
    return comparable(bayesian_distinguishability - threshold) <= 0, threshold
