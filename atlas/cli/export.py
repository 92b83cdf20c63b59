"""The command that hands programs and edges to other tools."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack

import typer

from atlas.api.selection import Selection
from atlas.cli.command import command, connect
from atlas.cli.options import SELECTION
from atlas.progress import Progress

if TYPE_CHECKING:
    import polars as pl


@command(SELECTION)
def export(
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="It ends in .gexf, .graphml, .csv or .parquet.")
    ],
    tree: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="This tree's links, in place of every mutation."),
    ] = None,
    ancestors: Annotated[
        bool, typer.Option("--ancestors", help="Add what joins the selection to the tree's roots.")
    ] = False,
    edges: Annotated[bool, typer.Option(help="Write the edges too.")] = True,
    replace: Annotated[bool, typer.Option("--replace", help="Write over existing files.")] = False,
    **selection: Unpack[Selection],
) -> "pl.DataFrame":
    """Write programs and the edges among them for Gephi, networkx or a data frame."""
    with connect() as db, Progress().step("Exporting"):
        return db.export(out, tree, ancestors=ancestors, edges=edges, replace=replace, **selection)
