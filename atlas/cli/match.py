"""The commands that match files of trials to programs."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from atlas.cli.command import OptionSet, command
from atlas.cli.match_tables import TOP, Table, TableOption, conclude, fitted_to_screen, table_of
from atlas.cli.reading import (
    SOURCE,
    FilesOrStored,
    NoStore,
    Replace,
    store_unless,
    subjects_of,
    with_enough,
)
from atlas.limits import check_count

if TYPE_CHECKING:
    import polars as pl

    from atlas.api.atlas import Atlas
    from atlas.trials import Trials

Result = TypeVar("Result")

MaxStates = Annotated[
    int | None,
    typer.Option(help="The largest programs, 2 to 5 [usual: the atlas's; without one, 5]."),
]
SEARCH: OptionSet = {
    "model": Annotated[
        str | None, typer.Option(metavar="plain|habit", help="Where a lapse lands [usual: plain].")
    ],
    "max_states": MaxStates,
}
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Compute on this Dask cluster.")
]
Folds = Annotated[int, typer.Option(help="How many parts to hold out in turn.")]
ByTrial = Annotated[bool, typer.Option("--by-trial", help="Give every trial's scores.")]


@command(SEARCH, SOURCE)
def match(
    context: typer.Context,
    files: FilesOrStored = None,
    top: Annotated[int, typer.Option(help="How many programs to list for a subject.")] = TOP,
    table: TableOption = Table.programs,
    level: Annotated[float, typer.Option(help="The mass of the credible set.")] = 0.95,
    cap: Annotated[int, typer.Option(help="The most of the credible set to keep.")] = 1000,
    no_store: NoStore = False,
    replace: Replace = False,
    scheduler: Scheduler = None,
    **options: Any,
) -> "pl.DataFrame":
    """Rank every program against each subject's choices, and store the matches."""
    import polars as pl

    from atlas.executor import open_executor

    if no_store:
        table.check_without_atlas()
    # Asking to see fewer programs must not store a second match.
    kept = max(check_count("top", top, 1), TOP)
    with store_unless(no_store) as db:
        subjects, search = prepare(files, options, db, replace)

        from atlas.matching.matcher import match_cohort

        with open_executor(scheduler) as executor:
            matches = match_cohort(
                subjects, executor=executor, top=kept, level=level, cap=cap, **search
            )
        if db is not None:
            db.save(matches, replace=replace)
        for found in matches:
            conclude(found, db)
        return fitted_to_screen(
            pl.concat(table_of(one, table, top, db) for one in matches), context
        )


@command(SEARCH, SOURCE)
def held_out(
    files: FilesOrStored = None,
    folds: Folds = 5,
    by_trial: ByTrial = False,
    scheduler: Scheduler = None,
    **options: Any,
) -> "pl.DataFrame":
    """Score programs, Q-learning and other rivals on held-out trials. Needs no server."""
    from atlas.matching.heldout import deal

    subjects, search = prepare(files, options, None, False)
    subjects = with_enough(subjects, partial(deal, folds=folds))
    return scores_of(subjects, by_trial, scheduler, folds=folds, **search)


def scores_of(
    subjects: "list[Trials]", by_trial: bool, scheduler: str | None, **options: Any
) -> "pl.DataFrame":
    """Return the held-out scores of each subject."""
    import polars as pl

    from atlas.matching import heldout

    work = partial(heldout.held_out_trials if by_trial else heldout.held_out, **options)
    return pl.concat(
        scores.select(pl.lit(trials.name).alias("subject"), pl.all())
        for trials, scores in zip(subjects, for_each(work, subjects, scheduler), strict=True)
    )


def for_each(
    work: "Callable[[Trials], Result]", subjects: "list[Trials]", scheduler: str | None
) -> list[Result]:
    """Do the same work on each subject, here or on a cluster."""
    from atlas.executor import open_executor
    from atlas.psytrack.workers import run_all

    with open_executor(scheduler) as executor:
        return run_all(work, [(trials,) for trials in subjects], executor)


def prepare(
    files: FilesOrStored, options: dict[str, Any], db: "Atlas | None", replace: bool
) -> "tuple[list[Trials], dict[str, Any]]":
    """Return the subjects that can be scored, and the `SEARCH` options, all checked."""
    from atlas.matching import settings
    from atlas.matching.decisions import read_letters
    from atlas.matching.models import check_model

    largest = min(db.settings.max_states, settings.MAX_STATES) if db else settings.MAX_STATES
    search = {
        "model": options.get("model", "plain"),
        "max_states": settings.states(options.get("max_states", largest)),
    }
    check_model(search["model"])
    return with_enough(subjects_of(files, options, db, replace), read_letters), search
