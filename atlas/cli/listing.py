"""Commands that list what is stored when called by themselves, and have subcommands too."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from atlas.cli.command import COMMANDS, note
from atlas.errors import InputError
from atlas.files import refuse_existing, replacing

if TYPE_CHECKING:
    import polars as pl

File = Annotated[Path, typer.Argument(metavar="FILE", help="A .csv, .parquet or .json file.")]
Overwrite = Annotated[bool, typer.Option("--replace", help="Write over the file if it exists.")]


class _ListsByItself(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        at = 0
        while at < len(args) and args[at].partition("=")[0] in ("--home", "--format"):
            at += 1 if "=" in args[at] else 2
        if at < len(args) and not args[at].startswith("-"):
            args = [args[at], *args[:at], *args[at + 1 :]]
        elif args[:1] != ["--help"]:
            args = ["list", *args]
        return super().parse_args(ctx, args)


def listing_group(name: str, about: str) -> typer.Typer:
    """Return a group of commands that runs its ``list`` when no other is named."""
    group = typer.Typer(cls=_ListsByItself, help=about, short_help=about, rich_markup_mode=None)
    COMMANDS[name] = lambda application: application.add_typer(group, name=name)
    return group


def export_table(frame: "pl.DataFrame", file: Path, replace: bool) -> None:
    """Write a table in the format that the file's suffix names."""
    from atlas.spreadsheet import as_cells

    writers: dict[str, Callable[[Path], None]] = {
        ".csv": lambda path: as_cells(frame).write_csv(path),
        ".parquet": frame.write_parquet,
        ".json": frame.write_json,
    }
    if file.suffix.lower() not in writers:
        raise InputError(f"expected a file that ends in {', '.join(writers)}, got {file}")
    refuse_existing(file, replace)
    with replacing(file) as draft:
        writers[file.suffix.lower()](draft)
    note(f"Wrote {len(frame):,} rows to {file}.")
