"""A kill -9 during saves loses no acknowledged fit and leaves no partial one."""

import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import atlas
from atlas.server import java
from atlas.server.home import Home
from tests.store.making import stored_nodes
from tests.store.saver import nth_fit

PATIENCE = 240


@contextmanager
def saver(home, first):
    line = [sys.executable, "-m", "tests.store.saver", home, str(first)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(line, cwd=Path(__file__).parents[2], **pipes) as process:
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def first_saves(process, count=3):
    return [int(process.stdout.readline()) for _ in range(count)]


def wait_until_writing(db):
    query = "SHOW TRANSACTIONS YIELD currentQuery WHERE currentQuery STARTS WITH '// Add '"
    deadline = time.monotonic() + PATIENCE
    while db.cypher(query).is_empty():
        assert time.monotonic() < deadline


def check_whole(db, acknowledged):
    stored = db.fits()
    numbers = [int(name[1:]) for name in stored["subject"]]
    assert set(acknowledged) <= set(numbers)
    assert [db.load_fit(key) for key in stored["id"]] == list(map(nth_fit, numbers))
    count = len(stored)
    whole = {"Subject": count, "Session": 2 * count, "Fit": count, "Weight": 2 * count}
    assert stored_nodes(db) == whole
    interrupted = nth_fit(max(acknowledged) + 1)
    assert db.load_fit(db.save(interrupted)) == interrupted


def test_a_client_is_killed(db, small_home):
    with saver(small_home, 0) as client:
        acknowledged = first_saves(client)
        wait_until_writing(db)
        client.kill()
        acknowledged += map(int, client.stdout)
    check_whole(db, acknowledged)


def test_the_server_is_killed(home):
    atlas.up(home, max_states=3, quiet=True)
    (server,) = java.processes(Home.named(home).current, java.SERVER)
    with atlas.connect(home) as db, saver(home, 0) as client:
        acknowledged = first_saves(client)
        wait_until_writing(db)
        server.kill()
        acknowledged += map(int, client.stdout)
        assert "ServerError" in client.stderr.read().splitlines()[-1]
    assert java.has_ended(server, PATIENCE)
    atlas.up(home, quiet=True)
    with atlas.connect(home) as db:
        check_whole(db, acknowledged)
