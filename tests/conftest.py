"""Real atlases for the tests: one full and one small, shared, and empty homes for the rest."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

import atlas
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
def small_home(request):
    """Programs of up to four states. Tests may write to it, and remove what they wrote."""
    yield from shared_home(request, "petit atlas à côté", max_states=4)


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
