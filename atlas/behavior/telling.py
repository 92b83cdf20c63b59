"""A program's most telling words: the heaviest, up to the one that passes half of the weight.

Words are ordered by weight, to ten significant digits, and then by spelling. Sorting them all
would cost more than everything else about a program, so weights are binned by their leading bits
and only the bin in which the half is passed is put in order.
"""

import math

import numpy as np

from atlas.behavior.sequences import MOST_WORDS, Integers, Sequences, Words
from atlas.jit import kernel
from atlas.programs.reward import Floats

DIGITS = 10
TIE = 1e-12  # sums this close, as shares of their total, are equal

# Sixteen bins to each halving, down to 2⁻¹⁶ of the heaviest word.
_BIN_SHIFT, _BINS = 48, 256


def telling_words(sequences: Sequences, weights: Floats) -> tuple[Integers, Integers]:
    """Return where each program's list starts, and the lists: places in ``sequences.words``."""
    starts, kept = np.zeros_like(sequences.starts), np.empty(len(weights) + 1, np.int64)
    _keep_words(sequences.starts, sequences.words, weights, weights.view(np.int64), starts, kept)
    return starts, kept[: starts[-1]]


@kernel
def _keep_words(
    starts: Integers,
    words: Words,
    weights: Floats,
    bits: Integers,
    kept_starts: Integers,
    kept: Integers,
) -> None:
    heavy, rounded = np.empty(MOST_WORDS, np.uint64), np.empty(MOST_WORDS)
    bins, count = np.empty(_BINS), 0
    for program in range(len(starts) - 1):
        first, stop = np.uint64(starts[program]), np.uint64(starts[program + 1])
        total, top = 0.0, 0
        for entry in range(first, stop):
            total += weights[entry]
            top = max(top, bits[entry])
        half, top = total * (0.5 + TIE), top >> _BIN_SHIFT
        # All the words lighter than this hold under half of the weight together.
        least, heavies = 0.49 * total / (stop - first), np.uint64(0)
        for entry in range(first, stop):
            heavy[heavies] = entry
            heavies += np.uint64(weights[entry] > least)
        for place in range(_BINS):
            bins[place] = 0.0
        for place in range(heavies):
            bins[top - (bits[heavy[place]] >> _BIN_SHIFT)] += weights[heavy[place]]
        cut, held = 0, bins[0]
        while held <= half and cut < _BINS - 1:
            cut += 1
            held += bins[cut]
        # Words just outside the bin may round to the same weight as some inside it.
        margin = 1 << 53 - 3 * (DIGITS - 1)
        low, high = (top - cut << _BIN_SHIFT) - margin, (top - cut + 1 << _BIN_SHIFT) + margin
        held, close = 0.0, 0
        for place in range(heavies):
            entry = heavy[place]
            above = bits[entry] > high
            kept[count], heavy[close] = entry, entry
            count += above
            held += above * weights[entry]
            close += (bits[entry] >= low) ^ above
        for place in range(close):
            weight = weights[heavy[place]]
            unit = math.pow(10.0, math.floor(math.log10(weight)) + 1.0 - DIGITS)
            rounded[place] = np.rint(weight / unit) * unit
        while held <= half and close:
            best = 0
            for place in range(1, close):
                lead = rounded[place] - rounded[best]
                tied = abs(lead) <= TIE * rounded[best]
                if words[heavy[place]] < words[heavy[best]] if tied else lead > 0:
                    best = place
            kept[count] = heavy[best]
            held += weights[heavy[best]]
            count, close = count + 1, close - 1
            heavy[best], rounded[best] = heavy[close], rounded[close]
        kept_starts[program + 1] = count
