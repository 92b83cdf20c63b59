"""Commands that go past the atlas: search, enumeration of larger programs, sweeps, reproduction."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import atlas
from atlas.cli.command import command, connect, load_driver, note
from atlas.cli.options import TASK
from atlas.cli.programs import on_task
from atlas.errors import InputError
from atlas.files import refuse_existing
from atlas.limits import check_count
from atlas.progress import Progress
from atlas.task import Task

if TYPE_CHECKING:
    import polars as pl

Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on a Dask cluster, not these cores.")
]
Values = Annotated[
    str | None, typer.Option(metavar="A,B,...", help="The grid's values [usual: 330 tasks].")
]


@command(TASK)
def search(
    max_states: Annotated[int, typer.Option(help="The largest size to grow to, up to 8.")] = 5,
    generations: int = 16,
    evaluation: Annotated[str, typer.Option(metavar="exact|binned")] = "exact",
    top: Annotated[
        int | None, typer.Option(help="List this many of the best programs, not the generations.")
    ] = None,
    **task: float,
) -> "pl.DataFrame":
    """Evolve good programs from the two best small ones, as in the paper."""
    played = Task(**task)
    with Progress().step(f"Evolving ({played})") as advance:
        found = atlas.evolve(
            played,
            max_states=max_states,
            generations=generations,
            evaluation=evaluation,
            progress=advance,
        )
    return found.generations if top is None else found.programs.head(check_count("top", top, 1))


@command(TASK, name="enumerate")
def enumerate_(
    states: Annotated[int, typer.Option(help="From 2 to 7.")],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where the Parquet files go.")],
    min_reward: Annotated[
        float | None, typer.Option(help="Keep only programs that earn this; needed for 7 states.")
    ] = None,
    scheduler: Scheduler = None,
    **task: float,
) -> "pl.DataFrame":
    """Write every program of a size, with its reward, to Parquet. Run it again to resume."""
    played = Task(**task)
    with atlas.open_executor(scheduler) as executor, Progress().step("Enumerating") as advance:
        census = atlas.take_census(
            states, out, played, min_reward=min_reward, executor=executor, progress=advance
        )
    return census.summary()


@command()
def sweep(
    hazards: Values = None,
    p_lows: Values = None,
    p_highs: Values = None,
    max_states: Annotated[
        int | None, typer.Option(help="The largest programs [usual: 5; with --store, the atlas's].")
    ] = None,
    generalists: Annotated[
        int | None, typer.Option(metavar="N", help="List the N programs of least mean regret.")
    ] = None,
    program: Annotated[
        list[str] | None,
        typer.Option(help="Once: its regret on each task. Twice: the tasks that separate the two."),
    ] = None,
    store: Annotated[
        bool, typer.Option("--store", help="Set each program's regrets on it in the atlas.")
    ] = False,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw the sweep.")] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite the plot, or a stored sweep.")
    ] = False,
    scheduler: Scheduler = None,
) -> "pl.DataFrame":
    """Evaluate all programs on a grid of tasks, and print a row a task."""
    given = {"hazards": hazards, "p_lows": p_lows, "p_highs": p_highs}
    tasks = atlas.task_grid(**{key: _numbers(key, text) for key, text in given.items() if text})
    if program:
        if len(program) > 2 or store or plot or generalists:
            raise InputError(
                "give --program once or twice, without --store, --plot or --generalists"
            )
        (first, *second), _ = on_task(program, {})
        if second:
            return atlas.separating_tasks(first, second[0], tasks)
        return atlas.regret_across_tasks(first, tasks)
    if store and max_states:
        raise InputError("--store sweeps the atlas's own programs, so leave out --max-states")
    if plot:
        from atlas.plot.canvas import image_path

        refuse_existing(image_path(plot), replace)
    with (
        connect() if store else nullcontext() as db,
        atlas.open_executor(scheduler) as executor,
        Progress().step(f"Sweeping {len(tasks):,} tasks") as advance,
    ):
        options: dict[str, Any] = {"executor": executor, "progress": advance}
        if db:
            result = db.sweep(tasks, store=True, replace=replace, **options)
        else:
            result = atlas.sweep_tasks(tasks, max_states=max_states or 5, **options)
    if plot:
        atlas.plot.save(atlas.plot.sweep(result), plot)
        note(f"The plot is in {plot}")
    return result.tasks if generalists is None else result.generalists(generalists)


@command()
def reproduce() -> "pl.DataFrame":
    """Compute the paper's figures, binned and exact, in temporary homes (a few minutes)."""
    load_driver()
    return atlas.reproduce()


def _numbers(name: str, text: str) -> list[float]:
    try:
        return [float(part) for part in text.split(",")]
    except ValueError:
        option = name.replace("_", "-")
        raise InputError(f"--{option} takes numbers with commas between, got {text!r}") from None
