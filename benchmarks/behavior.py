"""Time the behaviour of the network and of all programs, beside a plain sparse-matrix version.

python -m benchmarks.behavior [--large]

The peer is the obvious use of scipy: multiply the sparse matrix of sequences by its transpose and
partition each row. It is given the sequences, runs on a sample of rows, and is scaled up.
``--large`` takes the good programs of up to six states on a task that has about 38,000 of them.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array

from atlas.bayes.structural import structurally_bayesian
from atlas.behavior.measures import measure
from atlas.behavior.network import NetworkBehavior, network_behavior
from atlas.behavior.sequences import Integers, sequences_of
from atlas.behavior.words import LONGEST
from atlas.programs.mutation import mutation_edges
from atlas.programs.program import WSLG
from atlas.programs.reward import comparable, rewards_of
from atlas.programs.space import all_programs, rank
from atlas.task import Task
from benchmarks.census import peak_megabytes
from tests.behavior.oracle import network

Result = TypeVar("Result")
PEER_ROWS = 200


def timed(label: str, work: Callable[[], Result]) -> Result:
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{label:<52}{wall:>8.1f}{cpu:>8.1f}{peak_megabytes():>9.0f}")
    return result


def peer(behavior: NetworkBehavior, children: Integers, parents: Integers) -> None:
    codes, task = behavior.ensemble.codes, behavior.ensemble.task
    rows = np.sort(np.random.default_rng(0).choice(len(codes), PEER_ROWS, replace=False))
    edges = np.flatnonzero(np.isin(children, rows))
    own, similarity, spent = np.searchsorted(rows, children[edges]), np.zeros(len(edges)), 0.0
    for length in range(1, LONGEST + 1):
        found = sequences_of(codes, task, length)
        columns = (2 * found.words[:, None] + np.arange(2)).ravel()
        scaled = csr_array((found.probabilities.ravel(), columns, 2 * found.starts))
        scaled.data /= np.sqrt(scaled.sum(axis=0))[columns]
        transposed = scaled.T.tocsr()
        began = time.perf_counter()
        matrix = (scaled[rows] @ transposed).toarray()
        counts = np.rint(1 / matrix[np.arange(PEER_ROWS), rows]).astype(int)
        bars = np.array([np.partition(row, -n)[-n] for row, n in zip(matrix, counts, strict=True)])
        similarity += matrix[own, parents[edges]] >= bars[own] * (1 - 1e-9)
        spent += time.perf_counter() - began
    label = f"scipy, similarity alone (from {PEER_ROWS} rows)"
    print(f"{label:<52}{spent * len(codes) / PEER_ROWS:>8.1f}")
    print(f"{(similarity == behavior.similarity[edges]).sum():,} of {len(edges):,} edges agree")


def default() -> None:
    net = network(Task(), 5)
    given = net.codes, net.rewards, structurally_bayesian(net.task, 5), net.children, net.parents
    work = partial(network_behavior, net.task, *given)
    behavior = timed(f"network: {len(net.codes):,} programs, {len(net.children):,} edges", work)
    work_on_all = partial(measure, behavior.ensemble, net.everything)
    timed(f"distinguishability and motifs: {len(net.everything):,} programs", work_on_all)
    peer(behavior, net.children, net.parents)


def large() -> None:
    task, codes = Task(0.05, 0.15, 0.85), all_programs(6)
    rewards = rewards_of(codes, task)
    good = comparable(rewards) >= comparable(WSLG.reward(task))
    space = rank(codes[good], rewards[good])
    del codes, rewards, good
    edges = mutation_edges(space.codes)
    given = space.codes, space.rewards, structurally_bayesian(task, 6), edges.higher, edges.lower
    work = partial(network_behavior, task, *given)
    timed(f"network: {len(space.codes):,} programs, {len(edges):,} edges", work)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true")
    run = large if parser.parse_args().large else default
    print(f"{'':<52}{'wall s':>8}{'CPU s':>8}{'peak MB':>9}")
    few = all_programs(3)
    warm_up = partial(network_behavior, Task(), few, rewards_of(few, Task()), few[:3], [1], [0])
    timed("first call, which compiles or loads the kernels", warm_up)
    run()


if __name__ == "__main__":
    main()
