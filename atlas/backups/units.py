"""Cut a backup into units that are restored whole or not at all.

A unit is a set of users' nodes that hang together (a subject with its sessions and fits, say),
with their relationships; or one relationship between two derived nodes.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property

from networkx.utils import UnionFind

from atlas.backups.contents import OWN, Contents, Node, Relationship

# About what the server needs, in bytes, to hold a new node or relationship until it commits.
_OVERHEAD = 4000


@dataclass
class Unit:
    """Nodes and relationships that belong together."""

    nodes: list[Node] = field(default_factory=list)
    relationships: list[Relationship] = field(default_factory=list)

    @cached_property
    def _texts(self) -> list[str]:
        """Each part as text that does not depend on how nodes happen to be numbered."""
        nodes = {node.ref: json.dumps(node[1:], sort_keys=True) for node in self.nodes}
        marks = {ref: _digest(text) for ref, text in nodes.items()}
        links = [
            json.dumps([name, marks.get(start, start), marks.get(end, end), values], sort_keys=True)
            for name, start, end, values, _ in self.relationships
        ]
        return sorted([*nodes.values(), *links])

    @property
    def fingerprint(self) -> str:
        """The same for units with the same contents."""
        return _digest("\n".join(self._texts))

    @property
    def weight(self) -> int:
        """Roughly how many bytes it adds to a transaction."""
        return sum(len(text) + _OVERHEAD for text in self._texts)

    @property
    def trees(self) -> set[str]:
        """The names of the embeddings in it."""
        return {name for node in self.nodes if (name := _tree_of(node))}


def units_of(contents: Contents) -> list[Unit]:
    """Return the units of users' own nodes and relationships."""
    nodes = [node for node in contents.nodes if node.ref[0] == OWN]
    links = [link for link in contents.relationships if not link.derived]
    together: UnionFind[Hashable] = UnionFind()
    anchors = []
    for number, link in enumerate(links):
        ends: list[Hashable] = [end for end in (link.start, link.end) if end[0] == OWN]
        anchors.append(ends[0] if ends else number)
        if len(ends) > 1:
            together.union(*ends)
    units: dict[Hashable, Unit] = defaultdict(Unit)
    for node in nodes:
        units[together[node.ref]].nodes.append(node)
    for link, anchor in zip(links, anchors, strict=True):
        units[together[anchor]].relationships.append(link)
    # Conflicts come from nodes, so those go first; but a tree's node, which says that it is whole,
    # must follow its links.
    return sorted(units.values(), key=lambda unit: (bool(unit.trees), not unit.nodes))


def _tree_of(node: Node) -> str | None:
    embedding = "Tree" in node.labels and {"name", "attribute"} <= node.properties.keys()
    return str(node.properties["name"]) if embedding else None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
