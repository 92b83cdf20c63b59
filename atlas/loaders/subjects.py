"""Store a subject's trials and results. Each function is part of its caller's transaction.

Whatever changes a subject first locks its name, so the changes to one subject happen one after
another, and those to different subjects side by side.
"""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple, Protocol

from atlas.errors import ConflictError, InputError, LimitError, NotFoundError
from atlas.loaders.sessions import Session, sessions_of, trials_of
from atlas.queries.runner import Row
from atlas.trials import Trials
from atlas.trials.cells import counted, listing
from atlas.trials.digest import result_id
from atlas.trials.options import option
from atlas.trials.session_names import orders_of

Run = Callable[..., list[Row]]
"""Runs one of our queries, by name, inside a transaction."""

PROPERTIES = frozenset({"name", "former_names"})
"""A subject's own properties. All others are its metadata."""
ORIGIN = ("reading", "settings", "data_digest", "version")
"""The fields of a `Result` that are stored as they are."""
PROVENANCE = frozenset(
    {*ORIGIN, "id", "former_ids", "saved", "stale", "trials", "sessions", "session_digests"}
)
"""The properties that results of every kind have."""
MAX_TRIAL_CELLS = 10_000_000
"""The most trials × columns that one save adds to a subject; the server holds them in memory."""
CELLS_AT_ONCE = 250_000
"""How many numbers a statement carries: in transit they take several times their stored size."""


class Result(Protocol):
    """What was computed from one subject's trials. Its id is `result_id` of its class's name."""

    @property
    def id(self) -> str: ...  # noqa: D102
    @property
    def subject(self) -> str: ...  # noqa: D102
    @property
    def trials(self) -> Trials | None: ...  # noqa: D102
    @property
    def reading(self) -> str: ...  # noqa: D102
    @property
    def settings(self) -> str: ...  # noqa: D102
    @property
    def data_digest(self) -> str: ...  # noqa: D102
    @property
    def version(self) -> str: ...  # noqa: D102


Writer = Callable[[Run, str, Row], None]
"""Writes one result in place, given its subject's name and its `PROVENANCE`."""


class Plan(NamedTuple):
    """What saving a subject's sessions would do."""

    subject: str
    changes: list[tuple[Session, Sequence[str]]]
    """Each session to write, with the columns that it has now."""
    order: list[str] | None
    """The sessions' names, if anything changes."""
    renamed: dict[str, str]


def locked(run: Run, subject: str) -> Row | None:
    """Lock a name, and return its subject's ``properties`` and ``sessions`` if it has one."""
    run("store/lock", subject=subject)
    return next(iter(run("store/subject", subject=subject)), None)


def existing(run: Run, subject: str) -> Row:
    """Lock and return a subject that must be stored."""
    found = locked(run, subject)
    if found is None:
        raise NotFoundError(f"there is no subject {subject!r}; `atlas subjects` lists them")
    return found


def plan(run: Run, subject: str, sessions: Sequence[Session], replace: bool) -> Plan:
    """Set sessions against those stored, and refuse to replace any unasked."""
    found = locked(run, subject)
    if found is None:
        # Files outlive a renaming, and reading them again must not make a second subject.
        for row in run("store/renamed", subject=subject, digests=[s.digest for s in sessions]):
            subject, found = row["name"], locked(run, row["name"])
    stored = {one["name"]: one for one in found["sessions"]} if found else {}
    changed = [one for one in sessions if stored.get(one.name, {}).get("digest") != one.digest]
    if not replace and (clashes := [one.name for one in changed if one.name in stored]):
        raise ConflictError(
            f"{subject!r} already has different trials in {counted(len(clashes), 'session')} "
            f"({listing(clashes, 4)}): if it is a new session, name it with {option('session')}; "
            "to write over the stored one, whose results then go stale, pass --replace (in Python, "
            "replace=True)"
        )
    renamed = _copies(run, subject, stored, sessions, changed)
    for old, new in renamed.items():
        if not replace or new in stored:
            rename = (
                " or, to rename the stored session, whose results then go stale, pass --replace "
                "(in Python, replace=True)"
            )
            raise ConflictError(
                f"{subject!r} already has the trials of session {new!r}, under the name {old!r}: "
                f"leave them out{'' if new in stored else rename}"
            )
    stored = {renamed.get(name, name): one for name, one in stored.items()}
    if (cells := sum(one.cells for one in changed)) > MAX_TRIAL_CELLS:
        raise LimitError(
            f"one save is limited to {MAX_TRIAL_CELLS:,} trials × columns of a subject, got "
            f"{cells:,} of {subject!r}; drop some columns, or add the sessions a few at a time"
        )
    changes = [(one, stored.get(one.name, {}).get("columns") or ()) for one in changed]
    given = [one.name for one in sessions]
    if not replace and stored.keys() <= set(given) and not _follows(given, list(stored)):
        raise ConflictError(
            f"the sessions of {subject!r} are stored in another order ({listing(stored)}): give "
            f"them in that one with {option('keep_order')}, or store the new order with --replace "
            "(in Python, replace=True)"
        )
    order = _order(list(stored), given)
    return Plan(subject, changes, order if changes or order != list(stored) else None, renamed)


def _copies(
    run: Run,
    subject: str,
    stored: dict[str, Row],
    sessions: Sequence[Session],
    changed: Sequence[Session],
) -> dict[str, str]:
    """Return the new name of each stored session whose trials come again under another."""
    others = stored.keys() - {one.name for one in sessions}
    return {
        old: one.name
        for one in changed
        for old in sorted(others)
        if one.resembles(stored[old])
        for row in run("store/read_sessions", subject=subject, sessions=[old])
        if one.has_choices_of(row["session"])
    }


def _order(stored: list[str], given: list[str]) -> list[str]:
    names = list(dict.fromkeys(stored + given))
    if len(names) in (len(given), len(stored)):
        return given if len(names) == len(given) else stored
    # Sessions that were kept in an order of the user's own, against their names, stay in it.
    orders = [one for one in orders_of(names) if _follows(one, stored) and _follows(one, given)]
    return list(orders[0]) if len(orders) == 1 else names


def _follows(order: Sequence[str], part: list[str]) -> bool:
    return list(filter(set(part).__contains__, order)) == part


def write_sessions(run: Run, subject: str, sessions: Sequence[Session], replace: bool) -> str:
    """Store the sessions that are new or, if asked, different; return whose they now are."""
    subject, changes, order, renamed = plan(run, subject, sessions, replace)
    if renamed:
        run("store/rename_sessions", subject=subject, names=renamed)
    if changes:
        step = max(1, CELLS_AT_ONCE // max(session.cells for session, _ in changes))
        for first in range(0, len(changes), step):
            batch = [session.properties(old) for session, old in changes[first : first + step]]
            run("store/write_sessions", subject=subject, sessions=batch)
    if order:
        positions = {name: position for position, name in enumerate(order, 1)}
        run("store/settle", subject=subject, positions=positions)
    return subject


def read_trials(run: Run, subject: str, sessions: Sequence[str] | None = None) -> Trials:
    """Return a locked subject's trials: all, or those of some sessions in the order given."""
    rows = run("store/read_sessions", subject=subject, sessions=sessions and list(sessions))
    found = {row["session"]["name"]: row["session"] for row in rows}
    wanted = list(dict.fromkeys(sessions or found))
    if not wanted or (absent := [name for name in wanted if name not in found]):
        which = f"session {listing(absent)}" if wanted else "sessions"
        raise NotFoundError(f"{subject!r} has no {which}; `atlas subjects show` lists them")
    return trials_of(subject, [found[name] for name in wanted])


def write_result(run: Run, result: Result, writer: Writer, replace: bool) -> str:
    """Store a result with its trials, unless it is there already; return its id."""
    kind, trials = type(result).__name__, result.trials
    if trials is None:
        if locked(run, result.subject) and holds(run, result.subject, result.id):
            return result.id
        raise InputError(f"this {kind} has lost its trials, as a stale one has; compute it again")
    if trials.name != result.subject or trials.digest(names=False) != result.data_digest:
        raise InputError(f"this {kind} was not computed from the trials that it carries")
    sessions = sessions_of(trials)
    subject = write_sessions(run, result.subject, sessions, replace)
    key = result_id(kind, subject, result.data_digest, result.settings)
    if replace or not holds(run, subject, key):
        provenance = {name: getattr(result, name) for name in ORIGIN} | {
            "id": key,
            "saved": datetime.now(UTC).isoformat(timespec="milliseconds"),
            "stale": False,
            "trials": len(trials),
            "sessions": [one.name for one in sessions],
            "session_digests": [one.digest for one in sessions],
        }
        writer(run, subject, provenance)
    if key != result.id:
        run("store/rekey", subject=subject, ids={key: [key, result.id]})
    return key


def holds(run: Run, subject: str, key: str) -> bool:
    """Tell whether a subject has the result of this id."""
    return any(row["id"] == key for row in run("store/results", subject=subject))


def trials_behind(run: Run, subject: str, provenance: Row) -> Trials | None:
    """Return the trials that a locked subject's result came from, unless they are gone."""
    try:
        trials = read_trials(run, subject, provenance["sessions"])
    except NotFoundError:
        return None
    return trials if trials.digest(names=False) == provenance["data_digest"] else None


def rename(run: Run, subject: str, name: str) -> None:
    """Rename a subject. Its results get the ids that computing them again would give."""
    for one in sorted((subject, name)):
        run("store/lock", subject=one)
    existing(run, subject)
    if name == subject:
        return
    if locked(run, name):
        raise ConflictError(f"there is already a subject {name!r}; choose another name")
    ids = {
        row["id"]: [result_id(row["kind"], name, row["data_digest"], row["settings"]), row["id"]]
        for row in run("store/results", subject=subject)
        if row["id"] is not None
    }
    run("store/rekey", subject=subject, ids=ids)
    run("store/rename", subject=subject, name=name)
