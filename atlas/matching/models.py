"""Where a lapse lands: the one thing in which the models differ.

``plain``
    On either side, evenly.
``habit``
    On the side that the subject's habit gives: its overall rate of staying after a left choice,
    and after a right one. A lapse of 1 is then exactly the model of bias and repetition.
"""

import numpy as np

from atlas.errors import InputError
from atlas.matching.decisions import SIDE, START, WENT, Floats, Letters

# How many values each model takes from the data, the lapse included.
PARAMETERS = {"plain": 1, "habit": 3}
EVEN = np.full(START, 0.5)
# Keeps the ratios of beliefs within what the single-precision sweep can hold.
_RAREST_LANDING = 0.01


def check_model(model: str) -> None:
    """Raise InputError unless ``model`` names a model."""
    if not isinstance(model, str) or model not in PARAMETERS:
        raise InputError(f"model must be one of {', '.join(PARAMETERS)}, got {model!r}")


def landing_of(model: str, letters: Letters) -> Floats:
    """Return, for each letter, the probability that a lapse makes its decision."""
    if model == "plain":
        return EVEN
    counts = np.bincount(letters[letters != START] & (SIDE | WENT), minlength=START) + 1
    kinds = np.arange(START) & (SIDE | WENT)
    rates = counts[kinds] / (counts[kinds] + counts[kinds ^ WENT])
    return np.asarray(np.clip(rates, _RAREST_LANDING, 1 - _RAREST_LANDING))
