"""The table of trials that every analysis takes."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from atlas.errors import InputError


@dataclass(frozen=True, eq=False)
class Trials:
    """Two-way choices, grouped by subject, with sessions and trials in order."""

    frame: pl.DataFrame
    reading: str = ""

    @classmethod
    def from_arrays(cls, choices: Any, rewards: Any = None, *, sessions: Any = None,
                    subject: str = "subject", missed: Any = None, right: Any = None,
                    win: Any = None, columns: Mapping[str, Any] | None = None) -> Self:
        """Build trials from one array per column."""
        raw = np.asarray(choices, dtype=float)
        made = np.isfinite(raw) & (raw != missed)
        second = right if right is not None else max(1, raw[made].max(initial=1))
        paid = np.nan * raw if rewards is None else np.asarray(rewards, dtype=float) > 0
        frame = pl.DataFrame({
            "subject": [subject] * len(raw),
            "session": ["1"] * len(raw) if sessions is None else [str(s) for s in sessions],
            "trial": np.arange(len(raw)),
            "choice": np.where(made, raw == second, np.nan),
            "reward": np.where(made, paid, np.nan),
            **(columns or {}),
        }).with_columns(
            pl.col("choice", "reward").fill_nan(None).cast(pl.Int8),
            trial=pl.int_range(1, pl.len() + 1).over("session"),
        )
        return cls(frame, f"{len(raw)} trials; {second:g} is the second choice")

    @classmethod
    def restore(cls, frame: pl.DataFrame, metadata: Mapping[str, Any]) -> Self:
        """Rebuild trials from their `frame` and their `metadata`."""
        return cls(frame, metadata["reading"])

    @property
    def metadata(self) -> dict[str, Any]:
        """What `restore` needs besides the frame, fit for JSON."""
        return {"reading": self.reading}

    def __len__(self) -> int:
        return self.frame.height

    @property
    def subjects(self) -> list[str]:
        """The subjects' names."""
        return self.frame["subject"].unique(maintain_order=True).to_list()

    def subject(self, name: str) -> Self:
        """Return one subject's trials."""
        return replace(self, frame=self.frame.filter(pl.col("subject") == name))

    @property
    def name(self) -> str:
        """The one subject's name."""
        if len(self.subjects) > 1:
            raise InputError(f"Expected one subject, got {len(self.subjects)}; use .subject(name).")
        return self.subjects[0]

    @property
    def sessions(self) -> list[str]:
        """The sessions' names."""
        return self.frame["session"].filter(self.session_starts).to_list()

    @property
    def choices(self) -> NDArray[np.int8]:
        """0, 1, or -1 where missed."""
        return self.frame["choice"].fill_null(-1).to_numpy()

    @property
    def rewards(self) -> NDArray[np.int8]:
        """0 or 1; 0 where missed."""
        if self.frame["reward"].null_count() > self.frame["choice"].null_count():
            raise InputError("These trials have no rewards.")
        return self.frame["reward"].fill_null(0).to_numpy()

    @property
    def session_starts(self) -> NDArray[np.bool_]:
        """True at each session's first trial."""
        key = pl.struct("subject", "session")
        return self.frame.select(key.is_first_distinct()).to_series().to_numpy()

    def column(self, name: str) -> NDArray[np.float64]:
        """Return a numeric column."""
        if name not in self.frame.columns:
            raise InputError(f"No column {name!r}.")
        return self.frame[name].cast(pl.Float64).to_numpy()

    def sides(self, name: str) -> NDArray[np.int8]:
        """Return a column that names a side, as 0 or 1."""
        values = self.column(name)
        return (values == values.max()).astype(np.int8)

    def head(self, n: int) -> Self:
        """Return the first `n` trials."""
        return replace(self, frame=self.frame.head(n))

    def digest(self) -> str:
        """Return a hash of the content."""
        return hashlib.sha256(self.frame.write_csv().encode()).hexdigest()
