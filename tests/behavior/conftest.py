import numpy as np
import pytest

from atlas.bayes.structural import structurally_bayesian
from atlas.behavior.network import network_behavior
from atlas.programs.program import Program
from atlas.task import Task
from tests.behavior import oracle


def behavior_of(net, bayesian=None, **options):
    if bayesian is None:
        bayesian = structurally_bayesian(net.task, 5)
    return network_behavior(
        net.task, net.codes, net.rewards, bayesian, net.children, net.parents, **options
    )


def random_names(sizes, seed):
    random, names = np.random.default_rng(seed), []
    for size in sizes:
        while True:
            try:
                program = Program(random.integers([2, size, size], size=(size, 3)).tolist())
            except ValueError:
                continue
            if program.name not in names:
                names.append(program.name)
                break
    return names


@pytest.fixture(scope="session")
def net():
    return oracle.network(Task(), 5)


@pytest.fixture(scope="session")
def behavior(net):
    return behavior_of(net)
