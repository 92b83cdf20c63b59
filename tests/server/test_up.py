"""Starting and stopping, and what can go wrong on the way."""

import shutil
import socket
import subprocess
import sys
from collections import namedtuple

import pytest

import atlas
from atlas.server import java
from atlas.server.config import Ports
from atlas.server.home import Home
from tests.command import command_in

SMALL = ("--max-states", "3")


def kill_at(process, step):
    """Kill a command, and nothing that it started, once it has announced a step."""
    with process:
        assert any(step in line for line in iter(process.stderr.readline, ""))
        process.kill()


def test_a_kill_at_any_step_leaves_nothing_that_passes_for_an_atlas(home):
    cli = command_in(home)
    for step in ("Enumerating", "Importing", "Starting", "Growing"):
        kill_at(cli.start("up", *SMALL), step)
        assert cli.rows("status")[0]["state"] == "unfinished"
        assert "run `atlas up`" in cli.error("lineage", "0")
    orphans = java.processes(Home(home).stores()[-1])
    assert orphans

    # The task of a build that never ended binds nobody. This one has WSLG as its only good program.
    cli("up", *SMALL, "--hazard", "0.2", "--p-high", "0.9")
    (status,) = cli.rows("status")
    assert (status["programs"], status["good"], status["network"]) == (129, 1, 1)
    assert all(java.has_ended(orphan, 0) for orphan in orphans)
    assert len(Home(home).stores()) == 1


def test_the_life_of_a_home(home, small_home):
    cli = command_in(home, JAVA_HOME="/nowhere", JAVA_TOOL_OPTIONS="-nonsense", PATH="", LC_ALL="C")
    both = [cli.start("up", "--max-states", "2", "--p-low", "0", "--p-high", "1") for _ in range(2)]
    addresses = {process.communicate()[0].strip() for process in both}
    assert [process.returncode for process in both] == [0, 0]
    (status,) = cli.rows("status")
    assert addresses == {status["browser"]}
    assert (status["state"], status["programs"], status["p_high"]) == ("running", 5, 1)
    assert status["bolt"] != atlas.status(small_home)["bolt"].item()

    # Another task is refused, and a second `up` finds the same server.
    store = Home(home).require_current()
    (server,) = java.processes(store)
    assert "not hazard 0.1" in cli.error("up", "--hazard", "0.1")
    assert cli("up").strip() == cli("up", "--p-low", "0").strip() == status["browser"]
    assert java.processes(store) == [server]

    # The user deletes all of ours and keeps a note; the server is killed, and its port taken.
    cli("cypher", "MATCH (n) DETACH DELETE n WITH count(*) AS gone CREATE (:Note)", "--write")
    server.kill()
    assert java.has_ended(server, 30)
    assert cli.rows("status")[0]["state"] == "stopped"
    assert "is not running" in cli.error("lineage", "0")
    with socket.create_server(("127.0.0.1", Ports.of(store).bolt)):
        cli("up")
    assert "atlas rebuild" in cli.error("programs")
    assert cli.rows("status")[0]["bolt"] != status["bolt"]
    assert cli.rows("cypher", "MATCH (n) RETURN labels(n) AS labels") == [{"labels": ["Note"]}]

    # The password is lost, and a new one opens the same graph.
    old = cli("password")
    Home(home).password_file.unlink()
    assert "--reset" in cli.error("cypher", "RETURN 1")
    assert cli("password", "--reset") != old
    assert cli.rows("cypher", "MATCH (n:Note) RETURN count(n) AS notes") == [{"notes": 1}]

    # `down` ends the server, and no other process, even one that works in the store's folder.
    with subprocess.Popen(
        [sys.executable, "-c", "input()"], cwd=store.path, stdin=subprocess.PIPE
    ) as other:
        cli("down")
        assert not java.processes(store)
        assert "was not running" in cli.run("down").stderr
        assert other.poll() is None
        other.communicate(b"\n")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--hazard 0.5", "hazard must be above 0 and below 0.5, got 0.5"),
        ("--p-low 0.6", "p_low < p_high"),
        ("--max-states 9", "max_states must be from 2 to"),
        ("--evaluation roughly", "evaluation must be exact"),
    ],
)
def test_impossible_settings_are_refused_before_anything_is_made(home, options, cause):
    assert cause in command_in(home).error("up", *options.split())
    assert not home.exists()


def test_commands_on_an_empty_home_say_what_to_do(home):
    cli = command_in(home)
    assert cli.rows("status")[0]["state"] == "not built"
    assert "run `atlas up`" in cli.error("password")
    assert "run `atlas up`" in cli.error("programs")


def test_too_little_disk_space_is_told_before_the_build(home, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: namedtuple("usage", "free")(10**7))
    with pytest.raises(atlas.ServerError, match=r"not enough disk space.*has 10 MB"):
        atlas.up(home, quiet=True)


@pytest.mark.parametrize(
    ("limit", "cause"), [(10**4, "atlas: File too large"), (10**5, "step failed")]
)
def test_a_write_that_fails_during_the_build_takes_one_line(home, small_home, limit, cause):
    import resource

    def cap_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    size = "4" if limit == 10**4 else "3"
    error = command_in(home).error("up", "--max-states", size, preexec_fn=cap_files)
    assert cause in error
    assert "File too large" in error
    assert Home(home).current is None
    assert not [store for store in Home(home).stores() if java.processes(store)]
