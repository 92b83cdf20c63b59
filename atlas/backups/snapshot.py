"""Read all that users stored out of a running graph."""

from itertools import count, permutations
from typing import Any, NamedTuple

from atlas.backups.contents import OWN, Contents, Node, Properties, Ref, Relationship, Schema
from atlas.backups.derived import (
    ECHOES,
    INSIDE_LABELS,
    RELATIONSHIPS,
    SCHEMA_PREFIX,
    derived_keys,
    kind_of,
)
from atlas.backups.values import encode
from atlas.errors import ConflictError
from atlas.queries.runner import Runner
from atlas.settings import Settings

_ATTEMPTS = 5


class Snapshot(NamedTuple):
    """What users stored, the server's id of every node, and the network with its subgroups."""

    contents: Contents
    ids: dict[Ref, str]
    inside: set[Ref]


def take_snapshot(runner: Runner) -> Snapshot:
    """Read the graph at one moment.

    Neo4j lets a long read see commits made meanwhile, which could catch half of a fit. So a read
    counts only if nothing was committed during it.
    """
    shapes = {"shapes": _shapes(inside=False), "inside": _shapes(inside=True)}
    for _ in range(_ATTEMPTS):
        before = runner.last_commit()
        contents = Contents()
        refs, inside = _read_nodes(runner, contents)
        links = runner.read_all("backup/relationships", ids=_own_ids(refs), **shapes)
        if runner.last_commit() == before:
            break
    else:
        raise ConflictError("the graph kept changing while it was read; try again when it is quiet")
    nodes = {node.ref: node for node in contents.nodes}
    for row in links:
        start, end = refs[row["start"]], refs[row["end"]]
        link = _relationship(row["type"], start, end, row["properties"], {start, end} <= inside)
        if not _is_echo(link, nodes.get(link.start)):
            contents.relationships.append(link)
    schema = runner.read("backup/constraints") + runner.read("backup/indexes")
    contents.schema = [Schema(**row) for row in schema if not row["name"].startswith(SCHEMA_PREFIX)]
    for row in runner.read("atlas"):
        contents.atlas = {key: row["atlas"].get(key) for key in Settings().row()}
    return Snapshot(contents, {ref: id_ for id_, ref in refs.items()}, inside)


def _shapes(inside: bool) -> dict[str, list[list[str]]]:
    """Return the keys of each type of derived relationship, in every order that Neo4j may give."""
    keys = {name: derived_keys(name, inside) for name in RELATIONSHIPS}
    return {name: [*map(list, permutations(own))] for name, own in keys.items() if own is not None}


def _read_nodes(runner: Runner, contents: Contents) -> tuple[dict[str, Ref], set[Ref]]:
    refs: dict[str, Ref] = {}
    inside: set[Ref] = set()
    own = count()
    for group in runner.read_all("backup/nodes"):
        labels, keys, ids = set(group["labels"]), set(group["keys"]), group["ids"]
        if kind := kind_of(labels, keys):
            names = group[kind.key] if kind.key else [None] * len(ids)
            refs.update((id_, (kind.label, name)) for id_, name in zip(ids, names, strict=True))
            ours = kind.labels - INSIDE_LABELS
            if kind.label == "Subgroup" or "Network" in labels & ours:
                inside.update((kind.label, name) for name in names)
                ours = kind.labels
            labels, keys = labels - ours, keys - kind.properties
            if not labels and not keys:
                continue
        else:
            refs.update((id_, (OWN, next(own))) for id_ in ids)
        for row in runner.read_all("backup/properties", ids=ids, keys=sorted(keys)):
            properties = _encoded(dict(zip(sorted(keys), row["values"], strict=True)))
            contents.nodes.append(Node(refs[row["id"]], sorted(labels), properties))
    return refs, inside


def _own_ids(refs: dict[str, Ref]) -> list[str]:
    return [id_ for id_, (kind, _) in refs.items() if kind == OWN]


def _relationship(
    name: str, start: Ref, end: Ref, properties: dict[str, Any], inside: bool
) -> Relationship:
    ours = derived_keys(name, inside)
    if (
        ours is None
        or OWN in (start[0], end[0])
        or not set(RELATIONSHIPS[name][0]) <= {*properties}
    ):
        return Relationship(name, start, end, _encoded(properties), False)
    theirs = {key: value for key, value in properties.items() if key not in ours}
    return Relationship(name, start, end, _encoded(theirs), True)


def _is_echo(link: Relationship, start: Node | None) -> bool:
    label, keys = ECHOES.get(link.type, (None, None))
    stored = start is not None and label in start.labels and "data_digest" in start.properties
    return stored and link.end[0] == "Program" and link.properties.keys() == keys


def _encoded(properties: dict[str, Any]) -> Properties:
    return {key: encode(value) for key, value in sorted(properties.items()) if value is not None}
