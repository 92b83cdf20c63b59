"""Delete a subject or a result, without taking along what a user added to it."""

from collections.abc import Iterator, Set

from atlas.errors import ConflictError
from atlas.loaders import fits, matches, sessions, subjects
from atlas.queries.runner import Row

NODES: dict[str, Set[str]] = {
    "Subject": subjects.PROPERTIES,
    "Session": sessions.PROPERTIES,
    "Fit": fits.FIT_PROPERTIES,
    "Weight": fits.WEIGHT_PROPERTIES,
    "Match": matches.MATCH.properties,
    "Trajectory": matches.TRAJECTORY.properties,
}
LINKS: dict[tuple[str, str, str], Set[str]] = {
    ("Subject", "HAS_SESSION", "Session"): set(),
    ("Fit", "OF", "Subject"): set(),
    ("Fit", "HAS_WEIGHT", "Weight"): set(),
    ("Match", "OF", "Subject"): set(),
    ("Match", "SUPPORTS", "Program"): matches.SUPPORT_PROPERTIES,
    ("Trajectory", "OF", "Subject"): set(),
    ("Trajectory", "VISITS", "Program"): matches.VISIT_PROPERTIES,
}
"""With `NODES`, all that the store itself writes. Anything else on these nodes is a user's."""


def delete(run: subjects.Run, subject: str, result: str | None, force: bool) -> None:
    """Delete one result of a locked subject or, with none named, the subject and all it has."""
    nodes = run("store/holdings", subject=subject, id=result)
    added = sorted({addition for node in nodes for addition in _additions(node)})
    if added and not force:
        more = f" and {len(added) - 6} more" if len(added) > 6 else ""
        raise ConflictError(
            f"deleting {result or repr(subject)} would also lose your {', '.join(added[:6])}"
            f"{more}: pass --force (in Python, force=True) to delete it anyway; nodes of yours stay"
        )
    links = {link["element"] for node in nodes for link in node["links"]}
    run("store/delete", links=list(links), nodes=[node["element"] for node in nodes])


def _additions(node: Row) -> Iterator[str]:
    kind = next((label for label in node["labels"] if label in NODES), None)
    yield from (f"label {label!r}" for label in node["labels"] if label != kind)
    columns = sessions.PREFIXES if kind == "Session" else ()
    keys = {key for key in node["keys"] if not key.startswith(columns)} - set(
        NODES.get(kind or "", ())
    )
    for link in node["links"]:
        shapes = ((start, link["type"], end) for start in link["start"] for end in link["end"])
        shape = next((shape for shape in shapes if shape in LINKS), None)
        if shape is None:
            yield f"relationship {link['type']!r}"
        else:
            keys.update(key for key in link["keys"] if key not in LINKS[shape])
    yield from (f"property {key!r}" for key in keys)
