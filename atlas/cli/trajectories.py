"""The commands that follow a subject through the programs as it learns."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from atlas.cli.command import command, connect, note
from atlas.cli.listing import File, Overwrite, export_table, listing_group
from atlas.cli.match import SEARCH, Scheduler, for_each, prepare
from atlas.cli.match_tables import fitted_to_screen, say
from atlas.cli.matches import STALE, OfSubject, Stale
from atlas.cli.reading import SOURCE, FilesOrStored, Force, Id, NoStore, Replace, store_unless

if TYPE_CHECKING:
    import polars as pl

    from atlas.api.atlas import Atlas
    from atlas.matching.result import Trajectory

Changes = Annotated[bool, typer.Option("--changes", help="Only where the program changes.")]


@command(SEARCH, SOURCE)
def trajectory(
    context: typer.Context,
    files: FilesOrStored = None,
    block: Annotated[
        int | None, typer.Option(help="Cut the sessions into blocks of this many choices.")
    ] = None,
    mutate: Annotated[float, typer.Option(help="The prior on a mutation between sessions.")] = 0.1,
    jump: Annotated[float, typer.Option(help="The prior on a jump to any program.")] = 0.01,
    changes: Changes = False,
    no_store: NoStore = False,
    replace: Replace = False,
    scheduler: Scheduler = None,
    **options: Any,
) -> "pl.DataFrame":
    """Match each subject session by session, and store its path through the programs."""
    import polars as pl

    with store_unless(no_store) as db:
        subjects, search = prepare(files, options, db, replace)

        from atlas.matching import learning

        work = partial(learning.trajectory, block=block, mutate=mutate, jump=jump, **search)
        walks = for_each(work, subjects, scheduler)
        if db is not None:
            db.save(walks, replace=replace)
        return fitted_to_screen(pl.concat(_table_of(one, changes, db) for one in walks), context)


TRAJECTORIES = listing_group(
    "trajectories", "List the stored trajectories; or show, export or delete them."
)


@command(name="list", group=TRAJECTORIES)
def list_trajectories(subject: OfSubject = None, stale: Stale = None) -> "pl.DataFrame":
    """List the stored trajectories. `atlas trajectories` by itself does this too."""
    with connect() as db:
        return db.trajectories(subject, stale=stale)


@command(group=TRAJECTORIES)
def show(context: typer.Context, id: Id, changes: Changes = False) -> "pl.DataFrame":
    """Show a trajectory's path, or its changes with their routes and key mutations."""
    with connect() as db:
        return fitted_to_screen(_table_of(db.load_trajectory(id), changes, db), context)


@command(group=TRAJECTORIES)
def export(id: Id, file: File, changes: Changes = False, replace: Overwrite = False) -> None:
    """Write a trajectory's path, or its changes, to a file."""
    with connect() as db:
        export_table(_table_of(db.load_trajectory(id), changes, db), file, replace)


@command(group=TRAJECTORIES)
def delete(id: Id, force: Force = False) -> None:
    """Delete a trajectory. Its subject and trials stay."""
    with connect() as db:
        db.delete_trajectory(id, force=force)
    note("The trajectory has been deleted.")


def _table_of(walk: "Trajectory", changes: bool, db: "Atlas | None") -> "pl.DataFrame":
    import polars as pl

    say(walk.conclusion + ("" if db is None else f" Its id is {walk.id}."))
    if walk.trials is None:
        note(STALE)
    if db is not None:
        return db.trajectory_changes(walk.id) if changes else db.trajectory_path(walk.id)
    rows = walk.changes if changes else walk.path
    return rows.select(pl.lit(walk.subject).alias("subject"), pl.all())
