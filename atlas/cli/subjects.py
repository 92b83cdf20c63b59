"""Commands about stored subjects."""

import json
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

from atlas.cli.command import command, connect, note
from atlas.cli.listing import File, Overwrite, export_table, listing_group
from atlas.cli.reading import READING, Files, Force, Replace, read

if TYPE_CHECKING:
    import polars as pl

SUBJECTS = listing_group(
    "subjects", "List the stored subjects; or add, describe, rename, export or delete them."
)
Subject = Annotated[str, typer.Argument(metavar="SUBJECT", help="A subject's name.")]


@command(name="list", group=SUBJECTS)
def list_subjects() -> "pl.DataFrame":
    """List the subjects with their metadata. `atlas subjects` by itself does this too."""
    with connect() as db:
        return db.subjects()


@command(READING, group=SUBJECTS)
def add(files: Files, replace: Replace = False, **reading: Any) -> "pl.DataFrame":
    """Store trials without fitting them: new subjects, or new sessions of stored ones."""
    with connect() as db:
        names = db.save(read(files, reading), replace=replace)
        table = db.subjects()
    return table.filter(table["subject"].is_in(names))


@command(group=SUBJECTS)
def show(subject: Subject) -> "pl.DataFrame":
    """List a subject's sessions."""
    with connect() as db:
        return db.sessions(subject)


@command(name="set", group=SUBJECTS)
def set_metadata(
    subject: Subject,
    metadata: Annotated[
        list[str], typer.Argument(metavar="KEY=VALUE...", help="KEY= removes a key.")
    ],
) -> None:
    """Describe a subject, as in genotype=wt age=12."""
    from atlas.cli.cypher import assignments

    values = {key: _value(text) for key, text in assignments(metadata, "set").items()}
    with connect() as db:
        db.set_metadata(subject, values)


@command(group=SUBJECTS)
def rename(
    subject: Subject, name: Annotated[str, typer.Argument(metavar="NAME", help="Its new name.")]
) -> None:
    """Rename a subject. Its results get new ids, and still answer to the old ones."""
    with connect() as db:
        db.rename_subject(subject, name)
    note("The subject has been renamed.")


@command(group=SUBJECTS)
def export(subject: Subject, file: File, replace: Overwrite = False) -> None:
    """Write a subject's trials to a file."""
    with connect() as db:
        export_table(db.trials(subject).as_written(), file, replace)


@command(group=SUBJECTS)
def delete(subject: Subject, force: Force = False) -> None:
    """Delete a subject, with its sessions and all its results."""
    with connect() as db:
        db.delete_subject(subject, force=force)
    note("The subject has been deleted.")


def _value(text: str) -> object:
    """Read a number or boolean only if it would be written that way: 007 and 1.10 are text."""
    with suppress(ValueError):
        value = json.loads(text, parse_constant=str)
        if isinstance(value, int | float) and json.dumps(value) == text:
            return value
    return text or None
