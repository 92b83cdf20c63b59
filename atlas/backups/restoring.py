"""Add a backup to a graph. Nothing there is overwritten, and what is there already is skipped."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from atlas.backups.contents import OWN, Contents, Node, Properties, Ref, Relationship
from atlas.backups.snapshot import Snapshot, take_snapshot
from atlas.backups.units import Unit, units_of
from atlas.backups.writing import derived_ids, write_back
from atlas.errors import ConflictError
from atlas.queries.runner import NO_TIMEOUT, Runner

Consent = bool | Callable[[list[str]], bool]
"""Whether to go on without what cannot be reattached, or a function of its list that decides."""


def restore(
    runner: Runner, backup: Contents, consent: Consent, other_losses: Sequence[str] = ()
) -> Contents:
    """Restore a backup, and return the part of it that was added."""
    present = take_snapshot(runner) if backup else Snapshot(Contents(), {})
    kept, losses = _attachable(runner, backup, present)
    units = _new_units(kept, present.contents)
    added = _new_annotations(kept, present.contents)
    _ask(consent, [*other_losses, *losses])

    write_back(runner, units, added, present.ids)
    added.nodes += [node for unit in units for node in unit.nodes]
    added.relationships += [link for unit in units for link in unit.relationships]
    names = {schema.name for schema in present.contents.schema}
    added.schema = [schema for schema in backup.schema if schema.name not in names]
    for schema in added.schema:
        runner.run(schema.statement, {}, write=True, timeout=NO_TIMEOUT)
    return added


def _attachable(runner: Runner, backup: Contents, present: Snapshot) -> tuple[Contents, list[str]]:
    """Split a backup into what has its place in this graph, and a list of the rest."""
    # A subgroup's number means the same only in an atlas that was built in the same way.
    settings = ("hazard", "p_low", "p_high", "max_states", "evaluation")
    alike = all(backup.atlas.get(key) == present.contents.atlas.get(key) for key in settings)

    def exists(ref: Ref) -> bool:
        return ref[0] == OWN or (ref in present.ids and (alike or ref[0] != "Subgroup"))

    nodes = {node.ref: node for node in backup.nodes}
    kept, losses = Contents(), []
    for node in backup.nodes:
        if exists(node.ref):
            kept.nodes.append(node)
        else:
            losses.append(
                f"{', '.join([*node.labels, *node.properties])} on {_said(node.ref, nodes)}"
            )
    joined = [link for link in backup.relationships if exists(link.start) and exists(link.end)]
    derived = [link for link in joined if link.derived]
    found = derived_ids(runner.read_all, derived, present.ids)
    gone = {id(link) for link, id_ in zip(derived, found, strict=True) if id_ is None}
    kept.relationships = [link for link in joined if id(link) not in gone]
    staying = set(map(id, kept.relationships))
    for link in backup.relationships:
        if id(link) not in staying:
            what = f"{', '.join(link.properties)} on {link.type}" if link.derived else link.type
            losses.append(f"{what} from {_said(link.start, nodes)} to {_said(link.end, nodes)}")
    return kept, losses


def _said(ref: Ref, nodes: dict[Ref, Node]) -> str:
    if ref[0] != OWN:
        return f"{ref[0].lower()} {ref[1]}"
    node = nodes[ref]
    name = node.properties.get("name", node.properties.get("id"))
    return f"your {':'.join(node.labels) or 'node'}" + (f" {name!r}" if name else "")


def _ask(consent: Consent, losses: list[str]) -> None:
    if losses and not (consent(losses) if callable(consent) else consent):
        raise ConflictError(
            f"nothing was changed, since {len(losses):,} of the things stored would have no place "
            f"(the first: {losses[0]}); to go on without them pass --yes (in Python, consent=True)"
        )


def _new_units(backup: Contents, present: Contents) -> list[Unit]:
    theirs = units_of(present)
    there = Counter(unit.fingerprint for unit in theirs)
    trees = {name for unit in theirs for name in unit.trees}
    new = []
    for unit in units_of(backup):
        there[unit.fingerprint] -= 1
        if there[unit.fingerprint] < 0:
            if clash := unit.trees & trees:
                raise ConflictError(
                    f"nothing was changed, since the atlas has another tree called {min(clash)!r}"
                )
            new.append(unit)
    return new


def _new_annotations(backup: Contents, present: Contents) -> Contents:
    """Return the labels and properties that derived nodes and relationships do not have yet."""
    nodes = {node.ref: node for node in present.nodes}
    links = {_place(link): link.properties for link in present.relationships if link.derived}
    new = Contents()
    for node in backup.nodes:
        if node.ref[0] != OWN:
            had = nodes.get(node.ref, Node(node.ref, [], {}))
            labels = [label for label in node.labels if label not in had.labels]
            properties = _missing(node.properties, had.properties, _said(node.ref, {}))
            if labels or properties:
                new.nodes.append(Node(node.ref, labels, properties))
    for link in backup.relationships:
        if link.derived:
            properties = _missing(link.properties, links.get(_place(link), {}), f"a {link.type}")
            if properties:
                new.relationships.append(link._replace(properties=properties))
    return new


def _place(link: Relationship) -> tuple[Any, ...]:
    ends = (link.start, link.end)
    return link.type, frozenset(ends) if link.type == "MUTATES_TO" else ends


def _missing(wanted: Properties, had: Properties, owner: str) -> Properties:
    for key in wanted.keys() & had.keys():
        if wanted[key] != had[key]:
            raise ConflictError(
                f"nothing was changed, since {key} on {owner} has another value than in the "
                "backup; remove it first, or restore into a fresh home"
            )
    return {key: value for key, value in wanted.items() if key not in had}
