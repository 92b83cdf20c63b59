"""Run Cypher on a server."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

import neo4j

from atlas.queries import TIMEOUT, cypher, gathered, parameters_of

Row = dict[str, Any]
NO_TIMEOUT = 0

# Or the driver would print in full each warning that `run_with_summary` asks for.
logging.getLogger("neo4j.notifications").addHandler(logging.NullHandler())


class Rows(NamedTuple):
    """A query's result."""

    columns: list[str]
    values: list[list[Any]]

    def dicts(self) -> list[Row]:
        """Return each row by column name."""
        return [dict(zip(self.columns, row, strict=True)) for row in self.values]


class Runner:
    """A pool of connections to one server, safe to share between threads."""

    def __init__(self, uri: str, username: str, password: str) -> None:
        self.uri = uri
        self._driver = neo4j.GraphDatabase.driver(
            uri,
            auth=(username, password),
            notifications_min_severity="OFF",
            telemetry_disabled=True,
            connection_timeout=15,
        )

    def close(self) -> None:
        """Close the connections."""
        self._driver.close()

    @contextmanager
    def session(self, write: bool, **options: Any) -> Iterator[neo4j.Session]:
        """Open a session. The server refuses any change in one that is not for writing."""
        mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
        with self._driver.session(default_access_mode=mode, fetch_size=-1, **options) as session:
            yield session

    def run(
        self,
        text: str,
        parameters: Mapping[str, Any],
        write: bool = False,
        timeout: float = TIMEOUT,
    ) -> Rows:
        """Run a query once, with no retry: running out of memory counts as a transient error."""
        with self.session(write) as session:
            return _rows(session.run(neo4j.Query(text, timeout=timeout), dict(parameters)))

    def run_with_summary(
        self, text: str, parameters: Mapping[str, Any], write: bool, timeout: float
    ) -> tuple[Rows, neo4j.ResultSummary]:
        """Like `run`, with the server's warnings, its plan and its counts of changes."""
        with self.session(write, notifications_min_severity="WARNING") as session:
            result = session.run(neo4j.Query(text, timeout=timeout), dict(parameters))
            return _rows(result), result.consume()

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        """Run one of our queries. A parameter that is left out is null."""
        return self.run(*_filled(cypher(name), parameters)).dicts()

    def read_all(self, name: str, /, **parameters: Any) -> list[Row]:
        """Like `read`, for a query that is known to take long."""
        return self.run(*_filled(cypher(name), parameters), False, NO_TIMEOUT).dicts()

    def last_commit(self) -> frozenset[str]:
        """Return a token that changes whenever anything is committed."""
        with self.session(False) as session:
            session.run("RETURN 1").consume()
            return session.last_bookmarks().raw_values

    def table(self, text: str, parameters: Mapping[str, Any]) -> Rows:
        """Run one of our queries, given as text, whose result may be long."""
        text, columns = gathered(text)
        return Rows(columns, self.run(*_filled(text, parameters)).values[0][0])

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        """Run one of our queries that changes the graph, however long it takes."""
        return self.run(*_filled(cypher(name), parameters), True, NO_TIMEOUT).dicts()

    @contextmanager
    def transaction(self) -> Iterator[Callable[..., list[Row]]]:
        """Yield a function like `write`; what it does is kept only if the whole block ends well."""
        with self.session(True) as session, session.begin_transaction(timeout=NO_TIMEOUT) as begun:

            def write(name: str, /, **parameters: Any) -> list[Row]:
                return _rows(begun.run(*_filled(cypher(name), parameters))).dicts()

            yield write


def _filled(text: str, parameters: Mapping[str, Any]) -> tuple[str, Row]:
    return text, {**dict.fromkeys(parameters_of(text)), **parameters}


def _rows(result: neo4j.Result) -> Rows:
    return Rows(list(result.keys()), result.values())
