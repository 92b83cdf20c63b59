"""Confusion between chosen programs of a network.

C[i, j] is the chance that an observer who sees one sequence from program j, and guesses a program
of the network in proportion to how likely each makes it, guesses i. It is symmetric, and each row
sums to 1.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from atlas.behavior.ensemble import Ensemble
from atlas.behavior.sequences import MOST_WORDS, Integers, Words, check_length
from atlas.behavior.tiles import PANEL, Scaled, alike_order, tile
from atlas.behavior.words import LONGEST
from atlas.errors import LimitError
from atlas.jit import in_chunks, kernel
from atlas.programs.reward import Floats

MAX_ENTRIES = 25_000_000
_PAIRS = 1024


def confusion_matrix(
    ensemble: Ensemble, rows: ArrayLike, columns: ArrayLike | None = None, *, length: int = LONGEST
) -> Floats:
    """Return part of the network's confusion matrix.

    Parameters
    ----------
    rows, columns
        Positions in the network. By default the columns are the rows.
    length
        The number of trials that the observer sees.

    Examples
    --------
    >>> from atlas.behavior.ensemble import ensemble_of
    >>> from atlas.programs.codes import codes_of
    >>> from atlas.task import Task
    >>> ensemble = ensemble_of(Task(), codes_of(["A10-B01", "A10-B00"]))
    >>> confusion_matrix(ensemble, [0, 1]).round(2).tolist()
    [[0.76, 0.24], [0.24, 0.76]]
    """
    check_length(length)
    down = ensemble.positions(rows)
    across = down if columns is None else ensemble.positions(columns)
    if len(down) * len(across) > MAX_ENTRIES:
        raise LimitError(
            f"a confusion matrix has at most {MAX_ENTRIES:,} entries, "
            f"got {len(down):,} by {len(across):,}: ask for fewer rows at a time"
        )
    if len(down) > len(across):
        return confusion_matrix(ensemble, across, down, length=length).T
    matrix = np.empty((len(down), len(across)))
    if not matrix.size:
        return matrix
    scaled = Scaled(ensemble, length)
    row_order, column_order = alike_order(ensemble, down), alike_order(ensemble, across)
    blocks = scaled.blocks(down[row_order])

    def fill(part: slice) -> None:
        panel = scaled.group(across[column_order[part]])
        matrix[np.ix_(row_order, column_order[part])] = tile(blocks, panel)

    in_chunks(fill, len(across), PANEL)
    return matrix


def pair_confusion(scaled: Scaled, first: Integers, second: Integers) -> Floats:
    """Return C[first, second], pair by pair; it is quickest with equal ``first`` side by side."""

    def work(part: slice) -> Floats:
        programs, pairs = np.unique(np.stack([first[part], second[part]]), return_inverse=True)
        found, values = scaled.sequences(programs), np.empty(pairs.shape[1])
        slots = np.zeros(len(scaled.scales), np.uint16)
        _dot(found.starts, found.words, found.probabilities, scaled.scales, pairs, slots, values)
        return values

    return np.concatenate(in_chunks(work, len(first), _PAIRS))


@kernel
def _dot(
    starts: Integers,
    words: Words,
    probabilities: Floats,
    scales: Floats,
    pairs: Integers,
    slots: NDArray[np.uint16],
    values: Floats,
) -> None:
    # The first program's p / T by slot; slot 0 is for the words that it does not spell.
    held, current = np.empty((MOST_WORDS + 1, 2)), -1
    held[0, 0] = held[0, 1] = 0.0
    for pair in range(len(values)):
        if pairs[0, pair] != current:
            if current >= 0:
                for entry in range(starts[current], starts[current + 1]):
                    slots[words[entry]] = 0
            current = pairs[0, pair]
            for slot in range(1, starts[current + 1] - starts[current] + 1):
                entry = starts[current] + slot - 1
                slots[words[entry]] = slot
                for win in range(2):
                    scale = scales[words[entry], win]
                    held[slot, win] = probabilities[entry, win] * scale * scale
        other, losses, wins = pairs[1, pair], 0.0, 0.0
        for place in range(np.uint64(starts[other]), np.uint64(starts[other + 1])):
            losses += held[slots[words[place]], 0] * probabilities[place, 0]
            wins += held[slots[words[place]], 1] * probabilities[place, 1]
        values[pair] = losses + wins
