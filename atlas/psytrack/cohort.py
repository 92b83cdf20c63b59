"""Fit every subject of a table, side by side."""

from collections.abc import Iterable
from concurrent.futures import Executor
from typing import Unpack

from atlas.errors import InputError
from atlas.psytrack.design import check_size, weight_names
from atlas.psytrack.fitting import fit
from atlas.psytrack.groups import Cohort
from atlas.psytrack.result import Fit
from atlas.psytrack.settings import Options, Settings, keywords_from_json
from atlas.psytrack.workers import run_all
from atlas.trials import Trials


def fit_cohort(
    trials: Trials | Iterable[Trials],
    weights: Iterable[str] | str | None = None,
    *,
    executor: Executor | None = None,
    **options: Unpack[Options],
) -> Cohort:
    """Fit the same model to each subject, exactly as `fit` would.

    Parameters
    ----------
    trials
        A table of several subjects, or several tables.
    weights, **options
        As for `fit`.
    executor
        Runs the fits: a process pool or a Dask client's executor, for example. By default, threads
        on the local cores.

    Examples
    --------
    >>> left = Trials.from_arrays([0, 0, 0, 1] * 50, subject="a")
    >>> right = Trials.from_arrays([1, 1, 1, 0] * 50, subject="b")
    >>> cohort = fit_cohort([left, right], ["bias"])
    >>> cohort.summary({"a": "mutant", "b": "control"})["mean"].round(1).to_list()
    [-1.1, 1.1]
    """
    tables = [trials] if isinstance(trials, Trials) else list(trials)
    if not all(isinstance(table, Trials) for table in tables):
        raise InputError(
            "Expected Trials, or a list of them; use read_trials or Trials.from_frame."
        )
    subjects = [table.subject(name) for table in tables for name in table.subjects]
    settings = Settings.of(weight_names(weights), **options)
    check_size(max(map(len, subjects), default=0), len(settings.weights))
    chose = [one for one in subjects if (one.choices >= 0).any()]
    # The longest go first, so that no core is left with one of them at the end.
    order = sorted(range(len(chose)), key=lambda index: -len(chose[index]))
    jobs = [(chose[index], settings.to_json(), weights is None) for index in order]
    fits = dict(zip(order, run_all(_fit_subject, jobs, executor), strict=True))
    skipped = tuple(one.name for one in subjects if (one.choices < 0).all())
    return Cohort(tuple(fits[index] for index in range(len(chose))), skipped)


def _fit_subject(trials: Trials, settings: str, default_weights: bool) -> Fit:
    keywords = keywords_from_json(settings)
    if default_weights:
        keywords["weights"] = None
    try:
        return fit(trials, **keywords)
    except InputError as error:
        raise type(error)(f"Subject {trials.name!r}: {error}") from None
