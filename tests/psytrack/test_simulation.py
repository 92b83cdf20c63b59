import numpy as np
import pytest

from atlas.errors import InputError, LimitError
from atlas.psytrack.fitting import fit
from atlas.psytrack.simulation import simulate


def test_steps_have_the_sizes_asked_for():
    truth = simulate(20_000, sigma={"s1": 0.1, "s2": 0}, sigma_day=2, sessions=2000, boundary=None)
    steps, overnight = np.diff(truth.weights, axis=0), truth.trials.session_starts[1:]
    np.testing.assert_allclose(steps[~overnight].std(axis=0), [2**-6, 0.1, 0], rtol=0.05)
    np.testing.assert_allclose(steps[overnight].std(axis=0), 2, rtol=0.05)


def test_the_boundary_reflects():
    free, held = (simulate(5000, sigma=0.2, boundary=b).weights for b in (None, 4))
    assert np.abs(free).max() > 4 >= np.abs(held).max()
    np.testing.assert_allclose(held[:5], free[:5])
    assert (np.abs(np.diff(held, axis=0)) <= np.abs(np.diff(free, axis=0)) + 1e-12).all()


def test_realisations_share_their_weights():
    first, again, other = simulate(200), simulate(200), simulate(200, realisation=1)
    assert first.trials.digest() == again.trials.digest() != other.trials.digest()
    np.testing.assert_array_equal(first.weights, other.weights)


def test_recovery():
    truth = simulate(20_000, sigma=[2**-7, 2**-6, 2**-5], missed=0.05)
    found = truth.recovery(fit(truth.trials, truth.names))
    np.testing.assert_allclose(found["sigma"].log(2), [-7, -6, -5], atol=0.5)
    assert found["coverage"].min() > 0.85
    assert found["rmse"].max() < 0.3


def test_bad_requests(truth):
    with pytest.raises(LimitError):
        simulate(10**12)
    with pytest.raises(InputError, match="these trials"):
        truth.recovery(fit(truth.trials, ["bias"]))
    for options in (
        {"trials": 0},
        {"sessions": 5000},
        {"missed": 1},
        {"boundary": 0},
        {"sigma": "free"},
        {"weights": ["choice_1"]},
    ):
        with pytest.raises(InputError, match="Expected"):
            simulate(**options)
