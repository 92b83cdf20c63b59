"""Telling two programs apart in an experiment: which words to look for, and for how many trials.

A program that lapses is a hidden Markov model over (state, whether its port is the better one)
that emits letters: after each trial it follows its transition or, with the lapse probability,
lands on a random state and side. One matrix for each letter describes it, at any size.

*Words* are ranked by (√p − √q)², their part in the Hellinger distance, which is large for a word
that one program spells often and the other seldom.

*Trials.* The best test picks the program under which the session is likelier. With equal priors,
its chance of error after t trials is the mean, over sessions, of the smaller of the two posterior
probabilities. Sessions are simulated and filtered side by side until that mean is low enough.
"""

from dataclasses import dataclass, field
from numbers import Real

import numpy as np
import polars as pl

from atlas.behavior.sequences import port_steps
from atlas.behavior.words import LETTERS, WORD_LETTERS, spell
from atlas.errors import InputError, LimitError
from atlas.limits import check_count
from atlas.programs.program import Program, as_program
from atlas.programs.reward import Floats, comparable
from atlas.task import Task

LAPSE = 0.1
SESSIONS = 4000
MAX_TRIALS = 10_000
LEAST_ERROR = 0.001  # below this, too few of the simulated sessions are in doubt to count on
MAX_WORDS = 1000
_NEGLIGIBLE = 0.01


@dataclass(frozen=True)
class TrialsNeeded:
    """How long an experiment must run to tell two programs apart.

    Attributes
    ----------
    trials
        The fewest trials that reach the error rate asked for, or None if 10,000 do not.
    errors
        The error rate after 1, 2, ... trials, as far as the simulation went.
    """

    trials: int | None
    errors: Floats = field(repr=False)


def separating_sequences(
    first: Program | str,
    second: Program | str,
    task: Task | None = None,
    *,
    lapse: float = LAPSE,
    top: int = 10,
) -> pl.DataFrame:
    """Return the words of up to nine letters that best tell two programs apart, best first.

    A word that contains a better one, or lies inside one, is left out, as it says little more.
    So is one with under a hundredth of the best score; there may be fewer than ``top`` rows.

    Returns
    -------
    polars.DataFrame
        ``sequence``, the program that it ``favors``, and ``first`` and ``second``: the long-run
        probability, under each, that the word begins at any one trial.

    Examples
    --------
    >>> separating_sequences("A10-B01", "A10-B00", top=1).select("sequence", "favors").row(0)
    ('lw', 'A10-B00')
    """
    check_count("top", top, 1, MAX_WORDS)
    programs = _two(first, second)
    one, other = (_word_chances(letter_steps(each, task or Task(), lapse)) for each in programs)
    scores = comparable((np.sqrt(one) - np.sqrt(other)) ** 2)
    rows: list[tuple[str, str, float, float]] = []
    worthy = np.flatnonzero(scores > _NEGLIGIBLE * scores.max())
    for number in worthy[np.argsort(-scores[worthy], kind="stable")].tolist():
        word = spell(number, number.bit_length() // 2)
        if not any(word in better or better in word for better, *_ in rows):
            favored = programs[int(other[number] > one[number])]
            rows.append((word, favored.name, one[number], other[number]))
            if len(rows) == top:
                break
    schema = {"sequence": pl.String, "favors": pl.String, "first": pl.Float64, "second": pl.Float64}
    return pl.DataFrame(rows, schema, orient="row")


def trials_needed(
    first: Program | str,
    second: Program | str,
    task: Task | None = None,
    *,
    lapse: float = LAPSE,
    error: float = 0.05,
    seed: int = 0,
) -> TrialsNeeded:
    """Estimate how many trials of one session it takes to tell which of two programs is playing.

    Parameters
    ----------
    lapse
        The probability, after each trial, that the subject lands on a random state and side.
    error
        The acceptable chance of naming the wrong program, averaged over the two.

    Examples
    --------
    >>> 30 < trials_needed("A10-B01", "A10-B00").trials < 45
    True
    """
    if not isinstance(error, Real) or not 0 < error < 0.5:
        raise InputError(f"error must be above 0 and below 0.5, got {error!r}")
    if error < LEAST_ERROR:
        raise LimitError(f"error must be at least {LEAST_ERROR}, got {error}")
    check_count("seed", seed)
    models = [letter_steps(each, task or Task(), lapse) for each in _two(first, second)]
    # As one model whose halves never meet, the posterior of a program is the mass in its half.
    split, cells = models[0].shape[1], sum(model.shape[1] for model in models)
    steps, belief = np.zeros((len(LETTERS), cells, cells)), np.empty((SESSIONS, cells))
    for model, half in zip(models, (slice(split), slice(split, cells)), strict=True):
        steps[:, half, half], belief[:, half] = model, 0.5 / model.shape[1]
    up_to_letter = steps.sum(axis=2).cumsum(axis=0)
    halves = np.array([np.arange(cells) < split, np.arange(cells) >= split], np.float64)
    random, errors = np.random.default_rng(seed), [0.5]
    while errors[-1] > error and len(errors) < MAX_TRIALS:
        bounds = up_to_letter @ belief.T
        letters = (random.random(SESSIONS) * bounds[-1] >= bounds[:-1]).sum(axis=0)
        # Sessions are interchangeable, so they are left sorted by their latest letter.
        belief = np.concatenate([belief[letters == n] @ step for n, step in enumerate(steps)])
        masses = halves @ belief.T
        total = masses.sum(axis=0)
        belief /= total[:, None]
        errors.append(float(np.mean(masses.min(axis=0) / total)))
    return TrialsNeeded(len(errors) if errors[-1] <= error else None, np.array(errors))


def letter_steps(program: Program, task: Task, lapse: float) -> Floats:
    """Return the chance of each letter and next (state, port), given the present (state, port)."""
    if not isinstance(lapse, Real) or not 0 <= lapse < 1:
        raise InputError(f"lapse must be at least 0 and below 1, got {lapse!r}")
    moves = np.full((len(LETTERS), program.size, program.size), lapse / (2 * program.size))
    for state, (action, *targets) in enumerate(program.states):
        for win, target in enumerate(targets):
            moves[2 * (action ^ program.states[target][0]) + win, state, target] += 1 - lapse
    return np.array([np.kron(*pair) for pair in zip(moves, port_steps(task), strict=True)])


def _two(first: Program | str, second: Program | str) -> tuple[Program, Program]:
    one, other = as_program(first), as_program(second)
    if one == other:
        raise InputError(f"expected two different programs, but both are {one}")
    return one, other


def _word_chances(steps: Floats) -> Floats:
    """Return each word's long-run probability, at the place of its number with a 1 bit in front."""
    cells = steps.shape[1]
    # With every entry raised by 1, the balance equations also say that the masses sum to 1.
    steady = np.linalg.solve(np.eye(cells) - steps.sum(axis=0).T + 1, np.ones(cells))
    # Heads run forwards and tails backwards, so no array holds every word in every state.
    heads, tails = np.maximum(steady, 0)[None], np.ones((1, cells))
    chances = np.zeros(2 << 2 * WORD_LETTERS)
    for letters in range(1, WORD_LETTERS + 1):
        if letters % 2:
            heads = (heads @ steps).swapaxes(0, 1).reshape(-1, cells)
        else:
            tails = (tails @ steps.swapaxes(1, 2)).reshape(-1, cells)
        chances[4**letters : 2 * 4**letters] = (heads @ tails.T).ravel()
    return chances
