"""The results of matching: plain values and frames, which need neither numba nor a task."""

from dataclasses import dataclass

import polars as pl

from atlas.errors import InputError, LimitError
from atlas.limits import check_count
from atlas.matching.settings import MAX_LISTED
from atlas.trials.cells import counted
from atlas.trials.record import Record

STRATEGY = "strategy"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Match(Record):
    """The programs that best explain one subject's choices, and whether any does.

    ``Match(**fields)`` rebuilds a stored match, whatever the order of the rows of ``programs``.

    Attributes
    ----------
    programs
        ``name, size, log_likelihood, lapse, posterior``, most probable first: the credible set,
        the ``top`` programs by posterior and by likelihood, and the best of each size.
    credible_size
        How many programs the credible set has before it is capped.
    mass_left_out
        The posterior mass outside `credible`.
    verdict
        ``"strategy"``, or the name of the model that explains the choices as well without one:
        a row of ``nulls``, or ``"choice history"``.
    log_evidence
        The evidence for the programs as a whole, in nats, to set beside that of ``nulls``.
    nulls
        ``model, log_likelihood, log_evidence`` for chance, a side bias, repetition and both.
    gain_over_habits
        What the best program adds to a regression on the recent choices, in nats.
    scored, searched
        The number of trials scored, and of programs searched.
    """

    programs: pl.DataFrame
    credible_size: int
    mass_left_out: float
    verdict: str
    log_evidence: float
    nulls: pl.DataFrame
    gain_over_habits: float
    scored: int
    searched: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "programs", by_posterior(self.programs))

    @property
    def is_strategy(self) -> bool:
        """Whether a program explains more than a side bias and repetition do."""
        return self.verdict == STRATEGY

    @property
    def best(self) -> str:
        """The name of the most probable program, which means little unless `is_strategy`."""
        return str(self.programs["name"][0])

    @property
    def credible(self) -> pl.DataFrame:
        """The fewest programs that hold ``level`` of the posterior, up to ``cap`` of them."""
        return self.programs.head(self.credible_kept)

    @property
    def credible_kept(self) -> int:
        """How many programs `credible` has."""
        return min(self.credible_size, int(self.options["cap"]))

    @property
    def best_by_size(self) -> pl.DataFrame:
        """The likeliest program of each size."""
        ordered = self.programs.sort("size", -pl.col("log_likelihood"), "name")
        return ordered.unique("size", keep="first", maintain_order=True)

    @property
    def log_bayes_factor(self) -> float:
        """The evidence for the programs less that for the best null model, in nats."""
        return float(self.log_evidence - max(self.nulls["log_evidence"]))

    @property
    def conclusion(self) -> str:
        """The verdict as a sentence."""
        if not self.is_strategy:
            return (
                f"No program explains {self.subject}'s choices clearly better than {self.verdict}."
            )
        return (
            f"{self.best} explains {self.subject}'s choices best (posterior "
            f"{self.programs['posterior'][0]:.2f}); programs beat bias and repetition by "
            f"{self.log_bayes_factor:,.1f} nats."
        )

    def table(self) -> pl.DataFrame:
        """Return ``programs`` between the ``subject`` and ``verdict``, and ``credible``."""
        return self.programs.select(
            pl.lit(self.subject).alias("subject"),
            pl.lit(self.verdict).alias("verdict"),
            pl.all(),
            credible=pl.int_range(pl.len()) < self.credible_kept,
        )

    def top(self, count: int | None = None, by: str = "posterior") -> pl.DataFrame:
        """Return the leading programs by ``"posterior"`` or by ``"log_likelihood"``."""
        if by not in ("posterior", "log_likelihood"):
            raise InputError(f"by must be posterior or log_likelihood, got {by!r}")
        kept = self.options["top"]
        count = kept if count is None else check_count("count", count, 1, MAX_LISTED)
        known = max(kept, len(self.credible) * (by == "posterior"))
        if min(count, self.searched) > known:
            raise LimitError(
                f"this match kept its top {known}, not {count}; match again with top={count}"
            )
        return self.programs.sort(by, descending=True, maintain_order=True).head(count)

    def __repr__(self) -> str:
        return f"<Match {self.id}, {self.scored:,} trials: {self.conclusion}>"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Trajectory(Record):
    """One subject's most probable path through the programs, session by session.

    Attributes
    ----------
    path
        A row for each session that has a scored trial:

        - ``session``; ``first_trial``, counted from 1 through all sessions; ``scored`` trials;
        - ``name, size, log_likelihood, lapse`` of the program on the path;
        - ``posterior``, that program's probability there, given all the sessions;
        - ``step`` from the session before: ``start``, ``stay``, ``mutation`` or ``jump``;
        - ``abrupt``, whether this session and the one before each prefer their own program to
          the other's by 100 to 1, and ``change_evidence``, the weaker preference in nats;
        - ``change_probability``, over all paths, that the program differs from the one before;
        - ``is_strategy``, whether the program beats bias and repetition over its stretch.
    log_evidence
        The log-probability of the choices under the prior over paths, at the fitted lapses.
    """

    path: pl.DataFrame
    log_evidence: float

    @property
    def changes(self) -> pl.DataFrame:
        """The rows of ``path`` at which the program changes, with the ``previous`` one's name."""
        both = self.path.select(
            "session", pl.col("name").shift().alias("previous"), pl.exclude("session")
        )
        return both.filter(pl.col("name") != pl.col("previous"))

    @property
    def conclusion(self) -> str:
        """The path as a sentence."""
        unit, steps = "block" if self.options["block"] else "session", len(self.path)
        if not (explained := int(self.path["is_strategy"].sum())):
            return f"{self.subject} has no strategy in any of {counted(steps, unit)}."
        return (
            f"{self.subject} has a strategy in {explained} of {counted(steps, unit)}, with "
            f"{counted(len(self.changes), 'change')} ({self.path['abrupt'].sum()} abrupt)."
        )

    def __repr__(self) -> str:
        return f"<Trajectory {self.id}: {self.conclusion}>"


def by_posterior(programs: pl.DataFrame) -> pl.DataFrame:
    """Order a table of programs, most probable first."""
    return programs.sort(-pl.col("posterior"), -pl.col("log_likelihood"), "size", "name")
