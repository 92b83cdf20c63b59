"""The command that makes a table of trials to try the others on."""

from pathlib import Path
from typing import Annotated

import typer

from atlas.cli.command import command
from atlas.cli.listing import Overwrite, export_table
from atlas.cli.options import TASK
from atlas.cli.output import Format, print_table
from atlas.cli.programs import on_task


@command(TASK)
def simulate(
    programs: Annotated[
        list[str],
        typer.Argument(metavar="PROGRAM...", help="A rank or a name; several play in turn."),
    ],
    trials: Annotated[int, typer.Option(help="The trials in a session.")] = 1000,
    sessions: Annotated[int, typer.Option(help="The sessions that each program plays.")] = 1,
    lapse: Annotated[float, typer.Option(help="How often it jumps to a random state.")] = 0.1,
    seed: Annotated[int, typer.Option(help="The same seed gives the same table.")] = 0,
    subject: Annotated[
        str | None, typer.Option(metavar="NAME", help="Its name [usual: the file's, once read].")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A .csv or .parquet file [usual: print CSV]."),
    ] = None,
    replace: Overwrite = False,
    **task: float,
) -> None:
    """Let a program play the task, and write trials that `atlas fit` and `atlas match` read."""
    import polars as pl

    from atlas.errors import InputError
    from atlas.matching.playing import simulate_sessions
    from atlas.trials.trials import subject_name

    if out is not None and out.suffix.lower() not in (".csv", ".parquet"):
        raise InputError(f"expected a file that ends in .csv or .parquet, got {out}")
    players, played = on_task(programs, task)
    table = simulate_sessions(
        players, trials, sessions=sessions, lapse=lapse, seed=seed, task=played
    )
    if subject is not None:
        table = table.select(pl.lit(subject_name(subject)).alias("subject"), pl.all())
    if out is None:
        print_table(table, Format.csv)
    else:
        export_table(table, out, replace)
