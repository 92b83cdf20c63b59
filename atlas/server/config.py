"""The server's ports and configuration, written anew at each start."""

import json
import socket
from contextlib import ExitStack
from dataclasses import asdict, dataclass

from atlas.files import write_private
from atlas.queries import TIMEOUT
from atlas.server.home import USERNAME, Store

HOST = "127.0.0.1"
_READ_ONLY = "server.databases.default_to_read_only"


@dataclass(frozen=True)
class Ports:
    """Where a server listens."""

    bolt: int = 7687
    http: int = 7474

    @property
    def bolt_address(self) -> str:
        """The address for drivers."""
        return f"bolt://{HOST}:{self.bolt}"

    @property
    def browser_address(self) -> str:
        """The address of Neo4j Browser, with the login form filled in but for the password."""
        return f"http://{HOST}:{self.http}/browser/?dbms=bolt://{USERNAME}@{HOST}:{self.bolt}"

    @staticmethod
    def of(store: Store) -> "Ports":
        """Return the ports that a store last used, or Neo4j's usual ones."""
        file = store.path / "ports.json"
        return Ports(**json.loads(file.read_text(encoding="utf-8"))) if file.exists() else Ports()

    def or_free(self) -> "Ports":
        """Return these ports, with a free one in place of any that is taken or 0."""
        chosen = []
        with ExitStack() as held:
            for port in (self.bolt, self.http):
                try:
                    probe = socket.create_server((HOST, port))
                except OSError:
                    probe = socket.create_server((HOST, 0))
                chosen.append(held.enter_context(probe).getsockname()[1])
        return Ports(*chosen)


def configure(store: Store, ports: Ports, read_only: bool = False) -> None:
    """Write the store's ``neo4j.conf``, and record its ports."""
    (store.home.path / "import").mkdir(exist_ok=True)
    policy = (
        "default-src 'self'; script-src 'self'; img-src 'self' data:; "
        "style-src 'self' 'unsafe-inline'; font-src 'self'; base-uri 'none'; object-src 'none'; "
        f"frame-ancestors 'none'; connect-src 'self' ws://{HOST}:{ports.bolt}"
    )
    settings = {
        "server.default_listen_address": HOST,
        "server.default_advertised_address": HOST,
        "server.bolt.listen_address": f"{HOST}:{ports.bolt}",
        "server.bolt.advertised_address": f"{HOST}:{ports.bolt}",
        "server.http.listen_address": f"{HOST}:{ports.http}",
        "server.http.advertised_address": f"{HOST}:{ports.http}",
        # Any web page can call a port on loopback.
        "dbms.security.auth_enabled": "true",
        # LOAD CSV reads whatever is in this folder, even in a read-only query.
        "server.directories.import": "import",
        # Neo4j garbles accents in this file, so paths are given relative to the atlas's home.
        **{
            f"server.directories.{folder}": f"{store.path.name}/{folder}"
            for folder in ("data", "licenses", "logs", "plugins", "run")
        },
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "server.bolt.telemetry.enabled": "false",
        "dbms.security.http_static_content_security_policy_header": policy,
        "browser.remote_content_hostname_whitelist": HOST,
        "browser.post_connect_cmd": f"guide http://{HOST}:{ports.http}/browser/atlas/guide.html",
        _READ_ONLY: str(read_only).lower(),
        # Otherwise every stop idles for ten seconds after the databases have closed.
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
        "server.memory.pagecache.size": "900m",
        # Grouped by type, a walk along a tree never reads the many mutation edges.
        "db.relationship_grouping_threshold": "1",
        "db.transaction.timeout": f"{TIMEOUT}s",
        "db.tx_log.preallocate": "false",
        "db.tx_log.rotation.size": "32m",
        "db.tx_log.rotation.retention_policy": "keep_none",
    }
    (store.path / "conf").mkdir(exist_ok=True)
    lines = "".join(f"{key}={value}\n" for key, value in settings.items())
    write_private(store.path / "conf" / "neo4j.conf", lines)
    write_private(store.path / "ports.json", json.dumps(asdict(ports)))


def is_read_only(store: Store) -> bool:
    """Tell whether the store's server was last started so that nobody can write."""
    file = store.path / "conf" / "neo4j.conf"
    return file.exists() and f"{_READ_ONLY}=true" in file.read_text(encoding="utf-8")
