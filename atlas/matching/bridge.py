"""From programs to PsyTrack's history weights, and back.

Programs treat the sides alike and see no stimulus, so only weights on past choices (``choice_L``,
``rewarded_choice_L`` and ``unrewarded_choice_L``) can differ from 0.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import polars as pl

from atlas.errors import InputError, LimitError, NotFoundError
from atlas.limits import check_count
from atlas.matching import settings
from atlas.matching.decisions import WENT, WON, Floats
from atlas.matching.search import highest, size_ranges, space
from atlas.matching.signatures import KINDS, signatures
from atlas.programs.codes import by_size, names_of, sizes_of, tables_of
from atlas.programs.program import Program, as_program
from atlas.psytrack.design import design_matrix, weight_names
from atlas.psytrack.result import Fit
from atlas.task import Task
from atlas.trials import Trials

MAX_LAG = 8
# Programs × strings of letters: all programs at four lags.
MAX_WORK = 70_000_000
# Falling, so that each regression starts from milder weights than its own.
LAPSES = np.array([0.9, 0.6, 0.35, 0.18, 0.08, 0.03, 0.01])

_PAST_CHOICE = re.compile(r"(?:rewarded_|unrewarded_)?choice_([1-9][0-9]*)")


def program_weights(
    program: Program | str,
    weights: Iterable[str] | str | None = None,
    *,
    task: Task | None = None,
    lapse: float = 0.1,
) -> pl.DataFrame:
    """Return the weights that `atlas.fit` would find in endless play by a program.

    Parameters
    ----------
    weights
        The names, as in `atlas.fit`, with lags of up to 8.
    task
        The task played; by default, the paper's.
    lapse
        Above 0, since a program that never lapses can have infinite weights.

    Returns
    -------
    polars.DataFrame
        A row a weight: ``weight, value``.

    Examples
    --------
    >>> names = ["bias", "rewarded_choice_1", "unrewarded_choice_1"]
    >>> program_weights("A10-B01", names, lapse=0.1)["value"].round(3).to_list()  # ±log 19
    [0.0, 2.944, -2.944]
    """
    names, lapses = weight_names(weights), np.array([settings.fraction("lapse", lapse)])
    past = _past_choices(names)
    found = signatures(as_program(program).tables, lapses, task or Task(), _strings(past))
    values = dict(zip(past, found[0, 0], strict=True))
    return pl.DataFrame({"weight": names, "value": [values.get(name, 0.0) for name in names]})


def nearest_programs(
    fit: Fit,
    session: str | None = None,
    *,
    task: Task | None = None,
    top: int = 10,
    max_states: int = 5,
) -> pl.DataFrame:
    """Return the programs whose history weights are nearest to a fit's mean weights in a session.

    A few weights say far less than the choices do, so many programs lie close; `match` and
    `trajectory` tell them apart.

    Parameters
    ----------
    session
        A session's name; by default, each in turn.
    task
        The task that the subject played; by default, the paper's.
    top
        How many programs to give for a session, besides the nearest of each size.

    Returns
    -------
    polars.DataFrame
        ``session, name, size, lapse, distance`` and the program's weights, nearest first.
        ``distance`` is Euclidean, at the lapse from 0.01 to 0.9 that makes it least; weights are
        interpolated between seven lapses.
    """
    if not isinstance(fit, Fit):
        raise InputError(f"expected a Fit from atlas.fit, got {type(fit).__name__}")
    top, max_states = (
        check_count("top", top, 1, settings.MAX_LISTED),
        settings.states(max_states),
    )
    if session is not None and str(session) not in fit.sessions:
        raise NotFoundError(
            f"{fit.subject} has no session {session!r}; its sessions run from "
            f"{fit.sessions[0]!r} to {fit.sessions[-1]!r}"
        )
    past, codes = _past_choices(fit.names), space(max_states)[0]
    curves = _curves(past, task or Task(), max_states)
    fitted = np.column_stack([fit[name] for name in past])
    frames = []
    for name, rows in zip(
        fit.sessions, np.split(fitted, np.cumsum(fit.session_lengths)), strict=False
    ):
        if session is not None and name != str(session):
            continue
        distance, lapse, nearest = _project(rows.mean(axis=0), curves)
        sizes = zip(*size_ranges(codes), strict=True)
        of_each_size = [first + distance[first : first + n].argmin() for first, n in sizes]
        kept = np.union1d(highest(-distance, top), of_each_size)
        columns = {
            "session": name,
            "name": names_of(codes[kept]),
            "size": sizes_of(codes[kept]),
            "lapse": lapse[kept],
            "distance": distance[kept],
            **dict(zip(past, nearest[:, kept], strict=True)),
        }
        frames.append(pl.DataFrame(columns).sort("distance", maintain_order=True))
    return pl.concat(frames)


def _past_choices(names: tuple[str, ...]) -> tuple[str, ...]:
    past = tuple(filter(_PAST_CHOICE.fullmatch, names))
    if not past:
        raise InputError(
            f"expected a weight on a past choice, such as rewarded_choice_1, got {list(names)}"
        )
    return past


def _strings(past: tuple[str, ...]) -> Floats:
    """Return the signed inputs that each string of letters gives its last choice."""
    lags = max(int(name.rpartition("_")[2]) for name in past)
    if lags > MAX_LAG:
        raise LimitError(f"the limit for a program's weights is a lag of {MAX_LAG}, got {lags}")
    strings = np.arange(KINDS**lags)
    letters = strings[:, None] // KINDS ** np.arange(lags)[::-1] % KINDS
    choices = np.pad(np.cumsum(letters // WENT, axis=1) % 2, ((0, 0), (1, 0)))
    rewards = np.pad(letters & WON, ((0, 0), (0, 1)))
    played = Trials.from_arrays(choices.ravel(), rewards.ravel(), sessions=strings.repeat(lags + 1))
    return np.asarray(design_matrix(played, past)[lags :: lags + 1] * (2 * choices[:, -1:] - 1))


@lru_cache(maxsize=1)
def _curves(past: tuple[str, ...], task: Task, max_states: int) -> Floats:
    """Return every program's weights, as lapses × weights × programs."""
    codes, inputs = space(max_states)[0], _strings(past)
    if len(codes) * len(inputs) > MAX_WORK:
        raise LimitError(
            f"the limit for a search of {len(codes):,} programs is a lag of "
            f"{int(np.emath.logn(KINDS, MAX_WORK / len(codes)))}; use fewer lags or states"
        )
    curves = np.empty((len(LAPSES), len(past), len(codes)))
    for size, places in by_size(codes):
        found = signatures(tables_of(codes[places], size), LAPSES, task, inputs)
        curves[:, :, places] = found.transpose(1, 2, 0)
    return curves


def _project(target: Floats, curves: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the distance to each program's curve, and the lapse and weights where it is least."""
    least, lapse = np.full((2, curves.shape[2]), np.inf)
    nearest = np.empty(curves.shape[1:])
    for place in range(len(LAPSES) - 1):
        offset, along = curves[place] - target[:, None], curves[place + 1] - curves[place]
        share = np.clip(-(offset * along).sum(0) / np.maximum((along**2).sum(0), 1e-30), 0, 1)
        offset += share * along
        distance = np.sqrt((offset**2).sum(0))
        closer = distance < least
        ratio = LAPSES[place + 1] / LAPSES[place]
        np.copyto(least, distance, where=closer)
        np.copyto(lapse, LAPSES[place] * ratio**share, where=closer)
        np.copyto(nearest, offset, where=closer)
    return least, lapse, nearest + target[:, None]
