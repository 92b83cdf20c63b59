"""The defaults of a running server."""

import json
import urllib.error
import urllib.request

import psutil
import pytest

import atlas
from atlas.connection import Connection
from atlas.server import java
from atlas.server.config import Ports
from atlas.server.home import Home

LOCAL = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@pytest.fixture
def store(small_home):
    return Home(small_home).require_current()


def test_only_two_loopback_ports_are_open(store):
    (server,) = java.processes(store)
    listening = {one.laddr for one in server.net_connections() if one.status == psutil.CONN_LISTEN}
    ports = Ports.of(store)
    assert listening == {("127.0.0.1", ports.bolt), ("127.0.0.1", ports.http)}


def test_the_password_is_its_owners_alone(store, cli):
    password = cli("password").strip()
    assert len(password) >= 32
    for path in (store.home.path, store.path, store.home.password_file):
        assert path.stat().st_mode & 0o077 == 0
    assert password not in " ".join(java.processes(store)[0].cmdline())
    texts = [*store.path.glob("*.*"), *store.path.glob("logs/*"), *store.path.glob("conf/*")]
    assert not [path for path in texts if password.encode() in path.read_bytes()]


def test_bolt_and_http_need_the_password(store):
    ports = Ports.of(store)
    stranger = Connection(ports.bolt_address, "neo4j", "neo4j")
    with pytest.raises(atlas.ServerError, match="refused the password"):
        stranger.run("RETURN 1", {})
    stranger.close()
    body = json.dumps({"statements": [{"statement": "RETURN 1"}]}).encode()
    with pytest.raises(urllib.error.HTTPError, match="401"):
        LOCAL.open(f"http://127.0.0.1:{ports.http}/db/neo4j/tx/commit", body)


def test_nothing_is_reported_to_anyone(small, store):
    names = ["dbms.usage_report.enabled", "client.allow_telemetry"]
    values = small.cypher("SHOW SETTINGS YIELD name, value WHERE name IN $names", names=names)
    assert values["value"].to_list() == ["false", "false"]
    with LOCAL.open(Ports.of(store).browser_address) as page:
        assert b"Neo4j Browser" in page.read()
        policy = page.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "http" not in policy
    assert "*" not in policy
