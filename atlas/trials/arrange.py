"""Put trials in order, and refuse any whose place is not certain."""

from collections.abc import Sequence

import polars as pl

from atlas.errors import InputError
from atlas.trials.cells import listing
from atlas.trials.options import NO_COLUMN, option
from atlas.trials.order import ranked_sessions
from atlas.trials.parts import Part

# With more runs of one choice than this, two sessions do not agree on every trial by chance.
_RUNS = 20


def put_in_order(
    core: pl.DataFrame, parts: Sequence[Part], keep_order: bool
) -> tuple[pl.DataFrame, list[str]]:
    """Sort and number the trials; also return notes on the order of the sessions."""
    ranked, notes = ranked_sessions(core, keep_order)
    core = core.join(ranked, on=("subject", "session"), maintain_order="left")
    if core["trial"].has_nulls():
        _check_unnumbered(core, parts)
        core = core.with_columns(
            pl.col("trial").fill_null(pl.int_range(1, pl.len() + 1).over("rank"))
        )
    core = core.sort("rank", "trial", maintain_order=True)
    repeats = core.filter((pl.col("rank").diff() == 0) & (pl.col("trial").diff() == 0))
    if repeats.height:
        repeats = repeats.filter(pl.col("rank") == repeats["rank"][0])
        session = core.filter(pl.col("rank") == repeats["rank"][0])
        _check_one_source(session, parts)
        part, first = parts[repeats["part"][0]], repeats.row(0, named=True)
        raise InputError(
            f"In {part.source.label}, trial column {part.columns['trial']!r} repeats "
            f"{listing(repeats['trial'].unique(maintain_order=True), 3)} within {_place(repeats)} "
            f"(see {part.source.row_word} {first['row']}); name what tells them apart with "
            f"{option('session_column')} or {option('subject_column')}, or keep the rows' order "
            f"with {option('trial_column', NO_COLUMN)}."
        )
    if len(parts) > 1:
        _check_no_copies(core, parts)
    return core, notes


def could_not_recur(choices: pl.Series, rewards: pl.Series) -> bool:
    """Tell whether a session is so varied that another with the same trials must be a copy."""
    return choices.drop_nulls().rle().len() > _RUNS and rewards.drop_nulls().n_unique() != 1


def _check_no_copies(core: pl.DataFrame, parts: Sequence[Part]) -> None:
    sessions = core.group_by("rank", maintain_order=True).agg(
        pl.first("subject", "part"), "choice", "reward"
    )
    for _, same in sessions.group_by("subject", "choice", "reward", maintain_order=True):
        holders = [parts[number].source.label for number in same["part"].unique().sort()]
        if len(holders) > 1 and could_not_recur(same["choice"][0], same["reward"][0]):
            raise InputError(
                f"{holders[0]} and {holders[1]} hold the same {len(same['choice'][0]):,} trials of "
                f"subject {same['subject'][0]!r}, as different sessions; leave one out."
            )


def _check_unnumbered(core: pl.DataFrame, parts: Sequence[Part]) -> None:
    """Without trial numbers, only an unbroken run of rows gives a session its order."""
    previous = pl.col("rank").shift().over("subject", "part")
    runs = core.filter(pl.col("rank").ne_missing(previous))
    broken = runs.filter(pl.col("rank").is_duplicated() & pl.col("trial").has_nulls().over("rank"))
    if broken.height:
        broken = broken.filter(pl.col("rank") == broken["rank"][0])
        _check_one_source(broken, parts)
        source = parts[broken["part"][0]].source
        raise InputError(
            f"In {source.label}, {_place(broken)} starts again at {source.row_word} "
            f"{broken['row'][1]}, after another session; give each session its own name, or name "
            f"the trial numbers with {option('trial_column')}."
        )


def _check_one_source(session: pl.DataFrame, parts: Sequence[Part]) -> None:
    holders = [parts[number].source.label for number in session["part"].unique().sort()]
    if len(holders) > 1:
        raise InputError(
            f"{holders[0]} and {holders[1]} both hold {_place(session)}; leave one out, or make "
            f"each file a session with {option('session_column', NO_COLUMN)} and no --session."
        )


def _place(rows: pl.DataFrame) -> str:
    return f"session {rows['session'][0]!r} of subject {rows['subject'][0]!r}"
