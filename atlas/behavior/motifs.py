"""Motifs: the few short loops that spell a program's most telling words.

A string is a *candidate* if the program can repeat it for nine letters from each of its rotations.
Going from short to long, the candidate that covers most of the telling words' uncovered letters,
by weight, is added, until coverage passes 95% of what all candidates reach. A motif is named by
its smallest rotation, and its share is the coverage that its strings added.

A telling word holds at least 1/8,192 of the weight, so any new letter gains more than the 10⁻⁶
below which a candidate is passed over. Each length therefore ends with all that its candidates can
cover, and a longer string matters only where it covers a letter that no shorter candidate does.
One scan lists those occurrences and gives the reach; the greedy choice runs on that list alone.
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from atlas.behavior.sequences import MOST_WORDS, Integers, Sequences, Words
from atlas.behavior.telling import TIE, telling_words
from atlas.behavior.words import WORD_LETTERS, spell
from atlas.jit import compiled, kernel
from atlas.programs.reward import Floats

Indices = NDArray[np.uint32]

ENOUGH = 0.95

_WINDOWS = WORD_LETTERS * (WORD_LETTERS + 1) // 2
_MOST_WINDOWS = MOST_WORDS * _WINDOWS
_ALL_LETTERS = (1 << WORD_LETTERS) - 1
# An occurrence: a telling word, the letters of it that a string newly covers (a bit mask), the
# string, its motif, and the program's first occurrence of that string, which stands for it.
_WORD, _LETTERS, _STRING, _MOTIF, _FIRST, _COLUMNS = range(6)
# What is known of a string: nothing, that it is no candidate, or its latest occurrence plus _SEEN.
_UNSEEN, _NO_CANDIDATE, _SEEN = range(3)

_LETTER_COUNTS = np.array([mask.bit_count() for mask in range(_ALL_LETTERS + 1)], np.float64)
# Multiplying a string by this writes it out nine or more letters long; the shift trims it to nine.
_COPIES = [-(-WORD_LETTERS // max(length, 1)) for length in range(WORD_LETTERS + 1)]
_REPEAT = np.array([sum(4 ** (n * copy) for copy in range(c)) for n, c in enumerate(_COPIES)])
_TRIM = np.array([2 * (n * c - WORD_LETTERS) for n, c in enumerate(_COPIES)])


def find_motifs(sequences: Sequences, weights: Floats) -> tuple[Integers, Integers, Floats]:
    """Return a row for each motif of each program: its position, the motif's number, its share.

    A motif's number is its word with a 1 bit in front, so numbers sort by length, then by name.
    """
    starts, kept = telling_words(sequences, weights)
    occurrence_starts = np.zeros_like(starts)
    occurrences = np.empty((_WINDOWS * len(kept), _COLUMNS), np.uint32)
    covered = np.zeros(len(kept), np.uint32)
    _list_occurrences(
        sequences.starts,
        sequences.words,
        starts,
        sequences.words[kept],
        np.zeros(4**WORD_LETTERS, np.bool_),
        np.zeros(4**WORD_LETTERS, np.uint32),
        covered,
        occurrence_starts,
        occurrences,
    )
    room = occurrence_starts[-1]
    columns = np.empty(room, np.int64), np.empty(room, np.int64), np.empty(room)
    found = _choose(starts, weights[kept], covered, occurrence_starts, occurrences, *columns)
    return columns[0][:found].copy(), columns[1][:found].copy(), columns[2][:found].copy()


def motif_names(numbers: Integers) -> pl.Series:
    """Return the names of motifs, given their numbers."""
    series = pl.Series("motif", numbers)
    names = {number: spell(number, number.bit_length() // 2) for number in series.unique()}
    return series.replace_strict(names, return_dtype=pl.String).cast(pl.String)


@compiled(_nrt=False)
def _motif_of(string: int, length: int, possible: NDArray[np.bool_]) -> int:
    """Return the number of the motif that a string stands for, or 0 if it is no candidate."""
    smallest = string
    for _ in range(length):
        if not possible[np.uint64(string * _REPEAT[length] >> _TRIM[length])]:
            return 0
        string = string >> 2 | (string & 3) << 2 * length - 2
        smallest = min(smallest, string)
    return 1 << 2 * length | smallest


@kernel
def _list_occurrences(
    starts: Integers,
    words: Words,
    telling_starts: Integers,
    telling: Words,
    possible: NDArray[np.bool_],
    known: Indices,
    covered: Indices,
    occurrence_starts: Integers,
    occurrences: Indices,
) -> None:
    """List, shortest first, where candidates cover letters that no shorter candidate does."""
    tried, count = np.empty(_MOST_WINDOWS, np.uint32), 0
    for program in range(len(starts) - 1):
        for entry in range(np.uint64(starts[program]), np.uint64(starts[program + 1])):
            possible[words[entry]] = True
        first, stop = np.uint64(telling_starts[program]), np.uint64(telling_starts[program + 1])
        for length in range(1, WORD_LETTERS + 1):
            tries, window, string_bits = 0, (1 << length) - 1, (1 << 2 * length) - 1
            for word in range(first, stop):
                bare = _ALL_LETTERS ^ np.int64(covered[word])
                if not bare:
                    continue
                for shift in range(WORD_LETTERS + 1 - length):
                    letters = window << shift & bare
                    spelling = telling[word] >> 2 * shift & string_bits
                    string = np.uint32(spelling)
                    if (letters == 0) | (known[string] == _NO_CANDIDATE):
                        continue
                    if known[string] == _UNSEEN:
                        tried[tries] = string
                        tries += 1
                        motif, original = _motif_of(spelling, length, possible), count
                        if not motif:
                            known[string] = _NO_CANDIDATE
                            continue
                    else:
                        latest = known[string] - _SEEN
                        if occurrences[latest, _WORD] == word:
                            occurrences[latest, _LETTERS] |= letters
                            covered[word] |= letters
                            continue
                        motif, original = occurrences[latest, _MOTIF], occurrences[latest, _FIRST]
                    occurrences[count, _WORD], occurrences[count, _LETTERS] = word, letters
                    occurrences[count, _STRING], occurrences[count, _MOTIF] = string, motif
                    occurrences[count, _FIRST], known[string] = original, count + _SEEN
                    covered[word] |= letters
                    count += 1
            for place in range(tries):
                known[tried[place]] = _UNSEEN
        for entry in range(np.uint64(starts[program]), np.uint64(starts[program + 1])):
            possible[words[entry]] = False
        occurrence_starts[program + 1] = count


@kernel
def _choose(
    starts: Integers,
    weights: Floats,
    covered: Indices,
    occurrence_starts: Integers,
    occurrences: Indices,
    positions: Integers,
    motifs: Integers,
    shares: Floats,
) -> int:
    """Make the greedy choice, given what all candidates cover; return the number of rows."""
    gains, count = np.empty(len(shares)), 0
    for program in range(len(starts) - 1):
        total, reach, coverage, own = 0.0, 0.0, 0.0, count
        for word in range(starts[program], starts[program + 1]):
            total += weights[word] * WORD_LETTERS
            reach += weights[word] * _LETTER_COUNTS[covered[word]]
            covered[word] = 0
        first, stop = occurrence_starts[program], occurrence_starts[program]
        while first < occurrence_starts[program + 1] and coverage <= (ENOUGH + TIE) * reach:
            # Motifs of one length have the same leading bit, and so `first:stop` is one length.
            while stop < occurrence_starts[program + 1]:
                motif = occurrences[first, _MOTIF]
                if occurrences[stop, _MOTIF] ^ motif > motif:
                    break
                stop += 1
            for place in range(np.uint64(first), np.uint64(stop)):
                word, gains[place] = occurrences[place, _WORD], 0.0
                letters = np.uint32(occurrences[place, _LETTERS] & ~covered[word])
                gains[occurrences[place, _FIRST]] += weights[word] * _LETTER_COUNTS[letters]
            best, gain, order = -1, 0.0, 0
            for place in range(first, stop):
                if gains[place] > max(0.0, gain - TIE * total):
                    name = np.int64(occurrences[place, _MOTIF]) << 32 | occurrences[place, _STRING]
                    if gains[place] > gain + TIE * total or name < order:
                        best, gain, order = place, gains[place], name
            if best < 0:
                first = stop
                continue
            for place in range(np.uint64(best), np.uint64(stop)):
                chosen = occurrences[place, _FIRST] == best
                covered[occurrences[place, _WORD]] |= chosen * occurrences[place, _LETTERS]
            row = own
            while row < count and motifs[row] != order >> 32:
                row += 1
            if row == count:
                positions[row], motifs[row], shares[row] = program, order >> 32, 0.0
                count += 1
            shares[row] += gain / total
            coverage += gain
    return count
