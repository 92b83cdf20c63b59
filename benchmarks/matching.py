"""Time a match of all programs against 10,000 trials, beside the plain exhaustive filter.

python -m benchmarks.matching [--mice trials.csv] [--exhaustive]

The peer runs every program through every trial at eight lapses, on all cores. By default it is
timed on a sample and scaled up. ``--exhaustive`` runs it in full, fits the lapse of its 300
leaders with scipy, and compares the top 10. ``--mice`` adds the first subject with enough trials.
"""

import argparse
import time

import numpy as np
from scipy.optimize import minimize_scalar

from atlas.jit import compiled, in_chunks
from atlas.matching import log_likelihood, match
from atlas.matching.decisions import START, WENT, WON, Floats, Letters, read_letters
from atlas.programs.codes import Codes, Tables, by_size, names_of, tables_of
from atlas.programs.program import Program
from atlas.programs.space import all_programs
from atlas.trials import Trials, read_trials
from benchmarks.census import peak_megabytes

TRIALS, SAMPLE, LEADERS = 10_000, 100, 300
LAPSES = np.array([0.05, 0.1, 0.2, 0.3, 0.45, 0.65, 0.85, 0.97])


@compiled(fastmath=True)
def plain_filter(tables: Tables, letters: Letters) -> Floats:
    count, size, _ = tables.shape
    width = len(LAPSES)
    values, mass = np.zeros((count, width)), np.empty(width)
    # The last row of `moved` takes the states that disagree with the decision.
    belief, moved = np.empty((size, width)), np.zeros((size + 1, width))
    targets = np.empty((4, size), np.uint64)
    for program, table in enumerate(tables):
        for kind in range(4):
            for state in range(size):
                target = table[state, 1 + (kind & WON)]
                agrees = (table[state, 0] ^ table[target, 0]) * WENT == kind & WENT
                targets[kind, state] = target if agrees else size
        mass[:] = 1
        for trial, letter in enumerate(letters):
            if letter == START:
                belief[:] = mass / size
                continue
            for state in range(size):
                target = targets[letter & 3, state]
                for lapse in range(width):
                    moved[target, lapse] += belief[state, lapse]
            for lapse in range(width):
                landed, total = mass[lapse] * LAPSES[lapse] / (2 * size), 0.0
                for state in range(size):
                    belief[state, lapse] = (1 - LAPSES[lapse]) * moved[state, lapse] + landed
                    total += belief[state, lapse]
                    moved[state, lapse] = 0
                mass[lapse] = total
            if trial % 128 == 0:
                for lapse in range(width):
                    values[program, lapse] += np.log(mass[lapse])
                    for state in range(size):
                        belief[state, lapse] /= mass[lapse]
                    mass[lapse] = 1
        values[program] += np.log(mass)
    return values


def peer(codes: Codes, letters: Letters) -> Floats:
    values = np.empty((len(codes), len(LAPSES)))
    for size, places in by_size(codes):
        tables = tables_of(codes[places], size)
        parts = in_chunks(lambda p, t=tables: plain_filter(t[p], letters), len(places), 128)
        values[places] = np.concatenate(parts)
    return values


def leaders(codes: Codes, values: Floats, trials: Trials) -> list[str]:
    """Return the top 10, from a spline through the peer's grid and then an exact search."""
    from scipy.interpolate import CubicSpline

    chance = -np.log(2) * np.count_nonzero(read_letters(trials) != START)
    fine = CubicSpline([*LAPSES, 1], np.eye(len(LAPSES) + 1))(np.linspace(LAPSES[0], 1, 191))
    peaks = np.full(len(codes), -np.inf)
    for row in fine:
        np.maximum(peaks, values @ row[:-1] + chance * row[-1], out=peaks)

    def cost(name: str) -> float:
        return minimize_scalar(lambda e: -log_likelihood(trials, name, e), bounds=(1e-5, 1)).fun

    return sorted(names_of(codes[np.argsort(-peaks)[:LEADERS]]), key=cost)[:10]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mice")
    parser.add_argument("--exhaustive", action="store_true")
    options = parser.parse_args()
    played = Program.parse("A01-A20-A30-A42-B34").simulate(TRIALS, lapse=0.3)
    cases = {
        "a program": Trials.from_arrays(played["choice"], played["reward"]),
        "coin tosses": Trials.from_arrays(*np.random.default_rng(0).integers(2, size=(2, TRIALS))),
    }
    if options.mice:
        mice = read_trials(options.mice)
        mouse = next(one for one in map(mice.subject, mice.subjects) if len(one) >= TRIALS)
        cases[f"mouse {mouse.name}"] = mouse.head(TRIALS)
    codes = all_programs(5)
    match(cases["a program"].head(100), max_states=2)
    peer(codes[:1], read_letters(cases["a program"]))
    print(f"{'':<14}{'match s':>9}{'CPU s':>8}{'peak MB':>9}{'peer s':>9}{'same top 10':>13}")
    for label, trials in cases.items():
        wall, cpu = time.perf_counter(), time.process_time()
        found = match(trials)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        peak, stride = peak_megabytes(), 1 if options.exhaustive else SAMPLE
        began = time.perf_counter()
        values = peer(codes[::stride], read_letters(trials))
        slow, same = stride * (time.perf_counter() - began), "not run"
        if options.exhaustive:
            ours = found.top(by="log_likelihood")["name"].to_list()
            same = "yes" if ours == leaders(codes, values, trials) else "NO"
        print(f"{label:<14}{wall:>9.1f}{cpu:>8.1f}{peak:>9.0f}{slow:>9.0f}{same:>13}", flush=True)


if __name__ == "__main__":
    main()
