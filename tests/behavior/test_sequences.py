from collections import Counter

import numpy as np
import pytest

from atlas.behavior.ensemble import ensemble_of
from atlas.behavior.measures import measure
from atlas.behavior.sequences import sequence_distribution
from atlas.errors import InputError
from atlas.programs.codes import codes_of
from atlas.task import Task
from tests.behavior import oracle
from tests.behavior.conftest import random_names

TASKS = [Task(), Task(0.2, 0.1, 0.9), Task(0.1, 0, 1)]


@pytest.mark.parametrize("task", TASKS, ids=str)
@pytest.mark.parametrize("length", [1, 2, 6, 7, 10])
def test_sequences_are_those_of_every_path(task, length):
    for name in random_names([2, 5, 8], seed=length):
        rows = sequence_distribution(name, task, length).rows()
        expected = oracle.sequences(name, task, length)
        assert len(rows) == len(expected)
        assert {(word, win): p for word, win, p in rows} == pytest.approx(expected, 1e-12, 0)


@pytest.mark.parametrize("task", TASKS, ids=str)
def test_measures_inside_and_outside_the_network(task):
    names = random_names([2, 2, 3, 4, 5, 6, 8, 3, 7, 2, 5, 6], seed=1)
    inside, bayesian = names[:6], names[1:3]
    ensemble = ensemble_of(task, codes_of(inside), codes_of([*bayesian, names[-1]]))
    found = measure(ensemble, codes_of(names))
    among_bayesian = oracle.total(bayesian, task)
    for position, name in enumerate(names):
        own, summed = oracle.sequences(name, task, 10), oracle.total({*inside, name}, task)
        assert found.distinguishability[position] == pytest.approx(
            sum(p * p / summed[s] for s, p in own.items()), 1e-12
        )
        assert found.bayesian_distinguishability[position] == pytest.approx(
            sum(p * p / (p + among_bayesian[s]) for s, p in own.items()), 1e-12
        )
        shares = Counter(dict(found.motifs.filter(position=position).drop("position").rows()))
        assert shares == pytest.approx(oracle.motifs(own, summed), 1e-9)


def test_a_program_measures_the_same_in_any_batch(net, behavior):
    codes = net.everything[::700]
    together, backwards = (measure(behavior.ensemble, each) for each in (codes, codes[::-1]))
    assert np.array_equal(together.distinguishability, backwards.distinguishability[::-1])
    turned = backwards.motifs.with_columns(len(codes) - 1 - backwards.motifs["position"])
    assert together.motifs.equals(turned.sort("position", maintain_order=True))


def test_an_empty_batch_keeps_its_columns(behavior):
    found = measure(behavior.ensemble, [])
    assert found.motifs.schema == behavior.expressed.schema
    assert len(found.motifs) == len(found.distinguishability) == 0


@pytest.mark.parametrize("length", [0, 11, 2.5, "3"])
def test_bad_length(length):
    with pytest.raises(InputError, match=r"length.* to 10, got"):
        sequence_distribution("A10-B01", length=length)


@pytest.mark.parametrize("codes", [[0, 24], ["A10-B01"], [1.5], 7])
def test_ranks_and_names_are_not_codes(codes):
    with pytest.raises(InputError, match="codes_of"):
        ensemble_of(Task(), codes)


@pytest.mark.parametrize("names", [[], ["A10-B01", "A10-B01"]])
def test_a_network_holds_each_program_once(names):
    with pytest.raises(InputError, match="each once"):
        ensemble_of(Task(), codes_of(names))
