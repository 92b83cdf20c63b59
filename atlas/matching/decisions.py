"""Choices as the stay/go decisions that programs are scored on.

Each choice made becomes one *letter*. Its bits say whether the choice before it won, whether the
subject then went to the other side, and which side that earlier choice took. A session's first
choice is the letter `START`, and is not scored. Missed trials leave no letter.
"""

import numpy as np
from numpy.typing import NDArray

from atlas.errors import InputError, LimitError, TooFewTrialsError
from atlas.trials import Trials

Letters = NDArray[np.uint8]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

WON, WENT, SIDE, START = 1, 2, 4, 8
MAX_TRIALS = 1_000_000


def letters_of(
    choices: NDArray[np.int8], rewards: NDArray[np.int8], session_starts: Mask
) -> Letters:
    """Return a letter for each choice that was made; a missed choice is negative.

    Examples
    --------
    >>> choices, rewards = np.array([0, 0, -1, 1]), np.array([1, 0, 0, 0])
    >>> letters_of(choices, rewards, np.array([True, False, False, False])).tolist()
    [8, 1, 2]
    """
    made = choices >= 0
    sides, wins, sessions = choices[made], rewards[made], np.cumsum(session_starts)[made]
    letters = np.full(len(sides), START, np.uint8)
    decided = WON * wins[:-1] + WENT * (sides[1:] != sides[:-1]) + SIDE * sides[:-1]
    letters[1:] = np.where(sessions[1:] == sessions[:-1], decided, START)
    return letters


def check_trials(trials: Trials) -> None:
    """Raise InputError for anything but a table of trials."""
    if not isinstance(trials, Trials):
        raise InputError(
            f"expected Trials, got {type(trials).__name__}; "
            "use atlas.read_trials or atlas.Trials.from_frame"
        )


def read_letters(trials: Trials, limit: int = MAX_TRIALS) -> Letters:
    """Return the letters of one subject, who must have a scored trial."""
    check_trials(trials)
    subject = trials.name
    if len(trials) > limit:
        raise LimitError(f"the limit here is {limit:,} trials of a subject, got {len(trials):,}")
    letters = letters_of(trials.choices, trials.rewards, trials.session_starts)
    if not count_scored(letters):
        raise TooFewTrialsError(
            f"expected two choices in one session, but no session of {subject} has more than "
            "one; check the session and choice columns"
        )
    return letters


def count_scored(letters: Letters) -> int:
    """Return the number of decisions that are scored."""
    return int(np.count_nonzero(letters != START))
