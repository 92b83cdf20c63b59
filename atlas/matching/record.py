"""What the stored results have in common: where they came from, an id, and equality."""

import hashlib
import json
from dataclasses import dataclass, fields
from typing import Any

import polars as pl

from atlas.executor import VERSION
from atlas.trials import Trials


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Record:
    """A result whose fields are plain values and frames, so that its fields rebuild it exactly.

    Attributes
    ----------
    subject
        The subject's name.
    reading, settings, data_digest, version
        How the trials were read, the options as JSON, the trials' hash and the package's version.
    """

    subject: str
    reading: str
    settings: str
    data_digest: str
    version: str

    @property
    def id(self) -> str:
        """A hash of the subject, the data and the settings: the same request has the same id."""
        request = json.dumps([type(self).__name__, self.subject, self.data_digest, self.settings])
        return hashlib.sha256(request.encode()).hexdigest()[:16]

    @property
    def options(self) -> dict[str, Any]:
        """The keywords that repeat this result; ``max_states`` is the space searched."""
        return dict(json.loads(self.settings))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self.id)

    def _content(self) -> list[object]:
        values = (getattr(self, field.name) for field in fields(self))
        return [(v.columns, v.rows()) if isinstance(v, pl.DataFrame) else v for v in values]


def provenance(trials: Trials, **options: object) -> dict[str, Any]:
    """Return the fields of a `Record` for a request."""
    return {
        "subject": trials.name,
        "reading": trials.reading,
        "settings": json.dumps(options, sort_keys=True),
        "data_digest": trials.digest(),
        "version": VERSION,
    }
