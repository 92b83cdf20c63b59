"""The recovery experiment of Roy et al. (2018, Fig. 2): four weights, up to 64,000 trials.

Run: python -m benchmarks.psytrack_recovery
"""

import argparse

import polars as pl

from atlas.psytrack.cohort import fit_cohort
from atlas.psytrack.simulation import simulate

WEIGHTS = ["s1", "s2", "s3", "s4"]
SIGMA = [2**-7, 2**-6, 2**-5, 2**-4]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, nargs="+", default=[4000, 16_000, 64_000])
    parser.add_argument("--simulations", type=int, default=20)
    options = parser.parse_args()
    print("trials  true log2 sigma  median   quartiles      rmse  95% coverage  converged")
    for count in options.trials:
        truths = [
            simulate(count, WEIGHTS, sigma=SIGMA, seed=seed, subject=str(seed))
            for seed in range(options.simulations)
        ]
        fits = fit_cohort([truth.trials for truth in truths], WEIGHTS)
        found = pl.concat(truth.recovery(one) for truth, one in zip(truths, fits, strict=True))
        for _, rows in found.group_by("weight", maintain_order=True):
            low, median, high = (rows["sigma"].log(2).quantile(q) for q in (0.25, 0.5, 0.75))
            print(
                f"{count:6} {rows['true_sigma'].log(2)[0]:16.0f} {median:7.2f} {low:6.2f} "
                f"{high:6.2f} {rows['rmse'].mean():7.3f} {rows['coverage'].mean():13.3f} "
                f"{sum(one.converged for one in fits):7}/{len(fits)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
