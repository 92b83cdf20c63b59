"""Q-learning with forgetting, stickiness and a side bias: the baseline to beat.

Both values start each session at 0. The chosen side's moves towards the outcome at the learning
rate, and the other's decays at the forgetting rate. The log odds of staying are

    sensitivity · (Q of the last side − Q of the other) + stickiness ± bias,

or the like with further habits. For given rates that is a logistic regression, so only the two
rates need a search: a grid, and then L-BFGS from its best points.
"""

from itertools import product

import numpy as np

from atlas.jit import kernel
from atlas.matching.decisions import SIDE, START, WENT, WON, Floats, Letters
from atlas.matching.regression import WEAK_PRECISION, log_logistic, regress

RATES = (0.02, 0.15, 0.45, 0.85)
STARTS = 3


def fit_q_learning(letters: Letters, habits: Floats) -> Floats:
    """Return the learning rate, forgetting rate, sensitivity and a weight for each habit."""
    from scipy.optimize import minimize

    weights = np.zeros(1 + habits.shape[1])

    def cost(rates: Floats) -> tuple[float, Floats]:
        nonlocal weights
        inputs, slopes = _inputs(letters, habits, rates)
        weights, _ = regress(inputs, start=weights)
        logits = inputs @ weights
        # The weights are at their best, so moving them adds nothing to the gradient.
        gradient = weights[0] * np.exp(log_logistic(-logits)) @ slopes
        return WEAK_PRECISION * weights @ weights / 2 - log_logistic(logits).sum(), -gradient

    starts = sorted(map(np.array, product(RATES, RATES)), key=lambda rates: cost(rates)[0])
    ends = [
        minimize(cost, start, jac=True, method="L-BFGS-B", bounds=[(0, 1)] * 2)
        for start in starts[:STARTS]
    ]
    rates = min(ends, key=lambda end: end.fun).x
    return np.concatenate([rates, regress(_inputs(letters, habits, rates)[0])[0]])


def q_learning_scores(letters: Letters, habits: Floats, parameters: Floats) -> Floats:
    """Return the log-probability of each scored decision."""
    return log_logistic(_inputs(letters, habits, parameters[:2])[0] @ parameters[2:])


def _inputs(letters: Letters, habits: Floats, rates: Floats) -> tuple[Floats, Floats]:
    """Return the regression's signed inputs, and the first one's slopes in the two rates."""
    advantages = np.empty((len(letters), 3))
    _learn(letters, float(rates[0]), float(rates[1]), np.zeros((2, 3)), advantages)
    scored = letters != START
    stayed = np.where(letters[scored] & WENT, -1.0, 1.0)
    signed = stayed[:, None] * advantages[scored]
    return np.column_stack([signed[:, 0], habits]), signed[:, 1:]


@kernel
def _learn(
    letters: Letters, learning: float, forgetting: float, values: Floats, advantages: Floats
) -> None:
    # For each side, `values` holds Q and its slopes in the learning and the forgetting rate.
    for trial in range(len(letters)):
        letter = letters[trial]
        chosen = 1 if letter & SIDE else 0
        error, forgotten = (letter & WON) - values[chosen, 0], values[1 - chosen, 0]
        for part in range(3):
            values[chosen, part] *= (1 - learning) * (letter != START)
            values[1 - chosen, part] *= (1 - forgetting) * (letter != START)
        if letter != START:
            values[chosen, 0] += learning * (letter & WON)
            values[chosen, 1] += error
            values[1 - chosen, 2] -= forgotten
        for part in range(3):
            advantages[trial, part] = values[chosen, part] - values[1 - chosen, part]
