import dataclasses

import numpy as np
import pytest

import atlas
from atlas.loaders import fits, subjects
from tests.store.making import AWKWARD, fitted, stored_nodes, subject


def test_a_fit_comes_back_bit_for_bit_with_its_trials(db, monkeypatch):
    for module in (fits, subjects):
        monkeypatch.setattr(module, "CELLS_AT_ONCE", 700)
    truth = atlas.simulate(600, ["bias", "z", "a"], sigma=0.2, sessions=3, missed=0.1, seed=1)
    trials = truth.trials.renamed(AWKWARD)
    fit = atlas.fit(trials, truth.names, sigma={"a": 0}, standard_errors=True)
    assert np.isfinite(fit.log2_errors).any()
    assert db.save(fit) == fit.id
    loaded = db.load_fit(fit.id[:6])
    assert loaded == fit
    assert loaded.id == fit.id
    assert loaded.trials == db.trials(AWKWARD) == trials
    assert loaded.trajectories().equals(fit.trajectories())


def test_a_fit_of_one_trial_comes_back(db):
    fit = atlas.fit(atlas.Trials.from_arrays([1]), ["bias"])
    assert db.load_fit(db.save(fit)) == fit


def test_saving_twice_makes_one_and_keeps_the_first_unless_asked(db):
    fit = fitted(subject())
    newer = dataclasses.replace(fit, version="99", weights=fit.weights + 1)
    assert db.save([fit, fit, newer]) == [fit.id] * 3
    assert db.load_fit(fit.id) == fit
    db.save(newer, replace=True)
    assert db.load_fit(fit.id) == newer
    assert stored_nodes(db) == {"Subject": 1, "Session": 2, "Fit": 1, "Weight": 2}


def test_a_save_that_fails_part_way_leaves_nothing(db):
    fit = fitted(subject())
    with pytest.raises(IndexError):  # once the sessions and the Fit node have been written
        db.save(dataclasses.replace(fit, std=fit.std[:, :1]))
    assert stored_nodes(db) == {}


def test_what_cannot_be_stored_is_refused(db, monkeypatch):
    fit = fitted(subject())
    for item, words in [
        ("m1.csv", "got str"),
        ([fit, 3], "got int"),
        (dataclasses.replace(fit, trials=None), "lost its trials"),
        (dataclasses.replace(fit, trials=subject(seed=1)), "not computed from"),
    ]:
        with pytest.raises(atlas.InputError, match=words):
            db.save(item)
    monkeypatch.setattr(fits, "MAX_CELLS", 100)
    with pytest.raises(atlas.LimitError, match="limited to 100"):
        db.save(fit)
    assert stored_nodes(db) == {}


def test_an_id_must_name_one_fit(db):
    with pytest.raises(atlas.NotFoundError, match="atlas fits"):
        db.load_fit("0123")
    first, _ = db.save([fitted(subject("a")), fitted(subject("b"))])
    for short in ("", first[:3]):
        with pytest.raises(atlas.NotFoundError, match="first 4 or more characters"):
            db.delete_fit(short)
    assert db.load_fit("a").id == first
    db.rename_subject("b", first[:4])
    with pytest.raises(atlas.InputError, match="could be"):
        db.delete_fit(first[:4])
    db.cypher("MATCH (f:Fit) SET f.id = 'abcd' + f.id", write=True)
    with pytest.raises(atlas.InputError, match="could be abcd"):
        db.delete_fit("abcd")


def test_a_fit_damaged_in_cypher_says_so_and_can_be_mended(db):
    fit = fitted(subject())
    db.save(fit)
    db.cypher("MATCH (w:Weight {name: 'tone'}) DETACH DELETE w", write=True)
    with pytest.raises(atlas.ConflictError, match="lost its 'tone'"):
        db.load_fit(fit.id)
    assert db.load_fit(db.save(fit, replace=True)) == fit


def test_the_best_model_is_among_fits_of_the_same_trials(db):
    models = (["bias"], ["tone"], ["bias", "tone"])
    rivals = [fitted(subject(name, seed=seed), m) for seed, name in enumerate("ab") for m in models]
    shorter = fitted(subject("a", ["1"]))  # fewer trials, so a higher evidence
    stale = fitted(subject("b", ["1", "2", "3"], seed=7))
    db.save([stale, *rivals, shorter], replace=True)
    ranked = atlas.compare(rivals)
    best = db.best_fits()
    assert best["id"].to_list() == ranked["id"][::3].to_list()
    assert best["margin"].to_list() == pytest.approx((-ranked["difference"][1::3]).to_list())
    assert best["compared"].to_list() == [3, 3]


@pytest.mark.parametrize("level", [None, 0.1])
@pytest.mark.parametrize("value", [0.3, -0.3, 50])
def test_crossings_are_those_of_the_trajectories(db, value, level):
    sessions = ["9", "10", "11"]
    stored = [fitted(subject(f"m{seed}", sessions, seed), sigma=0.2) for seed in range(5)]
    db.save([*stored, fitted(subject("stale"), sigma=0.5), fitted(subject("other"), ["bias"])])
    db.save(subject("stale", seed=1), replace=True)
    expected = []
    for fit in stored:
        rows = fit.trajectories(level or 0.5).filter(weight="tone")
        edge = rows["value" if level is None else "upper" if value < 0 else "lower"]
        for row in rows.filter(edge < value if value < 0 else edge > value).head(1).to_dicts():
            place = (row["session"], row["trial"], (row["trial"] - 1) % 40 + 1)
            expected.append((fit.subject, *place, row["value"], fit.id, "bias,tone"))
    assert bool(expected) == (value < 50)
    assert db.crossings("tone", value, level=level).rows() == expected


def test_crossings_of_an_unknown_weight_are_refused(db):
    db.save(fitted(subject()))
    with pytest.raises(atlas.NotFoundError, match="they have 'bias', 'tone'"):
        db.crossings("tones", 1)


def test_stored_fits_are_summarised_by_metadata(db):
    groups = {"a": "wt", "b": "wt", "c": "ko", "d": None}
    people = [subject(name, seed=seed) for seed, name in enumerate(groups)]
    cohort = atlas.fit_cohort(people, ["bias", "tone"], sigma=0.1)
    db.save(cohort)
    db.save(fitted(subject("a", ["1"])))
    for name, genotype in groups.items():
        db.set_metadata(name, genotype=genotype)
    assert db.cohort().summary(db.groups("genotype")).equals(cohort.summary(groups))
    with pytest.raises(atlas.NotFoundError, match="choose from 'genotype'"):
        db.groups("sex")

    db.save([fitted(people[0], ["bias"]), fitted(people[0], sigma=0)])
    assert len(db.cohort(["bias"])) == 1
    with pytest.raises(atlas.InputError, match="2 models"):
        db.cohort("bias,tone")
    assert db.cohort(like=cohort["c"].id) == cohort
