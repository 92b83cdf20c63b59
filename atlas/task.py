"""The two-armed foraging task."""

from dataclasses import dataclass, fields
from numbers import Real

from atlas.errors import InputError


@dataclass(frozen=True)
class Task:
    """Two ports that pay with ``p_high`` and ``p_low``, and swap with ``hazard`` after each trial.

    Examples
    --------
    >>> Task().chance
    0.25
    >>> print(Task(hazard=0.02, p_low=0.2, p_high=0.8))
    hazard 0.02, p_low 0.2, p_high 0.8
    """

    hazard: float = 0.05
    p_low: float = 0.1
    p_high: float = 0.4

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if not isinstance(value, Real):
                raise InputError(f"{field.name} must be a number, got {value!r}")
            object.__setattr__(self, field.name, float(value))
        if not 0 < self.hazard < 0.5:
            raise InputError(f"hazard must be above 0 and below 0.5, got {self.hazard}")
        if not 0 <= self.p_low < self.p_high <= 1:
            raise InputError(
                "a task needs 0 <= p_low < p_high <= 1, "
                f"got p_low {self.p_low} and p_high {self.p_high}"
            )

    @property
    def chance(self) -> float:
        """The reward rate of choosing at random."""
        return (self.p_low + self.p_high) / 2

    def __str__(self) -> str:
        return f"hazard {self.hazard}, p_low {self.p_low}, p_high {self.p_high}"
