import numpy as np
import pytest

from atlas.errors import InputError, LimitError
from atlas.psytrack.design import MAX_TRIALS, MAX_WEIGHTS, check_size, design_matrix
from atlas.psytrack.fitting import fit
from atlas.trials import Trials

TRIALS = Trials.from_arrays(
    ["R", "L", None, "R", "R", "L", "L"],
    [1, 0, None, 0, 1, 1, 0],
    sessions=[1, 1, 1, 1, 1, 2, 2],
    columns={
        "tone": [1, 2, None, 4, 5, 6, 7],
        "tone_2": [9] * 7,
        "bias": [3] * 7,
        "answer": list("RRLLRLR"),
    },
)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("bias", [1, 1, 1, 1, 1, 1, 1]),
        ("column:bias", [3, 3, 3, 3, 3, 3, 3]),
        ("tone", [1, 2, 0, 4, 5, 6, 7]),
        ("Tone_1", [0, 1, 2, 0, 4, 0, 6]),
        ("tone_2", [9, 9, 9, 9, 9, 9, 9]),
        ("column:tone_2_1", [0, 9, 9, 9, 9, 0, 9]),
        ("choice_1", [0, 1, -1, 0, 1, 0, -1]),
        ("choice_3", [0, 0, 0, 1, -1, 0, 0]),
        ("choice_99", [0, 0, 0, 0, 0, 0, 0]),
        ("reward_1", [0, 1, -1, 0, -1, 0, 1]),
        ("rewarded_choice_1", [0, 1, 0, 0, 0, 0, -1]),
        ("unrewarded_choice_1", [0, 0, -1, 0, 1, 0, 0]),
        ("side:answer", [1, 1, -1, -1, 1, -1, 1]),
        ("side:answer_1", [0, 1, 1, -1, -1, 0, -1]),
    ],
)
def test_terms(name, expected):
    assert design_matrix(TRIALS, [name])[:, 0].tolist() == expected


def test_history_matches_the_published_columns_of_the_rat(rat):
    within = ~rat.session_starts
    ours = design_matrix(rat, "choice_1, side:answer_1")[within]
    published = design_matrix(rat, "c,h")[within]
    known = published != 0  # the published columns also hold 0 on a tenth of the trials
    assert known.mean() > 0.85
    np.testing.assert_array_equal(ours[known], published[known])


def test_lags_do_not_cross_subjects(mice):
    apart = np.vstack([design_matrix(mice.subject(name)) for name in mice.subjects])
    np.testing.assert_array_equal(design_matrix(mice), apart)


def test_a_column_hidden_by_a_built_in_name_is_reported():
    assert any("'column:bias'" in note for note in fit(TRIALS, ["bias"]).notes)


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([], "names of weights"),
        ("bias,,tone", "names of weights"),
        (["bias", "bias"], "each weight once"),
        (["tones"], "'tone'.*got 'tones'"),
        (["choice_0"], "got 'choice_0'"),
        (["Choice"], "use 'choice_1'"),
        (["side:choice"], "before the choice"),
        (["reward"], "use 'reward_1'"),
        (["answer"], "finite numbers"),
    ],
)
def test_bad_names(weights, message):
    with pytest.raises(InputError, match=message):
        design_matrix(TRIALS, weights)


def test_limits():
    with pytest.raises(LimitError, match=f"{MAX_WEIGHTS} weights"):
        fit(TRIALS, [f"choice_{lag + 1}" for lag in range(MAX_WEIGHTS + 1)])
    with pytest.raises(LimitError, match=f"{MAX_TRIALS:,} trials"):
        check_size(MAX_TRIALS + 1, 1)
    with pytest.raises(LimitError, match="trials × weights"):
        check_size(MAX_TRIALS, MAX_WEIGHTS)
