"""Sweep all programs over the 330 tasks, beside two other ways to get the same rewards.

python -m benchmarks.sweep [--scheduler ADDRESS]

The others are timed on a sample of five-state programs on one task, and projected.
"""

import argparse
import time

import numpy as np

from atlas.executor import open_executor
from atlas.programs.binned import binned_rewards
from atlas.programs.codes import Codes, tables_of
from atlas.programs.enumeration import enumerate_programs
from atlas.programs.reward import Floats, rewards_of
from atlas.sweep.survey import sweep_tasks
from atlas.task import Task
from benchmarks.census import peak_megabytes


def numpy_rewards(codes: Codes, task: Task) -> Floats:
    """Solve all the chains with one batched call to LAPACK."""
    tables, count = tables_of(codes, 5), len(codes)
    paying = np.where(tables[:, :, :1] == np.arange(2), task.p_high, task.p_low)
    lost, won = (np.eye(5)[tables[:, :, field]][:, :, None] for field in (1, 2))
    moves = lost * (1 - paying[..., None]) + won * paying[..., None]
    swaps = np.where(np.eye(2), 1 - task.hazard, task.hazard)
    balance = (moves[..., None] * swaps[:, None]).reshape(count, 10, 10).mT - np.eye(10)
    balance[:, 0] = 1
    return (np.linalg.solve(balance, np.eye(10)[0]) * paying.reshape(count, 10)).sum(axis=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scheduler", metavar="ADDRESS")
    with open_executor(parser.parse_args().scheduler) as executor:
        sweep_tasks([Task()], max_states=3, executor=executor)
        wall, cpu = time.perf_counter(), time.process_time()
        sweep = sweep_tasks(executor=executor)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{sweep.programs.height:,} programs × {sweep.tasks.height} tasks")
    print(f"{'sweep, measured':34}{cpu:7,.1f} CPU s, {wall:.1f} s, peak {peak_megabytes():.0f} MB")

    sample = enumerate_programs(5)[::25]
    exact, solves = rewards_of(sample, Task()), sweep.programs.height * sweep.tasks.height
    for label, evaluate in (
        ("batched numpy", numpy_rewards),
        ("our binned kernel", binned_rewards),
    ):
        evaluate(sample[:10], Task())
        began = time.process_time()
        rewards = evaluate(sample, Task())
        seconds = (time.process_time() - began) * solves / len(sample)
        error = np.abs(rewards - exact).max()
        print(f"{label + ', projected':34}{seconds:7,.0f} CPU s, differs by up to {error:.0e}")


if __name__ == "__main__":
    main()
