"""Commands about stored fits."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from atlas.cli.command import command, connect, note
from atlas.cli.fit import By
from atlas.cli.fit_tables import VIEW, Table, TableOption, View, print_notes
from atlas.cli.listing import File, Overwrite, export_table, listing_group
from atlas.cli.reading import READING, Force, Id
from atlas.errors import InputError

if TYPE_CHECKING:
    import polars as pl

FITS = listing_group("fits", "List the stored fits; or show, compare, export or delete them.")
_STORED_VIEW = {**VIEW, "answer_column": READING["answer_column"]}


@command(name="list", group=FITS)
def list_fits(
    subject: Annotated[str | None, typer.Option(metavar="NAME", help="Only its fits.")] = None,
    stale: Annotated[
        bool | None, typer.Option("--stale/--not-stale", help="Whose trials have been replaced.")
    ] = None,
) -> "pl.DataFrame":
    """List the stored fits. `atlas fits` by itself does this too, and takes the same options."""
    with connect() as db:
        return db.fits(subject, stale=stale)


@command(_STORED_VIEW, group=FITS)
def show(id: Id, table: TableOption = None, **view: Any) -> "pl.DataFrame":
    """Show a fit's weights, or another of its tables."""
    return _table_of(id, table, "weights", view)


@command(_STORED_VIEW, group=FITS)
def export(
    id: Id, file: File, table: TableOption = None, replace: Overwrite = False, **view: Any
) -> None:
    """Write a fit's trajectories with their intervals, or another of its tables, to a file."""
    export_table(_table_of(id, table, "trajectories", view), file, replace)


@command(group=FITS)
def delete(id: Id, force: Force = False) -> None:
    """Delete a fit. Its subject and trials stay."""
    with connect() as db:
        db.delete_fit(id, force=force)
    note("The fit has been deleted.")


@command(group=FITS)
def best() -> "pl.DataFrame":
    """Find each subject's best model, by evidence."""
    with connect() as db:
        return db.best_fits()


@command(group=FITS)
def crossings(
    weight: Annotated[str, typer.Argument(metavar="WEIGHT", help="A weight's name.")],
    above: Annotated[float | None, typer.Option(help="Rose above this value.")] = None,
    below: Annotated[float | None, typer.Option(help="Fell below this value.")] = None,
    level: Annotated[
        float | None, typer.Option(help="With all of its credible interval, such as 0.95.")
    ] = None,
) -> "pl.DataFrame":
    """Find whose weight passed a value, and in which session it first did."""
    values = [value for value in (above, below) if value is not None]
    if len(values) != 1:
        raise InputError("give one of --above VALUE and --below VALUE")
    with connect() as db:
        return db.crossings(weight, values[0], below=above is None, level=level)


@command(group=FITS)
def summary(
    by: By = None,
    weights: Annotated[
        str | None, typer.Option(metavar="NAME,...", help="The model, if several are stored.")
    ] = None,
    like: Annotated[str | None, typer.Option(metavar="ID", help="The model of this fit.")] = None,
    trajectories: Annotated[
        bool, typer.Option("--trajectories", help="Give each group's mean on every trial.")
    ] = False,
) -> "pl.DataFrame":
    """Summarise one model's weights over the subjects, or by their metadata."""
    with connect() as db:
        groups = None if by is None else db.groups(by)
        cohort = db.cohort(weights, like=like)
    return cohort.trajectories(groups) if trajectories else cohort.summary(groups)


def _table_of(key: str, table: Table | None, usual: str, view: dict[str, Any]) -> "pl.DataFrame":
    with connect() as db:
        fit = db.load_fit(key)
    note(f"{repr(fit)[1:-1]}\n{fit.convention}")
    if fit.trials is None:
        note("Stale: the trials that were fitted have been replaced.")
    print_notes([fit])
    scored = "cross_validate" in view or "folds" in view
    return View(table or ("fits" if scored else usual), **view).of([fit])
