"""Loading a server of the user's own: a second real one or, with --docker, the official image."""

import json
import os
import re
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

import atlas
from atlas.connection import Connection
from atlas.progress import QUIET
from atlas.queries import cypher, runner
from atlas.server import admin, process
from atlas.server.config import Ports, configure
from atlas.server.download import fetch_neo4j
from atlas.server.home import Home
from atlas.settings import Settings
from tests.command import Command

COMPOSE = Path(__file__).parents[2] / "docker" / "compose.yaml"


@pytest.fixture
def address(request, home):
    """The address and password of an empty server."""
    if request.config.getoption("--docker"):
        from testcontainers.neo4j import Neo4jContainer

        image = re.search(r"image: (\S+)", COMPOSE.read_text())[1]
        with Neo4jContainer(image) as container:
            yield container.get_connection_url(), container.password
        return
    home.mkdir()
    store, neo4j = Home(home).new_store(Settings()), fetch_neo4j(QUIET)
    configure(store, Ports(0, 0).or_free())
    with admin.setting_password(store, neo4j):
        pass
    process.start(store, neo4j, Ports(0, 0))
    yield Ports.of(store).bolt_address, store.home.password


def whole_graph(db):
    return db.cypher(
        """MATCH (a)-[r]->(b) WHERE NOT 'Gene' IN labels(a)
           RETURN type(r) AS type, coalesce(a.name, '') AS a,
                  toString(coalesce(b.name, b.number)) AS b,
                  r.mutation, r.reversal, r.similarity, r.share, r.probability, r.prevalence
           ORDER BY type, a, b"""
    )


def test_loading_is_asked_for_resumable_and_touches_nothing_else(address, small, monkeypatch):
    uri, password = address
    monkeypatch.setenv("NEO4J_URI", uri)
    monkeypatch.setenv("NEO4J_PASSWORD", password)
    cli = Command(dict(os.environ))
    with closing(Connection(uri, "neo4j", password)) as theirs:
        theirs.run("CREATE (:Gene {name: 'Drd1'})-[:HAS]->(:Mutation {code: 7})", {}, write=True)
        assert "--own-server" in cli.error("up")
        assert "holds no finished atlas" in cli.error("cypher", "CREATE ()", "--write")
        assert "already uses Mutation" in cli.error("up", "--own-server")
        assert "a server of your own" in cli.error("down")
        assert theirs.run("MATCH (n) RETURN count(n)", {}).values == [[2]]
        assert theirs.run("SHOW CONSTRAINTS", {}).values == []
        theirs.run("MATCH (n:Mutation) REMOVE n:Mutation SET n:Variant", {}, write=True)

        # The load is cut short among the edges, and again among the motifs.
        def interrupted_at(query, call):
            calls = iter(range(10**6))
            filled = runner._filled

            def interrupt(text, parameters):
                if text == cypher(query) and next(calls) == call:
                    raise KeyboardInterrupt
                return filled(text, parameters)

            with monkeypatch.context() as patch:
                patch.setattr(runner, "_filled", interrupt)
                with pytest.raises(KeyboardInterrupt):
                    atlas.up(own_server=True, quiet=True, max_states=4)

        interrupted_at("build/edges", 2)
        assert cli.rows("status")[0]["state"] == "unfinished"
        assert "its load is unfinished" in cli.error("up", "--hazard", "0.1")
        interrupted_at("build/measures", 1)
        assert cli("up").strip() == cli("up").strip() == uri

        assert theirs.run("MATCH (g:Gene)-->(v) RETURN g {.*}, labels(v), v {.*}", {}).values == [
            [{"name": "Drd1"}, ["Variant"], {"code": 7}]
        ]
    with atlas.connect() as db:
        assert db.programs().equals(small.programs())
        assert whole_graph(db).equals(whole_graph(small))


@pytest.mark.skipif(not shutil.which("docker-compose"), reason="docker-compose is not installed")
def test_the_compose_file_is_valid_and_safe():
    command = ["docker-compose", "-f", COMPOSE, "config", "--format", "json"]
    assert subprocess.run(command, capture_output=True).returncode != 0  # it has no password
    chosen = {**os.environ, "NEO4J_PASSWORD": "chosen by the user"}
    service = json.loads(subprocess.check_output(command, env=chosen))["services"]["neo4j"]
    assert {port["host_ip"] for port in service["ports"]} == {"127.0.0.1"}
    assert service["environment"]["NEO4J_AUTH"] == "neo4j/chosen by the user"
    assert service["volumes"][0]["target"] == "/data"
    assert service["healthcheck"]["test"]
