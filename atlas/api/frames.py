"""Turn a query's rows into a polars frame, without changing any value."""

import datetime
import json
from collections.abc import Sequence
from contextlib import suppress
from operator import itemgetter
from typing import Any

import polars as pl
from neo4j import graph, time

from atlas.queries.runner import Rows

DataType = pl.DataType | type[pl.DataType]

_SCALARS: dict[frozenset[type], DataType] = {
    frozenset(): pl.Null,
    frozenset({bool}): pl.Boolean,
    frozenset({int}): pl.Int64,
    frozenset({float}): pl.Float64,
    frozenset({int, float}): pl.Float64,
    frozenset({str}): pl.String,
    frozenset({bytes}): pl.Binary,
    frozenset({datetime.date}): pl.Date,
}

# The types of our own columns, which an empty or all-null column could not show.
_KNOWN: dict[DataType, str] = {
    pl.String: "name parent performance_parent behavior_parent other motif best ensemble "
    "mutation tree attribute",
    pl.Int64: "subgroup similarity behavior_similarity descendants steps shared_motifs rank size "
    "wiring_length depth step seed steps_from_first steps_from_second",
    pl.Float64: "distinguishability bayesian_distinguishability probability likeness share "
    "specificity prevalence reward z smoothness",
    pl.Boolean: "distinguishable structurally_bayesian behaviorally_bayesian bayesian key "
    "good network connector low_first stale",
    pl.List(pl.String): "motifs gained lost",
}
COLUMN_TYPES = {name: kind for kind, names in _KNOWN.items() for name in names.split()}


class _MixedError(Exception):
    """No one type holds all the values of a column."""


def frame_of(rows: Rows, types: dict[str, DataType] = COLUMN_TYPES) -> pl.DataFrame:
    """Return rows as a frame. Nodes and maps become structs; a column of mixed types, JSON text."""
    # Not zip(*rows), whose iterator for each row keeps the garbage collector busy.
    columns = (list(map(itemgetter(at), rows.values)) for at in range(len(rows.columns)))
    return pl.DataFrame(
        [
            _series(name, values, types.get(name))
            for name, values in zip(rows.columns, columns, strict=True)
        ]
    )


def _series(name: str, values: Sequence[Any], usual: DataType | None) -> pl.Series:
    if usual is not None:
        with suppress(TypeError):  # a user can set one of our properties to anything
            return pl.Series(name, values, usual)
    if _kinds(values) not in _SCALARS:
        values = [_plain(value) for value in values]
    try:
        return pl.Series(name, values, _type_of(values), strict=False)
    except _MixedError:
        texts = [None if value is None else json.dumps(value, default=str) for value in values]
        return pl.Series(name, texts, pl.String)


def _kinds(values: Sequence[Any]) -> frozenset[type]:
    return frozenset(map(type, values)) - {type(None)}


def _type_of(values: Sequence[Any]) -> DataType:
    kinds = _kinds(values)
    if kinds in _SCALARS:
        return _SCALARS[kinds]
    present = [value for value in values if value is not None]
    if kinds == {list}:
        return pl.List(_type_of([item for value in present for item in value]))
    if kinds == {dict} and (keys := sorted({key for value in present for key in value})):
        return pl.Struct({key: _type_of([value.get(key) for value in present]) for key in keys})
    raise _MixedError


def _plain(value: Any) -> Any:
    if value is None or frozenset({type(value)}) in _SCALARS:
        return value
    if isinstance(value, graph.Path):
        return [_plain(node) for node in value.nodes]
    if isinstance(value, graph.Relationship):
        return {"type": value.type, **_plain(dict(value))}
    if isinstance(value, graph.Node | dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value.to_native() if isinstance(value, time.Date) else str(value)
