"""Commands about behaviour inside the network."""

from typing import TYPE_CHECKING, Annotated, Unpack

import typer

from atlas.api.selection import Selection
from atlas.cli.command import command, connect
from atlas.cli.options import SELECTION, OptionalProgram, ProgramArgument

if TYPE_CHECKING:
    import polars as pl


@command(SELECTION)
def key_mutations(
    program: OptionalProgram = None, **selection: Unpack[Selection]
) -> "pl.DataFrame":
    """List the key mutations on a program's lineage, or all of them."""
    with connect() as db:
        return db.key_mutations(program, **selection)


@command(SELECTION)
def confusions(program: ProgramArgument, **selection: Unpack[Selection]) -> "pl.DataFrame":
    """List the ten programs that one is likeliest to be taken for."""
    with connect() as db:
        return db.confusions(program, **selection)


@command(SELECTION)
def convergence(
    min_likeness: Annotated[float, typer.Option(help="From 0, to 1 for the same behaviour.")] = 0.9,
    min_steps: Annotated[int, typer.Option(help="The least distance in the behaviour tree.")] = 6,
    **selection: Unpack[Selection],
) -> "pl.DataFrame":
    """List pairs that are alike in behaviour and far apart in the tree."""
    with connect() as db:
        return db.convergence(min_likeness=min_likeness, min_steps=min_steps, **selection)


@command(SELECTION)
def jumps(**selection: Unpack[Selection]) -> "pl.DataFrame":
    """List where the performance tree jumps in behaviour."""
    with connect() as db:
        return db.jumps(**selection)


@command()
def thresholds(
    rewards: Annotated[
        list[float] | None, typer.Argument(help="Reward rates [usual: nine around WSLG's].")
    ] = None,
) -> "pl.DataFrame":
    """Count the good programs and the network at other reward thresholds."""
    with connect() as db:
        return db.thresholds(rewards or None)
