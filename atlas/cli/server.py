"""Commands that start, stop and describe the atlas."""

from typing import TYPE_CHECKING, Unpack

import atlas
from atlas.cli.command import command, load_driver, note
from atlas.cli.options import SETTINGS
from atlas.settings import Options

if TYPE_CHECKING:
    import polars as pl


@command(SETTINGS)
def up(**options: Unpack[Options]) -> None:
    """Build the atlas if need be, start it, and print the Browser's address."""
    load_driver()
    address = atlas.up(**options)
    note("The atlas is running. Log in to the Browser with the password from `atlas password`:")
    print(address)


@command()
def down() -> None:
    """Stop the server. Nothing stored is lost."""
    load_driver()
    note("The atlas has stopped." if atlas.down() else "The atlas was not running.")


@command()
def status() -> "pl.DataFrame":
    """Tell whether the atlas is running, where, and what it holds."""
    load_driver()
    return atlas.status()


@command()
def password() -> None:
    """Print the password of the user neo4j."""
    from atlas.server.home import Home

    print(Home.named().password)
