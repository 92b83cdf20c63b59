"""Stored subjects: their trials and their metadata."""

import datetime
import math
from collections.abc import Iterable, Mapping
from functools import partial
from numbers import Integral, Real
from typing import Any

import numpy as np
import polars as pl

from atlas.api.frames import frame_of
from atlas.api.selection import listed
from atlas.api.store import STORE_TYPES, Store, persistently
from atlas.errors import InputError, NotFoundError
from atlas.loaders import subjects
from atlas.loaders.deletion import delete
from atlas.loaders.subjects import Run
from atlas.queries import columns_of, cypher
from atlas.queries.runner import Rows
from atlas.trials import Trials
from atlas.trials.cells import listing
from atlas.trials.order import natural
from atlas.trials.trials import subject_name

_COUNTS = columns_of(cypher("subjects"))[:-1]
RESERVED = subjects.PROPERTIES | set(_COUNTS)
"""The names that metadata cannot have."""


class Subjects(Store):
    """Listing, loading, describing, renaming and deleting subjects."""

    def subjects(self) -> pl.DataFrame:
        """Return a row a subject: ``subject, sessions, trials, fits, matches``, then metadata."""
        rows = persistently(lambda: self._connection.table(cypher("subjects"), {})).values
        rows = sorted((row for row in rows if row[0]), key=lambda row: natural(str(row[0])))
        keys = sorted({key for *_, metadata in rows for key in metadata} - subjects.PROPERTIES)
        # Cypher can set a property that `set_metadata` would refuse.
        columns = [f"metadata.{key}" if key in RESERVED else key for key in keys]
        values = [[*counts, *map(metadata.get, keys)] for *counts, metadata in rows]
        types = {name: STORE_TYPES[name] for name in _COUNTS}
        return frame_of(Rows(_COUNTS + columns, values), types)

    def sessions(self, subject: str) -> pl.DataFrame:
        """Return a subject's sessions, in order: ``session, trials, missed, wins, reading``."""
        found = self._atomically(partial(subjects.existing, subject=subject_name(subject)))
        schema = {"name": pl.String, **dict.fromkeys(("trials", "missed", "wins"), pl.Int64)}
        frame = pl.DataFrame(found["sessions"], {**schema, "reading": pl.String})
        return frame.rename({"name": "session"})

    def trials(self, subject: str, sessions: str | Iterable[str] | None = None) -> Trials:
        """Return a subject's trials as they were saved: all, or those of some sessions."""
        names = None if sessions is None else [str(name) for name in listed(sessions)]
        if names == []:
            raise InputError("expected at least one session, got none")

        def read(run: Run) -> Trials:
            subjects.existing(run, subject_name(subject))
            return subjects.read_trials(run, subject, names)

        return self._atomically(read)

    def set_metadata(
        self, subject: str, metadata: Mapping[str, Any] | None = None, /, **named: Any
    ) -> None:
        """Describe a subject, as in ``db.set_metadata("m1", genotype="wt", age=12)``.

        A value is text, a number, a boolean or a date. None removes it, and other keys stay.
        """
        given = {**(metadata or {}), **named}
        values = {_metadata_key(key): _metadata_value(key, value) for key, value in given.items()}

        def write(run: Run) -> None:
            subjects.existing(run, subject_name(subject))
            run("store/set_metadata", subject=subject, metadata=values)

        self._atomically(write)

    def groups(self, by: str) -> dict[str, Any]:
        """Return each subject's value of some metadata, or None, as `Cohort.summary` takes it."""
        table = self.subjects()
        known = table.columns[len(_COUNTS) :]
        if by not in known:
            choose = f"choose from {listing(known)}, or " if known else ""
            raise NotFoundError(
                f"no subject has the metadata {by!r}; {choose}set it with `atlas subjects set`"
            )
        return dict(zip(table["subject"], table[by], strict=True))

    def rename_subject(self, subject: str, name: str) -> None:
        """Rename a subject. Its results get new ids, and still answer to the old ones."""
        old, new = subject_name(subject), subject_name(name)
        self._atomically(partial(subjects.rename, subject=old, name=new))

    def delete_subject(self, subject: str, *, force: bool = False) -> None:
        """Delete a subject, with its sessions and all its results.

        If any of them has metadata, or labels, properties or relationships of yours, that takes
        ``force``. Your own nodes are never deleted.
        """

        def remove(run: Run) -> None:
            subjects.existing(run, subject_name(subject))
            delete(run, subject, None, force)

        self._atomically(remove)


def _metadata_key(key: object) -> str:
    if not isinstance(key, str) or not key.strip() or key in RESERVED:
        raise InputError(
            f"metadata needs a name other than {', '.join(sorted(RESERVED))}, got {key!r}"
        )
    return key


def _metadata_value(key: str, value: object) -> object:
    if isinstance(value, np.bool_):
        return bool(value)
    if value is None or isinstance(value, str | bool | datetime.date):
        return value
    if isinstance(value, Integral):
        if abs(int(value)) < 2**63:
            return int(value)
    elif isinstance(value, Real) and math.isfinite(value):
        return float(value)
    raise InputError(
        f"{key!r} must be text, a finite 64-bit number, a boolean, a date or None, got {value!r}"
    )
