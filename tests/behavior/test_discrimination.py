from itertools import permutations

import numpy as np
import pytest

from atlas.bayes.structural import bayesian_program
from atlas.behavior import discrimination
from atlas.behavior.discrimination import separating_sequences, trials_needed
from atlas.errors import InputError, LimitError
from atlas.programs.program import Program
from atlas.task import Task
from tests.behavior import oracle

PAIR = "A10-B20-B02", "A10-A21-B02"


def play(program, trials, sessions, task, lapse, random):
    """Outcomes and goes of sessions played step by step: each is trials − 1 × sessions."""
    table = np.array(program.states)
    state, mirror, better = random.integers([program.size, 2, 2], size=(sessions, 3)).T
    choices, wins = [], []
    for _ in range(trials):
        choices.append(table[state, 0] ^ mirror)
        pays = np.where(choices[-1] == better, task.p_high, task.p_low)
        wins.append((random.random(sessions) < pays).astype(int))
        lapsed = random.random(sessions) < lapse
        landing, side = random.integers([program.size, 2], size=(sessions, 2)).T
        state = np.where(lapsed, landing, table[state, 1 + wins[-1]])
        mirror = np.where(lapsed, side, mirror)
        better = better ^ (random.random(sessions) < task.hazard)
    return np.array(wins[:-1]), np.diff(choices, axis=0) != 0


def likelihood(program, wins, goes, lapse):
    belief = np.full((program.size, wins.shape[1]), 1 / program.size)
    for win, go in zip(wins, goes, strict=True):
        after = np.tile(belief.sum(axis=0) * lapse / (2 * program.size), (program.size, 1))
        for state, (action, *targets) in enumerate(program.states):
            for outcome, target in enumerate(targets):
                fits = (win == outcome) & (go == (program.states[target][0] != action))
                after[target] += (1 - lapse) * belief[state] * fits
        belief = after
    return belief.sum(axis=0)


@pytest.mark.parametrize(
    ("names", "task", "lapse", "error"),
    [
        (PAIR, Task(), 0.1, 0.05),
        (PAIR, Task(), 0, 0.01),
        (("A10-B01", "A10-A20-B12"), Task(0.02, 0.2, 0.8), 0.4, 0.05),
        (("A10-B01", "A01-A20-A30-A42-B34"), Task(0.1, 0, 1), 0.6, 0.2),
    ],
)
def test_simulated_experiments_of_that_length_err_as_promised(names, task, lapse, error):
    programs, random = [Program.parse(name) for name in names], np.random.default_rng(1)
    needed = trials_needed(*names, task, lapse=lapse, error=error)
    assert needed.errors[-1] <= error < needed.errors[-2]
    assert len(needed.errors) == needed.trials
    wrong = []
    for truth, rival in permutations(programs):
        session = play(truth, needed.trials, 10_000, task, lapse, random)
        lead = likelihood(truth, *session, lapse) - likelihood(rival, *session, lapse)
        wrong.append(np.mean((1 - np.sign(lead)) / 2))
    # Three standard errors of the two simulations together.
    spread = 3 * np.sqrt(error / 20_000 + error / 2 / discrimination.SESSIONS)
    assert np.mean(wrong) == pytest.approx(needed.errors[-1], abs=spread)


def test_programs_too_alike_give_no_number(monkeypatch):
    monkeypatch.setattr(discrimination, "MAX_TRIALS", 50)
    needed = trials_needed(*PAIR, lapse=0.9)
    assert needed.trials is None
    assert 0.4 < needed.errors[-1] < 0.5


def test_without_lapses_the_words_are_the_best_of_the_exact_distributions():
    chances = {}
    for side, name in enumerate(PAIR):
        for length in range(2, 11):
            for (word, _), p in oracle.sequences(name, Task(), length).items():
                chances.setdefault(word, [0, 0])[side] += p
    found = separating_sequences(*PAIR, lapse=0, top=30)
    assert found["sequence"][0] == max(chances, key=lambda word: np.ptp(np.sqrt(chances[word])))
    for word, favors, *both in found.rows():
        assert both == pytest.approx(chances[word], 1e-9)
        assert favors == PAIR[np.argmax(both)]
    assert not any(one in other for one, other in permutations(found["sequence"], 2))


def test_with_lapses_the_words_occur_as_often_as_stated():
    trials = Program.parse(PAIR[0]).simulate(400_000, lapse=0.2)
    goes = np.diff(trials["choice"]) != 0
    text = "".join(map(oracle.LETTER.get, zip(trials["reward"], goes.tolist(), strict=False)))
    for word, _, chance, _ in separating_sequences(*PAIR, lapse=0.2, top=3).rows():
        seen = sum(text.startswith(word, start) for start in range(len(text))) / len(text)
        assert seen == pytest.approx(chance, abs=0.002)


def test_programs_past_eight_states():
    large = bayesian_program(30)
    assert large.size > 8
    assert separating_sequences(large, "A10-B01").row(0)[:2] == ("L", large.name)
    assert trials_needed(large, "A10-B01", error=0.2).trials > 1


@pytest.mark.parametrize(
    ("function", "options", "error"),
    [
        (trials_needed, {"error": 0.5}, InputError),
        (trials_needed, {"error": 1e-6}, LimitError),
        (trials_needed, {"lapse": 1}, InputError),
        (trials_needed, {"seed": -1}, InputError),
        (separating_sequences, {"lapse": float("nan")}, InputError),
        (separating_sequences, {"top": 0}, InputError),
    ],
)
def test_bad_options(function, options, error):
    with pytest.raises(error, match=next(iter(options))):
        function(*PAIR, **options)


def test_a_program_cannot_be_told_from_itself():
    with pytest.raises(InputError, match="both are A10-B01"):
        trials_needed("A10-B01", "B10-A01")
