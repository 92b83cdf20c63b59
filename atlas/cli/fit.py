"""The command that fits drifting weights to files of trials."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from atlas.cli.command import command, note
from atlas.cli.fit_tables import VIEW, Table, TableOption, View, print_notes
from atlas.cli.reading import (
    SOURCE,
    FilesOrStored,
    NoStore,
    Replace,
    store_unless,
    subjects_of,
    with_enough,
)
from atlas.errors import InputError

if TYPE_CHECKING:
    import polars as pl

    from atlas.api.atlas import Atlas
    from atlas.psytrack.groups import Cohort
    from atlas.trials import Trials


def _sigma(about: str) -> Any:
    return Annotated[str | None, typer.Option(metavar="VALUE", help=about)]


FITTING = {
    "sigma": _sigma(
        "The step between trials: a number such as 0.03 or 2^-5, free, shared, or "
        "free:LOWER..UPPER@START; for single weights, NAME=VALUE,... [usual: free]."
    ),
    "sigma_day": _sigma("The step between sessions: likewise, or sigma [usual: as --sigma]."),
    "sigma_init": _sigma("The spread of the first weights: likewise, or sigma [usual: 16]."),
    "method": Annotated[
        str | None,
        typer.Option(metavar="newton|decoupled", help="decoupled is the paper's Algorithm 1."),
    ],
    "max_iterations": Annotated[
        int | None, typer.Option(help="The most steps in a climb of the evidence [usual: 200].")
    ],
    "standard_errors": Annotated[
        bool | None, typer.Option("--standard-errors", help="Find those of the sigmas too.")
    ],
}
By = Annotated[
    str | None, typer.Option(metavar="KEY", help="Group the subjects by this, such as genotype.")
]


@command(FITTING, VIEW, SOURCE)
def fit(
    files: FilesOrStored = None,
    weights: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME,...",
            help="bias, columns, or history terms such as choice_1. Repeat it to compare models.",
        ),
    ] = None,
    table: TableOption = None,
    summary: Annotated[
        bool, typer.Option("--summary", help="Give a row for each group and weight.")
    ] = False,
    by: By = None,
    no_store: NoStore = False,
    replace: Replace = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Fit on this Dask cluster.")
    ] = None,
    **options: Any,
) -> "pl.DataFrame":
    """Fit weights that drift from trial to trial (PsyTrack) to each subject, and store them."""
    from atlas.executor import open_executor

    def among(names: Any) -> dict[str, Any]:
        return {name: options[name] for name in names if name in options}

    with store_unless(no_store) as db:
        view = View(table or Table("fits"), **among([*VIEW, "answer_column"]))
        if (summary := summary or by is not None) and (table or view.held_out):
            raise InputError("--summary and --by go with neither --table nor cross-validation")
        models = _models(weights, among(FITTING))
        subjects = with_enough(subjects_of(files, options, db, replace), view.check)
        _check(subjects, models, stored=db is not None)
        groups = None if by is None else _groups(by, subjects, db)

        from atlas.psytrack.cohort import fit_cohort

        with open_executor(scheduler) as executor:
            cohorts = [fit_cohort(subjects, executor=executor, **model) for model in models]
            fits = [one for same_subject in zip(*cohorts, strict=True) for one in same_subject]
            print_notes(fits)
            for name in cohorts[0].skipped:
                note(f"{name!r} made no choice, and has no fit.")
            if db is not None:
                db.save(fits, replace=replace)
            if summary:
                return _summary(cohorts, groups)
            rows = view.of(fits, executor)
    if len(models) == 1 or view.table != "fits":
        return rows
    from atlas.psytrack.comparison import compare

    ranking = compare(fits).select("id", "difference", "probability")
    return rows.join(ranking, on="id", maintain_order="right")


def _models(weights: list[str] | None, options: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the keywords of `atlas.fit` for each model, checked."""
    from atlas.cli.sigmas import settings_for
    from atlas.psytrack.design import weight_names
    from atlas.psytrack.settings import HYPERPARAMETERS, Settings

    designs = list(dict.fromkeys(map(weight_names, weights))) if weights else [weight_names(None)]
    sigmas = {
        name: settings_for(options.get(name), f"--{name.replace('_', '-')}", designs)
        for name in HYPERPARAMETERS
    }
    models = []
    for at, design in enumerate(designs):
        keywords: dict[str, Any] = options | {name: each[at] for name, each in sigmas.items()}
        Settings.of(design, **keywords)
        models.append({"weights": design if weights else None, **keywords})
    return models


def _check(subjects: "Sequence[Trials]", models: list[dict[str, Any]], stored: bool) -> None:
    """Refuse, before any fit is made, what would fail after some were."""
    from atlas.loaders.fits import check_size
    from atlas.psytrack.design import design_matrix

    for trials in subjects:
        if (trials.choices >= 0).any():
            for model in models:
                shape = design_matrix(trials, model["weights"]).shape
                if stored:
                    check_size(*shape)


def _groups(by: str, subjects: "Sequence[Trials]", db: "Atlas | None") -> dict[str, Any]:
    """Return each subject's group, from a column of the files or else from stored metadata."""
    from atlas.trials.cells import listing

    columns = subjects[0].frame.columns
    if by not in columns:
        if db is None:
            raise InputError(f"--by takes one of the columns {listing(columns, 30)}, got {by!r}")
        return db.groups(by)
    groups = {}
    for trials in subjects:
        values = trials.frame[by].drop_nulls().unique(maintain_order=True)
        if len(values) > 1:
            raise InputError(
                f"--by needs one value for each subject, and {by!r} holds {listing(values, 4)} "
                f"for {trials.name!r}"
            )
        groups[trials.name] = values.first()
    return groups


def _summary(cohorts: "Sequence[Cohort]", groups: dict[str, Any] | None) -> "pl.DataFrame":
    import polars as pl

    if len(cohorts) == 1:
        return cohorts[0].summary(groups)
    return pl.concat(
        cohort.summary(groups).with_columns(model=pl.lit(",".join(cohort.fits[0].names)))
        for cohort in cohorts
    )
