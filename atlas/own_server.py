"""Load the atlas into a Neo4j server that the user runs. Nothing else on it is touched."""

import re

from atlas.backups.derived import NODES, RELATIONSHIPS
from atlas.connection import Connection
from atlas.errors import ConflictError, ServerError
from atlas.progress import Progress
from atlas.settings import Options, Settings

OLDEST_RELEASE = (5, 26)
_STORED = "Tree TREE_PARENT Subject SubjectLock Session Fit Weight Match Trajectory"
_NAMES = sorted(
    {*_STORED.split(), *RELATIONSHIPS, *(name for kind in NODES for name in kind.labels)}
)


def load_server(server: Connection, allowed: bool, options: Options, progress: Progress) -> None:
    """Load the atlas, or go on with a load that was cut short, unless the server has it."""
    for row in server.read("atlas"):
        Settings.from_row(row["atlas"]).confirm(
            options, server.uri, "back it up, load an empty server, and restore the backup there"
        )
        return
    begun = [row["load"] for row in server.read("build/load")]
    if begun:
        settings = Settings.from_row(begun[0])
        settings.confirm(options, server.uri, "its load is unfinished; `atlas up` alone ends it")
    else:
        settings = Settings().changed(options)
        _check(server, allowed)

    from atlas.loaders.bolt import load_structure
    from atlas.loaders.graph import create_constraints, finish_graph
    from atlas.loaders.structure import ranked_space, structure_of

    with progress.step(f"Enumerating programs and their mutations ({settings})"):
        space = ranked_space(settings)
        structure = structure_of(space)
    if not begun:
        server.write("build/begin_load", settings=settings.row())
    create_constraints(server)
    with progress.step(f"Loading {len(structure.edges):,} edges into {server.uri}") as advance:
        load_structure(server, structure, begun[0]["rows"] if begun else 0, advance)
    finish_graph(server, settings, space, progress)


def _check(server: Connection, allowed: bool) -> None:
    if not allowed:
        raise ConflictError(
            f"NEO4J_URI points at {server.uri}, which holds no atlas: to load one there pass "
            "--own-server (in Python, own_server=True); otherwise unset it, or name a --home"
        )
    version = server.read("build/version")[0]["version"]
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST_RELEASE:
        raise ServerError(f"the atlas needs Neo4j 5.26 or later, and {server.uri} is {version}")
    if clashes := [row["name"] for row in server.read("build/clashes", names=_NAMES)]:
        raise ConflictError(
            f"{server.uri} already uses {', '.join(clashes)}, as the atlas would; "
            "nothing was written, so choose another server"
        )
