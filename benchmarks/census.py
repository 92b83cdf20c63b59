"""Enumerate and evaluate six states whole, and seven whole or from a sample of its shards.

python -m benchmarks.census [--shards 24 | --whole FOLDER] [--scheduler ADDRESS]
"""

import argparse
import resource
import sys
import time
from concurrent.futures import Executor
from functools import partial
from tempfile import TemporaryDirectory

import numpy as np

from atlas.census.folder import take_census
from atlas.census.shards import Settings
from atlas.executor import open_executor, run_jobs
from atlas.jit import CORES
from atlas.programs.program import WSLG
from atlas.task import Task


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def whole(states: int, folder: str, min_reward: float | None, executor: Executor) -> None:
    wall, cpu = time.perf_counter(), time.process_time()
    census = take_census(states, folder, min_reward=min_reward, executor=executor)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    written = sum(file.stat().st_size for file in census.files) / 1e6
    print(f"{states} states, measured ({census.resumed} shards were there already)")
    print(f"  programs  {census.programs:,} ({census.good:,} good)")
    print(f"  best      {census.best} {census.best_reward:.6f}")
    print(f"  time      {wall:.1f} s ({cpu:.1f} s of this process's CPU)")
    print(f"  peak      {peak_megabytes():.0f} MB; {written:.0f} MB written")


def measure_shard(settings: Settings, number: int) -> tuple[int, int, float]:
    began = time.thread_time()
    shard = settings.evaluate(number)
    return shard.programs, shard.good, time.thread_time() - began


def projected(settings: Settings, count: int, seed: int, executor: Executor) -> None:
    numbers = np.random.default_rng(seed).choice(settings.shards, count, replace=False).tolist()
    jobs = run_jobs(partial(measure_shard, settings), numbers, executor)
    sample = np.array([measured for _, measured in jobs])
    total = settings.shards * sample.mean(axis=0)
    # The standard error of a total, from a sample without replacement.
    error = sample.std(axis=0, ddof=1) * np.sqrt(
        settings.shards * (settings.shards - count) / count
    )
    print(
        f"{settings.states} states, PROJECTED from {count} of {settings.shards} shards, unwritten"
    )
    for label, value, spread in zip(("programs", "good", "CPU s"), total, error, strict=True):
        print(f"  {label:9} {value:,.0f} ± {spread:,.0f} (standard error)")
    print(f"  time      about {total[2] / CORES / 60:.0f} min on {CORES} cores")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shards", type=int, default=24, help="seven-state shards to sample")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--whole", metavar="FOLDER", help="run seven states whole, into FOLDER")
    parser.add_argument("--scheduler", metavar="ADDRESS")
    options = parser.parse_args()
    with open_executor(options.scheduler) as executor, TemporaryDirectory() as scratch:
        take_census(3, f"{scratch}/warm-up", executor=executor)
        whole(6, f"{scratch}/six", None, executor)
        if options.whole:
            whole(7, options.whole, WSLG.reward(), executor)
        else:
            projected(Settings(7, Task(), WSLG.reward()), options.shards, options.seed, executor)


if __name__ == "__main__":
    main()
