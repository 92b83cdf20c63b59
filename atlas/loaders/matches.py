"""Matches and trajectories as ``Match`` and ``Trajectory`` nodes, and back.

A node holds the whole result, each column of its tables as a list. Its edges to programs repeat
those lists for the Browser and for users' Cypher, wherever the atlas has the program, so a result
loses nothing in an atlas that is smaller than the space it searched.
"""

from dataclasses import fields
from typing import Any, NamedTuple

import polars as pl

from atlas.errors import ConflictError
from atlas.loaders.subjects import ORIGIN, PROVENANCE, Run, trials_behind
from atlas.matching.result import Match, Trajectory
from atlas.queries.runner import Row
from atlas.trials.record import Record

_PROGRAM = ("name", "size", "log_likelihood", "lapse", "posterior")
_PATH = (
    *("session", "first_trial", "scored", *_PROGRAM, "step", "abrupt", "change_evidence"),
    *("change_probability", "is_strategy"),
)
SUPPORT_PROPERTIES = frozenset(_PROGRAM[2:])
VISIT_PROPERTIES = frozenset({"sessions"})


class Layout(NamedTuple):
    """How one kind of result lies on its node."""

    kind: type[Match] | type[Trajectory]
    tables: dict[str, tuple[str, tuple[str, ...]]]
    """For each field that is a table: the prefix of its lists, and its columns."""
    summary: tuple[str, ...] = ()
    """Attributes that follow from the fields, and are stored for Cypher's sake."""

    @property
    def scalars(self) -> list[str]:
        """The fields that are stored as they are, besides those that every result has."""
        others = {*self.tables, *(field.name for field in fields(Record))}
        return [field.name for field in fields(self.kind) if field.name not in others]

    @property
    def properties(self) -> frozenset[str]:
        """All that the store writes on the node."""
        lists = (prefix + name for prefix, columns in self.tables.values() for name in columns)
        return PROVENANCE | {*self.scalars, *self.summary, *lists, "model", "max_states"}


MATCH = Layout(
    Match,
    {
        "programs": ("candidate_", _PROGRAM),
        "nulls": ("null_", ("model", "log_likelihood", "log_evidence")),
    },
    ("log_bayes_factor", "credible_kept"),
)
TRAJECTORY = Layout(Trajectory, {"path": ("path_", _PATH)})


def write_found(found: Match | Trajectory, run: Run, subject: str, provenance: Row) -> None:
    """Write a match's or a trajectory's node, and its edges to the programs that the atlas has."""
    layout = MATCH if isinstance(found, Match) else TRAJECTORY
    own = {name: getattr(found, name) for name in (*layout.scalars, *layout.summary)}
    own |= {name: found.options[name] for name in ("model", "max_states")}
    for table, (prefix, columns) in layout.tables.items():
        own |= {prefix + name: getattr(found, table)[name].to_list() for name in columns}
    noun = layout.kind.__name__.lower()
    run(f"store/write_{noun}", subject=subject, found=provenance | own)
    run(f"store/link_{noun}", id=provenance["id"])


def read_found(layout: Layout, run: Run, subject: str, key: str) -> Any:
    """Return the match or trajectory of a locked subject."""
    node = run("store/read_found", subject=subject, id=key)[0]["properties"]
    try:
        values: Row = {
            table: pl.DataFrame({name: node[prefix + name] for name in columns})
            for table, (prefix, columns) in layout.tables.items()
        }
        values |= {name: node[name] for name in (*layout.scalars, *ORIGIN)}
        trials = trials_behind(run, subject, node)
    except (KeyError, pl.exceptions.ShapeError):
        raise ConflictError(
            f"{layout.kind.__name__.lower()} {key} has lost some of its values to an edit in "
            "Cypher; compute it again, and save it with --replace (in Python, replace=True)"
        ) from None
    return layout.kind(subject=subject, trials=trials, **values)
