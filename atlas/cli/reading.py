"""What the commands that read trials share: their options, and the steps before they compute."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from atlas.cli.command import OptionSet, connect, note
from atlas.errors import ServerError

if TYPE_CHECKING:
    from atlas.api.atlas import Atlas
    from atlas.trials import Trials

Files = Annotated[
    list[Path], typer.Argument(metavar="FILE...", help="CSV, TSV, xlsx, Parquet or NWB files.")
]
NoStore = Annotated[bool, typer.Option("--no-store", help="Store nothing; needs no server.")]
Replace = Annotated[
    bool, typer.Option("--replace", help="Replace stored sessions whose trials differ.")
]
Force = Annotated[
    bool,
    typer.Option("--force", help="Even if metadata, labels or relationships of yours go with it."),
]


def _text(metavar: str, about: str) -> object:
    return Annotated[str | None, typer.Option(metavar=metavar, help=about)]


READING: OptionSet = {
    "subject": _text("NAME", "Only this subject; or the name, if the files give none."),
    "choice_column": _text("COLUMN", "The column of choices, if its name is unusual."),
    **{
        f"{role}_column": _text("COLUMN", f"The column of {holds}, or none.")
        for role, holds in (
            ("reward", "rewards"),
            ("subject", "subjects"),
            ("session", "sessions"),
            ("trial", "trial numbers"),
        )
    },
    "answer_column": _text("COLUMN", "The column that names the correct side."),
    "missed": _text("VALUE", "The choice code of a missed trial; join several with commas."),
    "right": _text("VALUE", "The code of the second (right) choice."),
    "win": _text("VALUE", "The reward code of a win; join several with commas."),
    "fill": Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN=VALUE", help="A value for a column's blanks (repeatable)."),
    ],
    "sheet": _text("NAME", "The workbook's sheet, or all."),
    "encoding": _text("NAME", "The encoding of text files [usual: utf-8]."),
}


def read(files: list[Path], reading: dict[str, Any]) -> "Trials":
    """Read files with the `READING` options, and say how they were read."""
    from atlas.cli.cypher import assignments
    from atlas.trials import read_trials

    fill = assignments(reading.get("fill"), "--fill") or None
    trials = read_trials(files, **{**reading, "fill": fill})
    note(trials.reading)
    return trials


@contextmanager
def store_unless(no_store: bool) -> "Iterator[Atlas | None]":
    """Yield an atlas that answers, so that no work is done in vain; with --no-store, None."""
    if no_store:
        yield None
        return
    try:
        db = connect()
    except ServerError as error:
        raise ServerError(f"{error}; or pass --no-store") from error
    with db:
        _ = db.settings
        yield db


def subjects_of(trials: "Trials", db: "Atlas | None", replace: bool) -> "list[Trials]":
    """Return each subject's trials under its name in the atlas, if they can be stored there."""
    names = {} if db is None else db.check_save(trials, replace=replace)
    each = []
    for name in trials.subjects:
        if (stored := names.get(name, name)) != name:
            note(f"{name!r} has been renamed to {stored!r} in the atlas.")
        each.append(trials.subject(name).renamed(stored))
    return each
