"""One table, split into the columns with a role and the others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import polars as pl

from atlas.errors import InputError
from atlas.trials.cells import counted, is_blank, labels, listing, numbers, whole_numbers
from atlas.trials.layouts import Layout, apply_layout
from atlas.trials.options import NO_COLUMN, Options, Value, option
from atlas.trials.roles import ROLES, find_column, same_names
from atlas.trials.source import Source


@dataclass(frozen=True)
class Part:
    """One source, split into the five roles (still as text) and its other columns."""

    source: Source
    layout: Layout | None
    columns: dict[str, str | None]
    core: pl.DataFrame
    others: pl.DataFrame


def split(source: Source, options: Options) -> Part:
    """Find the columns with a role, and check the subjects, sessions and trial numbers."""
    if source.frame.is_empty():
        raise InputError(f"{source.label} holds no trials; a header and a row a trial are needed.")
    for wanted, value in (options.fill or {}).items():
        filled = [_filled(source.frame[n], value) for n in same_names(wanted, source.frame.columns)]
        source = replace(source, frame=source.frame.with_columns(filled))
    source, options, layout = apply_layout(source, options)
    columns = {role: find_column(role, source, options) for role in reversed(ROLES)}
    used = [name for name in columns.values() if name is not None]
    if len(set(used)) < len(used):
        raise InputError(f"Each role needs a column of its own, and {listing(used)} were named.")

    own_subject = None if options.subject_column == NO_COLUMN else source.subject
    given_subject = None if options.subject is None else str(options.subject)
    if options.session is not None and columns["session"] is not None:
        raise InputError(
            f"{source.label} names its sessions in column {columns['session']!r}; leave out "
            f"{option('session')}, or add {option('session_column', NO_COLUMN)}."
        )
    given_session = None if options.session is None else str(options.session)
    absent = {
        "subject": own_subject or given_subject or source.name or "subject",
        "session": given_session or source.session or source.name or "1",
    }
    core = pl.DataFrame({"row": source.rows.cast(pl.Int64)}).with_columns(
        pl.lit(absent.get(role)).cast(pl.String).alias(role)
        if (name := columns[role]) is None
        else labels(source.frame[name]).alias(role)
        for role in ROLES
    )
    # NA may be a participant's initials, but it is no session.
    for role, blanks in (("subject", [""]), ("session", ["", "NA", "NaN", "nan"])):
        if columns[role] is not None:
            blank = core[role].is_in(blanks).fill_null(True)
            refuse(source, core, blank, f"{role} column {columns[role]!r} is blank")
    trials = whole_numbers(core["trial"])
    if columns["trial"] is not None:
        wrong = trials.is_null()
        values = listing(core["trial"].filter(wrong).fill_null("").unique(maintain_order=True), 3)
        fault = f"trial column {columns['trial']!r} holds {values}, not a whole number,"
        refuse(source, core, wrong, fault, f", or use {option('trial_column', NO_COLUMN)}")

    others = source.frame.drop(used)
    others = others.rename({n: _free_name(n, others.columns) for n in ROLES if n in others.columns})
    return Part(source, layout, columns, core.with_columns(trials), others)


def _filled(cells: pl.Series, value: Value) -> pl.Series:
    text = cells.cast(pl.String)
    gaps = is_blank(cells) | numbers(cells).is_infinite().fill_null(False)
    return text.set(gaps, str(value))


def _free_name(name: str, taken: Sequence[str]) -> str:
    return _free_name(f"{name}_raw", taken) if name in taken else name


def refuse(source: Source, core: pl.DataFrame, bad: pl.Series, fault: str, fix: str = "") -> None:
    """Raise if any row is bad, and say where the first is."""
    if bad.any():
        raise InputError(
            f"In {source.label}, {fault} on {counted(int(bad.sum()), 'row')}, first at "
            f"{source.row_word} {core['row'].filter(bad)[0]}; correct or delete that{fix}."
        )


def named_columns(parts: Sequence[Part], role: str) -> str:
    """List the columns that held a role; empty if none did."""
    return listing(dict.fromkeys(name for part in parts if (name := part.columns[role])), 3)
