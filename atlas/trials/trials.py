"""The table of trials that every analysis takes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from atlas.errors import InputError
from atlas.trials.assemble import assemble
from atlas.trials.cells import codes, counted, listing, numbers
from atlas.trials.coding import Coding, as_sides
from atlas.trials.digest import digest
from atlas.trials.memory import from_any_frame, from_columns, psytrack_columns
from atlas.trials.options import NO_COLUMN, Options, Value, Values, fill_option, option
from atlas.trials.roles import ROLES
from atlas.trials.source import Source

_TYPES = dict(zip(ROLES, (pl.String, pl.String, pl.Int64, pl.Int8, pl.Int8), strict=True))


@dataclass(frozen=True, eq=False, repr=False)
class Trials:
    """Two-way choices, grouped by subject, with sessions and trials in order.

    Get them from `read_trials`, `from_frame`, `from_arrays` or `from_psytrack`. Two are equal
    when their digests are. Every array that they return is a fresh copy.

    Attributes
    ----------
    reading
        One line on how the data was read.
    coding
        The raw codes of the first and second choice.

    Examples
    --------
    >>> trials = Trials.from_arrays(["L", "R", None], [0, 1, None], subject="m1")
    >>> trials
    <Trials: 3 trials, 1 session, subject 'm1'>
    >>> trials.choices.tolist(), trials.rewards.tolist()
    ([0, 1, -1], [0, 1, 0])
    """

    _frame: pl.DataFrame
    reading: str = ""
    coding: Coding = field(default_factory=Coding)

    @staticmethod
    def from_arrays(
        choices: ArrayLike,
        rewards: ArrayLike | None = None,
        *,
        sessions: ArrayLike | None = None,
        keep_order: bool = False,
        subject: str = "subject",
        missed: Values | None = None,
        right: Value | None = None,
        win: Values | None = None,
        columns: Mapping[str, ArrayLike] | None = None,
        fill: Mapping[str, Value] | None = None,
    ) -> "Trials":
        """Build one subject's trials from arrays that hold a value for each trial.

        `sessions` names each trial's session and `columns` holds any others, such as stimuli.
        The codes and the other keywords are those of `read_trials`.
        """
        given = {"choice": choices, "reward": rewards, "session": sessions}
        roles = {role: values for role, values in given.items() if values is not None}
        if clashes := [name for name in columns or {} if name in (*roles, "subject")]:
            raise InputError(f"columns= repeats {listing(clashes)}; give those another name.")
        arrays = {**roles, **(columns or {})}
        source = from_columns(arrays.items(), "arrays")
        named: dict[str, Any] = {f"{r}_column": r if r in arrays else NO_COLUMN for r in ROLES}
        named |= {"missed": missed, "right": right, "win": win, "fill": fill}
        return from_sources([source], Options(**named, subject=subject, keep_order=keep_order))

    @staticmethod
    def from_frame(frame: Any, **options: Any) -> "Trials":
        """Read a polars or pandas frame, or a dict of columns, with the keywords of `read_trials`.

        Examples
        --------
        >>> Trials.from_frame({"side": ["a", "b"]}, choice_column="side", right="b").choices
        array([0, 1], dtype=int8)
        """
        return from_sources([from_any_frame(frame)], Options(**options))

    @staticmethod
    def from_psytrack(data: Mapping[str, Any], *, subject: str | None = None) -> "Trials":
        """Convert the dictionary that the psytrack package takes.

        ``y`` gives the choices, ``correct`` the rewards and ``dayLength`` the sessions. The columns
        of an input ``s`` become ``s``, ``s[1]``, ``s[2]`` and so on.

        Examples
        --------
        >>> trials = Trials.from_psytrack({"y": [1, 2], "inputs": {"s": [[0.5, 0], [-1, 0.5]]}})
        >>> trials.column("s[1]")
        array([0. , 0.5])
        """
        columns = psytrack_columns(data)
        choices = columns.pop("choice")
        return Trials.from_arrays(
            choices,
            columns.pop("reward", None),
            sessions=columns.pop("session", None),
            subject=str(data.get("name") or "subject") if subject is None else subject,
            right=1 if np.any(np.equal(choices, 0)) else 2,
            columns=columns,
        )

    @staticmethod
    def restore(frame: pl.DataFrame, metadata: Mapping[str, Any]) -> "Trials":
        """Rebuild trials from their `frame` and `metadata`; nothing is recoded or reordered."""
        if absent := [role for role in ROLES if role not in frame.columns]:
            raise InputError(
                f"The frame lacks {listing(absent)}; use Trials.from_frame to read it."
            )
        core = [frame[role].cast(kind) for role, kind in _TYPES.items()]
        coding = Coding(
            metadata.get("first", "0"),
            metadata.get("second", "1"),
            tuple(metadata.get("mirrored", ())),
        )
        whole = pl.DataFrame([*core, *frame.drop(ROLES).get_columns()])
        return Trials(whole, metadata.get("reading", ""), coding)

    @property
    def metadata(self) -> dict[str, Any]:
        """What `restore` needs besides the frame, fit for JSON."""
        return {"reading": self.reading, **vars(self.coding), "mirrored": [*self.coding.mirrored]}

    @property
    def frame(self) -> pl.DataFrame:
        """Subject, session, trial, choice (0, 1, null if missed), reward, then other columns."""
        return self._frame.clone()

    @property
    def subjects(self) -> list[str]:
        """The subjects' names, in order."""
        return self._frame["subject"].unique(maintain_order=True).to_list()

    @property
    def name(self) -> str:
        """The name of the one subject."""
        if len(names := self.subjects) != 1:
            raise InputError(
                f"Expected one subject, got {len(names)}: {listing(names)}; pick one with "
                "trials.subject(name) or --subject."
            )
        return names[0]

    @property
    def sessions(self) -> list[str]:
        """The name of each session, in order; a name recurs if several subjects use it."""
        return self._frame["session"].filter(self.session_starts).to_list()

    @property
    def session_starts(self) -> NDArray[np.bool_]:
        """True at the first trial of each session."""
        names = pl.col("subject", "session")
        starts = self._frame.select(pl.any_horizontal(names.ne_missing(names.shift())))
        return starts.to_series().to_numpy(writable=True)

    @property
    def choices(self) -> NDArray[np.int8]:
        """0 for the first (left) choice, 1 for the second (right), -1 for a missed trial."""
        return self._frame["choice"].fill_null(-1).to_numpy(writable=True)

    @property
    def has_rewards(self) -> bool:
        """Whether every completed trial has a reward."""
        return self._frame["reward"].null_count() <= self._frame["choice"].null_count()

    @property
    def rewards(self) -> NDArray[np.int8]:
        """1 for a win, 0 for a loss or a missed trial."""
        if not self.has_rewards:
            raise InputError(
                f"Rewards are needed and these trials have none; name their column with "
                f"{option('reward_column')}, or pass them to Trials.from_arrays."
            )
        return self._frame["reward"].fill_null(0).to_numpy(writable=True)

    def subject(self, name: str) -> "Trials":
        """Return one subject's trials."""
        frame = self._frame.filter(pl.col("subject") == str(name))
        if frame.is_empty():
            raise InputError(f"There is no subject {name!r} among {listing(self.subjects)}.")
        return replace(self, _frame=frame)

    def renamed(self, name: str) -> "Trials":
        """Return one subject's trials under another name."""
        names = self._frame["subject"].replace(self.name, subject_name(name))
        return replace(self, _frame=self._frame.with_columns(names))

    def head(self, n: int) -> "Trials":
        """Return the first `n` trials."""
        if n < 1:
            raise InputError(f"Expected at least 1 trial, got n={n}.")
        return replace(self, _frame=self._frame.head(n))

    def column(self, name: str) -> NDArray[np.float64]:
        """Return a column as finite numbers. A gap is an error, or 0 on a missed trial."""
        cells = self._cells(name)
        values = numbers(cells)
        gaps = ~values.is_finite().fill_null(False)
        if (bad := gaps & self._frame["choice"].is_not_null()).any():
            found = cells.filter(bad).cast(pl.String).fill_null("blank").unique(maintain_order=True)
            subject, session, trial = self._frame.row(bad.arg_true()[0])[:3]
            is_text = set(codes(cells.filter(bad)).drop_nulls()) - {"inf", "-inf"}
            raise InputError(
                f"Column {cells.name!r} must hold finite numbers, and holds {listing(found, 4)} "
                f"on {counted(int(bad.sum()), 'trial')}, first on trial {trial} of session "
                f"{session!r} of {subject!r}; "
                + (
                    "write it as plain numbers, or leave it out."
                    if is_text
                    else f"give those a value with {fill_option(cells.name)}."
                )
            )
        return values.set(gaps, 0.0).to_numpy(writable=True)

    def sides(self, name: str) -> NDArray[np.int8]:
        """Return a column that names a side as 0 and 1, like `choices`; -1 where it is blank.

        Examples
        --------
        >>> Trials.from_arrays([1, 2, 2], columns={"answer": [2, 2, 1]}).sides("answer")
        array([1, 1, 0], dtype=int8)
        """
        cells = self._cells(name)
        if cells.name == "choice":
            return self.choices
        sides = as_sides(codes(cells), self.coding, self._frame["choice"].is_not_null())
        return sides.fill_null(-1).to_numpy(writable=True)

    def as_written(self) -> pl.DataFrame:
        """Return `frame` with the choices in codes that `read_trials` reads the same way again.

        Other columns that name a side keep their raw codes, so 0 and 1 could contradict them.
        """
        codes = self.coding.unambiguous(set(self._frame["choice"].drop_nulls()))
        frame = self._frame if self._frame["reward"].count() else self._frame.drop("reward")
        return frame.with_columns(pl.col("choice").replace_strict(dict(enumerate(codes))))

    def digest(self, *, names: bool = True) -> str:
        """Return a hash of the content, whatever file format or choice codes it came in.

        With ``names=False`` it leaves the subjects' names out, and so survives a renaming.
        """
        if names:
            return digest(self._frame)
        return digest(self._frame.with_columns(pl.col("subject").rle_id()))

    def _cells(self, name: str) -> pl.Series:
        found = [n for n in self._frame.columns if n.casefold() == name.casefold()]
        if name in found:
            found = [name]
        if len(found) != 1:
            raise InputError(
                f"There is no column {name!r}; pick one of {listing(self._frame.columns, 30)}."
            )
        return self._frame[found[0]]

    def __len__(self) -> int:
        return self._frame.height

    def __eq__(self, other: object) -> bool:
        return self.digest() == other.digest() if isinstance(other, Trials) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.digest())

    def __repr__(self) -> str:
        names = self.subjects
        who = f"subject {names[0]!r}" if len(names) == 1 else counted(len(names), "subject")
        sessions = counted(len(self.sessions), "session")
        return f"<Trials: {counted(len(self), 'trial')}, {sessions}, {who}>"


def subject_name(name: object) -> str:
    """Return a name that a subject can have."""
    if not isinstance(name, str) or not name.strip():
        raise InputError(f"Expected some text as the subject's name, got {name!r}.")
    return name


def from_sources(sources: Sequence[Source], options: Options) -> Trials:
    """Assemble tables into trials, and fail early on an answer column that names no side."""
    frame, coding, reading = assemble(sources, options)
    trials = Trials(frame, reading, coding)
    if options.answer_column is not None:
        trials.sides(options.answer_column)
    return trials
