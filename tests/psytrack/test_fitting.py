import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from scipy.special import log_expit

from atlas.errors import InputError, LimitError
from atlas.psytrack.design import FORAGING_WEIGHTS, design_matrix
from atlas.psytrack.fitting import fit
from atlas.psytrack.settings import Free
from atlas.trials import Trials
from tests.matching.players import play


def assert_sound(found):
    assert found.converged
    assert np.isfinite([found.weights, found.std]).all()
    assert (found.std > 0).all()
    assert -np.inf < found.log_evidence < 0


def test_weights_come_back_in_the_order_given(truth):
    forward, backward = fit(truth.trials, truth.names), fit(truth.trials, truth.names[::-1])
    assert backward.names == ("s2", "s1", "bias")
    np.testing.assert_allclose(backward.weights[:, ::-1], forward.weights, atol=1e-4)
    np.testing.assert_array_equal(backward["s2"], backward.weights[:, 0])


def test_the_default_design_is_named(truth):
    found = fit(truth.trials)
    assert found.names == FORAGING_WEIGHTS
    assert "default foraging" in found.notes[0]


def test_a_positive_bias_favours_the_second_choice():
    found = fit(Trials.from_arrays(["R", "R", "R", "L"] * 40), ["bias"], sigma=0)
    np.testing.assert_allclose(found.p_right, 0.75, atol=1e-3)
    assert found["bias"][0] > 0
    assert "'right' in the data" in found.convention


def test_sigma_zero_is_logistic_regression(truth):
    inputs, signs = design_matrix(truth.trials, truth.names), 2.0 * truth.trials.choices - 1
    best = minimize(lambda w: w @ w / 512 - log_expit(signs * (inputs @ w)).sum(), np.zeros(3))
    found = fit(truth.trials, truth.names, sigma=0)
    assert (found.free_parameters, found.iterations) == (0, 0)
    np.testing.assert_allclose(found.weights - best.x, 0, atol=1e-5)


def test_one_weight_constant_and_another_constant_within_sessions(truth):
    found = fit(truth.trials, truth.names, sigma={"s1": 0, "bias": 0}, sigma_day={"bias": "free"})
    assert np.ptp(found["s1"]) == np.ptp(found.std[:, 1]) == 0
    np.testing.assert_array_equal(np.diff(found["bias"]) != 0, truth.trials.session_starts[1:])
    assert found.optimised.tolist() == [[False, False, True], [True, False, True], [False] * 3]


def test_shared_values(truth):
    found = fit(truth.trials, truth.names, sigma="shared", sigma_init="shared")
    assert found.free_parameters == 3
    assert np.ptp(found.sigma) == np.ptp(found.sigma_day) == np.ptp(found.sigma_init) == 0
    some = fit(truth.trials, truth.names, sigma=["free", "shared", "shared"], sigma_day="sigma")
    assert some.sigma[0] != some.sigma[1] == some.sigma[2]
    np.testing.assert_array_equal(some.sigma_day, some.sigma)


def test_bounds_hold_and_an_upper_one_is_reported(truth):
    bounded = {"bias": Free(upper=2**-6), "s1": Free(lower=0.25)}
    found = fit(truth.trials, truth.names, sigma=bounded, standard_errors=True)
    assert found.converged
    assert found.sigma[:2].tolist() == [2**-6, 0.25]
    assert np.isnan(found.log2_errors[0, :2]).all()
    assert found.notes == ("The sigma of 'bias' is at its upper bound.",)


def test_weights_drift_through_missed_trials(truth):
    choices = truth.trials.choices[:300]
    gapped = np.full(4 * 300 - 3, np.nan)
    gapped[::4] = choices
    with_gaps = fit(Trials.from_arrays(gapped), ["bias"], sigma=0.1)
    without = fit(Trials.from_arrays(choices), ["bias"], sigma=0.2)
    assert with_gaps.scored == 300
    assert with_gaps.log_evidence == pytest.approx(without.log_evidence, abs=1e-8)
    np.testing.assert_allclose(with_gaps.weights[::4], without.weights, atol=1e-8)


@pytest.mark.parametrize("method", ["newton", "decoupled"])
@pytest.mark.parametrize("lapse", [0, 0.02])
def test_win_stay_lose_shift(lapse, method):
    generator = np.random.default_rng(0)
    rewards = generator.random(2000) < 0.5
    switches = ~rewards ^ (generator.random(2000) < lapse)
    choices = np.cumsum(np.roll(switches, 1)) % 2
    trials = Trials.from_arrays(choices, rewards, sessions=np.arange(2000) // 400)
    found = fit(trials, "bias,rewarded_choice_1,unrewarded_choice_1", method=method)
    assert_sound(found)
    assert found["rewarded_choice_1"].min() > 2 > -2 > found["unrewarded_choice_1"].max()


def test_all_choices_to_one_side():
    found = fit(Trials.from_arrays(["L"] * 500, [0, 1] * 250), "bias,reward_1")
    assert_sound(found)
    assert found["bias"].max() < -4
    assert "one side" in found.notes[0]


@pytest.mark.parametrize("sessions", [[1], [1, 2, 3], [1, 1, 2, 3, 3], [1, 2, 2, 2, 3]])
def test_one_trial_sessions(sessions):
    count = len(sessions)
    found = fit(Trials.from_arrays(list("RLRRL")[:count], [1] * count, sessions=sessions))
    assert_sound(found)
    assert found.session_lengths.tolist() == np.bincount(sessions)[1:].tolist()


def test_an_input_that_is_always_zero_keeps_its_prior(truth):
    found = fit(Trials.from_arrays(truth.trials.choices, columns={"x": [0] * 1500}), "bias,x")
    assert not found["x"].any()
    np.testing.assert_allclose(found.std[:, 1], 16)
    assert "'x' is 0 on every" in found.notes[0]


def test_inputs_are_not_modified(truth):
    before, sigma, names = truth.trials.frame.clone(), np.full(3, 0.1), list(truth.names)
    day = {"bias": "free"}
    fit(truth.trials, names, sigma=sigma, sigma_day=day)
    assert truth.trials.frame.equals(before)
    assert (sigma.tolist(), names, day) == ([0.1] * 3, list(truth.names), {"bias": "free"})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sigma": -1}, "0 or more, got -1"),
        ({"sigma": float("nan")}, "finite"),
        ({"sigma": True}, "finite"),
        ({"sigma": "sigma"}, "'free', 'shared'"),
        ({"sigma": [1, 2]}, "each of the 3 weights, got 2"),
        ({"sigma_day": {"s9": 1}}, "s9"),
        ({"sigma_init": 1e5}, "limit on sigma_init"),
        ({"method": "best"}, "'decoupled'"),
        ({"max_iterations": 0}, "max_iterations"),
    ],
)
def test_bad_options(truth, options, message):
    with pytest.raises(InputError, match=message):
        fit(truth.trials, truth.names, **options)


@pytest.mark.parametrize("options", [{"lower": 1, "upper": 1}, {"start": 20}, {"lower": -1}])
def test_bad_bounds(options):
    with pytest.raises(InputError, match="Expected"):
        Free(**options)


def test_bad_trials(truth, mice):
    with pytest.raises(InputError, match="Expected Trials, got DataFrame"):
        fit(truth.trials.frame)
    with pytest.raises(InputError, match="subject"):
        fit(mice)
    with pytest.raises(InputError, match="only missed trials"):
        fit(Trials.from_arrays([np.nan, 0, 1]).head(1), ["bias"])
    with pytest.raises(LimitError, match="rescale that column"):
        fit(Trials.from_arrays([0, 1], columns={"x": [1e200, 1]}), ["x"])


def test_a_series_of_sigmas_goes_by_its_names(truth):
    named = fit(truth.trials, ["bias", "s1"], sigma=pd.Series({"s1": 0.5, "bias": 0}))
    assert named.sigma.tolist() == [0, 0.5]
    assert fit(truth.trials, ["bias", "s1"], sigma=pd.Series([0, 0.5])) == named


def test_drift_that_follows_single_choices_is_noted():
    trials = play("A10-B20-B02", trials=3000)
    assert any("follows single choices" in note for note in fit(trials).notes)
    assert not any("follows" in note for note in fit(trials, sigma=Free(upper=0.1)).notes)
