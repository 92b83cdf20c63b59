"""Exact, sparse distributions of sequences.

A sequence of length n is a word of n − 1 letters and one more outcome. From a start state, the
outcomes fix every decision, so a program of M states has at most M·2ⁿ⁻¹ words. And given the
decisions, the outcomes depend on the task alone. With π the steady state, and r telling whether
the first choice is the better port,

    p(word, outcome) = Σ_r  Σ_{m that spell the word} π(m, r) · f(word, outcome | r),

where f is one table for all programs.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from atlas.behavior.words import LONGEST, WORD_LETTERS, spell
from atlas.jit import kernel
from atlas.limits import check_count
from atlas.programs.codes import MAX_CODED_STATES, Codes, Tables, by_size, sizes_of, tables_of
from atlas.programs.program import Program, as_program
from atlas.programs.reward import Floats, solve
from atlas.programs.structure import ACTION, LOSS, WIDTH
from atlas.task import Task

Integers = NDArray[np.int64]
Words = NDArray[np.uint32]

# Programs whose sequences are made at once: enough that the GIL is seldom asked for.
BATCH = 256
MOST_WORDS = MAX_CODED_STATES << WORD_LETTERS
_TAIL_LETTERS = 5


@dataclass(frozen=True)
class Sequences:
    """The sequences of several programs: those of the i-th are ``starts[i]:starts[i + 1]``.

    Attributes
    ----------
    words
        Each word that a program can spell, once, in no particular order.
    probabilities
        Words × (followed by a loss, followed by a win).
    """

    starts: Integers
    words: Words
    probabilities: Floats


def sequence_distribution(
    program: Program | str, task: Task | None = None, length: int = LONGEST
) -> pl.DataFrame:
    """Return every sequence of ``length`` trials that a program produces, likeliest first.

    Returns
    -------
    polars.DataFrame
        ``word`` (all trials but the last), ``reward`` (the last outcome) and ``probability``.

    Examples
    --------
    >>> sequence_distribution("A10-B01", length=3).select("word", "reward").row(0)
    ('ll', 0)
    """
    found = sequences_of(np.array([as_program(program).code]), task or Task(), length)
    return (
        pl.DataFrame(
            {
                "word": [spell(word, length - 1) for word in found.words.repeat(2).tolist()],
                "reward": np.tile([0, 1], len(found.words)),
                "probability": found.probabilities.ravel(),
            }
        )
        .filter(pl.col("probability") > 0)
        .sort("probability", "word", "reward", descending=[True, False, False])
    )


def sequences_of(codes: Codes, task: Task, length: int) -> Sequences:
    """Return the sequences of ``length`` trials of a batch of programs of any sizes."""
    check_length(length)
    tables = np.zeros((len(codes), MAX_CODED_STATES, WIDTH), np.int8)
    occupancy = np.zeros((len(codes), MAX_CODED_STATES, 2))
    for size, places in by_size(codes):
        tables[places, :size] = own = tables_of(codes[places], size)
        occupancy[places, :size] = solve(own, task)[1]
    sizes = sizes_of(codes)
    room = int(sizes.sum()) << length - 1
    starts, words = np.zeros(len(codes) + 1, np.int64), np.empty(room, np.uint32)
    spellers = np.empty(room, np.uint8)
    _spell_words(tables, sizes, length - 1, starts, words, spellers)
    probabilities = np.empty((room, 2))
    heads, tails = _outcome_factors(task, length)
    flat = probabilities.ravel()
    _weigh_words(tables, sizes, occupancy, heads, tails, starts, words, spellers, flat)
    return Sequences(starts, words[: starts[-1]], probabilities[: starts[-1]])


def check_length(length: int) -> None:
    """Refuse a length that sequences cannot have."""
    check_count("length", length, 1, LONGEST)


def outcome_chances(task: Task) -> Floats:
    """Return the chance of (a loss, a win) × at the (worse, better) port."""
    return np.array([[1 - task.p_low, 1 - task.p_high], [task.p_low, task.p_high]])


def port_steps(task: Task) -> Floats:
    """Return, for each letter, the chance of its outcome and the next port: letter × from × to."""
    stay = np.array([[1 - task.hazard, task.hazard], [task.hazard, 1 - task.hazard]])
    return np.array(
        [chance[:, None] * move for move in (stay, stay[::-1]) for chance in outcome_chances(task)]
    )


@lru_cache(maxsize=2 * LONGEST)
def _outcome_factors(task: Task, length: int) -> tuple[Floats, Floats]:
    """Return f in two halves, which fit the processor's nearest cache where the whole does not.

    They are the word's head × first port × middle port, and its tail × middle port × last outcome.
    """
    halves, tail_letters = [], min(_TAIL_LETTERS, length - 1)
    for product, letters in (
        (np.eye(2), length - 1 - tail_letters),
        (outcome_chances(task).T, tail_letters),
    ):
        for _ in range(letters):
            product = port_steps(task)[:, None] @ product.reshape(-1, 2, 2)
        halves.append(product.ravel())
    return halves[0], halves[1]


@kernel
def _spell_words(
    tables: Tables,
    sizes: Integers,
    letters: int,
    starts: Integers,
    words: Words,
    spellers: NDArray[np.uint8],
) -> None:
    """List each program's words, with the set of start states that spell each, as a bit mask."""
    patterns = 1 << letters
    spelled = np.empty((2, MAX_CODED_STATES, patterns), np.uint32)
    alike = np.empty(patterns, np.uint32)
    count = np.uint64(0)
    for program in range(len(sizes)):
        table, size = tables[program], sizes[program]
        for state in range(size):
            spelled[0, state, 0] = 0
        # A state's words are its two letters, each before the shorter words of the next state.
        for done in range(letters):
            half = np.uint64(1 << done)
            for state in range(size):
                for win in range(2):
                    after = np.uint64(table[state, LOSS + win])
                    go = table[state, ACTION] ^ table[after, ACTION]
                    head, offset = np.uint32(2 * go + win << 2 * done), np.uint64(win) * half
                    for rest in range(half):
                        spelled[~done & 1, state, offset + rest] = (
                            head | spelled[done & 1, after, rest]
                        )
        last = letters & 1
        for state in range(size):
            for pattern in range(patterns):
                alike[pattern] = 0
            for other in range(size):
                bit = np.uint32(1 << other)
                for pattern in range(patterns):
                    same = spelled[last, state, pattern] == spelled[last, other, pattern]
                    alike[pattern] |= bit if same else np.uint32(0)
            earlier = (1 << state) - 1
            # Always writing, and advancing only past a new word, avoids a branch that is a toss-up.
            for pattern in range(patterns):
                mask = alike[pattern]
                words[count], spellers[count] = spelled[last, state, pattern], mask
                count += np.uint64(mask & earlier == 0)
        starts[program + 1] = count


@kernel
def _weigh_words(
    tables: Tables,
    sizes: Integers,
    occupancy: Floats,
    heads: Floats,
    tails: Floats,
    starts: Integers,
    words: Words,
    spellers: NDArray[np.uint8],
    probabilities: Floats,
) -> None:
    at_worse, at_better = np.empty(1 << MAX_CODED_STATES), np.empty(1 << MAX_CODED_STATES)
    at_worse[0] = at_better[0] = 0.0
    for program in range(len(sizes)):
        for state in range(sizes[program]):
            action = tables[program, state, ACTION]
            for mask in range(1 << state):
                joined = mask | 1 << state
                at_worse[joined] = at_worse[mask] + occupancy[program, state, 1 - action]
                at_better[joined] = at_better[mask] + occupancy[program, state, action]
        for entry in range(np.uint64(starts[program]), np.uint64(starts[program + 1])):
            worse, better = at_worse[spellers[entry]], at_better[spellers[entry]]
            head = 4 * (np.int64(words[entry]) >> 2 * _TAIL_LETTERS)
            tail = 4 * (np.int64(words[entry]) & (1 << 2 * _TAIL_LETTERS) - 1)
            then_worse = worse * heads[head] + better * heads[head + 2]
            then_better = worse * heads[head + 1] + better * heads[head + 3]
            loss = then_worse * tails[tail] + then_better * tails[tail + 2]
            win = then_worse * tails[tail + 1] + then_better * tails[tail + 3]
            place = np.uint64(2) * entry
            probabilities[place], probabilities[place + np.uint64(1)] = loss, win
