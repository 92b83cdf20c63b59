"""The two ways to find programs' rewards, by name."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from atlas.errors import InputError
from atlas.task import Task

if TYPE_CHECKING:
    from atlas.programs.codes import Codes
    from atlas.programs.reward import Floats

EVALUATIONS = ("exact", "binned")


def check_evaluation(evaluation: str) -> None:
    """Refuse a name that is neither evaluation's."""
    if evaluation not in EVALUATIONS:
        raise InputError(f"evaluation must be {' or '.join(EVALUATIONS)}, got {evaluation!r}")


def evaluator(evaluation: str) -> "Callable[[Codes, Task], Floats]":
    """Return the function from codes and a task to rewards. Only this loads numba."""
    from atlas.programs.binned import binned_rewards
    from atlas.programs.reward import rewards_of

    check_evaluation(evaluation)
    return rewards_of if evaluation == "exact" else binned_rewards
