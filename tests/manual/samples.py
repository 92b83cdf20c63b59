"""Simulated stand-ins for the data files that the manual's examples name."""

import numpy as np
import polars as pl

from atlas import Program

MICE = {"BB038": "A10-B01", "BB039": "A10-B20-B02", "BB040": "A10-A20-B12"}


def write_samples(folder):
    mice = pl.concat(
        Program.parse(name)
        .simulate(1200, seed=seed, lapse=0.2)
        .select(
            subject=pl.lit(subject),
            session=(pl.col("trial") - 1) // 100 + 1,
            trial="trial",
            choice="choice",
            reward="reward",
        )
        for seed, (subject, name) in enumerate(MICE.items())
    )
    mice.write_csv(folder / "mice.csv")

    random = np.random.default_rng(0)
    s1, s2, noise = random.normal(size=(3, 1000))
    rat = {
        "s1": s1.round(),
        "s2": s2.round(),
        "answer": 1 + (s1 > s2),
        "choice": 1 + (s1 + noise > s2),
    }
    pl.DataFrame({"subject": "W053", "session": np.arange(1000) // 250, **rat}).write_csv(
        folder / "rat.csv"
    )

    people = {"subject": [1, 2]}
    trials = {f"t{trial}": random.integers(2, size=2) for trial in range(50)}
    pl.DataFrame({**people, **trials, "condition": [1, 2]}).write_csv(folder / "responses.csv")
    pl.DataFrame({**people, **trials}).write_csv(folder / "outcomes.csv")
