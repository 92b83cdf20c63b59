"""The forward filter, one program and one trial at a time, in double precision.

After each trial a program follows its transition with probability 1 − ε. With probability ε, the
lapse, it lands on a uniformly random state, and stays or goes as ``landing`` says (evenly, in the
plain model). The belief b over its M states becomes

    b′(m′) = (1 − ε) · Σ b(m) · [m leads to m′ with this outcome and decision] + ε · landing / M,

whose sum is the probability of the decision. Each session starts from a uniform belief.
"""

import numpy as np
from numpy.typing import NDArray

from atlas.jit import in_chunks, kernel
from atlas.matching.decisions import START, WENT, WON, Floats, Letters, count_scored
from atlas.programs.codes import Codes, Tables, by_size, tables_of
from atlas.programs.structure import ACTION, LOSS


def probabilities(table: Tables, lapse: float, letters: Letters, landing: Floats) -> Floats:
    """Return the probability that one program, of any size, gave each scored decision."""
    chances = np.empty(count_scored(letters))
    _filter(table, float(lapse), letters, landing, np.empty((2, len(table))), chances)
    return chances


def predictions(codes: Codes, lapses: Floats, letters: Letters, landing: Floats) -> Floats:
    """Return `probabilities` for a few programs, as programs × decisions."""
    chances = np.empty((len(codes), count_scored(letters)))
    for size, places in by_size(codes):
        for place, table in zip(places, tables_of(codes[places], size), strict=True):
            chances[place] = probabilities(table, lapses[place], letters, landing)
    return chances


def log_likelihoods(codes: Codes, lapses: Floats, letters: Letters, landing: Floats) -> Floats:
    """Return each program's log-likelihood at its own lapse."""

    def work(part: slice) -> NDArray[np.float64]:
        return np.asarray(np.log(predictions(codes[part], lapses[part], letters, landing)).sum(1))

    return np.concatenate(in_chunks(work, len(codes), max(1, 500_000 // len(letters))))


@kernel
def _filter(
    table: Tables, lapse: float, letters: Letters, landing: Floats, work: Floats, chances: Floats
) -> None:
    size, scored = len(table), 0
    belief, following = work[0], work[1]
    for letter in letters:
        if letter == START:
            for state in range(size):
                belief[state] = 1 / size
            continue
        chance = lapse * landing[letter]
        for state in range(size):
            following[state] = chance / size
        for state in range(size):
            target = table[state, LOSS + (letter & WON)]
            agrees = (table[state, ACTION] ^ table[target, ACTION]) * WENT == letter & WENT
            moved = (1 - lapse) * belief[state] * agrees
            following[target] += moved
            chance += moved
        for state in range(size):
            belief[state] = following[state] / chance if chance > 0 else 1 / size
        chances[scored] = chance
        scored += 1
