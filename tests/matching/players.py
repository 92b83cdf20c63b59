"""Simulated subjects, and slow, obvious likelihoods."""

from itertools import product

import numpy as np
import polars as pl
from scipy.optimize import minimize_scalar

from atlas.matching import log_likelihood
from atlas.programs.program import Program
from atlas.trials import Trials


def play(*names, trials=300, lapse=0.1, seed=0, subject="subject"):
    """A session for each name."""
    days = pl.concat(
        Program.parse(name).simulate(trials, seed=1000 * seed + day, lapse=lapse)
        for day, name in enumerate(names)
    )
    sessions = np.repeat(np.arange(len(names)) + 1, trials)
    return Trials.from_arrays(days["choice"], days["reward"], sessions=sessions, subject=subject)


def coin(right, stick=0.0, trials=3000, seed=0, sessions=1):
    """Repeat the last choice with probability `stick`, or else toss; the task pays as usual."""
    random = np.random.default_rng(seed)
    tosses = (random.random(trials) < right).astype(int)
    tossed = np.where(random.random(trials) < stick, 0, np.arange(trials))
    return paid(tosses[np.maximum.accumulate(tossed)], seed, sessions)


def paid(choices, seed=0, sessions=1):
    random, count = np.random.default_rng([seed, 1]), len(choices)
    better = np.cumsum(random.random(count) < 0.05) % 2
    rewards = random.random(count) < np.where(choices == better, 0.4, 0.1)
    return Trials.from_arrays(choices, rewards, sessions=np.arange(count) * sessions // count)


def over_hidden_paths(program, lapse, choices, rewards):
    """Sum over every sequence of states; the side of each is fixed by the choice."""
    states, total = program.states, 0.0
    for path in product(range(program.size), repeat=len(choices)):
        mirrored = [states[state][0] ^ choice for state, choice in zip(path, choices, strict=True)]
        chance = 1 / program.size
        for trial in range(1, len(path)):
            target = states[path[trial - 1]][1 + rewards[trial - 1]]
            follows = path[trial] == target and mirrored[trial] == mirrored[trial - 1]
            chance *= (1 - lapse) * follows + lapse / (2 * program.size)
        total += chance
    return np.log(total)


def best_fit(likelihood):
    """The highest value over all lapses: a fine grid, then a search around its best point."""
    grid = np.concatenate([np.geomspace(1e-5, 0.02, 5), np.linspace(0.05, 1, 20)])
    values = [likelihood(lapse) for lapse in grid]
    peak = int(np.argmax(values))
    bounds = grid[max(peak - 1, 0)], grid[min(peak + 1, len(grid) - 1)]
    found = minimize_scalar(lambda x: -likelihood(x), bounds=bounds, options={"xatol": 1e-7})
    return max(-found.fun, values[peak])


def refit(trials, name, model="plain"):
    return best_fit(lambda lapse: log_likelihood(trials, name, lapse, model=model))


SUBJECTS = {
    "program": lambda: play("A01-A20-B12", "A01-A20-B12", trials=800, lapse=0.3),
    "flawless": lambda: play("A10-B20-B02", trials=1500, lapse=0),
    "coin": lambda: coin(0.5, trials=1500),
    "sticky": lambda: coin(0.8, 0.6, trials=1500, sessions=7),
    "one side": lambda: coin(1.0, trials=1500),
    "short": lambda: play("A10-B01", trials=6),
}
