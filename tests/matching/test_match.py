import pickle
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields

import numpy as np
import polars as pl
import pytest

from atlas.errors import InputError, LimitError
from atlas.matching import Match, log_likelihood, match, match_cohort, score_programs
from atlas.programs.codes import names_of
from atlas.programs.space import all_programs
from atlas.trials import Trials
from tests.matching.players import coin, play, refit


@pytest.fixture(scope="module")
def trials():
    return play("A01-A20-B12", trials=150, lapse=0.4)


@pytest.mark.parametrize("model", ["plain", "habit"])
@pytest.mark.parametrize("subject", [play("A10-B20-B02", trials=2000, lapse=0.3), coin(0.5)])
def test_pruning_changes_nothing_that_is_reported(subject, model):
    found = match(subject, model=model, max_states=4)
    table = score_programs(subject, model=model, max_states=4)
    assert len(table) == found.searched == 5108
    for by in ("posterior", "log_likelihood"):
        expected = table[by].top_k(10).sort(descending=True).to_list()
        assert found.top(by=by)[by].to_list() == pytest.approx(expected, abs=2e-3)
    best = table.group_by("size").agg(pl.max("log_likelihood")).sort("size")["log_likelihood"]
    assert found.best_by_size["log_likelihood"].to_list() == pytest.approx(best.to_list(), abs=2e-3)
    for name, _, value, lapse, _ in found.top(3).rows():
        assert value == pytest.approx(log_likelihood(subject, name, lapse, model=model), abs=1e-8)
        assert value == pytest.approx(refit(subject, name, model), abs=0.006)


def test_each_size_has_the_same_prior_mass(trials):
    table = score_programs(trials, max_states=4)
    prior = table.group_by("size").agg(
        mass=(pl.col("posterior").log() - pl.col("log_likelihood")).exp().sum()
    )
    assert (prior["mass"] / prior["mass"].sum()).to_list() == pytest.approx([1 / 3] * 3)


def test_credible_set_is_the_fewest_programs_and_is_capped(trials):
    found = match(trials, max_states=4, level=0.99)
    masses = found.credible["posterior"]
    assert masses.sum() >= 0.99 > masses[:-1].sum()
    assert found.mass_left_out == pytest.approx(1 - masses.sum())
    capped = match(trials, max_states=4, level=0.99, cap=2)
    assert capped.credible_size == found.credible_size > len(capped.credible) == 2
    assert capped.mass_left_out == pytest.approx(1 - masses[:2].sum(), abs=1e-3)


def test_programs_are_recovered():
    names = names_of(np.random.default_rng(0).choice(all_programs(4), 20, replace=False))
    found = [match(play(n, trials=5000, seed=s), max_states=4) for s, n in enumerate(names)]
    assert sum(n in one.credible["name"] for n, one in zip(names, found, strict=True)) >= 18
    assert [one.programs["lapse"][0] for one in found] == pytest.approx([0.1] * 20, abs=0.03)


def test_the_whole_space_in_memory_that_ignores_the_trials():
    name, peaks = "A01-A20-A30-A42-B34", []
    match(play(name, trials=20))
    for count in (200, 3000):
        tracemalloc.start()
        found = match(play(name, trials=count))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert (found.best, found.searched) == (name, 268_536)
    assert peaks[1] < 1.5 * peaks[0]


def test_fields_rebuild_a_match_in_any_row_order(trials):
    found = match(trials, max_states=3)
    values = {field.name: getattr(found, field.name) for field in fields(found) if field.compare}
    assert {type(value) for value in values.values()} == {str, int, float, pl.DataFrame}
    values["programs"] = pl.DataFrame(found.programs.reverse().to_dict(as_series=False))
    assert Match(**values) == found == pickle.loads(pickle.dumps(found))
    assert Match(**values | {"verdict": "bias"}) != found
    assert match(trials, **found.options) == found


def test_id_follows_the_subject_the_data_and_the_settings():
    requests = [(0, "a", 0.95), (1, "a", 0.95), (0, "b", 0.95), (0, "a", 0.9), (0, "a", 0.95)]
    ids = [
        match(play("A10-B01", seed=seed, subject=name), max_states=2, level=level).id
        for seed, name, level in requests
    ]
    assert len(set(ids)) == 4
    assert ids[0] == ids[-1]


def test_results_import_without_numba():
    script = "import sys; from atlas.matching import Match, Trajectory; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "atlas.matching.result" in loaded
    assert "numba" not in loaded


def test_a_cohort_is_matched_as_its_subjects_are():
    subjects = [play("A10-B01", subject="a"), play("A01-A20-B12", subject="b")]
    cohort = Trials.from_frame(pl.concat(one.frame for one in subjects))
    expected = [match(cohort.subject(name), max_states=3) for name in "ab"]
    assert [one.best for one in expected] == ["A10-B01", "A01-A20-B12"]
    assert match_cohort(cohort, max_states=3) == expected
    with ThreadPoolExecutor(2) as executor:
        assert match_cohort(cohort, executor=executor, max_states=3) == expected
    with pytest.raises(InputError, match="subject"):
        match(cohort)


@pytest.mark.parametrize(
    "options",
    [
        {"model": "x"},
        {"max_states": 1},
        {"max_states": 2.5},
        {"level": 1},
        {"cap": 0},
        {"top": "3"},
    ],
)
def test_bad_options_are_named(trials, options):
    with pytest.raises(InputError, match=next(iter(options))):
        match(trials, **options)


def test_bad_requests(trials):
    with pytest.raises(LimitError, match="max_states is limited to 5"):
        match(trials, max_states=6)
    with pytest.raises(InputError, match="expected Trials"):
        match(trials.frame)
    with pytest.raises(InputError, match="two choices in one session"):
        match(Trials.from_arrays([0, 1], [1, 0], sessions=[1, 2]))
    with pytest.raises(InputError, match="reward"):
        match(Trials.from_arrays([0, 1, 1]))
    with pytest.raises(InputError, match="lapse"):
        log_likelihood(trials, "A10-B01", float("nan"))
    with pytest.raises(LimitError, match="top=50"):
        match(trials, max_states=3).top(50, by="log_likelihood")
