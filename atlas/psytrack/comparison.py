"""Models of the same trials, compared by their evidence."""

from collections.abc import Iterable, Mapping

import polars as pl

from atlas.errors import InputError
from atlas.psytrack.result import Fit


def compare(fits: Iterable[Fit] | Mapping[str, Fit]) -> pl.DataFrame:
    """Rank fits by evidence, within each subject.

    Parameters
    ----------
    fits
        Fits, or a mapping from a label to a fit. A subject's fits must be of the same trials.

    Returns
    -------
    polars.DataFrame
        ``subject, model, id, log_evidence, difference, probability, free_parameters, converged``,
        best first. ``difference`` is the log Bayes factor against the subject's best model, and
        ``probability`` assumes that the models were equally likely beforehand. The evidence
        charges for weights, but not for optimised hyperparameters.

    Examples
    --------
    >>> from atlas.psytrack.fitting import fit
    >>> from atlas.trials import Trials
    >>> trials = Trials.from_arrays([0, 0, 0, 1] * 50 + [1, 1, 1, 0] * 50)
    >>> models = {"still": fit(trials, ["bias"], sigma=0), "drifting": fit(trials, ["bias"])}
    >>> compare(models)["model"].to_list()
    ['drifting', 'still']
    """
    if isinstance(fits, Mapping):
        labelled = list(fits.items())
    else:
        labelled = [(",".join(one.names), one) for one in fits]
    if not labelled:
        raise InputError("Expected at least one fit to compare, got none.")
    digests: dict[str, str] = {}
    for label, one in labelled:
        if digests.setdefault(one.subject, one.data_digest) != one.data_digest:
            raise InputError(
                f"Expected the fits of {one.subject!r} to share their trials, but {label!r} is of "
                "others; fit every model to the same trials."
            )
    rows = [
        (one.subject, label, one.id, one.log_evidence, one.free_parameters, one.converged)
        for label, one in labelled
    ]
    columns = ["subject", "model", "id", "log_evidence", "free_parameters", "converged"]
    difference = pl.col("log_evidence") - pl.col("log_evidence").max().over("subject")
    odds = pl.col("difference").exp()
    return (
        pl.DataFrame(rows, schema=columns, orient="row")
        .with_row_index()
        .with_columns(difference=difference)
        .with_columns(probability=odds / odds.sum().over("subject"))
        .sort(pl.col("index").min().over("subject"), -difference, maintain_order=True)
        .select(*columns[:4], "difference", "probability", *columns[4:])
    )
