"""Commands that keep what users stored: through a rebuild, and in a file."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack

import typer

import atlas
from atlas.cli.command import command, connect, load_driver, note
from atlas.cli.options import SETTINGS
from atlas.progress import Progress
from atlas.settings import Options

if TYPE_CHECKING:
    import polars as pl

File = Annotated[Path, typer.Argument(metavar="FILE", help="The backup (JSON Lines).")]
Yes = Annotated[bool, typer.Option("--yes", help="Go on without what cannot be reattached.")]


@command(SETTINGS)
def rebuild(yes: Yes = False, **options: Unpack[Options]) -> None:
    """Build the atlas again, for the settings given or the same, keeping all that you stored."""
    load_driver()
    print(atlas.rebuild(consent=lambda losses: _agreed(losses, yes), **options))


@command()
def backup(
    file: File,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file.")] = False,
) -> "pl.DataFrame":
    """Write subjects, fits, matches, embeddings and all else of yours to a file."""
    with connect() as db, Progress().step("Reading what you stored"):
        return db.backup(file, replace=replace)


@command()
def restore(file: File, yes: Yes = False) -> "pl.DataFrame":
    """Add a backup to the atlas, and count what was added. Nothing is overwritten."""
    with connect() as db:
        return db.restore(file, consent=lambda losses: _agreed(losses, yes))


def _agreed(losses: list[str], yes: bool) -> bool:
    note("These have no place in the atlas, and would be kept only in the backup file:")
    for loss in losses:
        note(f"  {loss}")
    return yes or (sys.stdin.isatty() and typer.confirm("Go on without them?", err=True))
