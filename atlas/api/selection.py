"""The one way to choose programs, which every question that lists programs accepts."""

import re
from collections.abc import Iterable
from numbers import Integral
from typing import Any, TypedDict

from atlas.errors import InputError
from atlas.limits import check_count, check_number
from atlas.programs.program import Program

ProgramLike = Program | str | int


class Selection(TypedDict, total=False):
    """Conditions that must all hold. One that is absent or None is not applied.

    Attributes
    ----------
    size
        The number of states, or several numbers.
    good, network, connector
        True keeps the programs of that class, and False the others.
    structurally_bayesian, distinguishable, behaviorally_bayesian
        Likewise. The last two apply only inside the network, so either value implies it.
    motif
        A motif, or several, all of which the program must express.
    subgroup
        A subgroup's number, or several.
    min_reward, max_reward
        Bounds on the reward rate, ends included.
    programs
        Only these, by name or rank.
    limit
        At most this many rows.
    """

    size: int | Iterable[int] | None
    good: bool | None
    network: bool | None
    connector: bool | None
    structurally_bayesian: bool | None
    distinguishable: bool | None
    behaviorally_bayesian: bool | None
    motif: str | Iterable[str] | None
    subgroup: int | Iterable[int] | None
    min_reward: float | None
    max_reward: float | None
    programs: ProgramLike | Iterable[ProgramLike] | None
    limit: int | None


def program_key(program: ProgramLike) -> str | int:
    """Return a program's canonical name or, if it was given by rank, that."""
    if isinstance(program, Program):
        return program.name
    if isinstance(program, str) and not program.strip().removeprefix("-").isdecimal():
        return Program.parse(program).name
    if isinstance(program, str | Integral) and not isinstance(program, bool):
        return check_count("a rank", int(program))
    raise InputError(f"a program is a name such as A10-B01 or a rank, got {program!r}")


def motif_name(motif: str) -> str:
    """Return the name of a motif that is spelt in any rotation, or several times over.

    Examples
    --------
    >>> motif_name("wl"), motif_name("WW")
    ('lw', 'W')
    """
    if not isinstance(motif, str) or not re.fullmatch("[WwLl]{1,9}", motif):
        raise InputError(
            "a motif is one to nine of the letters W (win-stay), w (win-go), L (lose-stay) "
            f"and l (lose-go), got {motif!r}"
        )
    motif = motif[: (motif + motif).index(motif, 1)]
    return min(motif[at:] + motif[:at] for at in range(len(motif)))


def listed(value: Any) -> list[Any]:
    """Accept one value or several."""
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def checked(selection: Selection) -> dict[str, Any]:
    """Return a selection as the ``where`` parameter of ``select.cypher``."""
    where: dict[str, Any] = {}
    for key, value in selection.items():
        if key not in Selection.__annotations__:
            known = ", ".join(Selection.__annotations__)
            raise InputError(f"programs cannot be selected by {key!r}; choose from {known}")
        if value is not None:
            where[key] = _checked_value(key, value)
    return where


def _checked_value(key: str, value: Any) -> Any:
    match key:
        case "size":
            return [check_count(key, size, 2) for size in listed(value)]
        case "subgroup":
            return [check_count(key, number, 1) for number in listed(value)]
        case "motif":
            return sorted({motif_name(motif) for motif in listed(value)})
        case "limit":
            return check_count(key, value)
        case "min_reward" | "max_reward":
            return check_number(key, value)
        case "programs":
            return [program_key(program) for program in listed(value)]
    if value not in (True, False):
        raise InputError(f"{key} must be True or False, got {value!r}")
    return bool(value)
