"""Commands about stored matches."""

from typing import TYPE_CHECKING, Annotated

import typer

from atlas.cli.command import command, connect, note
from atlas.cli.listing import File, Overwrite, export_table, listing_group
from atlas.cli.match import ByTrial, Folds, scores_of
from atlas.cli.match_tables import TOP, Table, TableOption, conclude, fitted_to_screen, table_of
from atlas.cli.reading import Force, Id
from atlas.errors import NotFoundError

if TYPE_CHECKING:
    import polars as pl

MATCHES = listing_group("matches", "List the stored matches; or show, export or delete them.")
OfSubject = Annotated[str | None, typer.Option(metavar="NAME", help="Only this subject's.")]
Stale = Annotated[
    bool | None, typer.Option("--stale/--not-stale", help="Whose trials have been replaced.")
]
STALE = "Stale: the trials that it came from have been replaced."


@command(name="list", group=MATCHES)
def list_matches(subject: OfSubject = None, stale: Stale = None) -> "pl.DataFrame":
    """List the stored matches. `atlas matches` by itself does this too, with the same options."""
    with connect() as db:
        return db.matches(subject, stale=stale)


@command(group=MATCHES)
def show(
    context: typer.Context,
    id: Id,
    table: TableOption = Table.programs,
    top: Annotated[int | None, typer.Option(help="How many programs [usual: 10].")] = None,
) -> "pl.DataFrame":
    """Show a match's leading programs, or another of its tables."""
    return fitted_to_screen(_table_of(id, table, top, every=False), context)


@command(group=MATCHES)
def export(
    id: Id, file: File, table: TableOption = Table.programs, replace: Overwrite = False
) -> None:
    """Write all of a match's programs, or another of its tables, to a file."""
    export_table(_table_of(id, table, None, every=True), file, replace)


@command(group=MATCHES)
def held_out(id: Id, folds: Folds = 5, by_trial: ByTrial = False) -> "pl.DataFrame":
    """Score a match's model and its rivals on held-out parts of the stored trials."""
    with connect() as db:
        found = db.load_match(id)
    if found.trials is None:
        raise NotFoundError(f"the trials of match {found.id} have been replaced; match again")
    search = {name: found.options[name] for name in ("model", "max_states")}
    return scores_of([found.trials], by_trial, None, folds=folds, **search)


@command(group=MATCHES)
def delete(id: Id, force: Force = False) -> None:
    """Delete a match. Its subject and trials stay."""
    with connect() as db:
        db.delete_match(id, force=force)
    note("The match has been deleted.")


def _table_of(key: str, table: Table, top: int | None, every: bool) -> "pl.DataFrame":
    with connect() as db:
        found = db.load_match(key)
        conclude(found, db)
        if found.trials is None:
            note(STALE)
        if top is None and not every:
            top = min(TOP, found.options["top"])
        return table_of(found, table, top, db)
