"""Write nodes, relationships and annotations from a backup to the graph."""

from collections.abc import Callable, Iterator
from typing import Any

from atlas.backups.contents import Contents, Node, Properties, Ref, Relationship
from atlas.backups.derived import ECHOES, RELATIONSHIPS
from atlas.backups.units import Unit
from atlas.backups.values import decode
from atlas.queries.runner import Row, Runner

Write = Callable[..., list[Row]]

_TRANSACTION_BYTES = 50 * 10**6
# No transaction can hold a node with links to all programs, so those past this many follow it.
_MOST_LINKS = 100_000
_ROWS = 5000


def write_back(
    runner: Runner, units: list[Unit], annotations: Contents, ids: dict[Ref, str]
) -> None:
    """Write whole units, as many to a transaction as the server's memory allows."""
    ids = dict(ids)
    for batch in _batches(units):
        with runner.transaction() as write:
            made = _in_parts(write, "create_nodes", [_node_row(node, ids) for node in batch.nodes])
            ids.update({node.ref: row["id"] for node, row in zip(batch.nodes, made, strict=True)})
            links = [_link_row(link, ids) for link in batch.relationships]
            _in_parts(write, "create_relationships", links[:_MOST_LINKS])
        _in_parts(runner.write, "create_relationships", links[_MOST_LINKS:])
    _annotate(runner.write, annotations, ids)
    for label, _ in ECHOES.values():
        runner.write(f"store/link_{label.lower()}")


def _batches(units: list[Unit]) -> Iterator[Unit]:
    """Pack units into as few transactions as the server's memory allows."""
    batch, weight = Unit(), 0
    for unit in units:
        if weight and weight + unit.weight > _TRANSACTION_BYTES:
            yield batch
            batch, weight = Unit(), 0
        batch.nodes += unit.nodes
        batch.relationships += unit.relationships
        weight += unit.weight
    if weight:
        yield batch


def _annotate(write: Write, annotations: Contents, ids: dict[Ref, str]) -> None:
    _in_parts(write, "annotate_nodes", [_node_row(node, ids) for node in annotations.nodes])
    links = annotations.relationships
    found = zip(links, derived_ids(write, links, ids), strict=True)
    _in_parts(
        write,
        "annotate_relationships",
        [{**_link_row(link, ids), "id": id_} for link, id_ in found],
    )


def derived_ids(run: Write, links: list[Relationship], ids: dict[Ref, str]) -> list[str | None]:
    """Return the id of each derived relationship in the graph, or None where it has none."""
    always = {name: keys for name, (keys, _) in RELATIONSHIPS.items()}
    rows = [_link_row(link, ids) for link in links]
    return [row["id"] for row in _in_parts(run, "find_derived", rows, always=always)]


def _in_parts(run: Write, query: str, rows: list[Row], **parameters: Any) -> list[Row]:
    parts = (rows[start : start + _ROWS] for start in range(0, len(rows), _ROWS))
    return [row for part in parts for row in run(f"backup/{query}", rows=part, **parameters)]


def _node_row(node: Node, ids: dict[Ref, str]) -> Row:
    return {"id": ids.get(node.ref), "labels": node.labels, "properties": _decoded(node.properties)}


def _link_row(link: Relationship, ids: dict[Ref, str]) -> Row:
    ends = {"start": ids[link.start], "end": ids[link.end]}
    return {"type": link.type, **ends, "properties": _decoded(link.properties)}


def _decoded(properties: Properties) -> Row:
    return {key: decode(value) for key, value in properties.items()}
