"""The text of ``--sigma``, ``--sigma-day`` and ``--sigma-init``."""

import re
from collections.abc import Sequence

from atlas.errors import InputError
from atlas.psytrack.settings import TIED, Choice, Free, Setting

_FREE = re.compile(r"(free|shared)(?::([^@]*?)\.\.([^@]*))?(?:@(.+))?")
_POWER = re.compile(r"2(?:\^|\*\*)([+-]?\d{1,3}(?:\.\d+)?)")


def settings_for(text: str | None, option: str, models: Sequence[Sequence[str]]) -> list[Setting]:
    """Return what an option asks of each model.

    Examples
    --------
    >>> settings_for("2^-5", "--sigma", [["bias"]])
    [0.03125]
    >>> settings_for("0.5,tone=0", "--sigma", [["bias"], ["bias", "tone"]])
    [{'bias': 0.5}, {'bias': 0.5, 'tone': 0.0}]
    >>> settings_for("shared:..1@0.5", "--sigma", [["bias"]])
    [Free(start=0.5, lower=0.0, upper=1.0, shared=True)]
    """
    if text is None:
        return [None] * len(models)
    items = [item.rpartition("=") for item in text.split(",")]
    named = {name.strip(): _choice(value, option) for name, equals, value in items if equals}
    plain = [_choice(value, option) for _, equals, value in items if not equals]
    if not named:
        return [plain[0] if len(plain) == 1 else plain] * len(models)
    if len(plain) > 1:
        raise InputError(f"beside NAME=VALUE, {option} takes one value for the rest, got {text!r}")
    known = list(dict.fromkeys(name for model in models for name in model))
    if unknown := [name for name in named if name not in known]:
        raise InputError(f"{option} names {unknown[0]!r}, and the weights are {', '.join(known)}")
    every = (dict.fromkeys(known, plain[0]) if plain else {}) | named
    return [{name: every[name] for name in model if name in every} for model in models]


def _choice(text: str, option: str) -> Choice:
    text = text.strip()
    if text == TIED:
        return text
    if not (free := _FREE.fullmatch(text)):
        return _number(text, option)
    given = zip(("lower", "upper", "start"), free.groups()[1:], strict=True)
    numbers = {name: _number(value, option) for name, value in given if value}
    return Free(shared=free[1] == "shared", **numbers)


def _number(text: str, option: str) -> float:
    power = _POWER.fullmatch(text)
    try:
        return float(2 ** float(power[1]) if power else text)
    except ValueError:
        raise InputError(
            f"{option} takes a number such as 0.03 or 2^-5, free, shared or "
            f"free:LOWER..UPPER@START, got {text!r}"
        ) from None
