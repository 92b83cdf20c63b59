import itertools

import numpy as np
import pytest

from atlas.psytrack.fitting import fit
from atlas.psytrack.settings import Free
from atlas.trials import Trials

RAT = "bias,s1,s2,h,c"
MOUSE = "bias,choice_1,rewarded_choice_1"


def from_starts(trials, weights, powers=range(-12, 1, 2)):
    starts = [Free(2.0**power) for power in powers]
    fits = [fit(trials, weights, sigma=free, sigma_day=free) for free in starts]
    assert all(one.converged for one in fits)
    return np.array([one.log_evidence for one in fits])


@pytest.mark.parametrize(("count", "peer_evidence"), [(2000, -1279.987), (10_000, -6211.900)])
def test_the_rat_from_any_start(rat, count, peer_evidence):
    evidences = from_starts(rat.head(count), RAT)
    assert evidences.min() > peer_evidence
    assert np.ptp(evidences) < 0.01


def test_every_mouse_from_any_start(mice):
    for name in mice.subjects:
        assert np.ptp(from_starts(mice.subject(name).head(1200), MOUSE, (-12, -6, -3, 0))) < 0.01


def test_a_fast_bias_is_found_beyond_a_slow_one(mice):
    trials = mice.subject("BB064").head(1200)
    one_climb, searched = fit(trials, MOUSE, method="decoupled"), fit(trials, MOUSE)
    assert one_climb.converged
    assert searched.log_evidence > one_climb.log_evidence + 4


def test_no_grid_point_beats_the_search(truth):
    trials, weights = truth.trials.head(900), ["bias", "s2"]
    best = fit(trials, weights, sigma_day="shared").log_evidence
    grid = [0, 2**-6, 2**-4, 2**-3, 2**-1]
    for first, second, day in itertools.product(grid, repeat=3):
        assert fit(trials, weights, sigma=[first, second], sigma_day=day).log_evidence < best


def test_the_reported_values_give_the_reported_fit(truth):
    found = fit(truth.trials, truth.names, sigma_init="free")
    values = {label: getattr(found, label) for label in ("sigma", "sigma_day", "sigma_init")}
    again = fit(truth.trials, truth.names, **values)
    assert again.log_evidence == pytest.approx(found.log_evidence, abs=1e-6)
    np.testing.assert_allclose(again.weights, found.weights, atol=1e-6)


@pytest.mark.parametrize("power", [-12, -4, 0])
def test_the_decoupled_method_reaches_the_same_maximum(truth, power):
    found = fit(truth.trials, truth.names, sigma=Free(2**power), method="decoupled")
    assert found.converged
    assert found.log_evidence == pytest.approx(
        fit(truth.trials, truth.names).log_evidence, abs=1e-3
    )


def test_the_units_of_an_input_do_not_matter(truth):
    tone = truth.trials.column("s2")
    trials = Trials.from_arrays(truth.trials.choices, columns={"a": tone, "b": 500 * tone})
    plain, scaled = fit(trials, "bias,a"), fit(trials, "bias,b", sigma_init={"b": 16 / 500})
    assert scaled.log_evidence == pytest.approx(plain.log_evidence, abs=1e-4)
    np.testing.assert_allclose(scaled["b"] * 500, plain["a"], atol=1e-3)


def test_standard_errors_match_the_curvature_of_the_evidence(truth):
    def evidence(sigma):
        return fit(truth.trials, truth.names, sigma=sigma).log_evidence

    found = fit(truth.trials, truth.names, sigma="shared", sigma_day="sigma", standard_errors=True)
    low, top, high = (evidence(found.sigma[0] * 2**shift) for shift in (-0.01, 0, 0.01))
    expected = 0.01 / np.sqrt(2 * top - low - high)
    np.testing.assert_allclose(found.log2_errors[:2], expected, rtol=1e-2)
    assert np.isnan(found.log2_errors[2]).all()


@pytest.mark.parametrize("method", ["newton", "decoupled"])
def test_a_fit_that_did_not_converge_says_so(rat, method):
    found = fit(rat.head(5000), RAT, sigma=Free(1), max_iterations=1, method=method)
    assert not found.converged
    assert "Not converged" in found.notes[0]
    assert "NOT CONVERGED" in repr(found)
