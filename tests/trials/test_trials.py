import json
import subprocess
import sys

import numpy as np
import polars as pl
import pytest

from atlas.trials import Trials


@pytest.fixture
def trials():
    columns = {"answer": [2, 2, 1], "tone": [0.5, np.nan, -1], "drug": ["a", None, "a"]}
    return Trials.from_arrays([1, np.nan, 2], [1, 0, 0], sessions=[1, 1, 2], columns=columns)


def test_schema(trials):
    assert trials.frame.dtypes == [
        *(pl.String, pl.String, pl.Int64, pl.Int8, pl.Int8),
        *(pl.Int64, pl.Float64, pl.String),
    ]
    assert (trials.choices.dtype, trials.rewards.dtype) == (np.int8, np.int8)
    assert trials.head(2).sessions == ["1"]


def test_nothing_is_shared_with_the_caller():
    choices, tone = np.array([0, 1]), np.array([0.5, 1.5])
    trials = Trials.from_arrays(choices, columns={"tone": tone})
    before = trials.digest()
    tone[0] = trials.choices[0] = trials.column("tone")[1] = 9
    trials.frame.drop_in_place("tone")
    assert trials.digest() == before
    assert choices.tolist() == [0, 1]


def test_restore(trials):
    frame = pl.DataFrame(trials.frame.to_dict(as_series=False))
    restored = Trials.restore(frame, json.loads(json.dumps(trials.metadata)))
    assert restored.frame.equals(trials.frame)
    assert (restored, restored.reading) == (trials, trials.reading)
    assert restored.sides("answer").tolist() == [1, 1, 0]


def test_digest_ignores_form():
    one = Trials.from_arrays([0, 1], columns={"a": [0, 1], "b": [-0.0, None]})
    other = Trials.from_arrays(["L", "R"], columns={"b": [0, np.nan], "a": [False, True]})
    assert one.digest() == other.digest()


def test_digest_never_changes(trials):
    assert trials.digest() == "55a54fcc796d887416db7b3cf0acba99325abe0079b43bf923ab8356ce586565"


@pytest.mark.parametrize("column", ["subject", "session", "trial", "choice", "reward", "tone"])
def test_digest_sees_every_column(trials, column):
    frame = trials.frame
    frame[0, column] = "x" if frame[column].dtype == pl.String else 1 - frame[0, column] * 2
    assert Trials.restore(frame, trials.metadata) != trials


def test_digest_without_names():
    one, other = (Trials.from_arrays([0, 1], subject=name) for name in "ab")
    assert one != other
    assert one.digest(names=False) == other.digest(names=False)


def test_several_subjects(refusal):
    trials = Trials.from_frame({"subject": ["a", "b"], "choice": [0, 1]})
    assert trials.session_starts.tolist() == [True, True]
    assert trials.subject("b").name == "b"
    refusal(lambda: trials.name, "'a', 'b'")
    refusal(lambda: trials.subject("c"), "'c'", "'a', 'b'")


def test_arrays_of_any_kind():
    masked = np.ma.array([0, 5, 1], mask=[False, True, False])
    column = np.array([[0], [np.nan], [1]])
    for choices in (
        masked,
        column,
        ["L", np.nan, "R"],
        [False, None, True],
        pl.Series([1, None, 2]),
    ):
        assert Trials.from_arrays(choices).choices.tolist() == [0, -1, 1]


def test_trial_numbers_among_the_columns():
    assert Trials.from_arrays([0, 1], columns={"trial": [5, 7]}).column("trial").tolist() == [5, 7]


def test_bad_arrays(refusal):
    refusal(lambda: Trials.from_arrays([0, 1], [1]), "choice 2", "reward 1")
    refusal(lambda: Trials.from_arrays(np.zeros((2, 3))), "(2, 3)")
    refusal(lambda: Trials.from_arrays([]), "no trials")
    refusal(lambda: Trials.from_arrays([0], columns={"choice": [1]}), "'choice'")
    refusal(lambda: Trials.from_frame("a.csv"), "read_trials")


def test_pandas():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame(
        {
            "mouse": pd.Categorical(["007"] * 3),
            "date": pd.to_datetime(["2024-03-10", "2024-03-09", "2024-03-09"]),
            "choice": pd.array([1, None, 0], dtype="Int64"),
            "reward": [True, None, False],
            "note": ["a", np.nan, "b"],
            "licks": [[1], [], [1, 2]],
        }
    ).set_index("mouse")
    assert Trials.from_frame(frame).frame.rows() == [
        ("007", "2024-03-09", 1, None, None, None),
        ("007", "2024-03-09", 2, 0, 0, "b"),
        ("007", "2024-03-10", 1, 1, 1, "a"),
    ]


def test_psytrack(refusal):
    data = {
        "name": "W",
        "y": np.array([1, 1, 1]),
        "answer": np.array([1, 2, 1]),
        "correct": np.array([1, 0, 1]),
        "dayLength": np.array([2, 1]),
        "inputs": {"s": np.arange(6.0).reshape(3, 2)},
    }
    trials = Trials.from_psytrack(data)
    assert (trials.name, trials.sessions) == ("W", ["1", "2"])
    assert trials.choices.tolist() == [0, 0, 0]
    assert trials.sides("answer").tolist() == [0, 1, 0]
    assert trials.column("s[1]").tolist() == [1, 3, 5]
    assert Trials.from_psytrack({"y": [0, 1]}) == Trials.from_psytrack({"y": [1, 2]})
    refusal(lambda: Trials.from_psytrack({**data, "dayLength": [5]}), "'dayLength'", "5")
    refusal(lambda: Trials.from_psytrack({"inputs": {}}), "'y'")


def test_import_is_light():
    heavy = "{'numba', 'pandas', 'h5py', 'fastexcel', 'scipy'}"
    script = f"import sys, atlas.trials; print({heavy} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
