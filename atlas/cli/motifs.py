"""Commands about motifs and subgroups."""

from typing import TYPE_CHECKING, Annotated, Unpack

import typer

from atlas.api.selection import Selection
from atlas.cli.command import command, connect, note
from atlas.cli.options import SELECTION, OptionalProgram, ProgramArgument

if TYPE_CHECKING:
    import polars as pl

Motif = Annotated[str, typer.Argument(metavar="MOTIF", help="Letters W, w, L and l, such as LWll.")]
Tree = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="[usual: behavior, or outside the network performance]"),
]
_NEVER = "No program on this lineage expresses that motif."


@command()
def motifs(program: OptionalProgram = None) -> "pl.DataFrame":
    """List a program's motifs, or all motifs.

    W is win-stay, w win-go, L lose-stay and l lose-go.
    """
    with connect() as db:
        return db.motifs(program)


@command()
def motif_changes(program: ProgramArgument, tree: Tree = None) -> "pl.DataFrame":
    """Show the motifs gained and lost at each step of a lineage."""
    with connect() as db:
        return db.motif_changes(program, tree)


@command()
def motif_origin(program: ProgramArgument, motif: Motif, tree: Tree = None) -> "pl.DataFrame":
    """Find where on a lineage a motif first appears."""
    with connect() as db:
        found = db.motif_origin(program, motif, tree)
    if found.is_empty():
        note(_NEVER)
    return found


@command(SELECTION)
def motif_heirs(
    program: ProgramArgument, inherited: Motif, tree: Tree = None, **selection: Unpack[Selection]
) -> "pl.DataFrame":
    """List a motif's origin on a lineage, and all that inherit it from there."""
    with connect() as db:
        return db.motif_heirs(program, inherited, tree, **selection)


@command()
def motif_sharing() -> "pl.DataFrame":
    """Count each ensemble's shared and unique motifs (the paper's Fig. 4D)."""
    with connect() as db:
        return db.motif_sharing()


@command()
def subgroups() -> "pl.DataFrame":
    """List the behavioural subgroups of the distinguishable programs."""
    with connect() as db:
        return db.subgroups()


@command()
def subgroup_motifs(
    subgroup: Annotated[int | None, typer.Argument(help="Its number [usual: each].")] = None,
    top: Annotated[int, typer.Option(help="How many motifs a subgroup.")] = 5,
    own: Annotated[
        bool, typer.Option("--own/--all", help="Only non-Bayesian motifs that peak in it.")
    ] = True,
) -> "pl.DataFrame":
    """List a subgroup's most prevalent motifs."""
    with connect() as db:
        return db.subgroup_motifs(subgroup, top=top, own=own)
