"""Repeated histories, named once.

A run of letters acts on the filter as one matrix, the product of theirs. Replacing the commonest
pair of neighbours by a new *word*, over and over (byte-pair encoding), shortens a subject's
history three or four times. Each word costs one matrix product, however often it occurs.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from atlas.matching.decisions import START, Letters

FIRST_WORD = START + 1
# The words' matrices should stay in a core's own cache.
MAX_WORDS = 128
# A matrix product costs about as much as this many steps of the filter.
BREAK_EVEN = 4


@dataclass(frozen=True)
class Grammar:
    """A history as ``text``, in which word ``FIRST_WORD + i`` stands for the pair ``rules[i]``."""

    rules: NDArray[np.int64]
    text: NDArray[np.int64]


def compress(letters: Letters) -> Grammar:
    """Return a short grammar that spells out ``letters``.

    Examples
    --------
    >>> grammar = compress(np.array([1, 2] * 5, np.uint8))
    >>> grammar.rules.tolist(), grammar.text.tolist()
    ([[1, 2]], [9, 9, 9, 9, 9])
    """
    text, rules = letters.astype(np.int64), []
    for word in range(FIRST_WORD, MAX_WORDS):
        pairs = text[:-1] * word + text[1:]
        commonest = int(np.bincount(pairs, minlength=1).argmax())
        places = np.flatnonzero(pairs == commonest)
        if len(places) <= BREAK_EVEN:
            break
        places = _without_overlaps(places)
        rules.append(divmod(commonest, word))
        text[places] = word
        text = np.delete(text, places + 1)
    return Grammar(np.array(rules, np.int64).reshape(-1, 2), text)


def _without_overlaps(places: NDArray[np.intp]) -> NDArray[np.intp]:
    """Keep every other place in a run of consecutive ones, as in a letter that repeats."""
    run_starts = np.maximum.accumulate(np.where(np.diff(places, prepend=-2) > 1, places, 0))
    return np.extract((places - run_starts) % 2 == 0, places)
