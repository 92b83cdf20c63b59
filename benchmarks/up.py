"""`atlas up` into an empty home, step by step, and again on the stopped home.

python -m benchmarks.up [--cold] [--keep FOLDER] [the options of atlas up]

Neo4j is downloaded beforehand. ``--cold`` compiles every kernel afresh. Memory is the largest sum
of the resident sizes of the command and the Java processes that it starts.
"""

import argparse
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from tempfile import TemporaryDirectory

import psutil

from atlas.progress import Progress
from atlas.server.download import fetch_neo4j

ATLAS = [sys.executable, "-m", "atlas"]


def watch_memory(process, peak):
    with suppress(psutil.NoSuchProcess):
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak.append(sum(member.memory_info().rss for member in family))
            time.sleep(0.2)


def timed(title, arguments, environment, steps=False):
    began, peak = time.perf_counter(), [0]
    pipes = {"stderr": subprocess.PIPE, "stdout": subprocess.DEVNULL, "text": True}
    with psutil.Popen([*ATLAS, *arguments], env=environment, **pipes) as process:
        threading.Thread(target=watch_memory, args=(process, peak), daemon=True).start()
        for line in process.stderr:
            if steps or line.startswith("atlas: "):
                print(
                    f"  at {time.perf_counter() - began:5.1f} s  {line.rstrip()[:70]}", flush=True
                )
    if process.returncode:
        sys.exit(f"{title} failed")
    print(f"{title}: {time.perf_counter() - began:.1f} s, {max(peak) / 1e9:.2f} GB", flush=True)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--cold", action="store_true")
    parser.add_argument("--keep", help="build here, and leave the atlas running")
    asked, options = parser.parse_known_args()
    fetch_neo4j(Progress())
    with TemporaryDirectory() as folder:
        environment = {**os.environ, "ATLAS_HOME": asked.keep or f"{folder}/home"}
        if asked.cold:
            environment["NUMBA_CACHE_DIR"] = f"{folder}/kernels"
        try:
            timed("up, empty home", ["up", *options], environment, steps=True)
            timed("up, running", ["up"], environment)
            timed("down", ["down"], environment)
            timed("up, stopped home", ["up"], environment)
        finally:
            if not asked.keep:
                subprocess.run([*ATLAS, "down"], env=environment, capture_output=True)


if __name__ == "__main__":
    main()
