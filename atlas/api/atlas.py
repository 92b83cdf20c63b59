"""The `Atlas` object, and how to get one."""

import os

from atlas.api.backups import Backups
from atlas.api.behavior import Behavior
from atlas.api.cohorts import Cohorts
from atlas.api.exports import Exports
from atlas.api.programs import Programs
from atlas.api.sweeps import Sweeps
from atlas.connection import named_server
from atlas.errors import AtlasError, ServerError
from atlas.server.home import Home
from atlas.server.process import connection_to
from atlas.settings import FORMAT


class Atlas(Exports, Programs, Behavior, Cohorts, Backups, Sweeps):
    """A running atlas. Get one with `connect`; threads may share it.

    Every table is a polars frame. Wherever a program is wanted, give its rank, its name in any
    state order, or a `Program`. Whatever lists programs takes the keywords of `Selection`.
    """

    def __repr__(self) -> str:
        return f"<Atlas at {self._connection.uri}>"


def connect(home: str | os.PathLike[str] | None = None) -> Atlas:
    """Connect to the atlas that `up` started.

    Parameters
    ----------
    home
        The atlas's folder. Without it, ``ATLAS_HOME`` is used; then the server of ``NEO4J_URI``,
        ``NEO4J_USERNAME`` and ``NEO4J_PASSWORD``; then the folder in the user's data folder.
    """
    if server := named_server(home):
        # The variable may be left over from another project, whose server must not be written to.
        try:
            if not server.read("atlas"):
                raise ServerError(
                    f"NEO4J_URI points at {server.uri}, which holds no finished atlas: load one "
                    "with `atlas up --own-server`, or unset it, or name a --home"
                )
        except AtlasError:
            server.close()
            raise
        return Atlas(server)
    store = Home.named(home).require_current()
    if store.settings.format < FORMAT:
        raise ServerError(
            "this atlas was made by an earlier release: `atlas up` brings it up to date, "
            "and keeps what you stored"
        )
    return Atlas(connection_to(store))
