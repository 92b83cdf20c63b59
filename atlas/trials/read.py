"""Read trials from files."""

import csv
import os
import zipfile
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

import polars as pl

from atlas.errors import InputError
from atlas.trials.nwb import read_nwb
from atlas.trials.options import Options, Value, Values
from atlas.trials.order import natural
from atlas.trials.sheets import read_text, read_workbook, unreadable
from atlas.trials.source import Source, check_size, table
from atlas.trials.trials import Trials, from_sources

File: TypeAlias = str | os.PathLike[str]

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_PARQUET = (".parquet", ".pqt", ".pq")
_REFUSED = (".pkl", ".pickle", ".npy", ".npz", ".mat", ".json", ".h5", ".gz", ".zip")


def read_trials(
    files: File | Iterable[File],
    *more_files: File,
    choice_column: str | None = None,
    reward_column: str | None = None,
    subject_column: str | None = None,
    session_column: str | None = None,
    trial_column: str | None = None,
    answer_column: str | None = None,
    subject: str | None = None,
    session: str | None = None,
    keep_order: bool = False,
    missed: Values | None = None,
    right: Value | None = None,
    win: Values | None = None,
    fill: Mapping[str, Value] | None = None,
    sheet: str | None = None,
    encoding: str = "utf-8",
) -> Trials:
    r"""Read CSV, TSV, xlsx, Parquet or NWB files that have a row for each trial.

    Codings are decided once for all the files, and `Trials.reading` says how.

    Parameters
    ----------
    files, *more_files
        One path or several. A table may take up to 500 MB.
    choice_column, reward_column, subject_column, session_column, trial_column
        The column for each role, if its name is unusual; ``"none"`` to use no column.
    answer_column
        A column that names the correct side; it is checked now and kept for `Trials.sides`.
    subject
        Picks one subject from files that name theirs, and names the subject of those that do not.
    session
        Names the session of files that have no session column, in place of the file's name.
    keep_order
        Keep the sessions in the order in which they appear, whatever their names.
    missed
        The choice code, or codes, of a missed trial. A blank is always one.
    right
        The code of the second (right) choice.
    win
        The reward code, or codes, of a win.
    fill
        For each named column, the value that its blank and infinite cells take.
    sheet
        The sheet of a workbook that has trials on several, or ``"all"``.
    encoding
        The encoding of text files.

    Raises
    ------
    InputError
        If a file is unreadable or ambiguous. The message names the option that settles it.
    LimitError
        If a table is past the size limit.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "m1.csv")
    ...     _ = path.write_text("Trial;Choice;Reward\n1;L;0\n2;R;1\n3;;\n")
    ...     trials = read_trials(path)
    >>> trials.name, trials.choices.tolist(), trials.rewards.tolist()
    ('m1', [0, 1, -1], [0, 1, 0])
    """
    options = Options(
        choice_column=choice_column,
        reward_column=reward_column,
        subject_column=subject_column,
        session_column=session_column,
        trial_column=trial_column,
        answer_column=answer_column,
        subject=subject,
        session=session,
        keep_order=keep_order,
        missed=missed,
        right=right,
        win=win,
        fill=fill,
    )
    paths = _paths(files, more_files)
    sources = []
    for path, name in zip(paths, _distinct_names(paths), strict=True):
        for source in _read_file(path, options, sheet, encoding):
            own = f"{name}/{source.name}" if source.name and len(paths) > 1 else source.name
            sources.append(replace(source, name=own or name))
    return from_sources(sources, options)


def _paths(files: File | Iterable[File], more_files: Sequence[File]) -> list[Path]:
    several = isinstance(files, Iterable) and not isinstance(files, str)
    given = [*(files if several else [files]), *more_files]  # type: ignore[misc]
    if hasattr(files, "columns") or not all(isinstance(f, str | os.PathLike) for f in given):
        raise InputError(
            f"Expected paths of files, got {type(files).__name__}; for data in memory use "
            "Trials.from_frame or Trials.from_arrays."
        )
    if not given:
        raise InputError("Expected at least one file of trials, got none.")
    paths = [Path(file).expanduser() for file in given]
    if not isinstance(files, Sequence | os.PathLike):  # a glob or a set comes in no fixed order
        paths.sort(key=lambda path: natural(str(path)))
    for path in paths:
        if not path.is_file():
            fault = "is a folder; name the files in it" if path.is_dir() else "does not exist"
            raise InputError(f"{path} {fault}.")
    path, count = Counter(path.resolve() for path in paths).most_common(1)[0]
    if count > 1:
        raise InputError(f"{path} is named {count} times; name each file once.")
    return paths


def _distinct_names(paths: Sequence[Path]) -> list[str]:
    """Name each file by its stem, with as many folders as it takes to tell them apart."""
    stems = [path.absolute().with_suffix("").parts for path in paths]
    for depth in range(1, max(map(len, stems)) + 1):
        names = ["/".join(parts[-depth:]) for parts in stems]
        if len(set(names)) == len(names):
            return names
    return [path.as_posix() for path in paths]


def _read_file(path: Path, options: Options, sheet: str | None, encoding: str) -> list[Source]:
    suffix = path.suffix.lower()
    if suffix in _REFUSED:
        raise InputError(
            f"{path} is not CSV, TSV, xlsx, Parquet or NWB, and nothing is ever unpickled; load "
            "it yourself and pass it to Trials.from_frame, from_arrays or from_psytrack."
        )
    try:
        if suffix == ".nwb":
            return [read_nwb(path)]
        check_size(path.stat().st_size, str(path))
        if suffix in _WORKBOOKS:
            return read_workbook(path, options, sheet)
        return [_read_parquet(path) if suffix in _PARQUET else read_text(path, options, encoding)]
    except (OSError, csv.Error, zipfile.BadZipFile, pl.exceptions.PolarsError) as error:
        raise unreadable(path, "a table of trials", error) from None


def _read_parquet(path: Path) -> Source:
    scan = pl.scan_parquet(path, glob=False)
    cells = scan.select(pl.len()).collect().item() * len(scan.collect_schema())
    check_size(8 * cells, f"Unpacked, {path}")
    frame = table(scan.collect().to_dict().items(), str(path))
    return Source(str(path), frame, pl.int_range(1, frame.height + 1, eager=True))
