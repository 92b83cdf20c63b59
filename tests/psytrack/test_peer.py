import numpy as np
import pytest

from atlas.psytrack.fitting import fit
from atlas.psytrack.settings import Free
from atlas.psytrack.simulation import simulate
from tests.psytrack import peer


def assert_agree(ours, theirs):
    evidence, weights, std = theirs
    assert ours.log_evidence == pytest.approx(evidence, abs=1e-6)
    np.testing.assert_allclose(ours.weights, weights, atol=1e-5, rtol=0)
    np.testing.assert_allclose(ours.std, std, atol=1e-5, rtol=0)


def test_the_rat_at_fixed_hyperparameters(rat):
    trials, weights = rat.head(700), peer.RAT_WEIGHTS
    sigma, day, first = 2.0 ** np.array(
        [[-4, -5, -6, -7, -5], [-1, -2, -3, -4, 0], [4, 3, 2, 1, 4]]
    )
    assert_agree(
        fit(trials, weights, sigma=sigma, sigma_day=day, sigma_init=first),
        peer.at_fixed(trials, weights, sigma=sigma, sigDay=day, sigInit=first),
    )


def test_a_mouse_with_sigma_alone(mice):
    trials, weights = mice.subject("BB040").head(600), ["rewarded_choice_1", "bias", "choice_1"]
    assert_agree(
        fit(trials, weights, sigma=2**-4), peer.at_fixed(trials, weights, sigma=2**-4, sigInit=16)
    )


def test_a_simulation_with_the_first_step_tied(truth):
    trials = truth.trials.head(400)
    assert_agree(
        fit(trials, truth.names, sigma=0.1, sigma_day=0.4, sigma_init="sigma"),
        peer.at_fixed(trials, truth.names, sigma=0.1, sigDay=0.4),
    )


def test_optimised_evidence_and_standard_errors():
    truth = simulate(700, ["bias", "s1"], sigma=2**-3, seed=1)  # both drifts show in this draw
    hyper, evidence, _, extra = peer.optimised(truth.trials, truth.names, hess_calc="hyper")
    for method in ("newton", "decoupled"):
        for power in (-12, -4, 0):
            ours = fit(
                truth.trials, truth.names, sigma=Free(2**power), method=method, standard_errors=True
            )
            assert ours.log_evidence > evidence - 0.01
            # The peer stops early, and takes its errors from the decoupled approximation.
            np.testing.assert_allclose(ours.sigma, hyper["sigma"], rtol=0.15)
            np.testing.assert_allclose(ours.log2_errors[0], extra["hyp_std"], rtol=0.15)
