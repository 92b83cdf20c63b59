"""The ensemble that behaviour is measured against, and distinguishability within it.

With T(s) the summed probability of sequence s over the network, and B(s) that over its
structurally Bayesian programs,

    distinguishability          = Σ_s p(s)² / T(s)            inside the network,
                                  Σ_s p(s)² / (p(s) + T(s))   outside it,
    Bayesian distinguishability = Σ_s p(s)² / (p(s) + B(s)).

The first is the chance that an observer who sees ten trials, and guesses a program in proportion
to how likely each makes them, guesses right.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from atlas.behavior.sequences import BATCH, MOST_WORDS, Integers, Sequences, Words, sequences_of
from atlas.behavior.words import LONGEST, WORD_LETTERS
from atlas.errors import InputError
from atlas.jit import compiled, in_chunks, kernel
from atlas.programs.codes import MAX_CODED_STATES, Codes, sizes_of
from atlas.programs.reward import Floats
from atlas.task import Task

Flags = NDArray[np.bool_]

# The least that a total counts as, so that a sequence that nobody produces does not give 0 / 0.
TINY = float(np.finfo(np.float64).tiny)
# A fixed number of partial sums, so that totals do not depend on the number of cores.
_PARTS = 4


@dataclass(frozen=True, eq=False)
class Ensemble:
    """A network's programs on a task, with the summed probability of every sequence.

    Make one with `ensemble_of`.

    Attributes
    ----------
    codes
        The programs; other functions refer to them by their positions here.
    structurally_bayesian
        Which of them are.
    totals
        Words of nine letters × (all programs, structurally Bayesian ones) × last outcome.
    """

    task: Task
    codes: Codes
    structurally_bayesian: Flags
    totals: Floats = field(repr=False)

    def totals_at(self, length: int) -> Floats:
        """Return the summed probabilities of shorter sequences, as words × last outcome."""
        if length == LONGEST:
            return self.totals[:, 0]
        by_next_letter = self.totals[:, 0].reshape(4 ** (length - 1), 2, 2, -1, 2)
        return np.asarray(np.einsum("wgors->wo", by_next_letter))

    def positions(self, given: ArrayLike) -> Integers:
        """Return positions in the network as an array, having checked them."""
        positions = np.asarray(given)
        if positions.ndim != 1 or (positions.size and positions.dtype.kind not in "iu"):
            raise InputError(
                "positions in the network must be a list of whole numbers, "
                f"got {positions.dtype} of shape {positions.shape}"
            )
        wrong = positions[(positions < 0) | (positions >= len(self.codes))]
        if len(wrong):
            raise InputError(
                f"positions in the network go from 0 to {len(self.codes) - 1}, got {wrong[0]}"
            )
        return positions.astype(np.int64)

    def pairs(self, children: ArrayLike, parents: ArrayLike) -> tuple[Integers, Integers]:
        """Return the two ends of pairs of positions as arrays, having checked them."""
        child, parent = self.positions(children), self.positions(parents)
        if len(child) != len(parent):
            raise InputError(
                f"each child needs one parent, got {len(child)} children and {len(parent)} parents"
            )
        return child, parent


def ensemble_of(task: Task, codes: ArrayLike, bayesian_codes: ArrayLike = ()) -> Ensemble:
    """Sum the sequences of a network. Bayesian programs that are not in it are ignored.

    Examples
    --------
    >>> from atlas.programs.codes import codes_of
    >>> ensemble = ensemble_of(Task(), codes_of(["A10-B01", "A10-B00"]))
    >>> ensemble.totals_at(1).sum().round(9).item()
    2.0
    """
    network = as_codes(codes).copy()
    distinct = len(np.unique(network))
    if not 0 < distinct == len(network):
        raise InputError(
            f"a network needs one or more programs, each once, got {len(network)} "
            f"of which {distinct} differ"
        )
    bayesian = np.isin(network, as_codes(bayesian_codes))
    totals = np.stack([_summed(network, task), _summed(network[bayesian], task)], axis=1)
    return Ensemble(task, network, bayesian, totals)


def as_codes(given: ArrayLike) -> Codes:
    """Return programs' codes as an array, refusing ranks, names and the like."""
    codes = np.asarray(given)
    if codes.ndim == 1 and (codes.dtype == np.int64 or not codes.size):
        codes = codes.astype(np.int64, copy=False)
        if np.all((sizes_of(codes) >= 2) & (sizes_of(codes) <= MAX_CODED_STATES)):
            return codes
    raise InputError(
        f"expected a list of programs' codes, as codes_of(names) gives, got {codes.ravel()[:3]}"
    )


def distinguish(
    ensemble: Ensemble, sequences: Sequences, outside: Flags
) -> tuple[Floats, Floats, Floats]:
    """Return distinguishability, Bayesian distinguishability, and each word's weight for motifs."""
    overall, bayesian = np.empty(len(outside)), np.empty(len(outside))
    weights = np.empty(len(sequences.words))
    _distinguish(
        sequences.starts,
        sequences.words,
        sequences.probabilities.ravel(),
        ensemble.totals.ravel(),
        outside,
        overall,
        bayesian,
        weights,
    )
    return overall, bayesian, weights


def _summed(codes: Codes, task: Task) -> Floats:
    def add_up(part: slice) -> Floats:
        totals, own = np.zeros((4**WORD_LETTERS, 2)), codes[part]
        for first in range(0, len(own), BATCH):
            found = sequences_of(own[first : first + BATCH], task, LONGEST)
            _add(found.words, found.probabilities, totals)
        return totals

    return np.asarray(sum(in_chunks(add_up, len(codes), max(BATCH, len(codes) // _PARTS + 1))))


@kernel
def _add(words: Words, probabilities: Floats, totals: Floats) -> None:
    for entry in range(len(words)):
        totals[words[entry], 0] += probabilities[entry, 0]
        totals[words[entry], 1] += probabilities[entry, 1]


@compiled(fastmath={"reassoc", "contract"})
def _distinguish(
    starts: Integers,
    words: Words,
    probabilities: Floats,
    totals: Floats,
    outside: Flags,
    overall: Floats,
    bayesian: Floats,
    weights: Floats,
) -> None:
    against = np.empty(4 * MOST_WORDS)
    for program in range(len(outside)):
        first, stop = starts[program], starts[program + 1]
        own_words, own = words[first:stop], probabilities[2 * first : 2 * stop]
        own_weights = weights[first:stop]
        # A loop of look-ups alone overlaps the waits for memory; the next then vectorises.
        for word in range(stop - first):
            for column in range(4):
                against[4 * word + column] = totals[4 * np.int64(own_words[word]) + column]
        itself, among_all, among_bayesian = 1.0 * outside[program], 0.0, 0.0
        for word in range(stop - first):
            loss, win = own[2 * word], own[2 * word + 1]
            all_loss = max(against[4 * word] + itself * loss, TINY)
            all_win = max(against[4 * word + 1] + itself * win, TINY)
            bayesian_loss = max(against[4 * word + 2] + loss, TINY)
            bayesian_win = max(against[4 * word + 3] + win, TINY)
            among_all += loss * loss / all_loss + win * win / all_win
            among_bayesian += loss * loss / bayesian_loss + win * win / bayesian_win
            own_weights[word] = (loss + win) * (loss + win) / (all_loss + all_win)
        overall[program], bayesian[program] = min(among_all, 1.0), min(among_bayesian, 1.0)
