"""What a backup holds. Property values are in their JSON form throughout."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

Properties = dict[str, Any]
Ref = tuple[str, Any]
"""A node: ``("node", number)`` for a user's own, or a label and key such as ``("Motif", "lw")``."""

OWN = "node"


class Node(NamedTuple):
    """A user's node, or the labels and properties that a user set on a derived one."""

    ref: Ref
    labels: list[str]
    properties: Properties


class Relationship(NamedTuple):
    """A user's relationship or, if ``derived``, the properties that a user set on one of ours."""

    type: str
    start: Ref
    end: Ref
    properties: Properties
    derived: bool


class Schema(NamedTuple):
    """A user's index or constraint."""

    name: str
    statement: str


@dataclass
class Contents:
    """All that users stored in an atlas, and the settings that it was built for."""

    atlas: Properties = field(default_factory=dict)
    nodes: list[Node] = field(default_factory=list)
    relationships: list[Relationship] = field(default_factory=list)
    schema: list[Schema] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.nodes) + len(self.relationships) + len(self.schema)

    def counts(self) -> dict[str, int]:
        """Count the nodes and relationships, the annotations on derived ones, and the schema."""
        nodes = sum(node.ref[0] == OWN for node in self.nodes)
        relationships = sum(not link.derived for link in self.relationships)
        return {
            "nodes": nodes,
            "relationships": relationships,
            "annotations": len(self.nodes) + len(self.relationships) - nodes - relationships,
            "indexes_and_constraints": len(self.schema),
        }
