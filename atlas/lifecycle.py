"""Bring an atlas up, take it down, and tell its state."""

import os
from contextlib import closing
from typing import TYPE_CHECKING, Unpack

from atlas.errors import ConflictError
from atlas.progress import Progress
from atlas.server import process
from atlas.server.config import Ports
from atlas.server.download import fetch_neo4j
from atlas.server.home import Home, Store
from atlas.settings import Options, Settings

if TYPE_CHECKING:
    import polars as pl

Folder = str | os.PathLike[str] | None


def up(home: Folder = None, *, quiet: bool = False, **options: Unpack[Options]) -> str:
    """Build the atlas if this home has none, start its server, and return the Browser's address.

    Parameters
    ----------
    home
        The atlas's folder; by default ``ATLAS_HOME``, or else one in the user's data folder.
    quiet
        Show no progress.
    **options
        ``hazard``, ``p_low``, ``p_high``, ``max_states`` and ``evaluation``. On an existing atlas
        they must agree with what it was built for.
    """
    place, progress = Home.named(home), Progress(quiet)
    _settings_for(place, options)  # bad options are refused before anything is made
    with place.locked(progress):
        settings = _settings_for(place, options)
        clear_unfinished(place)
        store = place.current
        if store is None:
            from atlas.build import building

            with building(place, settings, fetch_neo4j(progress), Ports(), progress) as store:
                pass
        else:
            ensure_running(store, progress)
            with closing(process.connection_to(store)) as connection:
                if not connection.read("atlas"):
                    progress.note("The Atlas node has been deleted; `atlas rebuild` restores it.")
        return Ports.of(store).browser_address


def down(home: Folder = None, *, quiet: bool = False) -> bool:
    """Stop the atlas's server, and tell whether it was running. Nothing stored is lost."""
    place = Home.named(home)
    if not place.stores():
        return False
    with place.locked(Progress(quiet)):
        return any([process.stop(store) for store in place.stores()])  # noqa: C419 (stop them all)


def status(home: Folder = None) -> "pl.DataFrame":
    """Return one row: the atlas's state, addresses, settings and counts."""
    import polars as pl

    place = Home.named(home)
    store = place.current
    row = {"state": "not built", "bolt": None, "browser": None, "home": str(place.path)}
    if store is None:
        if place.stores():
            row["state"] = "unfinished"
    elif process.find(store):
        ports = Ports.of(store)
        row.update(state="running", bolt=ports.bolt_address, browser=ports.browser_address)
        with closing(process.connection_to(store)) as connection:
            row.update(store.settings.row(), **connection.read("counts")[0])
    else:
        row.update(store.settings.row(), state="stopped")
    return pl.DataFrame([row], schema_overrides={"bolt": pl.String, "browser": pl.String})


def ensure_running(store: Store, progress: Progress) -> None:
    """Start a finished store's server, unless it runs."""
    if not process.find(store):
        neo4j = fetch_neo4j(progress)
        with progress.step("Starting Neo4j"):
            process.start(store, neo4j, Ports.of(store))


def clear_unfinished(home: Home) -> None:
    """Remove what a killed build left behind. The caller holds the home's lock."""
    home.empty_bin()
    for store in home.stores():
        if store.unfinished:
            process.discard(store)


def _settings_for(home: Home, options: Options) -> Settings:
    store = home.current
    if store is None:
        return Settings().changed(options)
    wanted = store.settings.changed(options)
    if wanted != store.settings.changed({}):
        raise ConflictError(
            f"{home.path} holds an atlas for {store.settings}, not {wanted}: change it with "
            "`atlas rebuild` and the same options, which keeps what you stored, "
            "or use another --home"
        )
    return wanted
