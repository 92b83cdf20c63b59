"""The commands between programs and PsyTrack's history weights."""

from typing import TYPE_CHECKING, Annotated

import typer

from atlas.cli.command import command, connect
from atlas.cli.match import MaxStates
from atlas.cli.match_tables import TOP, fitted_to_screen
from atlas.cli.options import TASK, ProgramArgument
from atlas.cli.programs import on_task
from atlas.cli.reading import ABOUT_ID

if TYPE_CHECKING:
    import polars as pl


@command(TASK)
def weights(
    context: typer.Context,
    program: ProgramArgument,
    weights: Annotated[
        str | None, typer.Option(metavar="NAME,...", help="The weights, as in `atlas fit`.")
    ] = None,
    lapse: Annotated[float, typer.Option(help="How often it jumps to a random state.")] = 0.1,
    **task: float,
) -> "pl.DataFrame":
    """Give the history weights that `atlas fit --sigma 0` finds in a program's endless play."""
    import polars as pl

    from atlas.matching.bridge import program_weights

    (player,), played = on_task([program], task)
    found = program_weights(player, weights, task=played, lapse=lapse)
    return fitted_to_screen(found.with_columns(task=pl.lit(str(played))), context)


@command(TASK)
def nearest(
    context: typer.Context,
    fit: Annotated[str, typer.Argument(metavar="FIT", help=ABOUT_ID)],
    session: Annotated[
        str | None, typer.Option(metavar="NAME", help="One session [usual: each in turn].")
    ] = None,
    top: Annotated[int, typer.Option(help="How many, besides the nearest of each size.")] = TOP,
    max_states: MaxStates = None,
    **task: float,
) -> "pl.DataFrame":
    """Find the programs whose history weights are nearest to a stored fit's in a session."""
    from dataclasses import replace

    with connect() as db:
        played = replace(db.task, **task)
        found = db.nearest_programs(fit, session, top=top, max_states=max_states, task=played)
    return fitted_to_screen(found, context)
