"""Commands that make, list and measure trees."""

from typing import TYPE_CHECKING, Annotated, Unpack

import typer

from atlas.api.selection import Selection
from atlas.cli.command import command, connect, note
from atlas.cli.options import SELECTION
from atlas.progress import Progress

if TYPE_CHECKING:
    import polars as pl

Name = Annotated[str, typer.Argument(metavar="NAME", help="The tree's name.")]
Attribute = Annotated[
    str,
    typer.Option(metavar="ATTRIBUTE", help="A numeric property of programs, or shuffled_reward."),
]
Seed = Annotated[
    int | None, typer.Option(help="The seed of shuffled_reward [usual: the tree's, or 0].")
]


@command()
def embed(
    name: Name,
    by: Attribute,
    low_first: Annotated[
        bool | None,
        typer.Option(
            "--low-first/--high-first",
            help="Which parents to prefer [usual: high, but low for wiring_length].",
        ),
    ] = None,
    seed: Seed = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace a tree of this name.")
    ] = False,
) -> "pl.DataFrame":
    """Make a tree ordered by any attribute, and print its smoothness."""
    with connect() as db, Progress().step("Growing the tree"):
        return db.embed(name, by, low_first=low_first, seed=seed, replace=replace)


@command()
def trees() -> "pl.DataFrame":
    """List the trees, each with its smoothness (the mean |z|) in its own attribute."""
    with connect() as db:
        return db.trees()


@command(SELECTION)
def tree(
    name: Name = "performance",
    attribute: Attribute = "reward",
    seed: Seed = None,
    **selection: Unpack[Selection],
) -> "pl.DataFrame":
    """List a tree's programs, each with its parent and an attribute's z-score from it."""
    with connect() as db:
        return db.tree(name, attribute, seed=seed, **selection)


@command()
def smoothness(
    name: Name = "performance", attribute: Attribute = "reward", seed: Seed = None
) -> "pl.DataFrame":
    """Measure how smoothly any attribute changes along a tree (the mean |z|)."""
    import polars as pl

    with connect() as db:
        value = db.smoothness(name, attribute, seed=seed)
    return pl.DataFrame({"tree": [name], "attribute": [attribute], "smoothness": [value]})


@command()
def drop_tree(name: Name) -> None:
    """Delete an embedding that you made."""
    with connect() as db:
        db.drop_tree(name)
    note("The tree has been deleted.")
