"""Real atlases for the tests: one full, a small one for each process, and empty homes."""

import os
import socket
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

import pytest
from hypothesis import settings

import atlas
from atlas.server.config import HOST, Ports
from tests.command import command_in

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

for name in ("ATLAS_HOME", "NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD"):
    os.environ.pop(name, None)


def pytest_addoption(parser):
    parser.addoption(
        "--keep-atlases",
        metavar="FOLDER",
        help="keep the shared atlases running in this folder, for the next run to reuse",
    )
    parser.addoption(
        "--docker",
        action="store_true",
        help="test loading a user's own server on Neo4j's official image, through testcontainers",
    )


def pytest_configure(config):
    """Hold Neo4j's usual ports, or one test's server could take them while another's restarts."""
    for port in astuple(Ports()):
        with suppress(OSError):
            config.add_cleanup(socket.create_server((HOST, port)).close)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep a file's tests in one process, and all files that need the full atlas in the same."""
    full = {item.path for item in items if "full_home" in item.fixturenames}
    for item in items:
        group = "full" if item.path in full else item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group(group))


def shared_home(request, name, **options):
    kept = request.config.getoption("--keep-atlases")
    home = Path(kept or request.getfixturevalue("tmp_path_factory").mktemp("atlas")) / name
    try:
        atlas.up(home, quiet=True, **options)
        yield home
    finally:
        if not kept:
            atlas.down(home)


@pytest.fixture(scope="session")
def full_home(request):
    """All programs on the default task. Tests only read it."""
    yield from shared_home(request, "full")


@pytest.fixture(scope="session")
def small_home(request, worker_id):
    """Programs of up to four states. Tests may write to it, and remove what they wrote."""
    yield from shared_home(request, f"petit atlas à côté {worker_id}", max_states=4)


@pytest.fixture(scope="session")
def full(full_home):
    with atlas.connect(full_home) as db:
        yield db


@pytest.fixture(scope="session")
def small(small_home):
    with atlas.connect(small_home) as db:
        yield db


@pytest.fixture
def cli(small_home):
    """The atlas command, on the small atlas."""
    return command_in(small_home)


@pytest.fixture
def home(tmp_path):
    """A home that does not exist yet. Whatever runs in it is stopped afterwards."""
    yield tmp_path / "home"
    atlas.down(tmp_path / "home")
