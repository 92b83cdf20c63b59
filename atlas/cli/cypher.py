"""The command that runs any Cypher query."""

import json
import sys
import warnings
from typing import TYPE_CHECKING, Annotated, Any

import typer

from atlas.cli.command import command, connect, note
from atlas.errors import InputError
from atlas.queries import TIMEOUT

if TYPE_CHECKING:
    import polars as pl


@command()
def cypher(
    query: Annotated[str, typer.Argument(help="The query, or - to read it from standard input.")],
    param: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="A parameter: JSON if it is that, or else text."),
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Allow changes to the graph.")] = False,
    timeout: Annotated[float, typer.Option(help="Seconds allowed; 0 sets no limit.")] = TIMEOUT,
) -> "pl.DataFrame":
    """Run a Cypher query, read-only unless you pass --write."""
    parameters = {name: _value(text) for name, text in assignments(param, "--param").items()}
    text = sys.stdin.read() if query == "-" else query
    with connect() as db, warnings.catch_warnings(record=True) as doubts:
        table = db.cypher(text, parameters, write=write, timeout=timeout)
    for doubt in doubts:
        note(f"Warning: {doubt.message}")
    return table


def assignments(given: list[str] | None, option: str) -> dict[str, str]:
    """Split the NAME=VALUE pairs of a repeatable option."""
    pairs = {}
    for pair in given or []:
        name, equals, text = pair.partition("=")
        if not name or not equals:
            raise InputError(f"{option} takes NAME=VALUE, got {pair!r}")
        pairs[name] = text
    return pairs


def _value(text: str) -> Any:
    try:
        return json.loads(text, parse_constant=str)
    except ValueError:
        return text
