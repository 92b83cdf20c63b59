"""Read all that users stored out of a running graph."""

from itertools import count, permutations
from typing import Any, NamedTuple

from atlas.backups.contents import OWN, Contents, Node, Properties, Ref, Relationship, Schema
from atlas.backups.derived import ECHOES, RELATIONSHIPS, SCHEMA_PREFIX, kind_of
from atlas.backups.values import encode
from atlas.errors import ConflictError
from atlas.queries.runner import Runner
from atlas.settings import Settings

_ATTEMPTS = 5
# Neo4j lists a relationship's keys in no set order.
_SHAPES = {
    name: [list(order) for keys in (always, always + sometimes) for order in permutations(keys)]
    for name, (always, sometimes) in RELATIONSHIPS.items()
}


class Snapshot(NamedTuple):
    """What users stored, and the server's id of every node, theirs or derived."""

    contents: Contents
    ids: dict[Ref, str]


def take_snapshot(runner: Runner) -> Snapshot:
    """Read the graph at one moment.

    Neo4j lets a long read see commits made meanwhile, which could catch half of a fit. So a read
    counts only if nothing was committed during it.
    """
    for _ in range(_ATTEMPTS):
        before = runner.last_commit()
        contents = Contents()
        refs = _read_nodes(runner, contents)
        links = runner.read_all("backup/relationships", shapes=_SHAPES, ids=_own_ids(refs))
        if runner.last_commit() == before:
            break
    else:
        raise ConflictError("the graph kept changing while it was read; try again when it is quiet")
    nodes = {node.ref: node for node in contents.nodes}
    for row in links:
        link = _relationship(row["type"], refs[row["start"]], refs[row["end"]], row["properties"])
        if not _is_echo(link, nodes.get(link.start)):
            contents.relationships.append(link)
    schema = runner.read("backup/constraints") + runner.read("backup/indexes")
    contents.schema = [Schema(**row) for row in schema if not row["name"].startswith(SCHEMA_PREFIX)]
    for row in runner.read("atlas"):
        contents.atlas = {key: row["atlas"].get(key) for key in Settings().row()}
    return Snapshot(contents, {ref: id_ for id_, ref in refs.items()})


def _read_nodes(runner: Runner, contents: Contents) -> dict[str, Ref]:
    refs: dict[str, Ref] = {}
    own = count()
    for group in runner.read_all("backup/nodes"):
        labels, keys, ids = set(group["labels"]), set(group["keys"]), group["ids"]
        if kind := kind_of(labels, keys):
            names = group[kind.key] if kind.key else [None] * len(ids)
            refs.update((id_, (kind.label, name)) for id_, name in zip(ids, names, strict=True))
            labels, keys = labels - kind.labels, keys - kind.properties
            if not labels and not keys:
                continue
        else:
            refs.update((id_, (OWN, next(own))) for id_ in ids)
        for row in runner.read_all("backup/properties", ids=ids, keys=sorted(keys)):
            properties = _encoded(dict(zip(sorted(keys), row["values"], strict=True)))
            contents.nodes.append(Node(refs[row["id"]], sorted(labels), properties))
    return refs


def _own_ids(refs: dict[str, Ref]) -> list[str]:
    return [id_ for id_, (kind, _) in refs.items() if kind == OWN]


def _relationship(name: str, start: Ref, end: Ref, properties: dict[str, Any]) -> Relationship:
    always, sometimes = RELATIONSHIPS.get(name, ([], []))
    derived = (
        name in RELATIONSHIPS and OWN not in (start[0], end[0]) and set(always) <= set(properties)
    )
    ours = always + sometimes if derived else []
    theirs = {key: value for key, value in properties.items() if key not in ours}
    return Relationship(name, start, end, _encoded(theirs), derived)


def _is_echo(link: Relationship, start: Node | None) -> bool:
    label, keys = ECHOES.get(link.type, (None, None))
    stored = start is not None and label in start.labels and "data_digest" in start.properties
    return stored and link.end[0] == "Program" and link.properties.keys() == keys


def _encoded(properties: dict[str, Any]) -> Properties:
    return {key: encode(value) for key, value in sorted(properties.items()) if value is not None}
