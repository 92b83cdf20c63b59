"""The tables that ``--table`` can make of fits, whether fresh or stored."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from atlas.cli.command import OptionSet, note
from atlas.errors import InputError

if TYPE_CHECKING:
    import polars as pl

    from atlas.psytrack.predictions import CrossValidation
    from atlas.psytrack.result import Fit
    from atlas.trials import Trials

_PLAIN = ("fits", "weights", "hyperparameters", "trajectories", "sessions", "provenance")
_HELD_OUT = ("predictions", "accuracy", "bias", "psychometric", "calibration", "lapses")
Table = StrEnum("Table", (*_PLAIN, *_HELD_OUT))  # type: ignore[misc]
TableOption = Annotated[
    Table | None,
    typer.Option(
        metavar="NAME",
        help=f"What to give: {', '.join(_PLAIN)}; or, cross-validated, {', '.join(_HELD_OUT)}.",
    ),
]

VIEW: OptionSet = {
    "level": Annotated[float | None, typer.Option(help="Of credible intervals [usual: 0.95].")],
    "cross_validate": Annotated[
        bool | None, typer.Option("--cross-validate", help="Add the held-out likelihood.")
    ],
    "folds": Annotated[int | None, typer.Option(help="Cross-validate in this many [usual: 10].")],
    "seed": Annotated[int | None, typer.Option(help="Deals the folds [usual: 0].")],
    "stimulus": Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The axis of the psychometric curve.")
    ],
    "smoothing": Annotated[
        float | None, typer.Option(help="The window of accuracy and bias, in trials [usual: 50].")
    ],
}


@dataclass(frozen=True)
class View:
    """A table, and the options that shape it."""

    table: str
    level: float = 0.95
    cross_validate: bool = False
    folds: int | None = None
    seed: int = 0
    stimulus: str | None = None
    smoothing: float = 50.0
    answer_column: str | None = None

    def __post_init__(self) -> None:
        from atlas.psytrack.result import normal_quantile

        normal_quantile(self.level)
        if (self.table == "psychometric") != (self.stimulus is not None):
            raise InputError("--table psychometric and --stimulus COLUMN go together")
        if self.held_out and self.table not in ("fits", *_HELD_OUT):
            raise InputError(
                f"cross-validation does not show in the table {self.table}; leave it out, or "
                f"choose from fits, {', '.join(_HELD_OUT)}"
            )

    @property
    def held_out(self) -> bool:
        """Whether the table needs cross-validation."""
        return self.cross_validate or self.folds is not None or self.table in _HELD_OUT

    def check(self, trials: "Trials") -> None:
        """Refuse now what could not be made of these trials after fitting them."""
        from atlas.psytrack.design import design_matrix

        if self.table in ("accuracy", "bias") and (answer := self._answer(trials)):
            trials.sides(answer)
        elif self.table == "accuracy":
            raise InputError("accuracy needs the correct side; name it with --answer-column")
        if self.stimulus is not None:
            design_matrix(trials, [self.stimulus])
        if self.held_out:
            from atlas.psytrack.crossvalidation import check_folds

            check_folds(self._folds, int((trials.choices >= 0).sum()))

    def of(self, fits: "Sequence[Fit]", executor: Executor | None = None) -> "pl.DataFrame":
        """Return the table of some fits; each row begins with its fit's id and subject."""
        import polars as pl

        return pl.concat(
            self._of_one(fit, executor).select(
                pl.lit(fit.id).alias("id"), pl.lit(fit.subject).alias("subject"), pl.all()
            )
            for fit in fits
        )

    def _of_one(self, fit: "Fit", executor: Executor | None) -> "pl.DataFrame":
        import polars as pl

        if self.held_out:
            return self._diagnosis(fit, self._cross_validate(fit, executor))
        match self.table:
            case "weights":
                return fit.summary()
            case "hyperparameters":
                return fit.hyperparameters()
            case "trajectories":
                return fit.trajectories(self.level)
            case "sessions":
                return fit.session_table()
            case "provenance":
                names = ("version", "data_digest", "reading", "convention", "settings")
                return pl.DataFrame({name: [getattr(fit, name)] for name in names})
        return _overview(fit)

    def _diagnosis(self, fit: "Fit", held_out: "CrossValidation") -> "pl.DataFrame":
        answer = self._answer(held_out.trials)
        match self.table:
            case "predictions":
                return held_out.table()
            case "accuracy":
                return held_out.accuracy(answer or "answer", self.smoothing)
            case "bias":
                return held_out.bias(answer, self.smoothing)
            case "psychometric":
                return held_out.psychometric(self.stimulus or "")
            case "calibration":
                return held_out.calibration()
            case "lapses":
                return held_out.lapses()
        return _overview(fit).with_columns(
            held_out_log_likelihood=held_out.log_likelihood, bits_per_trial=held_out.bits_per_trial
        )

    def _cross_validate(self, fit: "Fit", executor: Executor | None) -> "CrossValidation":
        from atlas.psytrack.crossvalidation import cross_validate

        if fit.trials is None:
            raise InputError(f"fit {fit.id} is stale, so its trials cannot be cross-validated")
        self.check(fit.trials)
        held_out = cross_validate(
            fit.trials, folds=self._folds, seed=self.seed, executor=executor, **fit.options
        )
        if not held_out.converged:
            note(f"{fit.subject!r}: Not converged in every fold of the cross-validation.")
        return held_out

    @property
    def _folds(self) -> int:
        return 10 if self.folds is None else self.folds

    def _answer(self, trials: "Trials") -> str | None:
        usual = "answer" in map(str.casefold, trials.frame.columns)
        return self.answer_column or ("answer" if usual else None)


def _overview(fit: "Fit") -> "pl.DataFrame":
    """Return the row that ``atlas fits`` would list."""
    import polars as pl

    row = {"trials": len(fit), "log_evidence": fit.log_evidence, "converged": fit.converged}
    row |= {"stale": fit.trials is None, "free_parameters": fit.free_parameters}
    return pl.DataFrame({**row, "model": ",".join(fit.names)})


def print_notes(fits: "Sequence[Fit]") -> None:
    """Print the fits' notes; one that several fits share is printed once."""
    from atlas.trials.cells import listing

    for text in dict.fromkeys(text for fit in fits for text in fit.notes):
        whose = [fit for fit in fits if text in fit.notes]
        names = listing(dict.fromkeys(fit.subject for fit in whose), len(whose))
        note(text if len(whose) == len(fits) else f"{names}: {text}")
