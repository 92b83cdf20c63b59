"""The full PsyTrack fit with intervals, side by side with psytrack 2.0.2, on rat W053.

Both optimise sigma and sigma_day for five weights from 2^-4. The peer's optimum is then fitted by
both with nothing free, to compare the numbers themselves. Run: python -m benchmarks.psytrack
"""

import argparse
import statistics
import time

import numpy as np

from atlas.psytrack.fitting import fit
from atlas.psytrack.settings import Free
from atlas.trials import read_trials
from tests.psytrack import peer
from tests.shared import SHARED

START = 2**-4


def timed(work, *arguments, **keywords):
    began = time.perf_counter()
    result = work(*arguments, **keywords)
    return result, time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, nargs="+", default=[2000, 10_000])
    rat = read_trials(SHARED / "data/rat_auditory/trials.csv")
    weights, free = peer.RAT_WEIGHTS, Free(START)
    fit(rat.head(500), weights)  # loads the compiled kernels
    print(
        "trials  peer s   ours s  ratio  peer evidence  our evidence | at the peer's optimum, the"
    )
    print(" " * 59 + "| largest gap in evidence, weights, std")
    for count in parser.parse_args().trials:
        trials = rat.head(count)
        (hyper, evidence, _, _), theirs = timed(peer.optimised, trials, weights, START)
        runs = [timed(fit, trials, weights, sigma=free, sigma_day=free) for _ in range(5)]
        ours = statistics.median(seconds for _, seconds in runs)
        fixed = fit(trials, weights, sigma=hyper["sigma"], sigma_day=hyper["sigDay"])
        found = (fixed.log_evidence, fixed.weights, fixed.std)
        expected = peer.at_fixed(trials, weights, **hyper)
        gaps = [np.abs(a - b).max() for a, b in zip(found, expected, strict=True)]
        print(
            f"{count:6} {theirs:7.2f} {ours:8.4f} {theirs / ours:6.0f} {evidence:14.3f} "
            f"{runs[0][0].log_evidence:13.3f} | " + "  ".join(f"{gap:.0e}" for gap in gaps),
            flush=True,
        )


if __name__ == "__main__":
    main()
