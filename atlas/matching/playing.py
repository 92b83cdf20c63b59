"""A simulated subject, whose program is known."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from atlas.errors import InputError
from atlas.limits import check_count
from atlas.programs.program import Program, as_program
from atlas.programs.simulation import MAX_TRIALS
from atlas.task import Task

MAX_SESSIONS = 10_000


def simulate_sessions(
    programs: Program | str | Sequence[Program | str],
    trials: int = 1000,
    *,
    sessions: int = 1,
    lapse: float = 0.1,
    seed: int = 0,
    task: Task | None = None,
) -> pl.DataFrame:
    """Let a program play some sessions, or several programs one after another, like a learner.

    Parameters
    ----------
    trials, sessions
        The trials in a session, and the sessions that each program plays.
    lapse, seed, task
        As in `Program.simulate`, which gives the same first session.

    Returns
    -------
    polars.DataFrame
        ``session, trial, choice, reward, better, state, program``, for `Trials.from_frame`.

    Examples
    --------
    >>> simulate_sessions(["A10-B01", "A10-B20-B02"], 50, sessions=2)["session"].max()
    4
    """
    given = [programs] if isinstance(programs, Program | str) else programs
    if not given:
        raise InputError("expected at least one program, got none")
    sessions = check_count("sessions", sessions, 1, MAX_SESSIONS)
    players = [player for player in map(as_program, given) for _ in range(sessions)]
    check_count("trials × sessions", check_count("trials", trials, 1) * len(players), 1, MAX_TRIALS)
    # Not seed + 1, seed + 2 and so on, or the subjects of nearby seeds would share sessions.
    later = np.random.default_rng([check_count("seed", seed), 1]).integers(2**62, size=len(players))
    return pl.concat(
        player.simulate(trials, task, seed=int(later[at]) if at else seed, lapse=lapse).select(
            pl.lit(at + 1, pl.Int64).alias("session"), pl.all(), program=pl.lit(player.name)
        )
        for at, player in enumerate(players)
    )
