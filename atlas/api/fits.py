"""Stored fits, and the questions that are asked of them."""

import json
from collections.abc import Iterable
from functools import partial

import polars as pl

from atlas.api.subjects import Subjects
from atlas.errors import InputError, NotFoundError
from atlas.limits import check_number
from atlas.loaders.fits import read_fit, write_fit
from atlas.loaders.subjects import Writer, existing
from atlas.psytrack.design import weight_names
from atlas.psytrack.groups import Cohort
from atlas.psytrack.result import Fit, normal_quantile
from atlas.trials.cells import listing
from atlas.trials.trials import subject_name


class Fits(Subjects):
    """Listing, loading, comparing and deleting fits. The start of an id stands for the id."""

    def fits(self, subject: str | None = None, *, stale: bool | None = None) -> pl.DataFrame:
        """Return a row a fit, by subject and then oldest first.

        The columns are ``id, subject, trials, log_evidence, converged, stale, free_parameters``
        and ``model``, the names of the weights. A stale fit's trials have been replaced.
        """
        if subject is not None:
            self._atomically(partial(existing, subject=subject_name(subject)))
        table = self._listing("fits", subject=subject).drop("settings", "saved")
        return table if stale is None else table.filter(stale=bool(stale))

    def load_fit(self, id: str) -> Fit:
        """Return a fit, bit for bit as it was saved, with its trials unless it is stale."""
        return self._with_result("Fit", id, read_fit)

    def delete_fit(self, id: str, *, force: bool = False) -> None:
        """Delete a fit; its subject and trials stay.

        If it has labels, properties or relationships of yours, that takes ``force``.
        """
        self._delete_result("Fit", id, force)

    def best_fits(self) -> pl.DataFrame:
        """Return each subject's best model by evidence, among the fits of its fullest trials.

        ``compared`` counts those fits, and ``margin`` is the log Bayes factor over the runner-up.
        """
        return self._listing("best_fits")

    def crossings(
        self, weight: str, value: float, *, below: bool | None = None, level: float | None = None
    ) -> pl.DataFrame:
        """Return whose weight passed a value, and where it first did: a row a fit, if not stale.

        Parameters
        ----------
        below
            Look for weights below the value, not above. By default, if the value is negative.
        level
            Ask that the whole credible interval of this level, such as 0.95, be beyond the value.

        Returns
        -------
        polars.DataFrame
            ``subject, session, trial, trial_in_session, value, id, model``.
        """
        value = check_number("value", value)
        found = self._listing(
            "crossings",
            weight=weight,
            value=value,
            below=value < 0 if below is None else bool(below),
            reach=0.0 if level is None else normal_quantile(check_number("level", level)),
        )
        if found.is_empty():
            models = self._listing("fits")["settings"].drop_nulls().unique()
            known = sorted({name for text in models for name in json.loads(text)["weights"]})
            if weight not in known:
                raise NotFoundError(
                    f"no stored fit has the weight {weight!r}; they have {listing(known) or 'none'}"
                )
        return found

    def cohort(
        self, weights: Iterable[str] | str | None = None, *, like: str | None = None
    ) -> Cohort:
        """Load one model's fit of every subject that has it: the fullest that is not stale.

        ``db.cohort().summary(db.groups("genotype"))`` summarises the weights by metadata.

        Parameters
        ----------
        weights, like
            Needed if several models are stored: its weights, or the id of any of its fits.
        """
        table = self._listing("fits").filter(stale=False)
        if weights is not None:
            table = table.filter(model=",".join(weight_names(weights)))
        if like is not None:
            table = table.filter(settings=self.load_fit(like).settings)
        models = table.unique("settings", keep="first", maintain_order=True)
        if models.is_empty():
            which = "" if weights is None and like is None else " of that model"
            raise NotFoundError(f"there is no current fit{which}; `atlas fits` lists the fits")
        if len(models) > 1:
            examples = ", ".join(
                f"{key} ({model})" for key, model in models["id", "model"][:3].rows()
            )
            raise InputError(
                f"the fits are of {len(models)} models; pick one with --weights, or with --like "
                f"and the id of one of its fits, such as {examples} (in Python, weights= or like=)"
            )
        fullest = pl.col("id").sort_by("trials", "saved").last()
        chosen = table.group_by("subject", maintain_order=True).agg(fullest)
        return Cohort(tuple(map(self.load_fit, chosen["id"])))

    def _writer(self, item: object) -> Writer | None:
        return partial(write_fit, item) if isinstance(item, Fit) else super()._writer(item)
