"""Trials as ``Session`` nodes, and back.

A session holds a list for each column: ``trial``, ``choice``, ``reward``, and ``column:NAME`` for
the others. Neo4j's lists cannot hold null, so a blank has a stand-in, and ``blank:NAME`` lists the
places of a column's blanks.
"""

import json
from collections.abc import Sequence
from typing import Any

import polars as pl

from atlas.queries.runner import Row
from atlas.trials import Trials
from atlas.trials.arrange import could_not_recur
from atlas.trials.digest import digest
from atlas.trials.roles import ROLES

PROPERTIES = frozenset(
    {"name", "position", "trials", "missed", "wins", *ROLES[2:], "columns", "types"}
    | {"digest", "reading", "coding"}
)
PREFIXES = ("column:", "blank:")

_STAND_INS: dict[str, Any] = {"Float64": float("nan"), "Int64": 0, "Boolean": False, "String": ""}
_NONE = -1  # a missed trial's choice, and a reward that is not known


class Session:
    """One session's trials, without the subject's name."""

    def __init__(self, frame: pl.DataFrame, metadata: Row) -> None:
        self.name: str = frame["session"][0]
        self.digest = digest(frame)
        self.cells = frame.height * (frame.width - 1)
        self._frame, self._metadata = frame, metadata

    def resembles(self, summary: Row) -> bool:
        """Tell whether a stored session's counts allow it to be a copy of this one."""
        choices, rewards = self._frame["choice"], self._frame["reward"]
        return (
            (summary["trials"], summary["missed"]) == (len(choices), choices.null_count())
            and (summary["wins"] or 0) == rewards.sum()
            and could_not_recur(choices, rewards)
        )

    def has_choices_of(self, stored: Row) -> bool:
        """Tell whether a stored session has the same choices and rewards."""
        return all(self._frame[n].fill_null(_NONE).to_list() == stored[n] for n in ROLES[3:])

    def properties(self, old_columns: Sequence[str] = ()) -> Row:
        """Return the node's properties, with a null for each that the old trials leave behind."""
        frame, coding = self._frame, dict(self._metadata)
        others = frame.get_columns()[len(ROLES) - 1 :]
        properties: Row = {prefix + name: None for name in old_columns for prefix in PREFIXES}
        for cells in others:
            properties[f"column:{cells.name}"] = cells.fill_null(
                _STAND_INS[str(cells.dtype)]
            ).to_list()
            properties[f"blank:{cells.name}"] = cells.is_null().arg_true().to_list() or None
        return properties | {
            "name": self.name,
            "digest": self.digest,
            "trials": frame.height,
            "missed": frame["choice"].null_count(),
            "wins": frame["reward"].sum() if frame["reward"].count() else None,
            "reading": coding.pop("reading"),
            "coding": json.dumps(coding),
            "columns": [cells.name for cells in others],
            "types": [str(cells.dtype) for cells in others],
            **{role: frame[role].fill_null(_NONE).to_list() for role in ROLES[2:]},
        }


def sessions_of(trials: Trials) -> list[Session]:
    """Split one subject's trials."""
    frames = trials.frame.drop("subject").partition_by("session", maintain_order=True)
    return [Session(frame, trials.metadata) for frame in frames]


def trials_of(subject: str, sessions: Sequence[Row]) -> Trials:
    """Join the properties of sessions into a subject's trials."""
    frame = pl.concat(map(_frame_of, sessions), how="diagonal_relaxed").with_columns(
        pl.col("choice", "reward").replace(_NONE, None), subject=pl.lit(subject)
    )
    reading = " | ".join(dict.fromkeys(session["reading"] for session in sessions))
    return Trials.restore(frame, {"reading": reading, **_common_coding(sessions)})


def _frame_of(session: Row) -> pl.DataFrame:
    columns = [pl.Series("session", [session["name"]] * session["trials"], pl.String)]
    columns += [pl.Series(role, session[role], pl.Int64) for role in ROLES[2:]]
    for name, kind in zip(session["columns"], session["types"], strict=True):
        cells = pl.Series(name, session[f"column:{name}"], getattr(pl, kind))
        blanks = session.get(f"blank:{name}")
        columns.append(cells.scatter(blanks, None) if blanks else cells)
    return pl.DataFrame(columns)


def _common_coding(sessions: Sequence[Row]) -> Row:
    """Return the codes of the two sides, if all the sessions' files agreed on them."""
    codings = [json.loads(text) for text in dict.fromkeys(one["coding"] for one in sessions)]
    fullest: Row = max(codings, key=lambda coding: coding["first"] is not None)
    if all(coding in (fullest, {**fullest, "first": None}) for coding in codings):
        return fullest
    # A column that names a side in raw codes is then refused, not read the wrong way round.
    return {"first": "left", "second": "right"}
