"""Fetching jars, from a repository of one file that the test serves itself."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from jgo.maven import _core as maven

from atlas import ServerError
from atlas.progress import QUIET
from atlas.server import download

JAR = b"the bytes of a jar"


class Repository(BaseHTTPRequestHandler):
    def do_GET(self):
        if not self.path.endswith(".jar"):
            return self.send_error(404)
        body = self.server.answers.pop(0)
        self.send_response(200)
        self.send_header("Content-Length", str(len(JAR)))
        self.end_headers()
        return self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def repository(tmp_path, monkeypatch):
    pins = tmp_path / "jars.tsv"
    pins.write_text(f"org.example\tpart\t1.0\t\t{hashlib.sha256(JAR).hexdigest()}\n")
    monkeypatch.setattr(download, "PINS", pins)
    monkeypatch.setattr(download, "ATTEMPTS", 2)
    monkeypatch.setenv("ATLAS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Repository) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(maven, "DEFAULT_REMOTE_REPOS", {"test": address})
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def jars():
    return [path.read_bytes() for path in download.neo4j_folder().rglob("*.jar")]


def test_a_cut_connection_is_retried_and_a_whole_jar_is_not_fetched_again(repository):
    repository.answers = [JAR[:5], JAR]
    download.fetch_neo4j(QUIET)
    download.fetch_neo4j(QUIET)
    assert jars() == [JAR]


def test_a_jar_damaged_in_the_cache_is_fetched_again(repository):
    repository.answers = [JAR, JAR]
    next(download.fetch_neo4j(QUIET).rglob("*.jar")).write_bytes(b"damaged")
    download.fetch_neo4j(QUIET)
    assert jars() == [JAR]


def test_a_bad_download_is_never_kept(repository):
    repository.answers = [JAR.upper()] * 2
    with pytest.raises(ServerError, match=r"part 1\.0.*expected checksum"):
        download.fetch_neo4j(QUIET)
    assert jars() == []


def test_no_network_is_named(repository):
    repository.shutdown()
    repository.server_close()
    with pytest.raises(ServerError, match="check the network connection"):
        download.fetch_neo4j(QUIET)
