"""Bring an atlas up, rebuild it, take it down, and tell its state."""

import os
from contextlib import closing
from typing import TYPE_CHECKING, Any, Unpack

from atlas.connection import Connection, named_server
from atlas.errors import ConflictError, InputError
from atlas.progress import Progress
from atlas.server import process
from atlas.server.config import Ports, is_read_only
from atlas.server.download import fetch_neo4j
from atlas.server.home import Home, Store
from atlas.settings import FORMAT, Options, Settings

if TYPE_CHECKING:
    import polars as pl

    from atlas.backups.restoring import Consent

Folder = str | os.PathLike[str] | None


def up(
    home: Folder = None,
    *,
    own_server: bool = False,
    quiet: bool = False,
    **options: Unpack[Options],
) -> str:
    """Build the atlas if this home has none, start its server, and return the Browser's address.

    Parameters
    ----------
    home
        The atlas's folder; by default ``ATLAS_HOME``, or else one in the user's data folder.
    own_server
        Allow the atlas to be loaded into the server that ``NEO4J_URI`` names, whose address is
        then returned.
    quiet
        Show no progress.
    **options
        ``hazard``, ``p_low``, ``p_high``, ``max_states`` and ``evaluation``. On an existing atlas
        they must agree with what it was built for.
    """
    place, progress = Home.named(home), Progress(quiet)
    if server := named_server(home):
        from atlas.own_server import load_server

        with closing(server):
            load_server(server, own_server, options, progress)
        return server.uri
    if own_server:
        raise InputError("--own-server needs NEO4J_URI to be set, and no --home or ATLAS_HOME")
    _settings_for(place, options)  # bad options are refused before anything is made
    with place.locked(progress):
        settings = _settings_for(place, options)
        _clear_unfinished(place)
        store = place.current
        if store is None:
            from atlas.build import building

            with building(place, settings, fetch_neo4j(progress), Ports(), progress) as store:
                pass
        elif store.settings.format < FORMAT:
            from atlas.rebuilding import replace_store

            progress.note("An earlier release made this atlas; it is being brought up to date.")
            store = replace_store(store, settings, False, progress)
        else:
            _ensure_running(store, progress)
        return Ports.of(store).browser_address


def rebuild(
    home: Folder = None,
    *,
    consent: "Consent" = False,
    quiet: bool = False,
    **options: Unpack[Options],
) -> str:
    """Build the atlas again, keeping all that users stored; return the Browser's address.

    Parameters
    ----------
    consent
        Go on although some things are attached to programs or motifs that the new atlas lacks.
        It may be a function that is given their list and decides. They stay in a backup.
    **options
        The settings to change, as for `up`. The others stay as they are.
    """
    from atlas.rebuilding import replace_store

    place, progress = managed_home(home, "rebuild"), Progress(quiet)
    place.require_current()
    with place.locked(progress):
        store = place.require_current()
        settings = store.settings.changed(options)
        _clear_unfinished(place)
        return Ports.of(replace_store(store, settings, consent, progress)).browser_address


def down(home: Folder = None, *, quiet: bool = False) -> bool:
    """Stop the atlas's server, and tell whether it was running. Nothing stored is lost."""
    place = managed_home(home, "down")
    if not place.stores():
        return False
    with place.locked(Progress(quiet)):
        return sum(process.stop(store) for store in place.stores()) > 0


def reset_password(home: Folder = None, *, quiet: bool = False) -> None:
    """Give the atlas a new password, drop any other login, and start it. The graph is untouched."""
    from atlas.server.admin import reset_logins

    place, progress = managed_home(home, "password"), Progress(quiet)
    place.require_current()
    with place.locked(progress):
        store, neo4j = place.require_current(), fetch_neo4j(progress)
        with progress.step("Setting a new password"):
            process.stop(store)
            reset_logins(store, neo4j)
        _ensure_running(store, progress)


def status(home: Folder = None) -> "pl.DataFrame":
    """Return one row: the atlas's state, addresses, settings and counts."""
    import polars as pl

    row: dict[str, Any] = {"state": "not built", "bolt": None, "browser": None, "home": None}
    if server := named_server(home):
        with closing(server):
            row.update(_server_status(server), bolt=server.uri)
    else:
        row.update(_home_status(Home.named(home)))
    return pl.DataFrame([row], schema_overrides=dict.fromkeys(list(row)[:4], pl.String))


def managed_home(home: Folder, command: str) -> Home:
    """Return the home meant by a command that makes no sense for a server of the user's own."""
    if server := named_server(home):
        server.close()
        raise ConflictError(
            f"NEO4J_URI names a server of your own, and `atlas {command}` applies only to one "
            "that the atlas runs: unset it, or name a --home"
        )
    return Home.named(home)


def _home_status(home: Home) -> dict[str, Any]:
    store, row = home.current, {"home": str(home.path)}
    if store is None:
        return {**row, "state": "unfinished" if home.stores() else "not built"}
    if not process.find(store):
        return {**row, **store.settings.row(), "state": "stopped"}
    ports = Ports.of(store)
    row.update(state="running", bolt=ports.bolt_address, browser=ports.browser_address)
    with closing(process.connection_to(store)) as connection:
        return {**row, **store.settings.row(), **connection.read("counts")[0]}


def _server_status(server: Connection) -> dict[str, Any]:
    for row in server.read("atlas"):
        settings = Settings.from_row(row["atlas"])
        return {"state": "running", **settings.row(), **server.read("counts")[0]}
    return {"state": "unfinished" if server.read("build/load") else "not built"}


def _ensure_running(store: Store, progress: Progress) -> None:
    if is_read_only(store):  # a rebuild was killed while it read this store
        process.stop(store)
    if not process.find(store):
        neo4j = fetch_neo4j(progress)
        with progress.step("Starting Neo4j"):
            process.start(store, neo4j, Ports.of(store))


def _clear_unfinished(home: Home) -> None:
    """Remove what a killed build left behind. The caller holds the home's lock."""
    home.empty_bin()
    for store in home.stores():
        if store.unfinished:
            process.discard(store)
        elif store != home.current:
            process.stop(store)


def _settings_for(home: Home, options: Options) -> Settings:
    store = home.current
    if store is None:
        return Settings().changed(options)
    advice = "`atlas rebuild` with the same options changes it and keeps what you stored"
    return store.settings.confirm(options, str(home.path), f"{advice}; or use another --home")
