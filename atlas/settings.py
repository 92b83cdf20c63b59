"""What an atlas is built for."""

from dataclasses import asdict, dataclass, field
from typing import Any, TypedDict

from atlas.errors import ConflictError, InputError, LimitError
from atlas.programs.evaluation import check_evaluation
from atlas.task import Task

FORMAT = 2
COMPLETE_STATES = 5
"""Up to this size an atlas holds every program, and past it only the good ones."""
MAX_STATES = 6


class Options(TypedDict, total=False):
    """Settings as a user gives them. One that is absent or None is left as it is."""

    hazard: float | None
    p_low: float | None
    p_high: float | None
    max_states: int | None
    evaluation: str | None


@dataclass(frozen=True)
class Settings:
    """The task, the largest program, how rewards are evaluated, and the graph's format."""

    task: Task = field(default_factory=Task)
    max_states: int = 5
    evaluation: str = "exact"
    format: int = FORMAT

    def __post_init__(self) -> None:
        if not isinstance(self.max_states, int) or not 2 <= self.max_states <= MAX_STATES:
            raise LimitError(f"max_states must be from 2 to {MAX_STATES}, got {self.max_states!r}")
        check_evaluation(self.evaluation)
        if self.max_states > COMPLETE_STATES and self.evaluation != "exact":
            raise LimitError(f"binned evaluation is limited to {COMPLETE_STATES} states")

    @staticmethod
    def from_row(row: dict[str, Any]) -> "Settings":
        """Read the properties of an ``Atlas`` node."""
        task = Task(row["hazard"], row["p_low"], row["p_high"])
        return Settings(task, row["max_states"], row["evaluation"], row["format"])

    def row(self) -> dict[str, Any]:
        """Return the properties of an ``Atlas`` node."""
        row = asdict(self)
        return {**row.pop("task"), **row}

    def changed(self, options: Options) -> "Settings":
        """Return these settings with a user's options applied, in the current format."""
        unknown = options.keys() - Options.__annotations__
        if unknown:
            known = ", ".join(Options.__annotations__)
            raise InputError(f"there is no setting {min(unknown)!r}; the settings are {known}")
        given = {key: value for key, value in options.items() if value is not None}
        return Settings.from_row({**self.row(), **given, "format": FORMAT})

    def confirm(self, options: Options, place: str, advice: str) -> "Settings":
        """Return these settings in the current format, unless a user's options differ from them."""
        wanted = self.changed(options)
        if wanted != self.changed({}):
            raise ConflictError(f"{place} holds an atlas for {self}, not {wanted}: {advice}")
        return wanted

    def __str__(self) -> str:
        return f"{self.task}, up to {self.max_states} states, {self.evaluation} rewards"
