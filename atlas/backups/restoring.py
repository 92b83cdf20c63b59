"""Add a backup to a graph. Nothing there is overwritten, and what is there already is skipped."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from atlas.backups.attaching import attachable, said
from atlas.backups.contents import OWN, Contents, Node, Properties, Relationship
from atlas.backups.snapshot import Snapshot, take_snapshot
from atlas.backups.units import Unit, units_of
from atlas.backups.writing import write_back
from atlas.errors import ConflictError
from atlas.queries.runner import NO_TIMEOUT, Runner

Consent = bool | Callable[[list[str]], bool]
"""Whether to go on without what cannot be reattached, or a function of its list that decides."""


def restore(
    runner: Runner, backup: Contents, consent: Consent, other_losses: Sequence[str] = ()
) -> Contents:
    """Restore a backup, and return the part of it that was added."""
    present = take_snapshot(runner) if backup else Snapshot(Contents(), {}, set())
    kept, losses = attachable(runner, backup, present)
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


def _ask(consent: Consent, losses: list[str]) -> None:
    if losses and not (consent(losses) if callable(consent) else consent):
        raise ConflictError(
            f"nothing was changed, since some of the things stored would have no place "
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
            properties = _missing(node.properties, had.properties, said(node.ref, {}))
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
