"""Several subjects' fits, and their summary by group."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import polars as pl

from atlas.errors import InputError, NotFoundError
from atlas.psytrack.result import Fit
from atlas.psytrack.settings import HYPERPARAMETERS


def _mean_and_error(column: str, mean: str, error: str) -> tuple[pl.Expr, pl.Expr]:
    values = pl.col(column)
    return values.mean().alias(mean), (values.std() / values.len().sqrt()).alias(error)


@dataclass(frozen=True, repr=False)
class Cohort:
    """One fit for each subject. Iterate over it, or index it by a subject's name.

    Attributes
    ----------
    fits
        The fits, in the subjects' order.
    skipped
        The subjects who made no choice at all.
    """

    fits: tuple[Fit, ...]
    skipped: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "fits", tuple(self.fits))
        if not self.fits:
            raise InputError("Expected at least one subject with a choice, got none.")
        subject, count = Counter(one.subject for one in self.fits).most_common(1)[0]
        if count > 1:
            raise InputError(f"Expected one fit a subject, got {count} of {subject!r}; pick one.")

    def __len__(self) -> int:
        return len(self.fits)

    def __iter__(self) -> Iterator[Fit]:
        return iter(self.fits)

    def __getitem__(self, subject: str) -> Fit:
        by_name = {one.subject: one for one in self.fits}
        if subject not in by_name:
            raise NotFoundError(f"Expected one of the subjects {list(by_name)}, got {subject!r}.")
        return by_name[subject]

    def __repr__(self) -> str:
        converged = sum(one.converged for one in self.fits)
        return f"<Cohort: {len(self)} fits, {converged} converged, {len(self.skipped)} skipped>"

    def table(self) -> pl.DataFrame:
        """Return a row a subject: ``id, subject, trials, log_evidence, converged``."""
        return pl.DataFrame(
            [(one.id, one.subject, len(one), one.log_evidence, one.converged) for one in self],
            schema=["id", "subject", "trials", "log_evidence", "converged"],
            orient="row",
        )

    def weights(self, groups: Mapping[str, object] | None = None) -> pl.DataFrame:
        """Return each subject's `Fit.summary`, after the columns ``group`` and ``subject``."""
        return pl.concat(one.summary().select(*_labels(one, groups), pl.all()) for one in self)

    def summary(self, groups: Mapping[str, object] | None = None) -> pl.DataFrame:
        """Return a row for each group and weight, in which every subject counts once.

        Parameters
        ----------
        groups
            Each subject's group, such as a genotype. Subjects that it leaves out form the null
            group; with no mapping, everyone is in the group ``all``.

        Returns
        -------
        polars.DataFrame
            ``group, weight, subjects``; the mean over subjects of the weight's time average and of
            its last value, with standard errors (``mean, sem, last, last_sem``); and the median
            ``sigma``, ``sigma_day`` and ``sigma_init``.
        """
        return (
            self.weights(groups)
            .group_by("group", "weight", maintain_order=True)
            .agg(
                pl.len().alias("subjects"),
                *_mean_and_error("mean", "mean", "sem"),
                *_mean_and_error("last", "last", "last_sem"),
                pl.col(HYPERPARAMETERS).median(),
            )
        )

    def trajectories(self, groups: Mapping[str, object] | None = None) -> pl.DataFrame:
        """Return each group's mean trajectory: ``group, weight, trial, subjects, mean, sem``."""
        parts = (
            one.trajectories().select(*_labels(one, groups), "weight", "trial", "value")
            for one in self
        )
        return (
            pl.concat(parts)
            .group_by("group", "weight", "trial", maintain_order=True)
            .agg(pl.len().alias("subjects"), *_mean_and_error("value", "mean", "sem"))
            .sort("group", "weight", "trial")
        )


def _labels(fit: Fit, groups: Mapping[str, object] | None) -> tuple[pl.Expr, pl.Expr]:
    group = "all" if groups is None else groups.get(fit.subject)
    blank = group is None or str(group) in ("nan", "<NA>", "NaT")  # as pandas leaves them
    text = pl.lit(None if blank else str(group), pl.String)
    return text.alias("group"), pl.lit(fit.subject).alias("subject")
