import pytest

from atlas.psytrack.simulation import simulate
from atlas.trials import read_trials
from tests.shared import shared


@pytest.fixture(scope="session")
def rat():
    return read_trials(shared("data/rat_auditory/trials.csv"))


@pytest.fixture(scope="session")
def mice():
    return read_trials(shared("data/mice_foraging/trials.csv"))


@pytest.fixture(scope="session")
def truth():
    return simulate(1500, sigma=[2**-3, 2**-5, 2**-4], sigma_day=0.5, sessions=10, seed=1)
