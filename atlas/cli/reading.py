"""What the commands that read trials share: their options, and the steps before they compute."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from atlas.cli.command import OptionSet, connect, note
from atlas.errors import InputError, NotFoundError, ServerError, TooFewTrialsError

if TYPE_CHECKING:
    from atlas.api.atlas import Atlas
    from atlas.trials import Trials

Files = Annotated[
    list[Path], typer.Argument(metavar="FILE...", help="CSV, TSV, xlsx, Parquet or NWB files.")
]
FilesOrStored = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[FILE]...", help="CSV, TSV, xlsx, Parquet or NWB files; or --stored."),
]
ABOUT_ID = "Its id, the start of that, or the name of a subject that has only one."
Id = Annotated[str, typer.Argument(metavar="ID", help=ABOUT_ID)]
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
    "session": _text("NAME", "The session's name, if the file gives none."),
    "keep_order": Annotated[
        bool | None, typer.Option("--keep-order", help="Keep the sessions as they appear.")
    ],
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
SOURCE: OptionSet = {
    "stored": Annotated[
        bool | None,
        typer.Option("--stored", help="In place of files: all stored subjects, or --subject."),
    ],
    **READING,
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


def subjects_of(
    files: list[Path] | None, options: dict[str, Any], db: "Atlas | None", replace: bool
) -> "list[Trials]":
    """Return the subjects that the `SOURCE` options give, each under its name in the atlas.

    With an atlas, trials that could not be stored there are refused.
    """
    reading = {name: value for name, value in options.items() if name in READING}
    if bool(files) == ("stored" in options):
        raise InputError("give either files of trials, or --stored for subjects in the atlas")
    if not files:
        return _stored(reading)
    trials = read(files, reading)
    names = {} if db is None else db.check_save(trials, replace=replace)
    each = []
    for name in trials.subjects:
        if (stored := names.get(name, name)) != name:
            note(f"{name!r} has been renamed to {stored!r} in the atlas.")
        each.append(trials.subject(name).renamed(stored))
    return each


def _stored(reading: dict[str, Any]) -> "list[Trials]":
    if unused := reading.keys() - {"subject", "answer_column"}:
        raise InputError(f"--{min(unused).replace('_', '-')} applies to files, not to --stored")
    with connect() as db:
        table = db.subjects()
        everyone = table["subject"].filter(table["sessions"] > 0).to_list()
        names = [reading["subject"]] if "subject" in reading else everyone
        if not names:
            raise NotFoundError("no subject is stored; `atlas subjects add FILE` stores some")
        subjects = [db.trials(name) for name in names]
    for trials in subjects if "answer_column" in reading else ():
        trials.sides(reading["answer_column"])
    return subjects


def with_enough(subjects: "list[Trials]", check: "Callable[[Trials], object]") -> "list[Trials]":
    """Name and pass over the subjects with too few trials for a check, unless that is everyone."""
    faults = {}
    for trials in subjects:
        try:
            check(trials)
        except TooFewTrialsError as error:
            faults[trials.name] = error
    if len(faults) == len(subjects):
        raise next(iter(faults.values()))
    for name, fault in faults.items():
        note(f"{name!r} is passed over: {fault}")
    return [trials for trials in subjects if trials.name not in faults]
