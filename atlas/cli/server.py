"""Commands that start, stop and describe the atlas."""

from typing import TYPE_CHECKING, Annotated, Unpack

import typer

import atlas
from atlas.cli.command import command, load_driver, note
from atlas.cli.options import SETTINGS
from atlas.settings import Options

if TYPE_CHECKING:
    import polars as pl


@command(SETTINGS)
def up(
    own_server: Annotated[
        bool, typer.Option("--own-server", help="Load it into the server that NEO4J_URI names.")
    ] = False,
    **options: Unpack[Options],
) -> None:
    """Build the atlas if need be, start it, and print the Browser's address."""
    load_driver()
    address = atlas.up(own_server=own_server, **options)
    if address.startswith("http"):
        note("The atlas is running. `atlas browser` opens it, or log in with `atlas password` at:")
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
def password(
    reset: Annotated[
        bool, typer.Option("--reset", help="Make a new one, drop other logins, and restart.")
    ] = False,
) -> None:
    """Print the password of the user neo4j."""
    load_driver()
    from atlas.lifecycle import managed_home, reset_password

    if reset:
        reset_password()
    print(managed_home(None, "password").password)
