import csv

import h5py
import numpy as np
import polars as pl

from atlas.trials import Trials, read_trials
from tests.shared import shared


def records(path):
    with path.open() as file:
        return list(csv.DictReader(file))


def test_mice():
    path = shared("data/mice_foraging/trials.csv")
    trials = read_trials(path)
    assert (len(trials), len(trials.sessions), len(trials.subjects)) == (189_199, 469, 16)
    rows = [row for row in records(path) if row["subject"] == "BB040"]
    assert trials.subject("BB040").choices.tolist() == [row["choice"] == "R" for row in rows]
    assert trials.subject("BB040").rewards.tolist() == [int(row["reward"]) for row in rows]


def test_rat():
    path = shared("data/rat_auditory/trials.csv")
    trials = read_trials(path)
    assert (trials.name, len(trials.sessions)) == ("W053", 80)
    assert trials.column("s1").tolist() == [float(row["s1"]) for row in records(path)]
    assert np.array_equal(trials.sides("answer") == trials.choices, trials.rewards)


def test_ibl():
    trials = read_trials(shared("data/mouse_ibl/trials_df_test.csv"))
    contrast = trials.column("contrastRight") - trials.column("contrastLeft")
    assert np.array_equal(contrast, trials.column("signed_contrast"))
    assert np.array_equal(trials.choices, trials.column("right_choice"))
    assert np.array_equal(trials.rewards, trials.column("correct"))
    assert np.array_equal(trials.sides("answer"), trials.column("stim_side") > 0)
    assert np.array_equal(trials.sides("answer"), trials.sides("stim_side"))


def test_nwb():
    paths = sorted(shared("data/mice_nwb").glob("*.nwb"))
    together = read_trials(paths)
    assert together.subjects == ["703548", "705599", "727456"]
    for path in paths:
        trials = read_trials(path)
        assert trials == together.subject(trials.name)
        with h5py.File(path) as file:
            table = file["intervals/trials"]
            response = table["animal_response"][:]
            paid = table["rewarded_historyL"][:] | table["rewarded_historyR"][:]
        assert np.array_equal(trials.choices, np.where(response == 2, -1, response))
        assert np.array_equal(trials.rewards, paid)


def test_wide_human_files(refusal):
    folder = shared("data/humans_reversal")
    refusal(lambda: read_trials(folder / "responses.csv"), "from_arrays")
    responses = pl.read_csv(folder / "responses.csv").drop("subject", "condition").to_numpy()
    outcomes = pl.read_csv(folder / "outcomes.csv").drop("subject").to_numpy()
    for choices, rewards in zip(responses[:5], outcomes, strict=False):
        trials = Trials.from_arrays(choices, rewards, missed=2)
        assert np.array_equal(trials.choices, np.where(choices < 2, choices, -1))
        assert np.array_equal(trials.rewards, rewards == 1)
