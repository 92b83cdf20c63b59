"""Replace an atlas by one for other settings, carrying over all that users stored.

The old store is only read, and goes only when the new one is finished, so a rebuild that fails or
is killed leaves the atlas as it was.
"""

from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from atlas.backups.contents import Contents
from atlas.backups.file import write_backup
from atlas.backups.restoring import Consent, restore
from atlas.backups.snapshot import take_snapshot
from atlas.build import building
from atlas.errors import AtlasError
from atlas.progress import Progress
from atlas.server import java, process
from atlas.server.config import Ports
from atlas.server.download import fetch_neo4j
from atlas.server.home import USERNAME, Store
from atlas.settings import Settings


def replace_store(old: Store, settings: Settings, consent: Consent, progress: Progress) -> Store:
    """Return a running store with the old one's data, on its ports. Needs the home's lock."""
    neo4j, ports, was_running = fetch_neo4j(progress), Ports.of(old), process.is_running(old)
    try:
        with progress.step("Reading what you stored"):
            stored, accounts = _read_frozen(old, neo4j, ports)
        if stored:
            name = f"before-rebuild-{datetime.now():%Y%m%d-%H%M%S}.jsonl"
            backup = old.home.path / "backups" / name
            backup.parent.mkdir(0o700, exist_ok=True)
            write_backup(stored, backup)
            progress.note(f"A copy of what you stored is in {backup}")
        # On the usual ports, a client could reconnect and write to a store that may yet go.
        with building(old.home, settings, neo4j, Ports(0, 0), progress) as new:
            progress.note("Putting back what you stored ...")
            with closing(process.connection_to(new)) as connection:
                restore(connection, stored, consent, [f"the login {name!r}" for name in accounts])
    except Exception:
        if was_running:
            with suppress(AtlasError, OSError):  # the first fault is the one to report
                process.start(old, neo4j, ports)
        raise
    with progress.step("Switching to the new atlas"):
        process.discard(old)
        process.stop(new)
        process.start(new, neo4j, ports)
    return new


def _read_frozen(store: Store, neo4j: Path, ports: Ports) -> tuple[Contents, list[str]]:
    """Read a store while nobody can write to it, so that no acknowledged write is left behind."""
    process.stop(store)
    try:
        process.start(store, neo4j, ports, read_only=True)
        with closing(process.connection_to(store)) as connection:
            accounts = {row["user"] for row in connection.read("backup/users")} - {USERNAME}
            contents = take_snapshot(connection).contents
            contents.atlas = store.settings.row()
            return contents, sorted(accounts)
    finally:
        java.end(store, 0)  # it has nothing to save
