"""Neo4j's admin tool: the first password and the bulk import."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from atlas.files import write_private
from atlas.server import java
from atlas.server.home import Store

_BRIEF = ["-XX:TieredStopAtLevel=1"]


@contextmanager
def setting_password(store: Store, neo4j: Path) -> Iterator[None]:
    """Give a new store the home's password, generating one if need be, while the block runs."""
    home = store.home
    if not home.password_file.exists():
        write_private(home.password_file, secrets.token_hex(16) + "\n")
    # In a file, the password stays off the process list.
    arguments = store.path / "password.args"
    quoted = home.password.replace("\\", "\\\\").replace('"', '\\"')
    write_private(arguments, f'dbms set-initial-password -- "{quoted}"')
    with _running(store, neo4j, "password", _BRIEF, [f"@{arguments.name}"]):
        yield
    arguments.unlink()


def reset_logins(store: Store, neo4j: Path) -> None:
    """Leave a stopped store with one login, under a new password."""
    store.home.password_file.unlink(missing_ok=True)
    # The password comes first, or a server with no logins would fall back on Neo4j's default one.
    with setting_password(store, neo4j):
        pass
    # Logins are all that Neo4j's system database holds here, and the next start makes it anew.
    for part in ("databases", "transactions"):
        if (folder := store.path / "data" / part / "system").exists():
            store.home.discard(folder)


def bulk_import(store: Store, neo4j: Path, inputs: list[str]) -> None:
    """Fill a new store from files. Names in ``inputs`` are relative to the store's folder."""
    command = ["database", "import", "full", "neo4j", "--id-type=actual", *inputs]
    command += ["--report-file=logs/import.report", "--additional-config=conf/neo4j.conf"]
    with _running(store, neo4j, "import", ["-Xmx1200m"], command):
        pass


@contextmanager
def _running(
    store: Store, neo4j: Path, job: str, options: list[str], command: list[str]
) -> Iterator[None]:
    log = store.path / "logs" / f"{job}.log"
    process = java.launch(store, [neo4j / "lib" / "*"], options, [java.ADMIN, *command], log)
    yield
    if process.wait():
        raise java.failure(f"Neo4j's {job} step failed", log)
