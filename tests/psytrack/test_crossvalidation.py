import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import binomtest

from atlas.errors import InputError, LimitError
from atlas.psytrack.crossvalidation import cross_validate
from atlas.psytrack.design import design_matrix
from atlas.psytrack.fitting import fit
from atlas.psytrack.simulation import simulate
from atlas.trials import Trials


@pytest.fixture(scope="module")
def held_out():
    truth = simulate(6001, sigma=2**-5, sigma_init=2, sessions=4, missed=0.1, seed=2)
    return cross_validate(truth.trials, truth.names, folds=5)


def test_a_fold_is_predicted_by_a_fit_that_missed_it(truth):
    trials = truth.trials.head(703)
    found = cross_validate(trials, truth.names, folds=4)
    assert np.bincount(found.fold).tolist() == [176, 176, 176, 175]
    hidden = found.fold == 2
    without = Trials.from_arrays(
        np.where(hidden, np.nan, trials.choices),
        sessions=trials.frame["session"],
        columns={name: trials.column(name) for name in ("s1", "s2")},
    )
    np.testing.assert_allclose(found.logits[hidden], fit(without, truth.names).logits[hidden])
    chosen = np.where(trials.choices == 1, found.p_right, 1 - found.p_right)
    assert found.log_likelihood == pytest.approx(np.log(chosen).sum())
    assert found.log_likelihood < fit(trials, truth.names).log_likelihood


def test_the_coding_of_choices_changes_nothing(truth):
    choices = truth.trials.choices[:400]
    codings = [choices, choices + 1, 2 * choices - 1, np.array(["L", "R"])[choices]]
    found = {cross_validate(Trials.from_arrays(c), ["bias"]).log_likelihood for c in codings}
    assert len(found) == 1


def test_the_seed_decides_the_folds(truth):
    folds = [cross_validate(truth.trials, "bias", sigma=0, seed=s).fold for s in (0, 0, 1)]
    assert folds[0].tolist() == folds[1].tolist() != folds[2].tolist()


def test_missed_trials_are_left_out(held_out):
    missed = held_out.trials.choices < 0
    np.testing.assert_array_equal(np.isnan(held_out.p_right), missed)
    assert held_out.converged
    assert held_out.table().height == held_out.accuracy().height == (~missed).sum()


def test_running_accuracy_and_bias_match_their_definitions(held_out):
    choices, answers = held_out.trials.choices, held_out.trials.sides("answer")
    made = np.flatnonzero(choices >= 0)
    p_right, choices, answers = held_out.p_right[made], choices[made], answers[made]
    accuracy, bias = held_out.accuracy(), held_out.bias()
    for row in (0, 2000, -1):
        window = np.exp(-0.5 * ((made - made[row]) / 50) ** 2)
        for found, values in [
            (accuracy["empirical"], choices == answers),
            (accuracy["predicted"], np.where(answers, p_right, 1 - p_right)),
            (bias["empirical"], choices - answers),
            (bias["predicted"], p_right - answers),
            (held_out.bias(None)["empirical"], choices - 0.5),
        ]:
            assert found[row] == pytest.approx(np.average(values, weights=window), abs=1e-4)
    for table in (accuracy, bias):
        assert table["predicted"].is_between(table["lower"], table["upper"]).mean() > 0.9


def test_the_psychometric_curve(held_out):
    curve = held_out.psychometric("s1", bins=8)
    assert curve.height == 8
    assert curve["stimulus"].is_sorted()
    assert np.ptp(curve["trials"].to_numpy()) <= 1
    np.testing.assert_allclose(curve["predicted"], curve["empirical"], atol=0.06)

    side, late = np.sign(design_matrix(held_out.trials, "s1")[:, 0]), np.arange(6001) > 5000
    row = held_out.psychometric(side, where=late).row(1, named=True)
    choices = held_out.trials.choices[late & (side > 0) & (held_out.fold >= 0)]
    wilson = binomtest(int(choices.sum()), len(choices)).proportion_ci(method="wilson")
    assert (row["stimulus"], row["trials"], row["empirical"]) == (1, len(choices), choices.mean())
    assert (row["lower"], row["upper"]) == pytest.approx(tuple(wilson))


def test_the_true_model_is_calibrated(held_out):
    table = held_out.calibration()
    assert table["trials"].sum() == held_out.scored
    assert (table["logit"] - table["centre"]).abs().max() <= 0.25
    full = table.filter(table["trials"] > 150)
    np.testing.assert_allclose(full["empirical"], expit(full["logit"].to_numpy()), atol=0.08)


def test_the_lapse_bound_holds_and_is_small_without_lapses():
    generator = np.random.default_rng(0)
    tone = generator.normal(size=6000)
    steady = cross_validate(Trials.from_arrays(tone > 0, columns={"tone": tone}), "tone", sigma=0)
    assert steady.lapses()["max_lapse"][-1] < 0.03
    choices = np.where(generator.random(6000) < 0.2, generator.random(6000) < 0.5, tone > 0)
    lapsing = cross_validate(Trials.from_arrays(choices, columns={"tone": tone}), "tone", sigma=0)
    table = lapsing.lapses([0.1, 0.5])
    assert table["trials"].to_list() == [600, 3000]
    assert table["max_lapse"].is_between(0.2, 0.3).all()


def test_history_explains_some_of_the_rat(rat):
    trials = rat.head(3000)
    basic, aware = (cross_validate(trials, w, folds=3) for w in ("bias,s1,s2", "bias,s1,s2,h,c"))
    assert aware.bits_per_trial > basic.bits_per_trial > 0


def test_bad_requests(truth, held_out):
    with pytest.raises(LimitError, match="100 folds"):
        cross_validate(truth.trials, folds=101)
    for ask, message in [
        (lambda: cross_validate(truth.trials, folds=1), "folds"),
        (lambda: cross_validate(truth.trials.head(5)), "the 5 choices"),
        (lambda: held_out.accuracy("correct"), "--answer-column"),
        (lambda: held_out.bias(smoothing=0), "positive smoothing"),
        (lambda: held_out.psychometric([1, 2]), "each of the 6,001 trials"),
        (lambda: held_out.psychometric("s1", where=np.zeros(6001, bool)), "picks none"),
        (lambda: held_out.calibration(0), "positive width"),
        (lambda: held_out.lapses([5]), "up to 1"),
    ]:
        with pytest.raises(InputError, match=message):
            ask()
