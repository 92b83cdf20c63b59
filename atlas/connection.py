"""A connection whose failures are the atlas's own errors, each in one line."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import neo4j
from neo4j import exceptions

from atlas.errors import AtlasError, ConflictError, InputError, QueryError, ServerError
from atlas.queries import TIMEOUT
from atlas.queries.runner import Runner


class Connection(Runner):
    """A `Runner` that raises `AtlasError`."""

    def __init__(self, uri: str, username: str, password: str) -> None:
        try:
            super().__init__(uri, username, password)
        except (exceptions.ConfigurationError, ValueError) as error:
            raise InputError(f"that is not the address of a Neo4j server: {error}") from error

    @contextmanager
    def session(self, write: bool, **options: Any) -> Iterator[neo4j.Session]:
        """Open a session, and explain whatever goes wrong in it."""
        try:
            with super().session(write, **options) as session:
                yield session
        except exceptions.Neo4jError as error:
            raise self._explain(error) from None
        except exceptions.DriverError as error:
            raise ServerError(
                f"no connection to Neo4j at {self.uri} ({_first_line(str(error))}); "
                "`atlas status` tells whether it is running"
            ) from error

    def _explain(self, error: exceptions.Neo4jError) -> AtlasError:
        code, message = error.code or "", _first_line(error.message or str(error))
        if isinstance(error, exceptions.AuthError) or "AuthenticationRateLimit" in code:
            return ServerError(
                f"Neo4j at {self.uri} refused the password; if you changed it, put the new one "
                "in the home's neo4j-password file or run `atlas password --reset` (for your own "
                "server, set NEO4J_PASSWORD)"
            )
        if "AccessMode" in code:
            return QueryError(
                "this query changes the graph, and queries are read-only "
                "unless you pass --write (in Python, write=True)"
            )
        if "TransactionTimedOut" in code:
            return QueryError(
                "the query ran past its time limit and was stopped; narrow it, or allow more "
                f"than the usual {TIMEOUT} s with `atlas cypher --timeout` (in Python, timeout=)"
            )
        if "ConstraintValidationFailed" in code:
            return ConflictError(f"that would duplicate something already stored: {message}")
        if "ReadOnly" in code:
            return QueryError(
                "the atlas is read-only while it is rebuilt; `atlas up` waits for that"
            )
        if "Memory" in code:
            return QueryError("the query needs more memory than the server has; narrow it")
        return QueryError(message)


def named_server(home: object) -> Connection | None:
    """Connect to the server that ``NEO4J_URI`` names, if it is set and no home is named."""
    uri = os.environ.get("NEO4J_URI")
    if not uri or home or os.environ.get("ATLAS_HOME"):
        return None
    username = os.environ.get("NEO4J_USERNAME", "neo4j")
    return Connection(uri, username, os.environ.get("NEO4J_PASSWORD", ""))


def _first_line(text: str) -> str:
    return text.strip().partition("\n")[0]
