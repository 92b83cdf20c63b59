"""Follow a subject through the programs as it learns."""

from itertools import groupby, pairwise

import numpy as np
import polars as pl

from atlas.errors import InputError, LimitError
from atlas.limits import check_count
from atlas.matching import settings
from atlas.matching.decisions import START, Floats, Letters, read_letters
from atlas.matching.filter import log_likelihoods, predictions
from atlas.matching.habits import MARGIN, judge
from atlas.matching.lapses import Goal, fit_lapses
from atlas.matching.models import PARAMETERS, check_model, landing_of
from atlas.matching.paths import Chain
from atlas.matching.result import STRATEGY, Trajectory
from atlas.matching.search import program_table, space
from atlas.trials import Trials
from atlas.trials.record import provenance

# The chain keeps two single-precision numbers for each session and program.
MAX_CELLS = 140_000_000
# Any rarer, and a path could pass through likelihoods too small for single precision.
MIN_JUMP = 1e-8
# Two jumps at 0.01, away and back, cost less than this, so no path goes further behind the best.
_OUT_OF_REACH = 45.0


def trajectory(
    trials: Trials,
    *,
    model: str = "plain",
    max_states: int = 5,
    mutate: float = 0.1,
    jump: float = 0.01,
    block: int | None = None,
) -> Trajectory:
    """Match one subject session by session, under a prior that prefers small steps.

    Parameters
    ----------
    model, max_states
        As in `match`. Each program's lapse is fitted to each session.
    mutate, jump
        The prior probability, between sessions, of moving along a mutation edge and of jumping
        anywhere. Otherwise the program stays.
    block
        Cut the sessions into blocks of this many choices, and take a step after each.

    Examples
    --------
    >>> from atlas.programs.program import Program
    >>> days = [Program.parse(name).simulate(300, lapse=0.1) for name in ("A10-B01", "A10-B20-B02")]
    >>> played = pl.concat(days)
    >>> trials = Trials.from_arrays(played["choice"], played["reward"])
    >>> trajectory(trials, max_states=3, block=150).changes.select("first_trial", "name").rows()
    [(301, 'A10-B20-B02')]
    """
    check_model(model)
    max_states = settings.states(max_states)
    mutate, jump = settings.fraction("mutate", mutate, closed=True), settings.fraction("jump", jump)
    if mutate + jump >= 1 or jump < MIN_JUMP:
        raise InputError(
            f"expected jump of at least {MIN_JUMP} and mutate + jump below 1, "
            f"got mutate {mutate} and jump {jump}"
        )
    letters = read_letters(trials)
    if block is not None:
        block = check_count("block", block, 2, 10**9)
        letters = _cut(letters, block)
    starts = np.flatnonzero(letters == START)
    lengths = np.diff(starts, append=len(letters))
    starts, lengths = starts[lengths > 1], lengths[lengths > 1]
    codes = space(max_states)[0]
    if len(starts) * len(codes) > MAX_CELLS:
        raise LimitError(
            f"the limit for a trajectory is {MAX_CELLS // len(codes):,} sessions or blocks at "
            f"max_states={max_states}, got {len(starts):,}; use fewer"
        )
    sessions = [letters[start : start + n] for start, n in zip(starts, lengths, strict=True)]
    landing, chain = landing_of(model, letters), Chain(max_states, mutate, jump)
    reach = _OUT_OF_REACH + 2 * max(0.0, np.log(0.01 / jump))

    def goal(values: Floats) -> Goal:
        # The further a program is behind in a session, the less its exact value matters.
        return Goal(floor=values.max() - reach, certain=np.inf, looseness=0.03)

    likelihoods, log_scale = np.empty((len(sessions), len(codes)), np.float32), 0.0
    for place, session in enumerate(sessions):
        values = fit_lapses(codes, session, landing, goal)[1]
        likelihoods[place] = np.exp(values - values.max())
        log_scale += float(values.max())
    path = chain.best_path(likelihoods)
    smoothed = chain.smooth(likelihoods, path)

    first_trials = np.flatnonzero(trials.choices >= 0)[starts]
    where = {
        "session": trials.frame["session"].gather(first_trials).cast(pl.String),
        "first_trial": first_trials + 1,
        "scored": lengths - 1,
    }
    table = _describe(path, sessions, landing, chain, smoothed.posterior).with_columns(
        change_probability=smoothed.change_probability,
        is_strategy=pl.Series(_are_strategies(path, sessions, landing, model, max_states)),
    )
    options = {"model": model, "max_states": max_states, "mutate": mutate, "jump": jump}
    return Trajectory(
        path=pl.DataFrame(where).hstack(table),
        log_evidence=smoothed.log_evidence + log_scale,
        **provenance(trials, settings.as_json(block=block, **options)),
    )


def _cut(letters: Letters, block: int) -> Letters:
    place = np.arange(len(letters))
    position = place - np.maximum.accumulate(np.where(letters == START, place, 0))
    return np.where(position % block == 0, START, letters).astype(np.uint8)


def _describe(
    path: list[int], sessions: list[Letters], landing: Floats, chain: Chain, posterior: Floats
) -> pl.DataFrame:
    """Return a row a session: its program, closely fitted, and the step that led to it."""
    codes = space(chain.max_states)[0][path]
    # Each session under the programs of the one before, its own, and the one after.
    lapses, values = np.empty((2, len(path), 3))
    for place, session in enumerate(sessions):
        around = codes.take([place - 1, place, place + 1], mode="clip")
        lapses[place] = fit_lapses(around, session, landing)[0]
        values[place] = log_likelihoods(around, lapses[place], session, landing)
    evidence = np.minimum(values[1:, 1] - values[1:, 0], values[:-1, 1] - values[:-1, 2])
    evidence = np.append(0.0, evidence)
    steps = [
        "stay" if one == other else "mutation" if other in chain.neighbours(one) else "jump"
        for one, other in pairwise(path)
    ]
    return program_table(codes, values[:, 1], lapses[:, 1], posterior).with_columns(
        step=pl.Series(["start", *steps]), abrupt=evidence > MARGIN, change_evidence=evidence
    )


def _are_strategies(
    path: list[int], sessions: list[Letters], landing: Floats, model: str, max_states: int
) -> list[bool]:
    """Judge each session's program on the whole stretch of sessions for which it is kept."""
    codes, log_prior = space(max_states)
    verdicts = []
    for program, places in groupby(range(len(path)), key=path.__getitem__):
        stretch = [sessions[place] for place in places]
        letters, code, prior = np.concatenate(stretch), codes[[program]], log_prior[program]
        lapse, value = fit_lapses(code, letters, landing)
        chances = predictions(code, lapse, letters, landing)[0]
        judged = judge(letters, chances, value[0] + prior, prior, PARAMETERS[model])
        verdicts += [judged.verdict == STRATEGY] * len(stretch)
    return verdicts
