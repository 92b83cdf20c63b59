"""Time and memory of the full fit as trials grow, and the time for all 16 mice.

Ten weights, with sigma and sigma_day free for each. Memory is the peak of the fit's own arrays.
Run: python -m benchmarks.psytrack_scaling
"""

import argparse
import tracemalloc

import numpy as np

from atlas.psytrack.cohort import fit_cohort
from atlas.psytrack.fitting import fit
from atlas.psytrack.simulation import simulate
from atlas.trials import read_trials
from benchmarks.psytrack import timed
from tests.shared import SHARED

WEIGHTS = ["bias", *(f"s{number}" for number in range(1, 10))]
SIGMA = 2 ** np.linspace(-8, -4, len(WEIGHTS))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, nargs="+", default=[5000, 50_000, 500_000])
    fit(simulate(500).trials, ["bias"])  # loads the compiled kernels
    print(" trials  seconds  µs a trial  peak MB  bytes a trial  converged")
    for count in parser.parse_args().trials:
        truth = simulate(count, WEIGHTS, sigma=SIGMA, sigma_day=2**-3, sessions=count // 500)
        tracemalloc.start()
        result, seconds = timed(fit, truth.trials, WEIGHTS)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(
            f"{count:7} {seconds:8.2f} {seconds / count * 1e6:11.1f} {peak / 1e6:8.0f} "
            f"{peak / count:14.0f}  {result.converged}",
            flush=True,
        )
    mice = read_trials(SHARED / "data/mice_foraging/trials.csv")
    cohort, seconds = timed(fit_cohort, mice)
    print(f"{cohort!r}, {len(mice):,} trials: {seconds:.2f} s")


if __name__ == "__main__":
    main()
