import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from atlas.matching import log_likelihood
from atlas.matching.decisions import read_letters
from atlas.matching.filter import log_likelihoods
from atlas.matching.grammar import FIRST_WORD, compress
from atlas.matching.models import EVEN, landing_of
from atlas.matching.peak import MIN_LAPSE
from atlas.matching.search import space
from atlas.matching.sweep import sweep
from atlas.programs.codes import codes_of
from atlas.programs.program import Program
from atlas.trials import Trials, read_trials
from tests.matching.players import SUBJECTS, over_hidden_paths, play
from tests.shared import shared

REFERENCE = {"A10-B01": -14652.1837, "A01-A20-B12": -9028.9648, "A01-A20-A30-A42-B34": -7692.5358}


def test_reference_mouse():
    mouse = read_trials(shared("data/mice_foraging/trials.csv")).subject("BB040")
    expected = list(REFERENCE.values())
    exact = [log_likelihood(mouse, name, 0.3) for name in REFERENCE]
    assert exact == pytest.approx(expected, abs=1e-4)
    swept = sweep(codes_of(REFERENCE), np.full(3, 0.3), compress(read_letters(mouse)), EVEN)
    assert swept == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize("name", [*REFERENCE, "A10-B20-B02"])
@pytest.mark.parametrize("lapse", [0.01, 0.3, 1.0])
def test_filter_sums_over_hidden_paths(name, lapse):
    choices, rewards = np.random.default_rng(len(name)).integers(2, size=(2, 6)).tolist()
    found = log_likelihood(Trials.from_arrays(choices, rewards), name, lapse)
    assert found == pytest.approx(over_hidden_paths(Program.parse(name), lapse, choices, rewards))


def test_missed_trials_are_skipped_and_sessions_start_afresh():
    name = "A01-A20-B12"
    trials = Trials.from_arrays(
        [9, 0, 1, 9, 1, 0, 9, 1, 1, 0],
        [0, 1, 0, 0, 1, 0, 0, 0, 1, 1],
        sessions=[1, 1, 1, 1, 1, 1, 2, 2, 2, 2],
        missed=9,
    )
    first = over_hidden_paths(Program.parse(name), 0.2, [0, 1, 1, 0], [1, 0, 1, 0])
    second = over_hidden_paths(Program.parse(name), 0.2, [1, 1, 0], [0, 1, 1])
    assert log_likelihood(trials, name, 0.2) == pytest.approx(first + second)


def test_a_program_that_never_lapses_is_certain_or_impossible():
    trials = play("A10-B01", lapse=0)
    assert log_likelihood(trials, "A10-B01", 0) == 0
    assert log_likelihood(trials, "A01-B10", 0) == -np.inf


@given(st.lists(st.sampled_from([0, 0, 0, 1, 2, 8]), min_size=1, max_size=300))
def test_a_grammar_spells_its_letters(letters):
    grammar = compress(np.array(letters, np.uint8))
    words = [[letter] for letter in range(FIRST_WORD)]
    for earlier, later in grammar.rules:
        words.append(words[earlier] + words[later])
    assert [letter for word in grammar.text for letter in words[word]] == letters


@pytest.mark.parametrize("model", ["plain", "habit"])
@pytest.mark.parametrize("subject", SUBJECTS)
def test_sweep_agrees_with_the_filter(subject, model):
    letters = read_letters(SUBJECTS[subject]())
    landing, random = landing_of(model, letters), np.random.default_rng(0)
    codes = np.concatenate([space(3)[0], random.choice(space(5)[0], 500)])
    lapses = random.choice([MIN_LAPSE, 1e-3, 0.1, 0.5, 0.99, 1], len(codes))
    exact = log_likelihoods(codes, lapses, letters, landing)
    assert sweep(codes, lapses, compress(letters), landing) == pytest.approx(exact, abs=1e-3)
