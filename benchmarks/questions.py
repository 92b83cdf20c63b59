"""Every question about the graph, from Python and as a command, on the atlas of ATLAS_HOME.

python -m benchmarks.questions [--seed 0] [--only WORD]

Programs are drawn at random, so a new seed gives inputs that nothing was tuned to. `first` is the
first call from Python, in which the server plans the query; `warm` is the median of later calls
on other programs; `command` is the whole command, with CSV output.
"""

import argparse
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import atlas

# The Python call and the command. p and q are any programs, and n and m are in the network.
QUESTIONS = {
    "show(p)": "show {p}",
    "programs()": "programs",
    "programs(size=4, good=True, motif='lw')": "programs --size 4 --good --motif lw",
    "programs(size=5, limit=20)": "programs --size 5 --limit 20",
    "programs(network=True)": "programs --network",
    "programs(motif=['lw', 'LWll'])": "programs --motif lw --motif LWll",
    "programs(min_reward=0.3)": "programs --min-reward 0.3",
    "programs(structurally_bayesian=True)": "programs --structurally-bayesian",
    "lineage(p)": "lineage {p}",
    "lineage(n, 'behavior')": "lineage {n} --tree behavior",
    "descendants(n)": "descendants {n}",
    "descendants(0)": "descendants 0",
    "descendants(0, depth=1)": "descendants 0 --depth 1",
    "descendants(0, good=True)": "descendants 0 --good",
    "common_ancestor(p, q)": "ancestor {p} {q}",
    "neighbors(p)": "neighbors {p}",
    "neighbors(1)": "neighbors 1",
    "path(p, q)": "path {p} {q}",
    "distance(p, q)": "distance {p} {q}",
    "tree('behavior')": "tree behavior",
    "tree()": "tree",
    "trees()": "trees",
    "key_mutations(n)": "key-mutations {n}",
    "key_mutations()": "key-mutations",
    "confusions(n)": "confusions {n}",
    "convergence()": "convergence",
    "jumps()": "jumps",
    "thresholds()": "thresholds",
    "motifs(p)": "motifs {p}",
    "motifs()": "motifs",
    "motif_changes(n)": "motif-changes {n}",
    "motif_origin(n, 'lw')": "motif-origin {n} lw",
    "motif_heirs(n, 'W')": "motif-heirs {n} W",
    "motif_sharing()": "motif-sharing",
    "subgroups()": "subgroups",
    "subgroup_motifs()": "subgroup-motifs",
    "cypher('RETURN 1')": "cypher RETURN(1)",
    "embed('benchmark', 'wiring_length', replace=True)": None,
    "backup(file, replace=True)": None,
    "drop_tree('benchmark')": None,
    "restore(file)": None,
}


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="")
    asked = parser.parse_args()
    random.seed(asked.seed)
    with atlas.connect() as db, TemporaryDirectory() as folder:
        network = db.programs(network=True)["rank"].to_list()
        count = atlas.status()["programs"].item()

        def inputs():
            p, q = random.sample(range(count), 2)
            return {"p": p, "q": q, "n": random.choice(network), "file": Path(folder, "backup")}

        def call(question):
            names = {"db": db, **inputs()}
            return seconds(lambda: eval(f"db.{question}", names))

        def run(command):
            line = [Path(sys.executable).with_name("atlas"), *command.format(**inputs()).split()]
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "check": True}
            return seconds(lambda: subprocess.run([*line, "--format", "csv"], **quiet))

        print(f"{'question':50} {'first':>8} {'warm':>8} {'command':>8}   (milliseconds)")
        for question, command in QUESTIONS.items():
            if asked.only in question:
                times = [call(question)]
                if command:
                    repeats = 2 if call(question) > 0.1 else 30
                    times.append(statistics.median(call(question) for _ in range(repeats)))
                    times.append(run(command))
                print(f"{question:50}", *(f"{1000 * one:8.1f}" for one in times), flush=True)
        if "benchmark" in db.trees()["tree"]:
            db.drop_tree("benchmark")


if __name__ == "__main__":
    main()
