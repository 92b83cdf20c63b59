import numpy as np
import pytest

from atlas.errors import InputError, LimitError, NotFoundError
from atlas.matching import nearest_programs, program_weights
from atlas.matching.regression import regress
from atlas.programs.program import Program
from atlas.psytrack.design import FORAGING_WEIGHTS, design_matrix
from atlas.psytrack.fitting import fit
from atlas.task import Task
from atlas.trials import Trials
from tests.matching.players import play

MIXED = ["bias", "reward_1", "choice_1", "rewarded_choice_1", "unrewarded_choice_3"]


@pytest.mark.parametrize(
    ("name", "weights", "task"),
    [
        ("A01-A20-B12", FORAGING_WEIGHTS, Task()),
        ("A01-A20-A30-A42-B34", MIXED, Task(0.02, 0.0, 0.9)),
    ],
)
def test_weights_are_those_of_long_play(name, weights, task):
    played = Program.parse(name).simulate(300_000, task, lapse=0.2)
    trials = Trials.from_arrays(played["choice"], played["reward"])
    expected, curvature = regress(
        design_matrix(trials, weights) * (2 * trials.choices - 1)[:, None]
    )
    found = program_weights(name, weights, task=task, lapse=0.2)["value"].to_numpy()
    assert (np.abs(found - expected) < 4 * np.sqrt(np.diag(np.linalg.inv(curvature)))).all()


@pytest.mark.parametrize("lapse", [1e-4, 0.1, 0.9])
def test_win_stay_lose_go_has_one_trial_of_memory(lapse):
    odds = np.log(2 / lapse - 1)
    found = program_weights("A10-B01", lapse=lapse)["value"].to_list()
    assert found == pytest.approx([0, odds, -odds, 0, 0], abs=5e-3)


@pytest.fixture(scope="module")
def learner():
    return fit(play("A10-B01", "A01-A20-B12", trials=4000, lapse=0.25), sigma=0, sigma_day=4)


def test_each_session_leads_back_to_its_program(learner):
    table = nearest_programs(learner, max_states=3, top=3)
    nearest = table.unique("session", keep="first", maintain_order=True)
    assert nearest["lapse"].to_list() == pytest.approx([0.25, 0.25], abs=0.05)
    assert nearest["name"][1] == "A01-A20-B12"
    assert table.filter(session="1", name="A10-B01")["distance"].item() < 0.25
    assert nearest_programs(learner, "2", max_states=3, top=3).equals(table.filter(session="2"))
    _, name, _, lapse, distance, *weights = nearest.row(1)
    assert weights == pytest.approx(program_weights(name, lapse=lapse)["value"][1:], abs=0.03)
    assert distance == pytest.approx(np.linalg.norm(learner.weights[-1, 1:] - weights))


def test_bad_requests(learner):
    with pytest.raises(NotFoundError, match="no session '9'"):
        nearest_programs(learner, "9")
    with pytest.raises(InputError, match="past choice"):
        program_weights("A10-B01", ["bias"])
    with pytest.raises(LimitError, match="lag of 8"):
        program_weights("A10-B01", ["choice_9"])
    with pytest.raises(LimitError, match="lag of 4"):
        nearest_programs(fit(play("A10-B01"), ["choice_5"], sigma=0))
    with pytest.raises(InputError, match="lapse"):
        program_weights("A10-B01", lapse=0)
