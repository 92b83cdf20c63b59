import dataclasses
import pickle
import subprocess
import sys

import numpy as np
import pytest

from atlas.errors import InputError, NotFoundError
from atlas.psytrack.comparison import compare
from atlas.psytrack.fitting import fit
from atlas.psytrack.result import Fit
from atlas.psytrack.settings import Free


@pytest.fixture(scope="module")
def found(truth):
    return fit(truth.trials, truth.names, sigma={"s1": Free(0.1, upper=2)}, standard_errors=True)


def test_results_import_without_the_compiler():
    modules = ", ".join(f"atlas.psytrack.{name}" for name in ("result", "groups", "comparison"))
    code = f"import sys, {modules}; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_fit_is_rebuilt_from_its_fields(found):
    assert Fit(**dataclasses.asdict(found)) == found == pickle.loads(pickle.dumps(found))
    assert dataclasses.replace(found, std=np.nextafter(found.std, 9)) != found


def test_its_options_repeat_it_bit_for_bit(truth, found):
    assert fit(truth.trials, **found.options) == found


def test_the_id_follows_the_request_and_not_its_spelling(truth):
    plain = fit(truth.trials, ["bias", "s1"], sigma=1)
    assert fit(truth.trials, "bias, s1", sigma=np.ones(2), sigma_init=16).id == plain.id
    others = [
        fit(truth.trials, ["s1", "bias"], sigma=1),
        fit(truth.trials, ["bias", "s1"], sigma=0.5),
        fit(truth.trials.head(1499), ["bias", "s1"], sigma=1),
        dataclasses.replace(plain, subject="other"),
    ]
    assert len({one.id for one in [plain, *others]}) == 5


def test_tables(truth, found):
    rows = found.trajectories().filter(weight="s1")
    assert rows["trial"].to_list() == list(range(1, 1501))
    assert rows["session"].to_list() == truth.trials.frame["session"].to_list()
    np.testing.assert_array_equal(rows["value"], found["s1"])
    np.testing.assert_allclose(rows["upper"] - rows["value"], 1.959964 * found.std[:, 1], rtol=1e-6)
    assert found.session_table()["first_trial"].to_list() == list(range(1, 1501, 150))
    day = found.hyperparameters().filter(hyperparameter="sigma_day", weight="s2")
    assert day["value"].item() == found.sigma_day[2]
    assert found.summary()["last"].to_list() == found.weights[-1].tolist()


def test_bad_questions(found):
    with pytest.raises(NotFoundError, match="'s9'"):
        found["s9"]
    with pytest.raises(InputError, match="between 0 and 1"):
        found.interval(95)


def test_the_true_model_wins_a_comparison(truth, found):
    fewer, more = fit(truth.trials, "bias,s1"), fit(truth.trials, "bias,s1,s2,reward_3")
    elsewhere = dataclasses.replace(fewer, subject="another", data_digest="other")
    table = compare([fewer, elsewhere, found, more])
    assert table["id"].to_list() == [found.id, more.id, fewer.id, elsewhere.id]
    assert table["difference"][2] == fewer.log_evidence - found.log_evidence
    assert table["probability"][:3].sum() == pytest.approx(table["probability"][3]) == 1


def test_fits_of_different_trials_are_not_compared(truth, found):
    with pytest.raises(InputError, match="same trials"):
        compare([found, fit(truth.trials.head(100), ["bias"])])
    with pytest.raises(InputError, match="at least one"):
        compare([])
