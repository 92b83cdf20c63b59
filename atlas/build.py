"""Build a store from nothing."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from atlas.errors import ServerError
from atlas.loaders.bulk import write_import_files
from atlas.loaders.graph import finish_graph
from atlas.loaders.structure import ranked_space, structure_of
from atlas.progress import Progress
from atlas.server import admin, java, process
from atlas.server.config import Ports, configure
from atlas.server.home import Home, Store
from atlas.settings import Settings

_MEGABYTES_NEEDED = {5: 1500, 6: 3000}


@contextmanager
def building(
    home: Home, settings: Settings, neo4j: Path, ports: Ports, progress: Progress
) -> Iterator[Store]:
    """Yield a whole, running store, which becomes the atlas if the block ends well."""
    needed = _MEGABYTES_NEEDED.get(settings.max_states, 100)
    free = shutil.disk_usage(home.path).free // 10**6
    if free < needed:
        raise ServerError(
            f"not enough disk space: this atlas needs {needed} MB and {home.path} has {free} MB"
        )
    store = home.new_store(settings)
    try:
        _fill(store, settings, neo4j, ports, progress)
        yield store
    except BaseException:
        # The logs stay, for the error may point to them; the next build clears the rest.
        java.end(store, 0)
        for bulky in ("tables", "data"):
            shutil.rmtree(store.path / bulky, ignore_errors=True)
        raise
    store.finish()


def _fill(store: Store, settings: Settings, neo4j: Path, ports: Ports, progress: Progress) -> None:
    configure(store, ports)
    with admin.setting_password(store, neo4j):
        with progress.step(f"Enumerating and evaluating programs ({settings})"):
            space = ranked_space(settings)
        with progress.step(f"Finding the mutations among {len(space.codes):,} programs"):
            structure = structure_of(space)
            inputs = write_import_files(structure, store.path / "tables")
    with progress.step(f"Importing {len(structure.edges):,} edges"):
        del structure
        admin.bulk_import(store, neo4j, inputs)
        shutil.rmtree(store.path / "tables")
    with progress.step("Starting Neo4j"):
        process.start(store, neo4j, ports)
    with closing(process.connection_to(store)) as connection:
        finish_graph(connection, settings, space, progress)
