"""Find what of a backup has a place in a graph, and put the rest in words."""

from collections import defaultdict
from dataclasses import replace

from atlas.backups.contents import OWN, Contents, Node, Ref, Relationship
from atlas.backups.derived import INSIDE_LABELS, INSIDE_TYPES, NODES, RELATIONSHIPS
from atlas.backups.snapshot import Snapshot
from atlas.backups.writing import derived_ids
from atlas.queries.runner import Runner

# More losses of one kind than this, such as the links of a tree, are one line.
_MOST_LISTED = 100


def attachable(runner: Runner, backup: Contents, present: Snapshot) -> tuple[Contents, list[str]]:
    """Split a backup into what has its place in this graph, and a list of the rest."""
    backup = _with_stand_ins_merged(backup, present)
    # A subgroup's number means the same only in an atlas that was built in the same way.
    settings = ("hazard", "p_low", "p_high", "max_states", "evaluation")
    alike = all(backup.atlas.get(key) == present.contents.atlas.get(key) for key in settings)

    def exists(ref: Ref) -> bool:
        return ref[0] == OWN or (ref in present.ids and (alike or ref[0] != "Subgroup"))

    nodes = {node.ref: node for node in backup.nodes}
    kept, lost = Contents(), defaultdict(list)
    for node in backup.nodes:
        if not exists(node.ref):
            lost[f"{', '.join([*node.labels, *node.properties])} on"].append(said(node.ref, nodes))
            continue
        taken = INSIDE_LABELS & {*node.labels} if node.ref in present.inside else set()
        kept.nodes.append(node._replace(labels=[one for one in node.labels if one not in taken]))
        for label in sorted(taken):
            lost[f"{label} on"].append(said(node.ref, nodes))
    joined = [
        link
        for link in backup.relationships
        if exists(link.start) and exists(link.end) and not _passes_for_derived(link, present)
    ]
    derived = [link for link in joined if link.derived]
    found = derived_ids(runner.read_all, derived, present.ids)
    gone = {id(link) for link, id_ in zip(derived, found, strict=True) if id_ is None}
    kept.relationships = [link for link in joined if id(link) not in gone]
    staying = set(map(id, kept.relationships))
    for link in backup.relationships:
        if id(link) not in staying:
            what = f"{', '.join(link.properties)} on {link.type}" if link.derived else link.type
            lost[f"{what} from"].append(f"{said(link.start, nodes)} to {said(link.end, nodes)}")
    return kept, _listed(lost)


def said(ref: Ref, nodes: dict[Ref, Node]) -> str:
    """Name a node for a user."""
    if ref[0] != OWN:
        return f"{ref[0].lower()} {ref[1]}"
    node = nodes[ref]
    name = node.properties.get("name", node.properties.get("id"))
    return f"your {':'.join(node.labels) or 'node'}" + (f" {name!r}" if name else "")


def _listed(lost: dict[str, list[str]]) -> list[str]:
    lines = []
    for what, places in sorted(lost.items(), key=lambda kind: len(kind[1])):
        if len(places) > _MOST_LISTED:
            lines.append(f"{what} {places[0]}, and {len(places) - 1:,} more like it")
        else:
            lines += [f"{what} {place}" for place in places]
    return lines


def _passes_for_derived(link: Relationship, present: Snapshot) -> bool:
    """Tell whether a measure that a user set outside the network would now lie inside it."""
    if link.start not in present.inside or link.end not in present.inside:
        return False
    always, inside = RELATIONSHIPS.get(link.type, ([], []))
    if link.derived:
        return any(key in link.properties for key in inside)
    return link.type in INSIDE_TYPES and all(key in link.properties for key in always)


def _with_stand_ins_merged(backup: Contents, present: Snapshot) -> Contents:
    """Move what is on a user's own Program or Motif to the derived one of that name, if any.

    A MERGE makes such a node in an atlas that lacks the program, and names must stay unique.
    """
    moved: dict[Ref, Node] = {}
    for kind in (kind for kind in NODES if kind.key == "name"):
        for ref, labels, properties in backup.nodes:
            name = properties.get("name") if ref[0] == OWN and kind.label in labels else None
            if isinstance(name, str) and (kind.label, name) in present.ids:
                moved[ref] = Node(
                    (kind.label, name),
                    [label for label in labels if label not in kind.labels],
                    {key: value for key, value in properties.items() if key not in kind.properties},
                )
    if not moved:
        return backup

    def place(ref: Ref) -> Ref:
        return moved[ref].ref if ref in moved else ref

    return replace(
        backup,
        nodes=[moved.get(node.ref, node) for node in backup.nodes],
        relationships=[
            link._replace(start=place(link.start), end=place(link.end))
            for link in backup.relationships
        ],
    )
