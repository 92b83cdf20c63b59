"""Models that ignore the outcomes, and the test that a program is more than they are.

Programs have no preferred side, so one that mostly stays can imitate a side bias or repetition.
A match therefore counts as a strategy only if it passes two tests.

1. The evidence for the programs exceeds that of each null model by `MARGIN`, and by
   `MARGIN_PER_TRIAL` more for each trial. The nulls toss a coin whose rate has a uniform prior,
   so their evidence is a beta function. In one, each session has rates of its own, drawn around
   the pooled ones. In another they drift: each trial is predicted from the pooled rates and the
   counts of the last few hundred trials.
2. The best program adds to a regression on the recent choices, which can follow a bias that
   drifts and repetition of longer memory. Its log odds, as one more input, must raise the
   log-likelihood by `MARGIN` more than it costs to name that program and fit its weight.
"""

from typing import NamedTuple

import numpy as np
import polars as pl

from atlas.jit import kernel
from atlas.matching.decisions import SIDE, START, WENT, Floats, Letters
from atlas.matching.regression import log_logistic, log_odds, regress
from atlas.matching.result import STRATEGY

MARGIN = float(np.log(100))
# Over enough trials any trifle is decisive, even a slightly better imitation of a bias.
MARGIN_PER_TRIAL = 0.004
# How fast each running average of the choices forgets; the first is the last choice itself.
TRACE_RATES = np.array([1.0, 0.3, 0.1, 0.02])
# How many trials' worth of the pooled rates a session may start from.
_CONCENTRATIONS = 2.0 ** np.arange(10)
# How many trials a drifting rate remembers: longer than a port stays the better one.
_MEMORIES = (100, 300, 1000)


class Judgement(NamedTuple):
    """The verdict on a match and its grounds, named as the fields of `Match` are."""

    verdict: str
    log_evidence: float
    nulls: pl.DataFrame
    gain_over_habits: float


def judge(
    letters: Letters, chances: Floats, log_total: float, log_prior: float, parameters: int
) -> Judgement:
    """Decide whether the choices show a strategy.

    ``chances`` and ``log_prior`` are the best program's. ``log_total`` is the likelihood averaged
    over the prior, at fitted ``parameters``, each of which costs ½ log n.
    """
    fee = float(np.log(len(chances))) / 2
    log_evidence, nulls = log_total - parameters * fee, null_models(letters)
    rival_evidence = float(nulls["log_evidence"].to_numpy().max())
    gain = gain_over_habits(letters, chances)
    if log_evidence < rival_evidence + MARGIN + MARGIN_PER_TRIAL * len(chances):
        # The simplest that is not decisively worse than the best.
        verdict = nulls.filter(pl.col("log_evidence") > rival_evidence - MARGIN)["model"][0]
    else:
        verdict = STRATEGY if gain + log_prior - fee > MARGIN else "choice history"
    return Judgement(verdict, log_evidence, nulls, gain)


def null_models(letters: Letters) -> pl.DataFrame:
    """Return a row a null model: ``model, log_likelihood, log_evidence``."""
    from scipy.special import betaln, xlogy

    scored = letters != START
    session = np.cumsum(~scored)[scored] - 1
    cell = 4 * session + (letters[scored] & (SIDE | WENT)) // WENT
    # Sessions × the last side × (stayed, went).
    counts = np.bincount(cell, minlength=4 * session[-1] + 4).astype(float).reshape(-1, 2, 2)
    pooled = counts.sum(axis=0)

    def best(tosses: Floats) -> float:
        return float(xlogy(tosses, tosses / np.maximum(tosses.sum(-1, keepdims=True), 1)).sum())

    def evidence(tosses: Floats, prior: Floats) -> float:
        after, before = (betaln(at[..., 0], at[..., 1]) for at in (tosses + prior, prior))
        return float(np.sum(after - before))

    uniform, sides = np.ones(2), pooled[0] + pooled[1, ::-1]
    rates = (pooled + 1) / (pooled + 1).sum(axis=1, keepdims=True)
    chance = -float(pooled.sum() * np.log(2))
    # The pooled rates are paid for as they are in the model that has nothing else.
    fee = best(pooled) - evidence(pooled, uniform)
    by_session = max(evidence(counts, weight * rates) for weight in _CONCENTRATIONS) - fee
    drifting = max(
        _drift(letters, rates.ravel(), 1 - 1 / memory, weight, np.zeros(4))
        for memory in _MEMORIES
        for weight in _CONCENTRATIONS[1::2]
    )
    rows = [
        ("chance", chance, chance),
        ("bias", best(sides), evidence(sides, uniform)),
        ("stay", best(pooled.sum(axis=0)), evidence(pooled.sum(axis=0), uniform)),
        ("bias and stay", best(pooled), evidence(pooled, uniform)),
        ("bias and stay by session", best(counts), by_session),
        ("drifting bias and stay", drifting, drifting - fee),
    ]
    return pl.DataFrame(rows, ["model", "log_likelihood", "log_evidence"], orient="row")


def gain_over_habits(letters: Letters, chances: Floats) -> float:
    """Return what a program's predictions add to the regression on recent choices, in nats."""
    habits = habit_inputs(letters)
    both = np.column_stack([habits, log_odds(chances)])
    with_program, without = (log_logistic(x @ regress(x)[0]).sum() for x in (both, habits))
    return float(with_program - without)


def habit_inputs(letters: Letters) -> Floats:
    """Return the bias, the last choice and slower averages of the choices, for `regress`."""
    traces = np.ones((len(letters), 1 + len(TRACE_RATES)))
    _trace(letters, TRACE_RATES, traces)
    chose_second = (letters & SIDE > 0) != (letters & WENT > 0)
    return np.asarray(np.where(chose_second[:, None], traces, -traces)[letters != START])


@kernel
def _drift(letters: Letters, rates: Floats, kept: float, weight: float, counts: Floats) -> float:
    total = 0.0
    for letter in letters:
        if letter != START:
            kind = letter // WENT
            seen = counts[kind] + counts[kind ^ 1]
            total += np.log((counts[kind] + weight * rates[kind]) / (seen + weight))
            for other in range(len(counts)):
                counts[other] = kept * counts[other] + (other == kind)
    return total


@kernel
def _trace(letters: Letters, rates: Floats, traces: Floats) -> None:
    for trial in range(len(letters)):
        side = 1.0 if letters[trial] & SIDE else -1.0
        for place in range(len(rates)):
            before = traces[trial - 1, place + 1]
            moved = before + rates[place] * (side - before)
            traces[trial, place + 1] = 0.0 if letters[trial] == START else moved
