"""Saving, and what stored results of every kind have in common."""

import random
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar, overload

import polars as pl

from atlas.api.base import Base
from atlas.api.frames import COLUMN_TYPES, DataType, frame_of
from atlas.errors import InputError, NotFoundError, QueryError
from atlas.loaders import subjects
from atlas.loaders.deletion import delete
from atlas.loaders.sessions import sessions_of
from atlas.loaders.subjects import Result, Run, Writer
from atlas.queries import cypher
from atlas.trials import Trials
from atlas.trials.order import natural

Value = TypeVar("Value")

STORE_TYPES: dict[str, DataType] = {
    **dict.fromkeys(("id", "subject", "session", "model", "settings", "saved"), pl.String),
    **dict.fromkeys(("trials", "trial", "trial_in_session", "sessions", "fits"), pl.Int64),
    **dict.fromkeys(("matches", "free_parameters", "compared"), pl.Int64),
    **dict.fromkeys(("log_evidence", "margin", "value"), pl.Float64),
    **dict.fromkeys(("converged", "stale"), pl.Boolean),
}
"""The types of columns, which an empty or all-null column could not show."""
PLURALS = {"Fit": "fits", "Match": "matches", "Trajectory": "trajectories"}
SHORTEST_ID = 4
_ATTEMPTS = 8
_RACES = ("DeadlockDetected", "EntityNotFound", "Transaction.Outdated")


class Store(Base):
    """What users keep in the atlas."""

    @overload
    def save(self, item: Trials, /, *, replace: bool = False) -> list[str]: ...
    @overload
    def save(self, item: Result, /, *, replace: bool = False) -> str: ...
    @overload
    def save(self, item: Iterable[Result], /, *, replace: bool = False) -> list[str]: ...
    def save(
        self, item: Trials | Result | Iterable[Result], /, *, replace: bool = False
    ) -> str | list[str]:
        """Store trials, a result with its trials, or several results such as a cohort.

        Each result, and each subject's trials, is stored whole or not at all, and is on disk when
        this returns. What is already there is not stored again, and new sessions are added.

        Parameters
        ----------
        replace
            Replace sessions that are stored with other trials, which makes the results of the old
            trials stale, and write over a result that has the same id.

        Returns
        -------
        str or list of str
            The id of a result, the ids of several, or the names of the trials' subjects.

        Raises
        ------
        ConflictError
            If a session is stored with other trials, and ``replace`` is false.
        """
        if isinstance(item, Trials):
            self.check_save(item, replace=replace)
            return [
                self._atomically(partial(subjects.write_sessions, **one, replace=replace))
                for one in _by_subject(item)
            ]
        if self._writer(item) or isinstance(item, str) or not isinstance(item, Iterable):
            return self._save_results([item], replace)[0]
        return self._save_results(list(item), replace)

    def check_save(self, trials: Trials, *, replace: bool = False) -> dict[str, str]:
        """Raise what `save` would for these trials, and change nothing.

        Returns each subject's name in the atlas, which differs if it has been renamed there.
        """
        return {
            one["subject"]: self._atomically(partial(subjects.plan, **one, replace=replace)).subject
            for one in _by_subject(trials)
        }

    def _writer(self, item: object) -> Writer | None:
        """Return what writes a result. The class for each kind of result extends this."""
        return None

    def _save_results(self, results: list[Any], replace: bool) -> list[str]:
        jobs = []
        for result in results:
            if (writer := self._writer(result)) is None:
                raise InputError(
                    f"expected trials, or results such as fits, got {type(result).__name__}"
                )
            jobs.append(partial(subjects.write_result, result=result, writer=writer))
        if len(results) > 1 and not replace:  # so that a conflict does not leave half a cohort
            for result in results:
                if result.trials is not None:
                    self.check_save(result.trials)
        return [self._atomically(partial(job, replace=replace)) for job in jobs]

    def _atomically(self, work: Callable[[Run], Value]) -> Value:
        """Do some work in one transaction."""
        _ = self._atlas  # only a finished atlas has the constraints that the locks rest on

        def attempt() -> Value:
            with self._connection.transaction() as run:
                return work(run)

        return persistently(attempt)

    def _listing(self, question: str, /, **parameters: object) -> pl.DataFrame:
        """Return the rows of a question about the store, with subject m10 after m9."""
        rows = persistently(lambda: self._connection.table(cypher(question), parameters))
        frame = frame_of(rows, COLUMN_TYPES | STORE_TYPES)
        # A row that is being deleted as it is read has lost its keys.
        frame = frame.drop_nulls([key for key in ("id", "subject") if key in frame.columns])
        names = frame["subject"].to_list()
        return frame[sorted(range(len(names)), key=lambda row: natural(names[row]))]

    def _with_result(self, kind: str, key: str, work: Callable[[Run, str, str], Value]) -> Value:
        """Find a result by its id or subject, and call ``work(run, subject, id)`` under lock."""

        def find_and_work(run: Run) -> Value:
            while True:
                subject, found = _find(run, kind, key)
                run("store/lock", subject=subject)
                if subjects.holds(run, subject, found):  # or it has just been renamed or deleted
                    return work(run, subject, found)

        return self._atomically(find_and_work)

    def _delete_result(self, kind: str, key: str, force: bool) -> None:
        self._with_result(kind, key, partial(delete, force=force))


def _by_subject(trials: Trials) -> list[dict[str, Any]]:
    return [
        {"subject": name, "sessions": sessions_of(trials.subject(name))} for name in trials.subjects
    ]


def _find(run: Run, kind: str, key: str) -> tuple[str, str]:
    """Return the subject and id of a result, from its id, the start of that, or its subject."""
    noun, plural = kind.lower(), PLURALS[kind]
    if not isinstance(key, str):
        raise InputError(f"expected a {noun}'s id or a subject's name, got {key!r}")
    start = key if len(key) >= SHORTEST_ID else None
    rows = run("store/find_result", kind=kind, start=start, subject=key)
    rows = [row for row in rows if row["id"].startswith(key) or row["subject"] == key] or rows
    if not rows:
        raise NotFoundError(
            f"{key!r} is not a subject with a {noun}, nor the first {SHORTEST_ID} or more "
            f"characters of a {noun}'s id; `atlas {plural}` lists them"
        )
    if len(rows) > 1:
        raise InputError(
            f"{key!r} could be {' or '.join(row['id'] for row in rows[:4])}; say which"
        )
    return rows[0]["subject"], rows[0]["id"]


def persistently(attempt: Callable[[], Value]) -> Value:
    """Try again after losing a race with another client, such as a user's own Cypher.

    The driver's retries would also repeat a query that ran out of memory, and wait a second first.
    """
    for failures in range(_ATTEMPTS - 1):
        try:
            return attempt()
        except QueryError as error:
            if not str(getattr(error.__context__, "code", "")).endswith(_RACES):
                raise
        time.sleep(random.uniform(0, 0.01 * 2**failures))
    return attempt()
