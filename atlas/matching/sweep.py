"""The likelihood of one history under very many programs.

Left unnormalised, the filter is linear: a letter multiplies the belief by the matrix

    (1 − ε) · [m leads to m′ with this outcome and decision] + ε · landing / M,

and `START` by the matrix whose entries are all 1 / M. The likelihood is the mass that remains.
Programs run side by side, one to a lane of the processor's vectors, through the words of a
`Grammar`. Numbers are single precision with a separate power of two, which is good to about
1e-7 nats a trial. Programs of fewer than five states are padded with states that hold no mass.
"""

import numpy as np
from numpy.typing import NDArray

from atlas.jit import compiled, in_chunks
from atlas.matching.decisions import START, WENT, WON, Floats
from atlas.matching.grammar import FIRST_WORD, Grammar
from atlas.programs.codes import BITS, ROW_BITS, SIZE_SHIFT, Codes

Singles = NDArray[np.float32]

STATES = 5
LANES = 32
# A word is STATES columns of STATES entries, then its power of two; each of these fills LANES.
COLUMN = STATES * LANES
POWER = STATES * COLUMN
_MANTISSA_BITS, _BIAS = 23, 127

_inlined = compiled(_nrt=False, fastmath={"contract"}, forceinline=True)
_vectorised = compiled(_nrt=False, fastmath={"contract"})


def sweep(codes: Codes, lapses: Floats, grammar: Grammar, landing: Floats) -> Floats:
    """Return each program's log-likelihood at its own lapse."""
    values = np.empty(len(codes))

    def work(part: slice) -> None:
        words = _aligned(FIRST_WORD + len(grammar.rules) + 1, POWER + LANES)
        _sweep(codes[part], lapses[part], grammar.rules, grammar.text, landing, words, values[part])

    in_chunks(work, len(codes), batch_size(grammar))
    return values


def batch_size(grammar: Grammar) -> int:
    """Return how many programs one core takes at a time."""
    return LANES * max(4, min(1024, 500_000 // len(grammar.text)))


def _aligned(rows: int, columns: int) -> Singles:
    """Return zeros that start on a cache line, since a vector across two takes twice as long."""
    spare = np.zeros(rows * columns + 16, np.float32)
    first = -spare.ctypes.data % 64 // spare.itemsize
    return spare[first : first + rows * columns].reshape(rows, columns)


@_vectorised
def _sweep(
    codes: Codes,
    lapses: Floats,
    rules: NDArray[np.int64],
    text: NDArray[np.int64],
    landing: Floats,
    words: Singles,
    values: Floats,
) -> None:
    belief = words[len(words) - 1]
    powers = belief.view(np.int32)
    for first in range(0, len(codes), LANES):
        count = min(LANES, len(codes) - first)
        _write_letters(codes[first : first + count], lapses[first : first + count], landing, words)
        for rule in range(len(rules)):
            _join(words[rules[rule, 0]], words[rules[rule, 1]], words[FIRST_WORD + rule])
        for cell in range(COLUMN):
            belief[cell] = words[START, cell]
        for lane in range(LANES):
            powers[POWER + lane] = 0
        for word in text:
            _advance(words[word], belief)
        for lane in range(count):
            mass = 0.0
            for state in range(STATES):
                mass += belief[state * LANES + lane]
            values[first + lane] = np.log(mass) + np.log(2.0) * powers[POWER + lane]


@_vectorised
def _write_letters(codes: Codes, lapses: Floats, landing: Floats, words: Singles) -> None:
    # START's first column, 1 / M on each real state, is what every landing is a multiple of.
    uniform = words[START]
    for state in range(STATES):
        for lane in range(len(codes)):
            size = codes[lane] >> SIZE_SHIFT
            uniform[state * LANES + lane] = (state < size) / size
    for letter in range(START + 1):
        word = words[letter]
        for state in range(STATES):
            for lane in range(len(codes)):
                share = 1.0 if letter == START else lapses[lane] * landing[letter]
                landed = share * uniform[state * LANES + lane]
                for source in range(STATES):
                    word[source * COLUMN + state * LANES + lane] = landed
    for lane in range(len(codes)):
        code = codes[lane]
        last = (code >> SIZE_SHIFT) - 1
        for source in range(last + 1):
            row = code >> ROW_BITS * (last - source)
            for won in range(2):
                target = row >> BITS * (1 - won) & (1 << BITS) - 1
                went = (row ^ code >> ROW_BITS * (last - target)) >> 2 * BITS & 1
                cell = source * COLUMN + target * LANES + lane
                for letter in range(WON * won + WENT * went, START, 2 * WENT):
                    words[letter, cell] += 1 - lapses[lane]


@_vectorised
def _advance(word: Singles, belief: Singles) -> None:
    for lane in range(LANES):
        scale = _rescale(word, belief, lane, belief)
        _multiply(word, lane, belief, lane, scale, belief)


@_vectorised
def _join(earlier: Singles, later: Singles, word: Singles) -> None:
    for lane in range(LANES):
        scale = _rescale(later, earlier, lane, word)
        for source in range(STATES):
            _multiply(later, lane, earlier, source * COLUMN + lane, scale, word)


@_inlined
def _rescale(word: Singles, source: Singles, lane: int, product: Singles) -> np.float32:
    """Set a product's power of two, and return the factor that takes it out of the entries."""
    # Lapses keep every real state within a bounded ratio of the first, so it sets the scale.
    biased = np.float32(_entry(word, lane, source, lane)).view(np.int32) >> _MANTISSA_BITS
    power = np.float32(word[POWER + lane]).view(np.int32) + biased - _BIAS
    power += np.float32(source[POWER + lane]).view(np.int32)
    product[POWER + lane] = np.int32(power).view(np.float32)
    return np.int32(2 * _BIAS - biased << _MANTISSA_BITS).view(np.float32)


@_inlined
def _multiply(
    word: Singles, lane: int, source: Singles, column: int, scale: np.float32, product: Singles
) -> None:
    # All five are read before any is written, so that `product` may be `source`.
    entries = (
        _entry(word, lane, source, column),
        _entry(word, lane + LANES, source, column),
        _entry(word, lane + 2 * LANES, source, column),
        _entry(word, lane + 3 * LANES, source, column),
        _entry(word, lane + 4 * LANES, source, column),
    )
    product[column] = entries[0] * scale
    product[column + LANES] = entries[1] * scale
    product[column + 2 * LANES] = entries[2] * scale
    product[column + 3 * LANES] = entries[3] * scale
    product[column + 4 * LANES] = entries[4] * scale


@_inlined
def _entry(word: Singles, row: int, source: Singles, column: int) -> np.float32:
    """Return the product of a row and a column, each given by the cell of its first entry."""
    total: np.float32 = word[row] * source[column]
    for via in range(1, STATES):
        total += word[row + via * COLUMN] * source[column + via * LANES]
    return total
