"""The evidence that is reached from starts between 2^-12 and 2^0, against psytrack 2.0.2.

`margin` is our worst result over all starts less the peer's best, and must not be below -0.01.
Run: python -m benchmarks.psytrack_starts (the peer takes minutes; --mice 16 takes much longer)
"""

import argparse

from atlas.psytrack.fitting import fit
from atlas.psytrack.settings import Free
from atlas.psytrack.simulation import simulate
from atlas.trials import read_trials
from tests.psytrack import peer
from tests.shared import SHARED

MOUSE_WEIGHTS = ["bias", "choice_1", "rewarded_choice_1"]


def cases(count, mice):
    rat = read_trials(SHARED / "data/rat_auditory/trials.csv")
    yield "rat W053", rat.head(count), peer.RAT_WEIGHTS
    cohort = read_trials(SHARED / "data/mice_foraging/trials.csv")
    for name in cohort.subjects[:mice]:
        yield f"mouse {name}", cohort.subject(name).head(count), MOUSE_WEIGHTS
    for seed, sigma in enumerate([[2**-7, 2**-5, 2**-3], [0, 2**-9, 2**-4]]):
        truth = simulate(count, sigma=sigma, sigma_day=2**-2, sessions=5, seed=seed)
        yield f"simulation {seed}", truth.trials, truth.names


def peer_evidence(trials, weights, start):
    try:
        return peer.optimised(trials, weights, start, hess_calc=None)[1]
    except (RuntimeError, ValueError):  # its factorisation fails on some data
        return float("-inf")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--mice", type=int, default=4)
    parser.add_argument("--peer-starts", type=int, nargs="+", default=[-12, -8, -4, 0])
    options = parser.parse_args()
    header = "".join(f"{f'peer 2^{power}':>12}" for power in options.peer_starts)
    print(f"{'':14}{header}{'our worst':>12}{'our best':>12}{'margin':>9}")
    for label, trials, weights in cases(options.trials, options.mice):
        theirs = [peer_evidence(trials, weights, 2.0**power) for power in options.peer_starts]
        starts = [Free(2.0**power) for power in range(-12, 1)]
        ours = [fit(trials, weights, sigma=free, sigma_day=free).log_evidence for free in starts]
        cells = "".join(f"{value:12.3f}" for value in [*theirs, min(ours), max(ours)])
        print(f"{label:14}{cells}{min(ours) - max(theirs):9.3f}", flush=True)


if __name__ == "__main__":
    main()
