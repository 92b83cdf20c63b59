"""Time plots and exports as whole commands, on the atlas that ATLAS_HOME names.

python -m benchmarks.plots [--exports] [--everything]

Each command runs twice: the first time may find the server's caches cold. `--exports` adds exports
of the network and of the whole tree, beside networkx's writers, and `--everything` the exports of
every mutation edge too, which take a gigabyte or two of disk.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import atlas

ATLAS = Path(sys.executable).with_name("atlas")
PLOTS = {
    "program 24": 5,
    "lineage 5108": 5,
    "tree --network": 5,
    "tree --network --color motif:lw": 5,
    "tree behavior": 5,
    "rewards": 5,
    "distinguishability": 5,
    "confusion": 5,
    "confusion --network": 5,
    "motifs": 5,
    "tree": 30,
}
FORMATS = ("gexf", "graphml", "csv", "parquet")


def run(line: str, out: Path) -> tuple[float, float, float]:
    """Return a command's seconds, its own CPU seconds, and its peak megabytes."""
    arguments = [ATLAS, *line.split(), "--out", out, "--replace"]
    began = time.perf_counter()
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        said = process.stderr.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"atlas {line} failed: {said}")
    peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return time.perf_counter() - began, usage.ru_utime + usage.ru_stime, peak


def time_plots(folder: Path) -> None:
    print(f"{'atlas plot':34}{'first s':>8}{'again s':>9}{'CPU s':>7}{'MB':>6}{'target s':>10}")
    for line, target in PLOTS.items():
        first = run(f"plot {line}", folder / "plot.png")[0]
        again, cpu, peak = run(f"plot {line}", folder / "plot.png")
        missed = "  missed" * (max(first, again) > target)
        print(f"{line:34}{first:8.1f}{again:9.1f}{cpu:7.1f}{peak:6.0f}{target:10}{missed}")


def time_exports(folder: Path, everything: bool) -> None:
    print(f"\n{'atlas export':34}{'s':>8}{'CPU s':>7}{'MB':>6}{'on disk, MB':>13}")
    for line in ("--network", "--tree performance", *[""] * everything):
        for suffix in FORMATS:
            seconds, cpu, peak = run(f"export {line}", folder / f"export.{suffix}")
            files = list(folder.glob("export.*"))
            size = sum(file.stat().st_size for file in files) / 1e6
            label = f"{line or 'everything'}, {suffix}"
            print(f"{label:34}{seconds:8.1f}{cpu:7.1f}{peak:6.0f}{size:13.1f}")
            for file in files:
                file.unlink()


def time_writers(folder: Path) -> None:
    import networkx as nx

    from atlas.api.graph_xml import write_gexf, write_graphml

    with atlas.connect() as db:
        graph = db.graph(network=True).flat()
    theirs = graph.to_networkx()
    print(f"\n{'writing the network, CPU s':34}{'ours':>8}{'networkx':>10}")
    for ours, peer in ((write_gexf, nx.write_gexf), (write_graphml, nx.write_graphml)):
        seconds = []
        for write, what in ((ours, graph), (peer, theirs)):
            with (folder / "written").open("wb") as file:
                began = time.process_time()
                write(what, file)
                seconds.append(time.process_time() - began)
        print(f"{ours.__name__.removeprefix('write_'):34}{seconds[0]:8.2f}{seconds[1]:10.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--exports", action="store_true")
    parser.add_argument("--everything", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        time_plots(Path(folder))
        if options.exports or options.everything:
            time_exports(Path(folder), options.everything)
            time_writers(Path(folder))


if __name__ == "__main__":
    main()
