"""The confusion matrix, a tile at a time.

    C[i, j] = Σ_s p_i(s) · p_j(s) / T(s) = Σ_s q_i(s) · q_j(s),   with q = p / √T.

The whole matrix is never held. A tile is a *panel* of a few hundred programs against a *block* of
a few dozen, both stored word by word. For each word that they share, every program of the panel
that spells it adds to the whole block at once, in vector instructions. That wastes little when
the programs of a block spell much the same words, so programs are first put in such an order.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from atlas.behavior.ensemble import TINY, Ensemble
from atlas.behavior.sequences import Integers, Sequences, Words, sequences_of
from atlas.jit import compiled, in_chunks, kernel
from atlas.programs.reward import Floats

BLOCK = 32
PANEL = 8 * BLOCK
# A word that fewer of a block's programs spell is quicker added one program at a time.
_FEW = 3
_CACHE_LINE = 64


@dataclass(frozen=True)
class Group:
    """The values of q for a block or a panel, word by word, and the member that each is of."""

    size: int
    words: Words
    starts: NDArray[np.uint32]
    members: NDArray[np.uint8]
    values: Floats


class Scaled:
    """The source of q for the programs of an ensemble, at one length of sequence."""

    def __init__(self, ensemble: Ensemble, length: int) -> None:
        self.ensemble, self.length = ensemble, length
        self.scales = 1 / np.sqrt(np.maximum(ensemble.totals_at(length), TINY))

    def sequences(self, positions: Integers) -> Sequences:
        """Return p, program by program."""
        return sequences_of(self.ensemble.codes[positions], self.ensemble.task, self.length)

    def group(self, positions: Integers) -> Group:
        """Return q, word by word, for at most a panel of programs."""
        found, count = self.sequences(positions), len(self.scales)
        entries = len(found.words)
        words, starts = np.empty(min(count, entries), np.uint32), np.zeros(entries + 1, np.uint32)
        members, values = np.empty(entries, np.uint8), np.empty((entries, 2))
        source = found.starts, found.words, found.probabilities, self.scales
        used = _by_word(*source, np.zeros(count, np.uint32), words, starts, members, values)
        return Group(
            len(positions), words[:used].copy(), starts[: used + 1].copy(), members, values
        )

    def blocks(self, positions: Integers) -> list[Group]:
        """Return programs as consecutive blocks."""
        return [self.group(positions[at : at + BLOCK]) for at in range(0, len(positions), BLOCK)]


def tile(blocks: list[Group], panel: Group) -> Floats:
    """Return C for the programs of consecutive blocks × those of a panel."""
    values = np.empty((sum(block.size for block in blocks), panel.size))
    for number, block in enumerate(blocks):
        _multiply(
            *(panel.words, panel.starts, panel.members, panel.values.ravel()),
            *(block.words, block.starts, block.members, block.values.ravel()),
            values[number * BLOCK :][:BLOCK],
        )
    return values


def alike_order(ensemble: Ensemble, positions: Integers) -> Integers:
    """Return an order in which neighbours spell the same short words, and so many long ones."""
    codes = ensemble.codes[positions]

    def signatures(part: slice) -> NDArray[np.uint8]:
        flags = []
        for length in (3, 4, 5):
            found = sequences_of(codes[part], ensemble.task, length)
            counts = np.diff(found.starts)
            flags.append(np.zeros((len(counts), 4 ** (length - 1)), np.bool_))
            flags[-1][np.arange(len(counts)).repeat(counts), found.words] = True
        return np.packbits(np.hstack(flags), axis=1)

    return np.lexsort(np.concatenate(in_chunks(signatures, len(codes), 1 << 12)).T[::-1])


@kernel
def _by_word(
    program_starts: Integers,
    spelled: Words,
    probabilities: Floats,
    scales: Floats,
    places: NDArray[np.uint32],
    words: Words,
    starts: NDArray[np.uint32],
    members: NDArray[np.uint8],
    values: Floats,
) -> int:
    """Sort entries by word, by counting; return the number of words."""
    for entry in range(len(spelled)):
        places[spelled[entry]] += 1
    used, filled = 0, 0
    for word in range(len(places)):
        if places[word]:
            places[word], filled = filled, filled + places[word]
            words[used], starts[used + 1] = word, filled
            used += 1
    for member in range(len(program_starts) - 1):
        for entry in range(
            np.uint64(program_starts[member]), np.uint64(program_starts[member + 1])
        ):
            place = places[spelled[entry]]
            places[spelled[entry]] += 1
            members[place] = member
            values[place, 0], values[place, 1] = probabilities[entry, 0], probabilities[entry, 1]
    for column in range(used):
        loss, win = scales[words[column], 0], scales[words[column], 1]
        for place in range(starts[column], starts[column + 1]):
            values[place, 0] *= loss
            values[place, 1] *= win
    return used


@compiled(fastmath={"contract"})
def _multiply(
    words: Words,
    starts: NDArray[np.uint32],
    members: NDArray[np.uint8],
    values: Floats,
    block_words: Words,
    block_starts: NDArray[np.uint32],
    block_members: NDArray[np.uint8],
    block_values: Floats,
    result: Floats,
) -> None:
    # Vectors that straddle two cache lines take twice as long, so the sums start on one.
    space, column = np.empty((2 + result.shape[1]) * BLOCK + _CACHE_LINE), 0
    skip = -np.int64(space.ctypes.data) % _CACHE_LINE // space.itemsize
    spread, product = space[skip:], space[skip + 2 * BLOCK :]
    for cell in range(len(product)):
        product[cell] = 0.0
    for block_column in range(len(block_words)):
        while column < len(words) - 1 and words[column] < block_words[block_column]:
            column += 1
        if words[column] != block_words[block_column]:
            continue
        first, stop = np.int64(block_starts[block_column]), np.int64(block_starts[block_column + 1])
        begin, end = np.int64(starts[column]), np.int64(starts[column + 1])
        if stop - first < _FEW:
            for own in range(first, stop):
                loss, win = block_values[2 * own], block_values[2 * own + 1]
                for entry in range(begin, end):
                    cell = members[entry] * BLOCK + block_members[own]
                    product[cell] += values[2 * entry] * loss + values[2 * entry + 1] * win
            continue
        for lane in range(2 * BLOCK):
            spread[lane] = 0.0
        for own in range(first, stop):
            lane = block_members[own]
            spread[lane], spread[BLOCK + lane] = block_values[2 * own], block_values[2 * own + 1]
        for entry in range(begin, end):
            row = np.int64(members[entry]) * BLOCK
            loss, win = values[2 * entry], values[2 * entry + 1]
            for lane in range(BLOCK):
                product[row + lane] += loss * spread[lane] + win * spread[BLOCK + lane]
    for lane in range(len(result)):
        for member in range(result.shape[1]):
            result[lane, member] = product[member * BLOCK + lane]
