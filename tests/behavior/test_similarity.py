import numpy as np
import pytest

from atlas.behavior import similarity
from atlas.behavior.confusion import confusion_matrix
from atlas.behavior.ensemble import ensemble_of
from atlas.behavior.similarity import compare_pairs, survey
from atlas.behavior.tiles import PANEL
from atlas.errors import InputError, LimitError
from atlas.programs.codes import codes_of
from atlas.task import Task
from tests.behavior import oracle
from tests.behavior.conftest import random_names

NAMES = random_names([2] * 5 + [3] * 24 + [4, 4, 5, 5, 6, 6], seed=0)


@pytest.mark.parametrize("task", [Task(), Task(0.1, 0, 1)], ids=str)
def test_every_pair_against_the_dense_matrix(task):
    ensemble = ensemble_of(task, codes_of(NAMES))
    children, parents = np.indices((len(NAMES), len(NAMES))).reshape(2, -1)
    found = compare_pairs(ensemble, children, parents)
    matrix = oracle.confusion(NAMES, task, 10)
    norms = np.sqrt(matrix.diagonal())
    assert found["similarity"].to_list() == oracle.similarity(NAMES, task).ravel().tolist()
    np.testing.assert_allclose(found["confusion"], matrix.ravel(), 1e-12)
    np.testing.assert_allclose(found["likeness"], (matrix / np.outer(norms, norms)).ravel(), 1e-12)


@pytest.mark.parametrize("length", [1, 4, 10])
def test_any_part_of_the_matrix(length):
    ensemble = ensemble_of(Task(), codes_of(NAMES))
    matrix = oracle.confusion(NAMES, Task(), length)
    everyone, some = np.arange(len(NAMES)), [34, 2, 2, 17]
    np.testing.assert_allclose(confusion_matrix(ensemble, everyone, length=length), matrix, 1e-12)
    part = confusion_matrix(ensemble, everyone, some, length=length)
    np.testing.assert_allclose(part, matrix[:, some], 1e-12)
    assert confusion_matrix(ensemble, [], some).shape == (0, 4)


@pytest.mark.parametrize("rows", [5, PANEL, PANEL + 40, 600])
def test_tiles_and_bands_leave_nothing_out(net, rows, monkeypatch):
    monkeypatch.setattr(similarity, "_BAND", 2 * PANEL)
    ensemble = ensemble_of(Task(), net.codes[:600])
    random = np.random.default_rng(rows)
    chosen = np.sort(random.choice(600, rows, replace=False))
    children, parents = random.choice(chosen, 500), random.integers(600, size=500)
    found, confusions = survey(ensemble, children, parents, chosen)
    expected = np.zeros(500, int)
    for length in range(1, 11):
        matrix = confusion_matrix(ensemble, np.arange(600), length=length)
        above = matrix[children] > matrix[children, parents, None] * (1 + 1e-9)
        expected += above.sum(axis=1) < np.rint(1 / matrix.diagonal())[children]
    assert found.tolist() == expected.tolist()
    np.testing.assert_allclose(matrix.sum(axis=1), 1, 1e-12)
    np.fill_diagonal(matrix, 0)
    positions, others, probabilities = (column.to_numpy() for column in confusions)
    assert positions.tolist() == chosen.repeat(10).tolist()
    np.testing.assert_allclose(probabilities, -np.sort(-matrix[chosen])[:, :10].ravel(), 1e-12)
    np.testing.assert_allclose(probabilities, matrix[positions, others], 1e-12)


def test_a_few_pairs_agree_with_the_whole_network(net, behavior):
    edges = np.arange(0, len(net.children), 1500)
    found = compare_pairs(behavior.ensemble, net.children[edges], net.parents[edges])
    assert found["similarity"].to_list() == behavior.similarity[edges].tolist()


def test_no_pairs():
    assert compare_pairs(ensemble_of(Task(), codes_of(NAMES)), [], []).shape == (0, 5)


def test_bad_positions():
    ensemble = ensemble_of(Task(), codes_of(NAMES[:3]))
    for children, parents, message in [
        ([3], [0], "from 0 to 2, got 3"),
        ([0], [-1], "from 0 to 2, got -1"),
        ([0.5], [0], "whole numbers"),
        ([0, 1], [0], "2 children and 1 parents"),
    ]:
        with pytest.raises(InputError, match=message):
            compare_pairs(ensemble, children, parents)
    with pytest.raises(LimitError, match="25,000,000"):
        confusion_matrix(ensemble, np.zeros(5001, int))
