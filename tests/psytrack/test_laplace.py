from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from atlas.psytrack.laplace import Posterior, find_mode, predict_mode
from tests.psytrack import dense


@given(st.integers(0, 10**6), st.integers(1, 25), st.integers(1, 4), st.booleans())
def test_the_passes_match_dense_algebra(seed, trials, width, with_zeros):
    data, variances = dense.random_case(seed, trials, width)
    if with_zeros:
        variances *= np.random.default_rng(seed).random(variances.shape) < 0.5
    evidence, weights, std = dense.laplace(data, variances)
    found = find_mode(data, variances)
    assert found.converged
    assert found.log_evidence == pytest.approx(evidence, abs=1e-7)
    np.testing.assert_allclose(found.weights(), weights, atol=1e-6)
    np.testing.assert_allclose(found.std() ** 2, std**2, rtol=1e-6, atol=1e-10)
    np.testing.assert_allclose(found.path.logits, (weights * data.inputs).sum(axis=1), atol=1e-6)


def differences(value, variances):
    slopes = np.empty_like(variances)
    for cell in np.ndindex(variances.shape):
        nudge = np.zeros_like(variances)
        nudge[cell] = 1e-4 * variances[cell]
        slopes[cell] = (value(variances + nudge) - value(variances - nudge)) / (2 * nudge[cell])
    return slopes


@pytest.mark.parametrize("seed", range(3))
def test_the_gradient_is_exact(seed):
    data, variances = dense.random_case(seed, 30, 2)
    expected = differences(lambda table: dense.laplace(data, table)[0], variances)
    np.testing.assert_allclose(find_mode(data, variances).gradient(), expected, rtol=1e-5)


def test_the_decoupled_gradient_is_exact():
    data, variances = dense.random_case(0, 60, 3)
    frozen = find_mode(data, variances / 3).likelihood
    expected = differences(lambda v: predict_mode(data, v, frozen)[0].log_evidence, variances)
    posterior, system = predict_mode(data, variances, frozen)
    np.testing.assert_allclose(posterior.gradient(system), expected, rtol=1e-5)


def test_the_average_information_matches_its_definition():
    data, variances = dense.random_case(4, 40, 2)
    owners = np.array([[0, 1], [2, 1], [-1, 3]])
    found = find_mode(data, variances)

    def covariance(table):
        totals = np.cumsum(table[data.kinds], axis=0)[np.minimum.outer(*[np.arange(40)] * 2)]
        return np.einsum("sk,stk,tk->st", data.inputs, totals, data.inputs)

    moves = np.array([covariance(1.0 * (owners == a)) @ found.path.dual for a in range(4)])
    curvature = np.diag(found.likelihood.curvature)
    precision = np.linalg.solve(np.eye(40) + curvature @ covariance(variances), curvature)
    np.testing.assert_allclose(found.information(owners, 4), moves @ precision @ moves.T / 2)


def test_a_loose_mode_extrapolates_to_the_true_evidence():
    data, variances = dense.random_case(1, 200, 3)
    exact = find_mode(data, variances)
    loose = Posterior(data, variances, exact.path.moved(exact.path, 1e-3))
    error = abs(loose.log_evidence - exact.log_evidence)
    assert abs(loose.extrapolated_evidence - exact.log_evidence) < error / 50


def test_a_misleading_warm_start_finds_the_same_mode():
    data, variances = dense.random_case(2, 300, 3)
    opposite = find_mode(replace(data, signs=-data.signs), variances * 1e4)
    warm = find_mode(data, variances, opposite.likelihood)
    assert warm.log_evidence == pytest.approx(find_mode(data, variances).log_evidence, abs=1e-6)


def test_large_inputs_keep_their_digits():
    data, variances = dense.random_case(3, 60, 2)
    data = replace(data, inputs=data.inputs * [1, 1000])
    variances = np.array([[1e-3, 1e-9], [0.1, 1e-7], [256, 256]])
    evidence, weights, std = dense.laplace(data, variances)
    found = find_mode(data, variances)
    assert found.log_evidence == pytest.approx(evidence, abs=1e-6)
    np.testing.assert_allclose(found.weights() / std, weights / std, atol=1e-6)
    np.testing.assert_allclose(found.std(), std, rtol=1e-5)
