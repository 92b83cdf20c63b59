from dataclasses import fields

import numpy as np
import pytest

from atlas.errors import InputError, LimitError
from atlas.matching import Trajectory, trajectory
from atlas.matching.paths import Chain, edges_of
from atlas.matching.search import space
from tests.matching.players import coin, play

STAGES = ("A10-B01", "A01-A20-B12", "A10-B20-B03-B12")


@pytest.mark.parametrize("seed", range(3))
def test_both_changes_of_a_learner_are_found(seed):
    names = np.repeat(STAGES, 4).tolist()
    found = trajectory(play(*names, seed=seed), max_states=4)
    assert found.path["name"].to_list() == names
    assert found.changes.select("session", "previous", "name", "abrupt").rows() == [
        ("5", *STAGES[:2], True),
        ("9", *STAGES[1:], True),
    ]
    assert found.changes["step"].to_list() == ["mutation", "jump"]
    assert found.path["change_probability"].round().to_list() == [0] * 4 + [1, 0, 0, 0] * 2
    assert found.path["is_strategy"].all()


def test_a_learner_in_the_whole_space():
    names = np.repeat(["A10-B01", "A01-A20-B12", "A01-A20-A30-A42-B34"], 2).tolist()
    assert trajectory(play(*names)).changes["session"].to_list() == ["3", "5"]


def test_a_steady_subject_stays_put():
    found = trajectory(play(*["A01-A20-B12"] * 8, lapse=0.3), max_states=4)
    assert found.path["step"].to_list() == ["start"] + ["stay"] * 7
    assert not found.path["abrupt"].any()
    assert Trajectory(**{f.name: getattr(found, f.name) for f in fields(found)}) == found


def test_a_bias_is_not_a_strategy_in_any_session():
    assert not trajectory(coin(0.15, sessions=6), max_states=4).path["is_strategy"].any()


@pytest.mark.parametrize("max_states", [2, 3])
def test_the_chain_agrees_with_a_sum_over_all_paths(max_states):
    prior, (lower, higher, degree) = np.exp(space(max_states)[1]), edges_of(max_states)
    count, chain = len(prior), Chain(max_states, mutate=0.3, jump=0.1)
    adjacent = np.zeros((count, count))
    adjacent[lower, higher] = adjacent[higher, lower] = 1
    moves = np.stack([0.6 * np.eye(count), 0.3 * adjacent / degree[:, None], [0.1 * prior] * count])
    assert moves.sum(axis=(0, 2)) == pytest.approx(1)
    for seed in range(5):
        likelihoods = np.exp(4 * np.random.default_rng(seed).normal(size=(3, count)), dtype="f4")
        best, joint = (
            np.einsum(
                "a,a,ab,b,bc,c->abc",
                prior,
                likelihoods[0],
                step,
                likelihoods[1],
                step,
                likelihoods[2],
            )
            for step in (moves.max(axis=0), moves.sum(axis=0))
        )
        path = chain.best_path(likelihoods)
        assert tuple(path) == np.unravel_index(best.argmax(), best.shape)
        smoothed, total = chain.smooth(likelihoods, path), joint.sum()
        assert smoothed.log_evidence == pytest.approx(np.log(total))
        marginals = [joint.take(program, axis).sum() for axis, program in enumerate(path)]
        assert smoothed.posterior * total == pytest.approx(marginals, rel=1e-5)
        same = np.array([total, np.einsum("aac->", joint), np.einsum("abb->", joint)])
        assert smoothed.change_probability == pytest.approx(1 - same / total, abs=1e-5)


def test_one_session_is_one_step_unless_it_is_cut():
    trials = play("A10-B01", trials=250)
    assert trajectory(trials, max_states=2).path["scored"].to_list() == [249]
    blocks = trajectory(trials, max_states=2, block=100).path
    assert blocks.select("first_trial", "scored").rows() == [(1, 99), (101, 99), (201, 49)]


def test_bad_requests():
    trials = play("A10-B01", trials=2000)
    with pytest.raises(LimitError, match="521 sessions"):
        trajectory(trials, block=2)
    for options in ({"jump": 0}, {"mutate": 0.995}, {"block": 1}):
        with pytest.raises(InputError, match=next(iter(options))):
            trajectory(trials, **options)
