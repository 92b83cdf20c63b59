"""What a user asks of a fit, checked and written out in full."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from numbers import Real
from typing import Any, Self, TypeAlias, TypedDict

from atlas.errors import InputError, LimitError

HYPERPARAMETERS = ("sigma", "sigma_day", "sigma_init")
METHODS = ("newton", "decoupled")
DEFAULT_SIGMA_INIT = 16.0
DEFAULT_ITERATIONS = 200
MAX_SIGMA = 1024.0
TIED = "sigma"
"""As a value of `sigma_day` or `sigma_init`: the same as that weight's `sigma`."""


def _standard_deviation(value: object, label: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) < math.inf:
        raise InputError(f"Expected {label} to be a finite number of 0 or more, got {value!r}.")
    if float(value) > MAX_SIGMA:
        raise LimitError(f"The limit on {label} is {MAX_SIGMA:g}, got {value}; rescale the input.")
    return float(value)


@dataclass(frozen=True)
class Free:
    """A standard deviation to be optimised.

    Parameters
    ----------
    start
        Where the search begins, besides the start that is taken from the data.
    lower, upper
        Bounds, ends included.
    shared
        Whether the weights that are given this setting have one value between them.

    Examples
    --------
    >>> Free(lower=2**-10, shared=True)
    Free(start=None, lower=0.0009765625, upper=16.0, shared=True)
    """

    start: float | None = None
    lower: float = 0.0
    upper: float = 16.0
    shared: bool = False

    def __post_init__(self) -> None:
        # Floats throughout, so that 1 and 1.0 give the same id.
        for name in ("lower", "upper") if self.start is None else ("start", "lower", "upper"):
            object.__setattr__(self, name, _standard_deviation(getattr(self, name), name))
        object.__setattr__(self, "shared", bool(self.shared))
        if self.lower >= self.upper:
            raise InputError(
                f"Expected lower < upper, got {self.lower:g} and {self.upper:g}; "
                "to fix a value, give the number alone."
            )
        if self.start is not None and not self.lower <= self.start <= self.upper:
            raise InputError(
                f"Expected a start from {self.lower:g} to {self.upper:g}, got {self.start:g}; "
                "move it or widen the bounds."
            )


Choice: TypeAlias = float | str | Free
Setting: TypeAlias = Choice | Iterable[Choice] | Mapping[str, Choice] | None


class Options(TypedDict, total=False):
    """The keywords of `atlas.fit` that the functions built on it pass along."""

    sigma: Setting
    sigma_day: Setting
    sigma_init: Setting
    method: str
    max_iterations: int
    standard_errors: bool


@dataclass(frozen=True)
class Settings:
    """A fit's options, with every hyperparameter spelt out for every weight."""

    weights: tuple[str, ...]
    sigma: tuple[Choice, ...]
    sigma_day: tuple[Choice, ...]
    sigma_init: tuple[Choice, ...]
    method: str
    max_iterations: int
    standard_errors: bool

    @classmethod
    def of(
        cls,
        weights: Sequence[str],
        *,
        sigma: Setting = None,
        sigma_day: Setting = None,
        sigma_init: Setting = None,
        method: str = METHODS[0],
        max_iterations: int = DEFAULT_ITERATIONS,
        standard_errors: bool = False,
    ) -> Self:
        """Check the keywords of `atlas.fit` and fill in their defaults."""
        if method not in METHODS:
            raise InputError(f"Expected method 'newton' or 'decoupled', got {method!r}.")
        names = tuple(weights)
        trial = _spell_out("sigma", sigma, dict.fromkeys(names, Free()))
        # So a number for sigma alone leaves nothing to optimise, and 0 alone holds a weight still.
        follows: dict[str, Choice] = {
            name: Free(shared=own.shared) if isinstance(own, Free) else TIED
            for name, own in zip(names, trial, strict=True)
        }
        return cls(
            names,
            trial,
            _spell_out("sigma_day", sigma_day, follows),
            _spell_out("sigma_init", sigma_init, dict.fromkeys(names, DEFAULT_SIGMA_INIT)),
            method,
            whole_number(max_iterations, "max_iterations", least=1),
            bool(standard_errors),
        )

    def to_json(self) -> str:
        """Return the one text that stands for these settings."""
        return json.dumps(asdict(self), sort_keys=True)


def keywords_from_json(text: str) -> dict[str, Any]:
    """Turn `Settings.to_json` back into keywords for `atlas.fit`."""
    keywords: dict[str, Any] = json.loads(text)
    for label in HYPERPARAMETERS:
        keywords[label] = [Free(**one) if isinstance(one, dict) else one for one in keywords[label]]
    return keywords


def whole_number(value: Any, label: str, least: int) -> int:
    """Return `value` as an int, or say why it will not do."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or value < least:
        raise InputError(f"Expected {label} to be a whole number from {least} up, got {value!r}.")
    return int(value)


def _spell_out(label: str, setting: Setting, defaults: Mapping[str, Choice]) -> tuple[Choice, ...]:
    given: list[Choice]
    # A pandas Series with names for its index is no Mapping, but must not go by position.
    if hasattr(setting, "to_dict") and any(isinstance(key, str) for key in setting.to_dict()):  # type: ignore[union-attr]
        setting = setting.to_dict()  # type: ignore[union-attr]
    if setting is None:
        given = list(defaults.values())
    elif isinstance(setting, Mapping):
        if unknown := [name for name in setting if name not in defaults]:
            raise InputError(
                f"Expected {label} to name some of the weights {list(defaults)}, got {unknown}."
            )
        given = list({**defaults, **setting}.values())
    elif isinstance(setting, str) or not isinstance(setting, Iterable):
        given = [setting] * len(defaults)
    elif len(given := list(setting)) != len(defaults):
        raise InputError(
            f"Expected one {label} for each of the {len(defaults)} weights, got {len(given)}; "
            "give one value, a full list or a mapping by name."
        )
    return tuple(_choice(label, one) for one in given)


def _choice(label: str, value: Choice) -> Choice:
    if isinstance(value, Free):
        return value
    if not isinstance(value, str):
        return _standard_deviation(value, label)
    words: dict[str, Choice] = {"free": Free(), "shared": Free(shared=True)}
    if label != "sigma":
        words[TIED] = TIED
    if value not in words:
        raise InputError(f"Expected {label} to be a number or one of {list(words)}, got {value!r}.")
    return words[value]
