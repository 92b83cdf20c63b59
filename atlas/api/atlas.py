"""The `Atlas` object, and how to get one."""

import os

from atlas.api.behavior import Behavior
from atlas.api.fits import Fits
from atlas.api.motifs import Motifs
from atlas.api.programs import Programs
from atlas.connection import Connection
from atlas.server.home import USERNAME, Home
from atlas.server.process import connection_to


class Atlas(Programs, Behavior, Motifs, Fits):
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
    uri = os.environ.get("NEO4J_URI")
    if uri and not home and not os.environ.get("ATLAS_HOME"):
        username = os.environ.get("NEO4J_USERNAME", USERNAME)
        return Atlas(Connection(uri, username, os.environ.get("NEO4J_PASSWORD", "")))
    return Atlas(connection_to(Home.named(home).require_current()))
