"""Commands about programs themselves."""

from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from atlas.api.selection import Selection, program_key
from atlas.cli.command import command, connect
from atlas.cli.options import SELECTION, OtherArgument, ProgramArgument
from atlas.programs.program import Program
from atlas.task import Task

if TYPE_CHECKING:
    import polars as pl


@command()
def show(program: ProgramArgument) -> "pl.DataFrame":
    """Show everything about one program."""
    with connect() as db:
        return db.show(program)


@command(SELECTION)
def programs(**selection: Unpack[Selection]) -> "pl.DataFrame":
    """List programs in rank order."""
    with connect() as db:
        return db.programs(**selection)


@command()
def distance(program: ProgramArgument, other: OtherArgument) -> "pl.DataFrame":
    """Count the fewest actions and transitions in which two programs differ."""
    import polars as pl

    (one, two), _ = on_task([program, other], {})
    return pl.DataFrame({"name": one.name, "other": two.name, "distance": one.distance(two)})


def on_task(programs: list[str], options: dict[str, float]) -> tuple[list[Program], Task]:
    """Return the programs meant, and the task: the options, over the atlas's or else the usual.

    Names alone need no server. A rank does, and then the atlas's task is the one to start from.
    """
    keys = [program_key(program) for program in programs]
    if all(isinstance(key, str) for key in keys):
        return [Program.parse(key) for key in keys], Task(**options)
    with connect() as db:
        return [db.program(key) for key in keys], replace(db.task, **options)
