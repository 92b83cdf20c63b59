"""Recover known programs from their own play.

python -m benchmarks.matching_recovery [--programs 100] [--model habit]

Seeded random programs of the network play 5,000 trials each at a lapse of 0.1.
"""

import argparse

import numpy as np

from atlas.matching import match
from atlas.programs.codes import names_of
from atlas.programs.program import Program
from atlas.task import Task
from atlas.trials import Trials
from tests.behavior.oracle import network

TRIALS, LAPSE = 5000, 0.1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=int, default=100)
    parser.add_argument("--model", default="plain")
    options = parser.parse_args()
    names = names_of(np.random.default_rng(0).permutation(network(Task(), 5).codes))
    rows = []
    for seed, name in enumerate(names[: options.programs]):
        played = Program.parse(name).simulate(TRIALS, seed=seed, lapse=LAPSE)
        found = match(Trials.from_arrays(played["choice"], played["reward"]), model=options.model)
        error = abs(found.programs["lapse"][0] - LAPSE)
        held = name in found.credible["name"]
        rows.append((held, found.best == name, found.is_strategy, found.credible_size, error))
    held, first, strategy, sizes, errors = np.array(rows).T
    print(f"programs                      {len(rows)}")
    print(f"in the 95% credible set       {held.sum():.0f}")
    print(f"ranked first                  {first.sum():.0f}")
    print(f"called a strategy             {strategy.sum():.0f}")
    print(f"credible set: median, most    {np.median(sizes):.0f}, {sizes.max():.0f}")
    print(f"lapse's error: median, most   {np.median(errors):.4f}, {errors.max():.4f}")


if __name__ == "__main__":
    main()
