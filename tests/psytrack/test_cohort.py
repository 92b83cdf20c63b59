import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

from atlas.errors import InputError, NotFoundError
from atlas.psytrack.cohort import fit_cohort
from atlas.psytrack.crossvalidation import cross_validate
from atlas.psytrack.fitting import fit
from atlas.psytrack.simulation import simulate
from atlas.trials import Trials

WEIGHTS = ["bias", "s1"]
GROUPS = {"a": "mutant", "b": "mutant", "c": "control"}


@pytest.fixture(scope="module")
def subjects():
    sizes = {"a": 300, "b": 500, "c": 400, "d": 200}
    return [simulate(n, WEIGHTS, seed=n, subject=name).trials for name, n in sizes.items()]


@pytest.fixture(scope="module")
def cohort(subjects):
    return fit_cohort(subjects, WEIGHTS, sigma={"s1": 0.05})


def test_each_fit_is_what_fit_gives(subjects, cohort):
    assert list(cohort) == [fit(one, WEIGHTS, sigma={"s1": 0.05}) for one in subjects]
    assert cohort.table()["trials"].to_list() == [300, 500, 400, 200]
    assert fit_cohort(subjects[0])["a"] == fit(subjects[0])


def test_other_processes_give_the_same_bits(subjects, cohort):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert fit_cohort(subjects, WEIGHTS, sigma={"s1": 0.05}, executor=pool) == cohort
        remote = cross_validate(subjects[0], WEIGHTS, executor=pool)
    assert remote.log_likelihood == cross_validate(subjects[0], WEIGHTS).log_likelihood


def test_the_summary_by_group(cohort):
    summary = cohort.summary(GROUPS).filter(weight="s1")
    assert summary.select("group", "subjects").rows() == [("mutant", 2), ("control", 1), (None, 1)]
    means = [cohort[name]["s1"].mean() for name in "ab"]
    assert summary["mean"][0] == pytest.approx(np.mean(means))
    assert summary["sem"].to_list() == [pytest.approx(np.ptp(means) / 2), None, None]
    assert cohort.summary()["subjects"].to_list() == [4, 4]


def test_mean_trajectories_count_those_still_running(cohort):
    rows = cohort.trajectories(GROUPS).filter(group="mutant", weight="bias")
    assert rows["subjects"].to_list() == [2] * 300 + [1] * 200
    np.testing.assert_allclose(
        rows["mean"][:300], (cohort["a"]["bias"] + cohort["b"]["bias"][:300]) / 2
    )


def test_a_subject_with_no_choice_is_skipped(subjects):
    idle = Trials.from_arrays([np.nan, 0, 1], subject="idle").head(1)
    found = fit_cohort([idle, subjects[0]], ["bias"])
    assert (len(found), found.skipped) == (1, ("idle",))


def test_errors_name_the_subject(subjects, cohort):
    with pytest.raises(InputError, match=r"Subject 'bare'.*'s1'"):
        fit_cohort([*subjects, Trials.from_arrays([0, 1], subject="bare")], WEIGHTS)
    with pytest.raises(InputError, match="2 of 'a'"):
        fit_cohort([subjects[0]] * 2, WEIGHTS)
    with pytest.raises(NotFoundError, match="'z'"):
        cohort["z"]


def test_all_the_mice_converge(mice):
    cohort = fit_cohort(mice)
    assert cohort.table()["converged"].to_list() == [True] * 16
    assert cohort.summary().filter(weight="rewarded_choice_1")["mean"].item() > 0
