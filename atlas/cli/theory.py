"""Commands that need no atlas: the ideal observer, and telling two programs apart."""

from typing import TYPE_CHECKING, Annotated

import typer

import atlas
from atlas.cli.command import command, note
from atlas.cli.options import TASK, OtherArgument, ProgramArgument
from atlas.cli.programs import on_task
from atlas.task import Task

if TYPE_CHECKING:
    import polars as pl


@command(TASK)
def reward(program: ProgramArgument, **task: float) -> "pl.DataFrame":
    """Solve a program's exact reward rate on any task."""
    import polars as pl

    (one,), played = on_task([program], task)
    return pl.DataFrame([{"name": one.name, **vars(played), "reward": one.reward(played)}])


@command(TASK)
def bayes(
    states: Annotated[
        list[int] | None, typer.Option(help="Discretise it to this many beliefs (repeatable).")
    ] = None,
    **task: float,
) -> "pl.DataFrame":
    """Give the ideal observer's reward, and programs that approximate it."""
    import polars as pl

    played = Task(**task)
    note(f"The task: {played}.")
    programs = {beliefs: atlas.bayesian_program(beliefs, played) for beliefs in states or []}
    ideal = (atlas.ideal_observer(played).reward, None, None, "ideal observer")
    rows = [(one.reward(played), beliefs, one.size, one.name) for beliefs, one in programs.items()]
    return pl.DataFrame([ideal, *rows], ["reward", "beliefs", "size", "name"], orient="row")


@command(TASK)
def tell_apart(
    program: ProgramArgument,
    other: OtherArgument,
    lapse: Annotated[float, typer.Option(help="How often the subject loses its place.")] = 0.1,
    error: Annotated[float, typer.Option(help="The acceptable chance of a wrong call.")] = 0.05,
    top: Annotated[int, typer.Option(help="At most this many sequences.")] = 10,
    **task: float,
) -> "pl.DataFrame":
    """List the sequences that best tell two programs apart, and the trials that it takes."""
    import polars as pl

    (one, two), played = on_task([program, other], task)
    sequences = atlas.separating_sequences(one, two, played, lapse=lapse, top=top)
    trials = atlas.trials_needed(one, two, played, lapse=lapse, error=error).trials
    note(
        f"Telling {one} from {two} takes {f'about {trials:,}' if trials else 'over 10,000'} trials "
        f"({played}, lapse {lapse}, wrong {error:.1%} of the time)."
    )
    return sequences.with_columns(trials_needed=pl.lit(trials, pl.Int64))
