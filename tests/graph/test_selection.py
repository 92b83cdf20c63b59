import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from atlas import InputError

FLAGS = (
    "good",
    "network",
    "connector",
    "structurally_bayesian",
    "distinguishable",
    "behaviorally_bayesian",
)
SELECTIONS = st.fixed_dictionaries(
    {},
    optional={
        **dict.fromkeys(FLAGS, st.sampled_from([None, None, True, False])),
        "subgroup": st.none() | st.lists(st.integers(1, 4), max_size=2),
        "size": st.lists(st.integers(2, 5), max_size=2),
        "min_reward": st.floats(0.2, 0.28),
        "max_reward": st.floats(0.25, 0.3),
        "programs": st.lists(st.integers(0, 200), max_size=20),
        "limit": st.integers(0, 50),
    },
)


def narrowed(frame, selection):
    conditions = {
        "size": pl.col("size").is_in,
        "min_reward": lambda value: pl.col("reward").round(12) >= round(value, 12),
        "max_reward": lambda value: pl.col("reward").round(12) <= round(value, 12),
        "subgroup": pl.col("subgroup").is_in,
        "programs": pl.col("rank").is_in,
        **{flag: pl.col(flag).eq for flag in FLAGS},
    }
    for key, value in selection.items():
        if key != "limit" and value is not None:
            frame = frame.filter(conditions[key](value))
    return frame.head(selection.get("limit", len(frame)))


@pytest.fixture(scope="module")
def whole(small):
    return small.programs(), small.descendants(1), small.neighbors(0)


@given(SELECTIONS)
def test_one_selection_serves_every_question(small, whole, selection):
    found = (
        small.programs(**selection),
        small.descendants(1, **selection),
        small.neighbors(0, **selection),
    )
    for frame, everything in zip(found, whole, strict=True):
        assert frame.equals(narrowed(everything, selection))
        assert frame.schema == everything.schema


@pytest.mark.parametrize(
    ("selection", "cause"),
    [
        ({"sise": 3}, "cannot be selected by 'sise'"),
        ({"size": "three"}, "size must be a whole number"),
        ({"limit": -1}, "limit must be a whole number"),
        ({"good": "yes"}, "good must be True or False"),
        ({"min_reward": float("nan")}, "min_reward must be a number"),
    ],
)
def test_bad_selections_are_refused(small, selection, cause):
    with pytest.raises(InputError, match=cause):
        small.programs(**selection)
