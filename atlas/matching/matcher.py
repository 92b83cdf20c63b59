"""Match a subject's choices to every program."""

from concurrent.futures import Executor
from functools import partial
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from atlas.limits import check_count
from atlas.matching import settings
from atlas.matching.decisions import check_trials, count_scored, read_letters
from atlas.matching.filter import log_likelihoods, predictions, probabilities
from atlas.matching.habits import judge
from atlas.matching.lapses import fit_lapses
from atlas.matching.models import PARAMETERS, check_model, landing_of
from atlas.matching.result import Match, by_posterior
from atlas.matching.search import highest, normalise, program_table, search, size_ranges, space
from atlas.programs.program import Program, as_program
from atlas.psytrack.workers import run_all
from atlas.trials import Trials
from atlas.trials.record import provenance


def match(
    trials: Trials,
    *,
    model: str = "plain",
    max_states: int = 5,
    level: float = 0.95,
    cap: int = 1000,
    top: int = 10,
) -> Match:
    """Rank every program against one subject's choices, with the lapse fitted for each.

    Parameters
    ----------
    trials
        One subject's trials, with rewards.
    model
        Where a lapse lands: ``"plain"``, on either side evenly, or ``"habit"``, as the subject's
        own side bias and repetition would have it.
    max_states
        The size of the largest programs searched, from 2 to 5.
    level
        The posterior mass of the credible set.
    cap
        The most programs of the credible set to keep.
    top
        How many of the leading programs to keep, however small the credible set.

    Examples
    --------
    >>> played = Program.parse("A10-B20-B02").simulate(1000, lapse=0.1)
    >>> found = match(Trials.from_arrays(played["choice"], played["reward"]), max_states=3)
    >>> found.best, found.verdict
    ('A10-B20-B02', 'strategy')
    """
    check_model(model)
    max_states, level = settings.states(max_states), settings.fraction("level", level)
    cap = check_count("cap", cap, 1, settings.MAX_LISTED)
    top = check_count("top", top, 1, settings.MAX_LISTED)
    letters = read_letters(trials)
    landing = landing_of(model, letters)
    codes, log_prior = space(max_states)
    lapses, values = search(letters, landing, max_states, top)

    def credible_size() -> int:
        masses = np.cumsum(-np.sort(-normalise(values + log_prior)[0]))
        return min(int(np.searchsorted(masses, level)) + 1, len(codes))

    def listed(spare: int) -> NDArray[np.intp]:
        groups = [
            highest(values + log_prior, max(top, min(credible_size(), cap)) + spare),
            highest(values, top + spare),
        ]
        for first, count in zip(*size_ranges(codes), strict=True):
            groups.append(first + highest(values[first : first + count], 1 + spare))
        return np.unique(np.concatenate(groups))

    # What is reported is in double precision; the spare rows let near-ties change places.
    close = listed(spare=10)
    values[close] = log_likelihoods(codes[close], lapses[close], letters, landing)
    posterior, log_total = normalise(values + log_prior)
    kept, size, best = listed(spare=0), credible_size(), highest(posterior, 1)

    chances = predictions(codes[best], lapses[best], letters, landing)[0]
    judged = judge(letters, chances, log_total, float(log_prior[best[0]]), PARAMETERS[model])
    options = settings.as_json(model=model, max_states=max_states, level=level, cap=cap, top=top)
    return Match(
        programs=program_table(codes[kept], values[kept], lapses[kept], posterior[kept]),
        credible_size=size,
        mass_left_out=max(0.0, float(1 - posterior[highest(posterior, min(size, cap))].sum())),
        scored=count_scored(letters),
        searched=len(codes),
        **judged._asdict(),
        **provenance(trials, options),
    )


def match_cohort(
    trials: Trials | list[Trials] | tuple[Trials, ...],
    *,
    executor: Executor | None = None,
    **options: Any,
) -> list[Match]:
    """Match each subject of a table or of several, as `match` would with the same ``options``.

    Parameters
    ----------
    executor
        Runs the matches: a process pool or a Dask client's executor, for example. By default,
        threads on the local cores.
    """
    subjects: list[Trials] = []
    for table in trials if isinstance(trials, list | tuple) else [trials]:
        check_trials(table)
        subjects += map(table.subject, table.subjects)
    for subject in subjects:
        read_letters(subject)  # so that a bad subject stops the run before it begins
    return run_all(partial(match, **options), [(subject,) for subject in subjects], executor)


def score_programs(trials: Trials, *, model: str = "plain", max_states: int = 5) -> pl.DataFrame:
    """Return every program's ``name, size, log_likelihood, lapse, posterior``, best first.

    Unlike `match`, this fits the lapse closely even for hopeless programs, so it takes longer.
    """
    check_model(model)
    codes, log_prior = space(settings.states(max_states))
    letters = read_letters(trials)
    lapses, values = fit_lapses(codes, letters, landing_of(model, letters))
    return by_posterior(program_table(codes, values, lapses, normalise(values + log_prior)[0]))


def log_likelihood(
    trials: Trials, program: Program | str, lapse: float, *, model: str = "plain"
) -> float:
    """Return the log-likelihood of one subject's choices under a program of any size.

    Examples
    --------
    >>> trials = Trials.from_arrays([0, 0, 1], [1, 0, 1])
    >>> round(log_likelihood(trials, "A10-B01", lapse=0.2), 4)  # twice log 0.9
    -0.2107
    """
    check_model(model)
    lapse, letters = settings.fraction("lapse", lapse, closed=True), read_letters(trials)
    chances = probabilities(
        as_program(program).tables[0], lapse, letters, landing_of(model, letters)
    )
    with np.errstate(divide="ignore"):
        return float(np.log(chances).sum())
