"""Start, find and stop the server of a store."""

import time
from pathlib import Path

import psutil

from atlas.connection import Connection
from atlas.errors import ServerError
from atlas.server import java
from atlas.server.config import Ports, configure
from atlas.server.home import USERNAME, Store

HEAP = "-Xmx1500m"
PATIENCE = 600
_ATTEMPTS = 3


def is_running(store: Store) -> bool:
    """Tell whether the store's server is running, or starting."""
    return bool(java.processes(store, java.SERVER))


def start(store: Store, neo4j: Path, ports: Ports, read_only: bool = False) -> None:
    """Start the store's server on these ports or on free ones, and wait until it serves."""
    from atlas.server.guide.bundle import guided_browser

    for _ in range(_ATTEMPTS):
        configure(store, ports.or_free(), read_only)
        class_path = [neo4j / "lib" / "*", guided_browser(neo4j / "neo4j-browser.jar")]
        folders = [f"--home-dir={store.home.path}", f"--config-dir={store.path / 'conf'}"]
        command = [java.SERVER, *folders, "--console-mode"]
        if _comes_up(store, java.launch(store, class_path, [HEAP], command, _log(store))):
            return
        # Another program can take a port between our probe and the server's binding it.
        if b"already in use" not in _log(store).read_bytes():
            break
        ports = Ports(0, 0)
    raise java.failure("Neo4j did not start", _log(store))


def find(store: Store) -> bool:
    """Tell whether the store has a server, after waiting for one that is still starting."""
    return any(_comes_up(store, server) for server in java.processes(store, java.SERVER))


def stop(store: Store) -> bool:
    """Stop the store's server cleanly; tell whether it was running."""
    return java.end(store, PATIENCE)


def discard(store: Store) -> None:
    """Delete a store that is unfinished or replaced, ending whatever still runs in it."""
    java.end(store, 0)
    store.discard()


def connection_to(store: Store) -> Connection:
    """Open a connection to the store's server, which must be running."""
    # Without this check, the password would go to whoever has the port now.
    if not is_running(store):
        raise ServerError(f"the atlas in {store.home.path} is not running: run `atlas up`")
    return Connection(Ports.of(store).bolt_address, USERNAME, store.home.password)


def _log(store: Store) -> Path:
    return store.path / "logs" / "console.log"


def _comes_up(store: Store, server: psutil.Process) -> bool:
    deadline = time.monotonic() + PATIENCE
    while b" Started." not in _log(store).read_bytes():
        if time.monotonic() > deadline:
            raise ServerError(f"Neo4j did not start in {PATIENCE} s (see {_log(store)})")
        if java.has_ended(server, 0.05):
            return False
    return True
