"""What every kind of question needs: the connection, the settings, and finding programs."""

import warnings
from collections.abc import Iterable, Mapping
from types import TracebackType
from typing import Any, Self

import polars as pl

from atlas.api.frames import frame_of
from atlas.api.selection import ProgramLike, Selection, checked, program_key
from atlas.api.summaries import rows_to_show, unknown_names
from atlas.connection import Connection
from atlas.errors import InputError, NotFoundError, ServerError
from atlas.limits import check_number
from atlas.programs.program import Program
from atlas.queries import TIMEOUT, cypher, selected
from atlas.queries.runner import Row
from atlas.settings import COMPLETE_STATES, Settings
from atlas.task import Task


class Base:
    """A connection to an atlas."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def close(self) -> None:
        """Close the connection. The server keeps running."""
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.close()

    @property
    def settings(self) -> Settings:
        """What the atlas was built for."""
        return Settings.from_row(self._atlas)

    @property
    def task(self) -> Task:
        """The task that the atlas's rewards, ranks and trees refer to."""
        return self.settings.task

    def cypher(
        self,
        query: str,
        parameters: Mapping[str, Any] | None = None,
        /,
        *,
        write: bool = False,
        timeout: float = TIMEOUT,
        **named: Any,
    ) -> pl.DataFrame:
        """Run any Cypher query.

        Parameters
        ----------
        parameters, **named
            The values of the query's ``$parameters``. One called ``write`` or ``timeout`` goes
            in the mapping.
        write
            Allow the query to change the graph.
        timeout
            Seconds after which the query is stopped; 0 sets no limit.

        Returns
        -------
        polars.DataFrame
            Nodes, relationships and maps become structs, and a path the list of its nodes.
            ``EXPLAIN`` and ``PROFILE`` give the plan, and a change with no ``RETURN`` its counts.
        """
        if check_number("timeout", timeout) < 0:
            raise InputError(f"timeout must be 0 or more seconds, got {timeout}")
        if not query.strip():
            raise InputError("the query is empty")
        values = {key: _parameter(value) for key, value in {**(parameters or {}), **named}.items()}
        try:
            rows, summary = self._connection.run_with_summary(query, values, write, timeout)
        except (TypeError, ValueError, OverflowError) as error:
            raise InputError(f"a parameter cannot be sent to Neo4j: {error}") from error
        for text in unknown_names(summary):
            warnings.warn(text, stacklevel=2)
        return frame_of(rows_to_show(rows, summary), {})

    @property
    def _atlas(self) -> Row:
        rows = self._connection.read("atlas")
        if not rows:
            raise ServerError(
                f"the server at {self._connection.uri} holds no finished atlas: "
                "`atlas up` builds one, and `atlas rebuild` restores one that was damaged"
            )
        return dict(rows[0]["atlas"])

    def _table(self, question: str, /, **parameters: Any) -> pl.DataFrame:
        """Return the rows of one of our queries."""
        return frame_of(self._connection.table(cypher(question), parameters))

    def _select(self, question: str, selection: Selection, /, **parameters: Any) -> pl.DataFrame:
        """Return a question's programs with their attributes, narrowed by a selection."""
        parameters["where"] = self._where(selection)
        return frame_of(self._connection.table(selected(question), parameters))

    def _where(self, selection: Selection) -> Row:
        where = checked(selection)
        if "programs" in where:
            where["programs"] = self._names(where["programs"])
        if "subgroup" in where:
            count = len(self._connection.read("subgroups"))
            if max(where["subgroup"], default=0) > count:
                raise NotFoundError(
                    f"there is no subgroup {max(where['subgroup'])}; this atlas has {count}"
                )
        return where

    def _name(self, program: ProgramLike) -> str:
        """Return the name of a program that must be in the atlas."""
        return self._names([program])[0]

    def _names(self, programs: Iterable[ProgramLike]) -> list[str]:
        keys = [program_key(program) for program in programs]
        found = self._connection.table(cypher("names"), {"programs": keys}).values
        for key, name in found:
            if name is None:
                raise self._absent(key)
        return [name for _, name in found]

    def _absent(self, key: str | int) -> NotFoundError:
        count, most = sum(self._atlas["programs_by_size"]), self.settings.max_states
        if isinstance(key, int):
            return NotFoundError(f"no program has rank {key}: the ranks are 0 to {count - 1}")
        holds = f"those of up to {most} states"
        if most > COMPLETE_STATES:
            holds = "those of up to 5 states and the good ones of 6"
        return NotFoundError(f"{key} is a program, but this atlas holds only {holds}")


def _parameter(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _parameter(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range | pl.Series):
        return [_parameter(item) for item in value]
    return value.name if isinstance(value, Program) else value
