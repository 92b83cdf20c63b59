"""Which column holds the choice, the reward, the subject, the session and the trial number."""

import re
from collections.abc import Sequence

import polars as pl

from atlas.errors import InputError
from atlas.trials.cells import codes, listing, plain
from atlas.trials.options import NO_COLUMN, Options, option
from atlas.trials.source import Source

ROLES = ("subject", "session", "trial", "choice", "reward")


def _numbered(nouns: str) -> str:
    return f"({nouns})(id|name|number|num|no|nr|n|index|idx)?"


# For each role, the usual names, then those that count only when no usual one is there.
_NAMES = {
    "subject": (_numbered("subject|subj|sub|animal|mouse|rat|monkey|participant"), "id|pid|sid"),
    "session": (_numbered("session|sess|ses") + "|eid", _numbered("day|run") + "|(session)?date"),
    "trial": (_numbered("trial") + "|trialinsession", "trials(thisn)?"),
    "choice": ("choices?|responses?|resp|actions?|chosen(side)?|animalresponse", "decision|y"),
    "reward": ("rewards?|rewarded|outcomes?|feedback(type)?", "correct|win|hit|rew|rewardamount"),
}


def same_names(wanted: str, names: Sequence[str]) -> list[str]:
    """Find a name as it is written or, failing that, in any case."""
    return [wanted] if wanted in names else [n for n in names if plain(n) == plain(wanted)]


def candidates(role: str, names: Sequence[str], options: Options) -> list[str]:
    """Return the names that could hold a role."""
    if (named := options.column(role)) is not None:
        return same_names(named, names)
    taken = {plain(named) for other in (*ROLES, "answer") if (named := options.column(other))}
    free = [name for name in names if plain(name) not in taken]
    for pattern in _NAMES[role]:
        if found := [name for name in free if re.fullmatch(pattern, plain(name))]:
            return found
    return []


def header_score(cells: Sequence[str], options: Options) -> tuple[bool, int, int]:
    """Say how much a row looks like the header: it names the choice, other roles, many columns."""
    words = [cell for cell in cells if cell.lower() != cell.upper()]  # numbers name no role
    found = [role for role in ROLES if candidates(role, words, options)]
    return "choice" in found, len(found), sum(bool(cell.strip()) for cell in cells)


def _is_delivery(name: str, cells: pl.Series) -> bool:
    about_reward = re.fullmatch("(?!.*(prev|last|past|lag|side)).*reward[a-z]*", plain(name))
    return bool(about_reward) and set(codes(cells).drop_nulls().unique()) == {"0", "1"}


def find_column(role: str, source: Source, options: Options) -> str | None:
    """Return the column that holds a role, or None if the table does without."""
    frame, named = source.frame, options.column(role)
    found = candidates(role, frame.columns, options)
    if role == "subject" and named is None:  # an "id" that never repeats numbers the rows
        found = [n for n in found if plain(n) != "id" or frame[n].is_duplicated().any()]
    if named is None and found and plain(found[0]) in ("correct", "win", "hit"):
        # In foraging, "correct" often means the richer port, whether or not it paid.
        found += [n for n in frame.columns if _is_delivery(n, frame[n])]
    if any(not frame[name].equals(frame[found[0]]) for name in found[1:]):
        raise InputError(
            f"{source.label} has {len(found)} columns that could be the {role}: "
            f"{listing(found)}; pick one with {option(f'{role}_column')}."
        )
    if found:
        return found[0]
    if role != "choice" and (named is None or named.lower() == NO_COLUMN):
        return None
    if named is None and sum(name.isdigit() for name in frame.columns) > 10:
        raise InputError(
            f"{source.label} seems to have a column for each trial, and a row for each is "
            "expected; pass its rows to Trials.from_arrays."
        )
    wanted = f"{role} column" if named is None else f"column {named!r}"
    raise InputError(
        f"{source.label} has no {wanted} among {listing(frame.columns, 20) or 'its columns'}; "
        f"name the {role} with {option(f'{role}_column')}."
    )
