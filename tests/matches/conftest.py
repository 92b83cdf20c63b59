import pytest

import atlas
from tests.matches.subjects import BEYOND, DEEP, FIVE, GROUPED, OUTSIDE, WSLG, clear
from tests.matching.players import coin, play


@pytest.fixture
def db(small):
    """The small atlas, with nothing stored in it before or after."""
    clear(small)
    yield small
    clear(small)


@pytest.fixture(scope="session")
def found():
    """A match of each standing, by subject. The posterior of `vague` is spread widely."""
    players = {"wslg": WSLG, "beyond": BEYOND, "deep": DEEP, "outside": OUTSIDE, "odd": GROUPED}
    subjects = [play(name, name, trials=800, subject=who) for who, name in players.items()]
    subjects += [
        play(DEEP, trials=150, lapse=0.25, seed=1, subject="vague"),
        coin(0.85, trials=600).renamed("biased"),
    ]
    matches = atlas.match_cohort(subjects, max_states=4)
    matches.append(atlas.match(play(FIVE, trials=1000, lapse=0.05, subject="five")))
    return {one.subject: one for one in matches}


@pytest.fixture(scope="session")
def walks():
    """Trajectories: down the behaviour tree and back a step; out of the network; and nowhere."""
    subjects = [
        play(WSLG, WSLG, BEYOND, DEEP, BEYOND, trials=800, subject="learner"),
        play(WSLG, OUTSIDE, trials=600, subject="stray"),
        coin(0.85, trials=600, sessions=2).renamed("biased"),
    ]
    return {one.name: atlas.trajectory(one, max_states=3) for one in subjects}
