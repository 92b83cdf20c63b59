"""Whether a match is any good: programs and their rivals on trials that none was fitted to.

Whole sessions are dealt into folds in turn; a lone session is cut into blocks, which are then
treated as sessions. For each fold, every choice of program and parameter is made on the others.
All models score the same trials, each from what came before it in its own session.
"""

from collections.abc import Iterator

import numpy as np
import polars as pl

from atlas.errors import TooFewTrialsError
from atlas.limits import check_count
from atlas.matching import settings
from atlas.matching.decisions import START, Floats, Letters, count_scored, read_letters
from atlas.matching.ensemble import member_inputs, members_of
from atlas.matching.filter import predictions
from atlas.matching.habits import habit_inputs
from atlas.matching.lapses import fit_lapses, on_grid
from atlas.matching.models import EVEN, check_model, landing_of
from atlas.matching.qlearning import fit_q_learning, q_learning_scores
from atlas.matching.regression import log_logistic, regress, regress_shrunk
from atlas.matching.search import highest, normalise, search, space
from atlas.programs.codes import codes_of
from atlas.programs.program import WSLG
from atlas.psytrack.design import design_matrix
from atlas.trials import Trials

Scores = Iterator[tuple[str, Floats]]

MAX_FOLDS = 20
# The ensemble's regression holds trials × members several times over.
MAX_TRIALS = 200_000
LAGS = 10
# The posterior average is over this many of the most probable programs.
AVERAGED = 200


def held_out(
    trials: Trials, *, folds: int = 5, model: str = "plain", max_states: int = 5
) -> pl.DataFrame:
    """Cross-validate the programs and their rivals on one subject.

    Parameters
    ----------
    folds
        How many parts to hold out in turn; fewer if there are fewer sessions (but more than one).
    model, max_states
        As in `match`.

    Returns
    -------
    polars.DataFrame
        A row a predictor, best first: ``predictor, scored, log_likelihood, per_trial``, in nats.
    """
    return (
        held_out_trials(trials, folds=folds, model=model, max_states=max_states)
        .drop("trial", "fold")
        .unpivot(variable_name="predictor")
        .group_by("predictor", maintain_order=True)
        .agg(
            scored=pl.len().cast(pl.Int64),
            log_likelihood=pl.sum("value"),
            per_trial=pl.mean("value"),
        )
        .sort("log_likelihood", descending=True, maintain_order=True)
    )


def held_out_trials(
    trials: Trials, *, folds: int = 5, model: str = "plain", max_states: int = 5
) -> pl.DataFrame:
    """Return what `held_out` sums: ``trial``, ``fold`` and each predictor's log-probability.

    ``trial`` counts from 1 through all the sessions.
    """
    check_model(model)
    max_states = settings.states(max_states)
    letters, fold = deal(trials, folds)
    made, scored = np.flatnonzero(trials.choices >= 0), letters != START
    history = _history(trials, letters)
    codes, parts = space(max_states)[0], range(fold.max() + 1)
    # The plain model takes nothing else from the data, so the folds can share the grid.
    grids = [on_grid(codes, letters[fold == part], EVEN) for part in parts if model == "plain"]
    frames = []
    for part in parts:
        held = fold == part
        train, test = letters[~held], letters[held]
        grid = np.sum(grids[:part] + grids[part + 1 :], axis=0) if grids else None
        scores = [
            *_programs(train, test, model, max_states, grid),
            *_rivals(train, test, history[~held[scored]], history[held[scored]]),
        ]
        where = pl.DataFrame({"trial": made[held & scored] + 1, "fold": part + 1})
        frames.append(where.with_columns(**dict(scores)))
    return pl.concat(frames).sort("trial")


def deal(trials: Trials, folds: int) -> tuple[Letters, Letters]:
    """Return the letters, with a lone session cut into blocks, and each one's fold."""
    folds, letters = check_count("folds", folds, 2, MAX_FOLDS), read_letters(trials, MAX_TRIALS)
    decisions = np.flatnonzero(letters != START)
    if np.count_nonzero(letters[decisions - 1] == START) == 1:
        if count_scored(letters) < 2 * folds:
            raise TooFewTrialsError(
                f"expected at least {2 * folds} scored trials to cut one session into {folds} "
                f"blocks, got {count_scored(letters)}; use fewer folds"
            )
        letters = letters.copy()
        letters[[block[0] for block in np.array_split(decisions, folds)[1:]]] = START
    # A session of one choice scores nothing, so it does not take a turn.
    opens = (letters == START) & np.append(letters[1:] != START, False)
    return letters, (np.maximum(np.cumsum(opens) - 1, 0) % folds).astype(np.uint8)


def _programs(
    train: Letters, test: Letters, model: str, max_states: int, grid: Floats | None
) -> Scores:
    landing = landing_of(model, train)
    codes, log_prior = space(max_states)
    lapses, values = search(train, landing, max_states, grid=grid)
    leaders = highest(values + log_prior, AVERAGED)
    chances = predictions(codes[leaders], lapses[leaders], test, landing)
    yield "best program", np.log(chances[0])
    yield "posterior average", np.log(normalise((values + log_prior)[leaders])[0] @ chances)

    members = members_of(codes, values)

    def inputs(letters: Letters) -> tuple[Floats, Floats]:
        odds = member_inputs(members, letters)
        return np.column_stack([habit_inputs(letters), odds.mean(axis=1)]), odds

    yield "ensemble", log_logistic(np.hstack(inputs(test)) @ regress_shrunk(*inputs(train)))

    wslg = codes_of([WSLG.name])
    lapse, _ = fit_lapses(wslg, train, landing)
    yield "win-stay, lose-go", np.log(predictions(wslg, lapse, test, landing)[0])


def _rivals(train: Letters, test: Letters, past: Floats, held_past: Floats) -> Scores:
    habits, held_habits = habit_inputs(train), habit_inputs(test)
    # The first two habits are the bias and the last choice.
    for name, columns in (("Q-learning", slice(2)), ("Q-learning with habits", slice(None))):
        parameters = fit_q_learning(train, habits[:, columns])
        yield name, q_learning_scores(test, held_habits[:, columns], parameters)
    yield "logistic", log_logistic(held_past @ regress_shrunk(past[:, :3], past[:, 3:]))
    for name, columns in (
        ("choice history", slice(None)),
        ("bias", slice(1)),
        ("stay", slice(1, 2)),
    ):
        yield name, log_logistic(held_habits[:, columns] @ regress(habits[:, columns])[0])


def _history(trials: Trials, letters: Letters) -> Floats:
    """Return the logistic regression's signed inputs, on the choices that were made."""
    made = trials.choices >= 0
    choices = trials.choices[made]
    cut = Trials.from_arrays(choices, trials.rewards[made], sessions=np.cumsum(letters == START))
    lags = (
        f"{kind}_choice_{lag + 1}" for lag in range(LAGS) for kind in ("rewarded", "unrewarded")
    )
    signs = 2.0 * cut.choices[:, None] - 1
    return np.asarray((signs * design_matrix(cut, ["bias", *lags]))[letters != START])
