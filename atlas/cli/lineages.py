"""Commands that trace programs through trees and along mutations."""

from typing import TYPE_CHECKING, Annotated, Unpack

import typer

from atlas.api.selection import Selection
from atlas.cli.command import command, connect, note
from atlas.cli.options import SELECTION, OtherArgument, ProgramArgument, TreeOption

if TYPE_CHECKING:
    import polars as pl


@command(SELECTION)
def lineage(
    program: ProgramArgument, tree: TreeOption = "performance", **selection: Unpack[Selection]
) -> "pl.DataFrame":
    """Trace a program from its root, mutation by mutation."""
    with connect() as db:
        return db.lineage(program, tree, **selection)


@command(SELECTION)
def descendants(
    program: ProgramArgument,
    tree: TreeOption = "performance",
    depth: Annotated[int | None, typer.Option(help="At most this many steps down.")] = None,
    **selection: Unpack[Selection],
) -> "pl.DataFrame":
    """List the programs below one in a tree, nearest first."""
    with connect() as db:
        return db.descendants(program, tree, depth=depth, **selection)


@command()
def ancestor(
    program: ProgramArgument, other: OtherArgument, tree: TreeOption = "performance"
) -> "pl.DataFrame":
    """Find the nearest ancestor that two programs share."""
    with connect() as db:
        found = db.common_ancestor(program, other, tree)
    if found.is_empty():
        note("These programs lie under different roots, so they have no common ancestor.")
    return found


@command(SELECTION)
def neighbors(program: ProgramArgument, **selection: Unpack[Selection]) -> "pl.DataFrame":
    """List the programs one mutation away."""
    with connect() as db:
        return db.neighbors(program, **selection)


@command()
def path(
    program: ProgramArgument,
    other: OtherArgument,
    good: Annotated[bool, typer.Option("--good", help="Pass through good programs only.")] = False,
) -> "pl.DataFrame":
    """Find a shortest chain of mutations between two programs."""
    with connect() as db:
        return db.path(program, other, good=good)
