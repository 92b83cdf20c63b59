"""The ideal observer: its policy and its reward rate, by value iteration.

With belief u, outcome probabilities P and the update U of the paper's Eq. 2, each step computes

    q(u, a) = P(win | u, a) + Σ_o P(o | u, a) v(U(u, a, o)),    v′(u) = max_a q(u, a).

This is the paper's Eq. 3 without the division by the number of trials, which changes no choice.
The best reward rate lies between the least and the greatest of v′ − v, so the steps go on until
those meet. Since v(u) = v(−u), only beliefs from 0 up are held. They are even in log odds, up to
the strongest belief that outcomes can sustain, and v is linear between them. The true v is convex,
so the reward errs upwards, if at all: no program can seem to beat the observer.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from atlas.errors import LimitError
from atlas.jit import kernel
from atlas.programs.binned import Places, locate, update_beliefs
from atlas.programs.reward import Floats
from atlas.task import Task

BELIEFS = 2001
TOLERANCE = 1e-13
COARSE_TOLERANCE = 1e-7
MAX_STEPS = 200_000


@dataclass(frozen=True)
class IdealObserver:
    """The best that any strategy can do on a task.

    Attributes
    ----------
    reward
        The long-run reward rate.
    beliefs
        P(B pays more) − P(A pays more), rising, over the range that outcomes can sustain.
    action_values
        Beliefs × actions (A, B): the future reward, relative to that of a belief of zero.
    """

    task: Task
    reward: float
    beliefs: Floats
    action_values: Floats

    @property
    def policy(self) -> NDArray[np.intp]:
        """The best action at each belief: 0 for A, 1 for B."""
        return np.asarray(self.action_values.argmax(axis=1))


def ideal_observer(task: Task | None = None) -> IdealObserver:
    """Solve a task (by default, the paper's) for the ideal observer.

    Examples
    --------
    >>> observer = ideal_observer()
    >>> round(observer.reward, 5)
    0.31637
    >>> bool(np.all(observer.policy == (observer.beliefs > 0)))
    True
    """
    task = task or Task()
    grid = np.tanh(np.linspace(0, np.arctanh(_strongest_belief(task)), BELIEFS))
    chances, updated = update_beliefs(grid, task)
    below, fraction = locate(np.abs(updated), grid)
    values = np.empty((2, BELIEFS))
    least, greatest = _iterate(chances, below, fraction, values)
    if not greatest - least < COARSE_TOLERANCE:
        raise LimitError(
            f"the ideal observer does not settle in {MAX_STEPS:,} trials on the task with {task}; "
            "raise the hazard or move p_low and p_high apart"
        )
    values -= values[0, 0]
    return IdealObserver(
        task,
        (least + greatest) / 2,
        np.concatenate((-grid[:0:-1], grid)),
        np.concatenate((values[::-1, :0:-1], values), axis=1).T,
    )


def _strongest_belief(task: Task) -> float:
    """Return the belief to which endless repeats of the more telling outcome lead."""
    evidence = (task.p_high - task.p_low) / 2 / min(task.chance, 1 - task.chance)
    # The positive root of u = (1 − 2 hazard)(u + evidence) / (1 + evidence u).
    pull = (1 - 2 * task.hazard) * evidence
    root = pull / (task.hazard + np.sqrt(task.hazard**2 + pull * evidence))
    # Nearer to certainty, neighbouring beliefs would round to the same number.
    return min(float(root), 1 - 1e-12)


@kernel
def _iterate(
    chances: Floats, below: Places, fraction: Floats, action_values: Floats
) -> tuple[float, float]:
    value = np.zeros(BELIEFS)
    least, greatest = 0.0, 1.0
    for _ in range(MAX_STEPS):
        for action in range(2):
            for belief in range(BELIEFS):
                expected = chances[action, 1, belief]
                for outcome in range(2):
                    place = below[action, outcome, belief]
                    rise = value[place + np.uint64(1)] - value[place]
                    expected += chances[action, outcome, belief] * (
                        value[place] + fraction[action, outcome, belief] * rise
                    )
                action_values[action, belief] = expected
        least, greatest = np.inf, -np.inf
        for belief in range(BELIEFS):
            best = max(action_values[0, belief], action_values[1, belief])
            least, greatest = min(least, best - value[belief]), max(greatest, best - value[belief])
            value[belief] = best - action_values[0, 0]
        if greatest - least < TOLERANCE * (1 + value[BELIEFS - 1]):
            break
    return least, greatest
