import math

import numpy as np
import polars as pl
import pytest

from atlas.behavior import subgroups
from atlas.behavior.classification import behaviorally_bayesian, distinguishable
from atlas.behavior.confusion import confusion_matrix
from atlas.behavior.measures import measure
from atlas.behavior.network import network_behavior
from atlas.errors import InputError
from atlas.task import Task
from tests.behavior import oracle
from tests.behavior.conftest import behavior_of


def frames(behavior):
    return {
        name: value for name, value in vars(behavior).items() if isinstance(value, pl.DataFrame)
    }


@pytest.mark.parametrize(
    "task",
    [
        Task(0.2, 0.1, 0.9),
        Task(0.05, 0, 1),
        Task(0.05, 0, 0.3),
        Task(1e-60, 0, 1),
        Task(0.49, 0, 1),
    ],
    ids=str,
)
@pytest.mark.parametrize("bayesian", [None, []])
def test_degenerate_tasks(task, bayesian, behavior):
    net = oracle.network(task, 4)
    found = behavior_of(net, bayesian)
    for name, frame in frames(found).items():
        assert frame.schema == getattr(behavior, name).schema
        for column in frame.select(pl.col(pl.Float64)):
            assert column.drop_nulls().is_between(0, 1).all()
    outside = measure(found.ensemble, net.everything[:129])
    for values in (outside.distinguishability, outside.bayesian_distinguishability):
        assert np.all((values > 0) & (values <= 1))
    assert outside.motifs["share"].is_between(0, 1 + 1e-12).all()
    if bayesian == []:
        assert found.bayesian_threshold is None
        assert not found.programs["behaviorally_bayesian"].any()
        assert not found.motifs["bayesian"].any()


def test_win_stay_lose_go_alone():
    net = oracle.network(Task(0.2, 0.1, 0.9), 4)
    found = behavior_of(net)
    assert net.names == ["A10-B01"]
    assert found.programs.row(0) == pytest.approx((0, 1, 0.5, False, True, True, None))
    assert found.motifs.rows() == [("W", True, None, None), ("l", True, None, None)]
    assert found.distinguishability_threshold is None
    assert len(found.confusions) == len(found.similarity) == len(found.prevalence) == 0


def test_reaching_half_is_not_passing_it():
    flags, threshold = distinguishable(np.full(4, 0.1), np.full(4, True))
    assert (flags.tolist(), threshold) == ([True, True, False, False], 0.1)
    assert distinguishable(np.full(4, 0.1), np.full(4, False))[1] is None


@pytest.mark.parametrize(("count", "expected"), [(0, None), (1, 0.1), (2, 0.2), (3, 0.1), (4, 0.2)])
def test_bayesian_threshold(count, expected):
    values = np.array([0.1, 0.2, 0.3, 0.4, 0.15])
    flags, threshold = behaviorally_bayesian(values, np.arange(5) < count)
    assert threshold == expected
    assert flags.tolist() == (values <= (expected or 0)).tolist()


def test_subgroups_hold_the_distinguishable_non_bayesian_programs_largest_first(behavior):
    programs = behavior.programs
    members = programs["distinguishable"] & ~programs["behaviorally_bayesian"]
    assert programs["subgroup"].is_not_null().to_list() == members.to_list()
    sizes = np.bincount(programs["subgroup"].drop_nulls())[1:].tolist()
    assert sizes == sorted(sizes, reverse=True)
    assert sizes[-1] > 0


def test_the_same_seed_gives_the_same_result():
    net = oracle.network(Task(), 4)
    one, other = behavior_of(net, seed=3), behavior_of(net, seed=3)
    assert one.programs["subgroup"].max() > 1
    assert all(frame.equals(getattr(other, name)) for name, frame in frames(one).items())


def test_clustering_a_sample_loses_little_modularity(behavior, monkeypatch):
    members, exact = behavior.programs.select("position", "subgroup").drop_nulls().to_numpy().T
    matrix = confusion_matrix(behavior.ensemble, members)
    matrix /= matrix.sum()
    excess = matrix - np.outer(matrix.sum(axis=0), matrix.sum(axis=0))
    monkeypatch.setattr(subgroups, "MAX_CLUSTERED", 200)
    sampled = subgroups.find_subgroups(behavior.ensemble, members)
    assert excess[sampled[:, None] == sampled].sum() > 0.95 * excess[exact[:, None] == exact].sum()


def test_prevalence_group_and_specificity(behavior):
    numbers = behavior.programs["subgroup"].fill_null(0).to_numpy()
    sizes = np.bincount(numbers)[1:]
    for motif, _, group, specificity in behavior.motifs.rows():
        own = numbers[behavior.expressed.filter(motif=motif)["position"]]
        prevalence = np.bincount(own, minlength=len(sizes) + 1)[1:] / sizes
        stored = behavior.prevalence.filter(motif=motif)["prevalence"]
        assert stored.to_list() == pytest.approx(prevalence[prevalence > 0])
        if not prevalence.any():
            assert (group, specificity) == (None, None)
            continue
        shares = prevalence[prevalence > 0] / prevalence.sum()
        assert group == prevalence.argmax() + 1
        assert specificity == pytest.approx(1 + shares @ np.log(shares) / math.log(len(sizes)))


def test_one_subgroup_gives_no_specificity():
    prevalence = pl.DataFrame({"motif": ["W"], "subgroup": [1], "prevalence": [1.0]})
    assert subgroups.motif_groups(prevalence, 1).rows() == [("W", 1, None)]


@pytest.mark.parametrize("rewards", [[0.3], [0.3, math.nan]])
def test_bad_rewards(net, rewards):
    with pytest.raises(InputError, match="2 finite rewards"):
        network_behavior(Task(), net.codes[:2], rewards, [], [], [])
