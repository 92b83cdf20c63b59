from math import lgamma, log

import numpy as np
import pytest

from atlas.matching import match
from atlas.trials import Trials, read_trials
from tests.matching.players import coin, paid, play
from tests.shared import shared


def runs_of_about_four(seed):
    lengths = np.random.default_rng(seed).integers(3, 6, size=800)
    return paid(np.repeat(np.arange(800) % 2, lengths), seed)


HABITS = {
    "chance": lambda seed: coin(0.5, seed=seed),
    "bias": lambda seed: coin(0.15, seed=seed),
    "stay": lambda seed: coin(0.5, 0.7, seed=seed),
    "bias and stay": lambda seed: coin(0.8, 0.5, seed=seed),
    "alternation": lambda seed: paid((coin(0.5, 0.8, seed=seed).choices + np.arange(3000)) % 2),
    "one side": lambda seed: coin(1.0, seed=seed),
    "daily bias": lambda seed: coin(np.repeat([0.1, 0.9] * 5, 300), seed=seed, sessions=10),
    "drifting bias": lambda seed: coin(0.5 + 0.45 * np.sin(np.arange(3000) / 15), seed=seed),
    "regular runs": runs_of_about_four,
}


@pytest.mark.parametrize("model", ["plain", "habit"])
@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_is_never_a_strategy(habit, model):
    for seed in range(3):
        found = match(HABITS[habit](seed), model=model, max_states=4)
        assert not found.is_strategy
        assert found.conclusion.startswith("No program")


@pytest.mark.parametrize("habit", ["chance", "bias", "stay", "bias and stay"])
def test_the_habit_is_named(habit):
    assert match(HABITS[habit](0), max_states=3).verdict == habit


def test_a_biased_coin_among_all_programs():
    assert match(coin(0.15, trials=2000)).verdict == "bias"


@pytest.mark.parametrize("count", [5000, 20_000])
def test_the_auditory_rat_shows_no_strategy(count):
    rat = read_trials(shared("data/rat_auditory/trials.csv"))
    assert not match(rat.head(count)).is_strategy


def test_a_foraging_mouse_does():
    mouse = read_trials(shared("data/mice_foraging/trials.csv")).subject("BB040")
    assert match(mouse.head(3000)).is_strategy


@pytest.mark.parametrize(
    ("name", "trials", "lapse"),
    [("A10-B01", 60, 0.05), ("A10-B01", 3000, 0.8), ("A01-A20-B12", 1000, 0.3)],
)
def test_a_program_is_a_strategy(name, trials, lapse):
    found = match(play(name, trials=trials, lapse=lapse), max_states=4)
    assert (found.best, found.verdict) == (name, "strategy")
    assert name in repr(found)


def test_null_models_by_hand():
    trials = Trials.from_arrays([0, 0, 0, 1, 1, 0, 0], [0, 1, 0, 1, 0, 1, 0])
    nulls = {row[0]: row[1:] for row in match(trials, max_states=2).nulls.rows()}

    def tosses(heads, tails):
        best = sum(count * log(count / (heads + tails)) for count in (heads, tails))
        return np.array([best, lgamma(heads + 1) + lgamma(tails + 1) - lgamma(heads + tails + 2)])

    assert nulls["chance"] == pytest.approx([6 * log(0.5)] * 2)
    assert nulls["bias"] == pytest.approx(tosses(4, 2))
    assert nulls["stay"] == pytest.approx(tosses(4, 2))
    assert nulls["bias and stay"] == pytest.approx(tosses(3, 1) + tosses(1, 1))
