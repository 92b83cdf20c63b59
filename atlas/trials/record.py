"""What all results of one subject's trials share: where they came from, an id, and equality."""

import json
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np
import polars as pl

from atlas.executor import VERSION
from atlas.trials.digest import result_id
from atlas.trials.trials import Trials


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Record:
    """A result that its fields rebuild exactly. Two are equal when all fields but `trials` are.

    Attributes
    ----------
    subject
        The subject's name.
    reading, settings, data_digest, version
        Provenance: how the trials were read, the options as JSON, the trials' hash (which leaves
        out the subject's name) and the package's version.
    trials
        The trials behind the result. None in a stored one whose trials have since been replaced.
    """

    subject: str
    reading: str
    settings: str
    data_digest: str
    version: str
    trials: Trials | None = field(default=None, compare=False)

    @property
    def id(self) -> str:
        """A hash of the subject, the data and the settings: the same request has the same id."""
        return result_id(type(self).__name__, self.subject, self.data_digest, self.settings)

    @property
    def options(self) -> dict[str, Any]:
        """The keywords that repeat this result."""
        return dict(json.loads(self.settings))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self.id)

    def _content(self) -> list[object]:
        return [_comparable(getattr(self, one.name)) for one in fields(self) if one.compare]


def provenance(trials: Trials, settings: str) -> dict[str, Any]:
    """Return the fields of a `Record` of these trials, given its options as JSON."""
    return {
        "subject": trials.name,
        "reading": trials.reading,
        "settings": settings,
        "data_digest": trials.digest(names=False),
        "version": VERSION,
        "trials": trials,
    }


def _comparable(value: object) -> object:
    if isinstance(value, np.ndarray):
        return value.shape, value.tobytes()
    return (value.columns, value.rows()) if isinstance(value, pl.DataFrame) else value
