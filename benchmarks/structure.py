"""Enumeration, rewards and edges, beside the obvious Python versions that the tests use.

python -m benchmarks.structure

The obvious versions run on a sample and are scaled up. The last two columns were not measured in
this run: they are a plain numba prototype's on two cores, and the paper's authors' own figures.
"""

import random
import time
from itertools import product

from atlas.programs.codes import names_of
from atlas.programs.mutation import mutation_edges
from atlas.programs.reward import rewards_of
from atlas.programs.space import all_programs, rank
from atlas.task import Task
from tests.programs import obvious

SAMPLE = 200


def best_of(work, repeats=5):
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def main():
    task, codes = Task(), all_programs(5)
    space = rank(codes, rewards_of(codes, task))
    random.seed(0)
    programs = [obvious.states_of(name) for name in random.sample(list(names_of(codes)), SAMPLE)]
    rows = list(product((0, 1), range(5), range(5)))
    tables = [tuple(random.choices(rows, k=5)) for _ in range(SAMPLE)]

    def scaled(work, items, total):
        return best_of(lambda: [work(item) for item in items], 1) * total / SAMPLE

    steps = [
        (
            "enumerate",
            best_of(lambda: all_programs(5)),
            scaled(lambda t: obvious.is_program(t) and obvious.name_of(t), tables, len(rows) ** 5),
            "0.08 s     43 min",
        ),
        (
            "rewards",
            best_of(lambda: rewards_of(codes, task)),
            scaled(lambda states: obvious.reward(states, task), programs, len(codes)),
            "0.07 s     91 CPU h",
        ),
        (
            "edges",
            best_of(lambda: mutation_edges(space.codes)),
            scaled(lambda states: list(obvious.mutants(states)), programs, len(codes)),
            "1.3 s      245 CPU h (the tree)",
        ),
    ]
    print("step         atlas    obvious  prototype  authors")
    for name, ours, theirs, quoted in steps:
        print(f"{name:10} {ours:5.3f} s {theirs:8.0f} s  {quoted}")


if __name__ == "__main__":
    main()
