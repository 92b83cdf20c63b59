"""The store: `atlas fit` on all 16 mice, then eight clients that mix reads and saves for a minute.

It uses the running atlas that ATLAS_HOME names. Its subjects have names of their own, and are
deleted afterwards. Half of the saves are of fits that other clients save too.
Run: python -m benchmarks.store
"""

import argparse
import multiprocessing
import random
import secrets
import subprocess
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import polars as pl

import atlas
from tests.command import ATLAS
from tests.shared import SHARED

TRIALS = 2000
WEIGHTS = ["bias", "s1", "s2"]


def time_the_mice(prefix):
    mice = pl.read_csv(SHARED / "data/mice_foraging/trials.csv")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "mice.csv")
        mice.with_columns(subject=prefix + pl.col("subject")).write_csv(file)
        for title, extra in (("stored", []), ("again", []), ("--no-store", ["--no-store"])):
            began = time.perf_counter()
            line = [ATLAS, "fit", file, "--format", "csv", *extra]
            done = subprocess.run(line, capture_output=True, check=True, timeout=600)
            seconds = time.perf_counter() - began
            fits = len(pl.read_csv(done.stdout, infer_schema=False))
            print(f"atlas fit, {title}: {fits} mice, {len(mice):,} trials, {seconds:.2f} s")


def fit_of(name, seed):
    trials = atlas.simulate(TRIALS, WEIGHTS, sessions=4, seed=seed).trials
    return atlas.fit(trials.renamed(name), WEIGHTS, sigma=2**-5)


def client(prefix, number, seconds, start):
    """Return each operation's times, the errors, and the fits whose saves were acknowledged."""
    choose = random.Random(number)
    times, errors, saved = defaultdict(list), [], {}

    def timed(title, call, *arguments):
        began = time.perf_counter()
        try:
            return call(*arguments)
        except Exception as error:
            errors.append(f"{title}: {error!r}")
        finally:
            times[title].append(time.perf_counter() - began)

    with atlas.connect() as db:
        fit_of("loads the compiled kernels", 0)
        start.wait(600)
        end, turn = time.monotonic() + seconds, 0
        while time.monotonic() < end:
            turn += 1
            request = (f"{prefix}{turn}" + (f"-{number}" if turn % 2 else ""), turn)
            fit = fit_of(*request)
            if timed("save a fit", db.save, fit):
                saved[fit.id] = request
                if timed("load a fit", db.load_fit, fit.id) != fit:
                    errors.append(f"fit {fit.id} came back changed")
            timed("list the fits", db.fits)
            timed("best models", db.best_fits)
            timed("a lineage", db.lineage, choose.randrange(100))
            timed("a program", db.show, choose.randrange(100))
    return times, errors, saved


def mix_reads_and_saves(db, prefix, clients, seconds):
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(clients, context) as pool:
        start = manager.Barrier(clients)
        jobs = [pool.submit(client, prefix, number, seconds, start) for number in range(clients)]
        times, errors, saved = zip(*(job.result(seconds + 900) for job in jobs), strict=True)
    by_title = {title: np.concatenate([own[title] for own in times]) for title in times[0]}
    by_title["all"] = np.concatenate(list(by_title.values()))
    print(f"\n{clients} clients for {seconds:g} s; a fit is {TRIALS:,} trials × {len(WEIGHTS)}")
    print("operation       count  median ms  99th percentile ms")
    for title, taken in by_title.items():
        median, high = np.percentile(taken, [50, 99]) * 1000
        print(f"{title:14} {len(taken):6} {median:10.1f} {high:19.1f}")

    errors = [error for own in errors for error in own]
    requests = {key: request for own in saved for key, request in own.items()}
    stored = db.fits().filter(pl.col("subject").str.starts_with(prefix))["id"]
    lost = sum(key not in stored or db.load_fit(key) != fit_of(*requests[key]) for key in requests)
    doubled = len(stored) - stored.n_unique()
    print(f"errors {len(errors)}; of {len(requests):,} fits, lost {lost}, duplicated {doubled}")
    for error in sorted(set(errors))[:5]:
        print(error)
    return bool(errors or lost or doubled)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=8)
    parser.add_argument("--seconds", type=float, default=60)
    options, prefix = parser.parse_args(), f"benchmark-{secrets.token_hex(3)}-"
    atlas.fit(atlas.simulate(500).trials, ["bias"])  # compiles the kernels, on a first run
    with atlas.connect() as db:
        try:
            time_the_mice(prefix)
            failed = mix_reads_and_saves(db, f"{prefix}client-", options.clients, options.seconds)
        finally:
            for name in db.subjects()["subject"]:
                if name.startswith(prefix):
                    db.delete_subject(name)
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
