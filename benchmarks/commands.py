"""Whole commands on trials and on the space of programs, each on a small and a large input.

python -m benchmarks.commands [--seed 0]

It uses the running atlas of ATLAS_HOME, and deletes what it stores. The subjects are simulated
from a random good program: 500 trials in one session, and 20,000 in twenty.
"""

import argparse
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import atlas

SUBJECTS = {"benchmark-small": (1, 500), "benchmark-large": (20, 1000)}
ON_TRIALS = [
    "simulate {program} --sessions {sessions} --trials {trials} --lapse 0.2 --out {name}.csv",
    "subjects add {name}.csv",
    "fit {name}.csv",
    "fit {name}.csv --cross-validate --no-store",
    "match {name}.csv",
    "trajectory {name}.csv",
    "held-out {name}.csv",
    "fits --subject {name}",
    "matches --subject {name}",
    "cohort --subject {name}",
    "cohort motif --subject {name}",
    "cohort crossings --subject {name}",
    "plot weights {name} --out {name}-weights.png",
    "plot match {name} --out {name}-match.png",
    "subjects export {name} {name}.parquet",
    "subjects delete {name}",
]
ON_PROGRAMS = {
    "reward": ("reward A10-B01", "reward {program}"),
    "weights": ("weights A10-B01", "weights {program}"),
    "tell-apart": ("tell-apart A10-B01 A10-B00", "tell-apart {program} {other}"),
    "bayes": ("bayes", "bayes --states 30"),
    "search": ("search", "search --max-states 8"),
    "enumerate": ("enumerate --states 3 --out three", "enumerate --states 5 --out five"),
}


def seconds(command, folder):
    line = [Path(sys.executable).with_name("atlas"), *command.split()]
    began = time.perf_counter()
    done = subprocess.run(line, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        print(f"{command} failed: {done.stderr}", file=sys.stderr)
    return f"{time.perf_counter() - began:6.1f}" if done.returncode == 0 else "failed"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int, default=0)
    random.seed(parser.parse_args().seed)
    with atlas.connect() as db:
        program, other = random.sample(db.programs(good=True)["name"].to_list(), 2)
    print(f"{'command':42} {'small':>6} {'large':>6}   (seconds)")
    with TemporaryDirectory() as folder:
        for command in ON_TRIALS:
            times = [
                seconds(
                    command.format(program=program, name=name, sessions=sessions, trials=trials),
                    folder,
                )
                for name, (sessions, trials) in SUBJECTS.items()
            ]
            print(f"{command.replace('{name}', 'S')[:42]:42}", *times, flush=True)
        for title, pair in ON_PROGRAMS.items():
            times = [seconds(one.format(program=program, other=other), folder) for one in pair]
            print(f"{title:42}", *times, flush=True)


if __name__ == "__main__":
    main()
