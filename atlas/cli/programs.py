"""Commands about programs themselves."""

from typing import TYPE_CHECKING, Unpack

from atlas.api.selection import Selection, program_key
from atlas.cli.command import command, connect
from atlas.cli.options import SELECTION, OtherArgument, ProgramArgument
from atlas.programs.program import Program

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

    one, two = resolved(program, other)
    return pl.DataFrame({"name": one.name, "other": two.name, "distance": one.distance(two)})


def resolved(*programs: str) -> list[Program]:
    """Return the programs meant. Only a rank needs the server."""
    keys = [program_key(program) for program in programs]
    if all(isinstance(key, str) for key in keys):
        return [Program.parse(key) for key in keys]
    with connect() as db:
        return [db.program(key) for key in keys]
