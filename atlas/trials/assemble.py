"""From tables as they came to one table of trials, with every coding decided once for all."""

from collections.abc import Sequence
from pathlib import PurePath

import polars as pl

from atlas.errors import InputError
from atlas.trials.arrange import put_in_order
from atlas.trials.cells import code, codes, counted, listing, typed
from atlas.trials.coding import Coding, decide_sides, decide_wins
from atlas.trials.options import NO_COLUMN, Options, fill_option, given_codes, option
from atlas.trials.parts import Part, named_columns, refuse, split
from atlas.trials.roles import ROLES, same_names
from atlas.trials.source import Source


def assemble(sources: Sequence[Source], options: Options) -> tuple[pl.DataFrame, Coding, str]:
    """Return the frame of `Trials`, the coding of its choices, and the line on how it was read."""
    for role, name in (("subject", options.subject), ("session", options.session)):
        if name is not None and not str(name).strip():
            raise InputError(f"A {role} needs a name, and {option(role)} is empty.")
    for wanted in options.fill or {}:
        if not any(same_names(wanted, source.frame.columns) for source in sources):
            raise InputError(f"There is no column {wanted!r} to fill; correct {option('fill')}.")
    parts = [split(source, options) for source in sources]
    core = pl.concat(part.core.with_columns(part=number) for number, part in enumerate(parts))
    core, coding, on_choices = _code_choices(core.with_row_index("position"), parts, options)
    core, on_rewards = _code_rewards(core, parts, options)
    core = _select_subject(core, options)
    _check_rewards(core, parts)
    core, on_order = put_in_order(core, parts, options.keep_order)

    frame = core.select(ROLES)
    if any(part.others.width for part in parts):
        others = pl.concat((_padded(part) for part in parts), how="diagonal_relaxed").drop("trial")
        frame = frame.hstack([typed(cells) for cells in others[core["position"]]])
    notes = [_summary(frame, parts), on_choices, on_rewards, _on_grouping(parts), *on_order]
    notes += [f"blank {name!r} filled with {value}" for name, value in (options.fill or {}).items()]
    return frame, coding, "; ".join(notes)


def _padded(part: Part) -> pl.DataFrame:
    """Keep the height of a part that has no other columns, under a name that none can have."""
    return part.core.select("trial").hstack(part.others.get_columns())


def _code_choices(
    core: pl.DataFrame, parts: Sequence[Part], options: Options
) -> tuple[pl.DataFrame, Coding, str]:
    right, missed = code(options.right), given_codes(options.missed)
    if right in missed:
        raise InputError(f"{right!r} is given to both {option('right')} and {option('missed')}.")
    layouts = {part.layout: part.source.label for part in parts}
    if len(layouts) > 1 and right is None:
        kinds = [f"{label} ({kind.name if kind else 'plain'})" for kind, label in layouts.items()]
        raise InputError(
            f"{' and '.join(kinds)} have different layouts, whose choice codes may collide; read "
            f"them one at a time, or give the coding of all with {option('right')}."
        )
    if len(layouts) == 1 and (layout := parts[0].layout):
        right = right or layout.right
        missed |= {layout.missed} - {right}
    else:
        layout = None
        missed |= {kind.missed for kind in layouts if kind} - {right}

    choices = codes(core["choice"])
    choices = choices.set(choices.is_in(missed).fill_null(False), None)
    seen = set(choices.drop_nulls().unique())
    column = named_columns(parts, "choice")
    coding = decide_sides(seen, right, column, lambda: _rarest(choices, core, parts))
    if layout and right in (layout.left, layout.right):
        first = layout.left if right == layout.right else layout.right
        coding = Coding(first, coding.second, layout.mirrored)

    def spelt(side: str | None) -> str:
        written = core["choice"].filter(choices == side) if side in seen else [side]
        return str(written[0] or "any other")

    note = (
        f"choice from {column}: {spelt(coding.second)} is the second (right), "
        f"{spelt(coding.first)} the first (left), {' or '.join([*sorted(missed), 'blank'])} missed"
    )
    if right is None and seen in ({"1"}, {"2"}):
        note += f" (assumed, as one code occurs; {option('right')} settles it)"
    return core.with_columns((choices == coding.second).cast(pl.Int8)), coding, note


def _rarest(choices: pl.Series, core: pl.DataFrame, parts: Sequence[Part]) -> str:
    """Say where the rarest code is, since that is often a slip or a row of units."""
    rarest = choices.drop_nulls().value_counts().sort("count", "choice")["choice"][0]
    first = core.filter(choices == rarest).row(0, named=True)
    source = parts[first["part"]].source
    return f"{rarest!r} first at {source.row_word} {first['row']} of {source.label}"


def _code_rewards(
    core: pl.DataFrame, parts: Sequence[Part], options: Options
) -> tuple[pl.DataFrame, str]:
    without = [part.source.label for part in parts if part.columns["reward"] is None]
    if len(without) == len(parts) and options.win is None:
        return core.with_columns(pl.col("reward").cast(pl.Int8)), "no rewards"
    if without:
        raise InputError(
            f"{without[0]} has no reward column, though other files or options imply one; name it "
            f"with {option('reward_column')}, or use {option('reward_column', NO_COLUMN)}."
        )
    core = core.with_columns(codes(core["reward"]).set(core["choice"].is_null(), None))
    groups = core.group_by("part", "subject").agg(pl.col("reward").drop_nulls().unique())
    column = named_columns(parts, "reward")
    wins, rule = decide_wins(map(set, groups["reward"]), given_codes(options.win), column)
    won = core["reward"].is_in(pl.Series(sorted(wins), dtype=pl.String).implode())
    return core.with_columns(won.cast(pl.Int8)), f"reward from {column}: {rule} is a win"


def _select_subject(core: pl.DataFrame, options: Options) -> pl.DataFrame:
    if options.subject is None:
        return core
    selected = core.filter(pl.col("subject") == str(options.subject))
    if selected.is_empty():
        raise InputError(
            f"There is no subject {options.subject!r} among "
            f"{listing(core['subject'].unique(maintain_order=True))}; pick one, or give all the "
            f"trials that name by adding {option('subject_column', NO_COLUMN)}."
        )
    return selected


def _check_rewards(core: pl.DataFrame, parts: Sequence[Part]) -> None:
    blank = core.filter(pl.col("reward").is_null() & pl.col("choice").is_not_null())
    if blank.height and (column := (part := parts[blank["part"][0]]).columns["reward"]):
        fault = f"reward column {column!r} is blank for a completed trial"
        fix = f", or give blanks a value with {fill_option(column)}"
        refuse(part.source, blank, blank["part"] == blank["part"][0], fault, fix)


def _summary(frame: pl.DataFrame, parts: Sequence[Part]) -> str:
    origin = PurePath(parts[0].source.label).name
    origin += f" and {len(parts) - 1:,} more" if len(parts) > 1 else ""
    layouts = sorted({part.layout.name for part in parts if part.layout})
    return (
        f"{origin}{''.join(f' ({name} layout)' for name in layouts)}: "
        f"{counted(frame.height, 'trial')} ({frame['choice'].null_count():,} missed), "
        f"{counted(frame.select(('subject', 'session')).n_unique(), 'session')}, "
        f"{counted(frame['subject'].n_unique(), 'subject')}"
    )


def _on_grouping(parts: Sequence[Part]) -> str:
    source = parts[0].source
    without = {
        "subject": "subject from the file's metadata" if source.subject else "no subject column",
        "session": "session from the file's start time" if source.session else "no session column",
        "trial": "trials in row order",
    }
    return ", ".join(
        f"{role} from {names}" if (names := named_columns(parts, role)) else note
        for role, note in without.items()
    )
