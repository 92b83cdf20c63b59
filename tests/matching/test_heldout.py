import numpy as np
import polars as pl
import pytest
from scipy.optimize import minimize

from atlas.errors import InputError, LimitError
from atlas.matching import held_out, held_out_trials, log_likelihood, match
from atlas.matching.decisions import read_letters
from atlas.matching.habits import habit_inputs
from atlas.matching.qlearning import fit_q_learning, q_learning_scores
from atlas.trials import Trials
from tests.matching.players import play

LEARNER = (0.5, 0.2, 4.0, 0.3, 0.6)


def q_learner(parameters, count, replay=None):
    """Play, or score the `replay` of some trials."""
    learning, forgetting, sensitivity, bias, stickiness = parameters
    random = np.random.default_rng(0)
    better = np.cumsum(random.random(count) < 0.05) % 2
    values, last, rows = [0.0, 0.0], 0, []
    for trial in range(count):
        right = 1 / (1 + np.exp(sensitivity * (values[0] - values[1]) - bias - stickiness * last))
        choice = int(random.random() < right)
        reward = int(random.random() < (0.7 if choice == better[trial] else 0.1))
        if replay:
            choice, reward = replay[trial]
        rows.append((choice, reward, np.log(right if choice else 1 - right)))
        values[choice] += learning * (reward - values[choice])
        values[1 - choice] *= 1 - forgetting
        last = 2 * choice - 1
    choices, rewards, scores = zip(*rows, strict=True)
    return Trials.from_arrays(choices, rewards), scores[1:]


def per_trial(table):
    return dict(table.select("predictor", "per_trial").rows())


def test_q_learning_is_scored_and_fitted_in_full():
    trials, expected = q_learner(LEARNER, 5000)
    letters = read_letters(trials)
    habits = habit_inputs(letters)[:, :2]
    assert q_learning_scores(letters, habits, np.array(LEARNER)) == pytest.approx(expected)
    fitted = fit_q_learning(letters, habits)
    assert fitted == pytest.approx(LEARNER, rel=0.25)

    def cost(parameters):
        return -q_learning_scores(letters, habits, parameters).sum()

    bounds = [(0, 1)] * 2 + [(None, None)] * 3
    assert cost(fitted) < minimize(cost, LEARNER, bounds=bounds).fun + 0.01


def test_the_true_model_wins():
    scores = per_trial(held_out(play(*["A01-A20-B12"] * 6), max_states=3, folds=3))
    assert scores["best program"] > max(scores["Q-learning"], scores["logistic"]) + 0.01
    assert scores["posterior average"] == pytest.approx(scores["best program"], abs=1e-3)
    assert scores["ensemble"] == pytest.approx(scores["best program"], abs=0.03)
    scores = per_trial(held_out(q_learner(LEARNER, 12_000)[0], max_states=3, folds=3))
    assert max(scores, key=scores.get).startswith("Q-learning")


@pytest.mark.parametrize("sessions", [1, 4])
@pytest.mark.parametrize("model", ["plain", "habit"])
def test_nothing_held_out_reaches_a_fit(model, sessions):
    """Changing a fold's later trials leaves every prediction of its earlier ones as it was."""
    trials = play(*["A01-A20-B12"] * sessions, trials=400 // sessions, lapse=0.3)
    choices, rewards = trials.choices.copy(), trials.rewards.copy()
    choices[50:100], rewards[50:100] = np.random.default_rng(0).integers(2, size=(2, 50))
    altered = Trials.from_arrays(choices, rewards, sessions=trials.frame["session"])
    before, after = (
        held_out_trials(one, folds=4, model=model, max_states=3) for one in (trials, altered)
    )
    assert before.head(49).equals(after.head(49))
    assert not before.tail(49).equals(after.tail(49))


def test_best_program_is_the_match_of_the_other_sessions():
    trials = play(*["A01-A20-B12"] * 2, trials=200, lapse=0.3)
    first, second = (
        Trials.from_frame(trials.frame.filter(pl.col("session") == name)) for name in "12"
    )
    name, _, _, lapse, _ = match(second, max_states=3).programs.row(0)
    scores = held_out_trials(trials, max_states=3).filter(fold=1)["best program"]
    assert scores.sum() == pytest.approx(log_likelihood(first, name, lapse), abs=1e-3)


def test_all_score_the_same_trials():
    choices = play("A10-B01", trials=40).choices.copy()
    choices[[0, 7, 8]] = 2
    sessions = np.repeat([1, 2, 3], [20, 1, 19])
    trials = Trials.from_arrays(choices, np.arange(40) % 2, sessions=sessions, missed=2)
    scores = held_out_trials(trials, max_states=2)
    assert set(range(1, 41)) - set(scores["trial"]) == {1, 2, 8, 9, 21, 22}
    assert scores["fold"].to_list() == [1] * 16 + [2] * 18
    assert np.isfinite(scores.to_numpy()).all()


def test_a_subject_who_never_moves():
    table = held_out(Trials.from_arrays([1] * 100, np.arange(100) % 2), max_states=2)
    assert per_trial(table)["stay"] > -0.01
    assert table["per_trial"].is_finite().all()


def test_too_little_or_too_much_to_hold_out():
    with pytest.raises(LimitError, match="200,000 trials"):
        held_out(play("A10-B01", trials=200_001))
    with pytest.raises(InputError, match="fewer folds"):
        held_out(play("A10-B01", trials=8))
    with pytest.raises(InputError, match="folds"):
        held_out(play("A10-B01"), folds=1)
