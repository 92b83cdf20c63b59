"""The design matrix: one column of inputs for each named weight.

=========================  ==================================================================
``bias``                   1
a column's name            the column as it stands
``side:NAME``              a column that names a side, as -1 (first) or +1 (second)
``choice_L``               the choice L trials back, -1 or +1
``reward_L``               +1 if that trial was rewarded, -1 if not
``rewarded_choice_L``      that choice if it was rewarded, else 0
``unrewarded_choice_L``    that choice if it was not, else 0
``NAME_L``                 a column, or ``side:NAME``, L trials back
``column:NAME``            a column whose own name is one of the built-in ones
=========================  ==================================================================

A lag that reaches before its session began is 0, and so are a missed trial's choice and reward.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from atlas.errors import InputError, LimitError
from atlas.trials import Trials

Floats = NDArray[np.float64]

FORAGING_WEIGHTS = (
    "bias",
    "rewarded_choice_1",
    "unrewarded_choice_1",
    "rewarded_choice_2",
    "unrewarded_choice_2",
)
"""The design that is used when none is given."""

MAX_WEIGHTS = 32
MAX_TRIALS = 2_000_000
MAX_CELLS = 20_000_000
"""The most trials × weights in one design."""

_LAG = re.compile(r"(.+)_([1-9][0-9]{0,8})", re.DOTALL)


def _signed(sides: NDArray[np.int8]) -> Floats:
    return np.where(sides < 0, 0.0, 2.0 * sides - 1.0)


_HISTORY: dict[str, Callable[[Trials], Floats]] = {
    "choice": lambda trials: _signed(trials.choices),
    "reward": lambda trials: _signed(trials.rewards) * (trials.choices >= 0),
    "rewarded_choice": lambda trials: _signed(trials.choices) * trials.rewards,
    "unrewarded_choice": lambda trials: _signed(trials.choices) * (1 - trials.rewards),
}


def weight_names(weights: Iterable[str] | str | None) -> tuple[str, ...]:
    """Return checked names from a list, from one comma-separated string, or the default ones."""
    if weights is None:
        return FORAGING_WEIGHTS
    names = tuple(map(str.strip, weights.split(",")) if isinstance(weights, str) else weights)
    if not names or not all(isinstance(name, str) and name for name in names):
        raise InputError(f"Expected names of weights, such as ['bias'], got {weights!r}.")
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(f"Expected each weight once, got {repeated} more often.")
    return names


def check_size(trials: int, weights: int) -> None:
    """Raise LimitError for a design past the stated limits."""
    for count, limit, what in (
        (weights, MAX_WEIGHTS, "weights"),
        (trials, MAX_TRIALS, "trials"),
        (trials * weights, MAX_CELLS, "trials × weights"),
    ):
        if count > limit:
            raise LimitError(f"The limit is {limit:,} {what} in a fit, got {count:,}; use fewer.")


def is_built_in(name: str) -> bool:
    """Say whether a name means `bias` or a history term, whatever columns a table has."""
    lagged = _LAG.fullmatch(name)
    return name == "bias" or (lagged is not None and lagged[1] in _HISTORY)


def design_matrix(trials: Trials, weights: Iterable[str] | str | None = None) -> Floats:
    """Build the inputs of every trial.

    Parameters
    ----------
    trials
        The trials, of one subject or several.
    weights
        Names from the table at the top of this module; by default `FORAGING_WEIGHTS`.

    Returns
    -------
    numpy.ndarray
        Trials × weights, in the order given.

    Examples
    --------
    >>> trials = Trials.from_arrays([1, 0, 0, 1], [1, 0, 1, 1], sessions=[1, 1, 1, 2])
    >>> design_matrix(trials, ["bias", "choice_1", "rewarded_choice_1"])
    array([[ 1.,  0.,  0.],
           [ 1.,  1.,  1.],
           [ 1., -1.,  0.],
           [ 1.,  0.,  0.]])
    """
    names = weight_names(weights)
    check_size(len(trials), len(names))
    index = np.arange(len(trials))
    position = index - np.maximum.accumulate(np.where(trials.session_starts, index, 0))
    inputs = np.empty((len(trials), len(names)))
    for column, name in enumerate(names):
        values, lag = _source(trials, name)
        inputs[:, column] = np.where(position >= lag, np.roll(values, lag), 0.0)
    inputs += 0.0  # no negative zeros
    return inputs


def _source(trials: Trials, name: str) -> tuple[Floats, int]:
    """Return the values that a weight reads, and how many trials back it reads them."""
    if name == "bias":
        return np.ones(len(trials)), 0
    if name.removeprefix("column:").removeprefix("side:").casefold() in _HISTORY:
        raise InputError(
            f"Expected a weight on something known before the choice, got {name!r}; "
            f"for the trial before, use {name.rpartition(':')[2].lower() + '_1'!r}."
        )
    lagged = _LAG.fullmatch(name)
    if lagged and lagged[1] in _HISTORY:
        return _HISTORY[lagged[1]](trials), int(lagged[2])
    if (values := _column(trials, name)) is not None:
        return values, 0
    if lagged and (values := _column(trials, lagged[1])) is not None:
        return values, int(lagged[2])
    raise InputError(
        f"Expected a weight to be 'bias', a history term such as 'rewarded_choice_1', or one of "
        f"the columns {trials.frame.columns} with or without a lag, got {name!r}."
    )


def _column(trials: Trials, name: str) -> Floats | None:
    columns = {column.casefold() for column in trials.frame.columns}
    prefix, _, rest = name.partition(":")
    if name.casefold() in columns:
        return trials.column(name)
    if prefix == "column" and rest.casefold() in columns:
        return trials.column(rest)
    if prefix == "side" and rest.casefold() in columns:
        return _signed(trials.sides(rest))
    return None
