"""Tables that people type: delimited text and workbooks, with titles and blank rows."""

import csv
import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from atlas.errors import InputError
from atlas.trials.cells import listing
from atlas.trials.options import Options, option
from atlas.trials.roles import candidates, header_score
from atlas.trials.source import Source, check_size, table

HEADER_ROWS = 100
ALL_SHEETS = "all"
_SPARE_COLUMNS = 16


def read_text(path: Path, options: Options, encoding: str) -> Source:
    """Read delimited text. The header is the row, and separator, that best names the roles."""
    try:
        text = path.read_text(encoding=encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"{path} is not {encoding} text ({error}); save it as UTF-8, or name its encoding "
            f"with {option('encoding')}."
        ) from None
    *top, _ = (text + "\n").split("\n", HEADER_ROWS)
    rows = [
        (separator, skipped, _first_record(top[skipped : skipped + 5], separator))
        for skipped in range(len(top))
        for separator in ",;\t|"
        if separator == "," or separator in top[skipped]
    ]
    separator, skipped, (header, lines) = max(
        rows, key=lambda row: header_score(row[2][0], options)
    )
    body = "".join(text.split("\n", skipped + lines)[skipped + lines :])
    if f"{separator} " in top[skipped]:  # polars sees a quote only at the very start of a cell
        body = re.sub(f'{re.escape(separator)} +"(?![{separator}\n])', f'{separator}"', body)

    # Columns beyond the header's catch rows whose cells have shifted.
    body_lines = pl.Series([body]).str.split("\n")[0]
    widest = 1 + int(body_lines.str.count_matches(separator, literal=True).to_numpy().max())
    width = min(max(widest, len(header)), len(header) + _SPARE_COLUMNS)
    first_line = skipped + lines + 1
    try:
        cells = pl.read_csv(
            io.StringIO(separator * width + "\n" + body),
            has_header=False,
            separator=separator,
            infer_schema=False,
            truncate_ragged_lines=True,
        )[1:]
    except pl.exceptions.ComputeError:
        unpaired = (body_lines.str.count_matches('"') % 2 == 1).arg_true()
        if unpaired.is_empty():
            raise
        raise InputError(
            f"Line {first_line + unpaired[0]} of {path} has an unpaired quote; remove it, or put "
            "the cell in quotes and double the quotes inside it."
        ) from None
    beyond = pl.any_horizontal(pl.all().str.strip_chars() != "")
    if (spilt := cells[:, len(header) :].select(beyond).to_series()).any():
        raise InputError(
            f"Line {first_line + spilt.arg_true()[0]} of {path} has more cells than the "
            f"{len(header)} of its header; put quotes around cells that contain {separator!r}."
        )
    source = _below_header(str(path), header, cells, first_line, options, body_lines)
    return replace(source, row_word="line")


def _first_record(lines: Sequence[str], separator: str) -> tuple[list[str], int]:
    """Return the cells of the record that starts these lines, and how many lines it takes."""
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    return next(reader), reader.line_num


def read_workbook(path: Path, options: Options, sheet: str | None) -> list[Source]:
    """Read the sheet that has a choice column, or the sheets asked for."""
    import fastexcel

    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            check_size(sum(item.file_size for item in archive.infolist()), f"Unpacked, {path}")
    try:
        book = fastexcel.read_excel(path)
        if sheet not in (None, ALL_SHEETS, *book.sheet_names):
            raise InputError(f"{path} has no sheet {sheet!r}, only {listing(book.sheet_names)}.")
        headers = {}
        for name in [sheet] if sheet in book.sheet_names else book.sheet_names:
            top = book.load_sheet(
                name, header_row=None, skip_rows=0, n_rows=HEADER_ROWS, dtypes="string"
            ).to_polars()
            rows = [[cell or "" for cell in row] for row in top.rows()] or [[]]
            headers[name] = max(enumerate(rows), key=lambda row: header_score(row[1], options))
        names = [name for name, (_, row) in headers.items() if header_score(row, options)[0]]
        if len(names) > 1 and sheet is None:
            raise InputError(
                f"{path} has trials on sheets {listing(names)}; pick one with {option('sheet')}, "
                f"or read each like a file of its own with {option('sheet', ALL_SHEETS)}."
            )
        sources = []
        for name in names or list(headers)[:1]:
            row, header = headers[name]
            cells = book.load_sheet(
                name, header_row=None, skip_rows=row + 1, schema_sample_rows=None
            ).to_polars()
            source = _below_header(f"{path} (sheet {name!r})", header, cells, row + 2, options)
            own_name = name if len(names) > 1 else None
            sources.append(replace(source, name=own_name))
    except fastexcel.FastExcelError as error:
        raise unreadable(path, "a workbook", error) from None
    return sources


def unreadable(path: Path, kind: str, error: Exception) -> InputError:
    """Say in one line why a library could not read a file."""
    cause = str(error).strip().partition("\n")[0][:120]
    return InputError(f"{path} cannot be read as {kind}: {cause}; check it, or export it again.")


def _below_header(
    label: str,
    header: Sequence[str],
    cells: pl.DataFrame,
    first_row: int,
    options: Options,
    lines: pl.Series | None = None,
) -> Source:
    """Name the columns, and drop blank rows, comments and repeats of the header."""
    frame = table(zip(header, cells, strict=False), label)
    rows = pl.int_range(first_row, first_row + frame.height, eager=True)
    if frame.is_empty():
        return Source(label, frame, rows)
    first, *rest = (pl.nth(place) for place in range(frame.width))
    rest_blank = pl.all_horizontal(True, *(column.is_null() for column in rest))
    marks = frame.select(
        blank=first.is_null() & rest_blank,
        comment=first.cast(pl.String).str.contains(r"^#(\s|$)") & rest_blank,
        header=pl.all_horizontal(
            pl.nth(place).cast(pl.String) == name for place, name in enumerate(frame.columns)
        ),
    ).fill_null(False)
    dropped = marks["blank"]

    # With only choices and rewards, a missed trial is a row of blank cells between other rows.
    trial_parts = {
        n for role in ("choice", "reward") for n in candidates(role, frame.columns, options)
    }
    if dropped.any() and trial_parts == set(frame.columns):
        filled = (~dropped).cum_sum()
        dropped &= (filled == 0) | (filled == filled[-1])
        if len(header) > 1 and lines is not None:  # an empty line has no cells at all
            dropped |= marks["blank"] & (lines[: frame.height].str.strip_chars(" ") == "")
    kept = ~(dropped | marks["comment"] | marks["header"])
    return Source(label, frame.filter(kept), rows.filter(kept))
