"""Structural distance between two programs.

Each state of the larger program is cast as a copy of a state of the smaller, every one of which
must be used. A copy's transition may go to any copy of the right state; that makes an expansion,
which must be ergodic. The distance is the fewest actions and transitions in which the larger
program differs from such an expansion, with the actions swapped or not. It is found by trying
each budget of differences in turn.
"""

from collections.abc import Iterator, Sequence
from itertools import count

from atlas.errors import LimitError
from atlas.programs.structure import ACTION, LOSS, WIDTH, WIN, is_ergodic

States = Sequence[Sequence[int]]

MAX_COMPARED_STATES = 8


def structural_distance(one: States, other: States) -> int:
    """Return the structural distance between two programs, given as rows of states."""
    small, large = sorted((one, other), key=len)
    if len(large) > MAX_COMPARED_STATES:
        raise LimitError(
            f"structural distance takes at most {MAX_COMPARED_STATES} states, got {len(large)}"
        )
    return next(
        budget
        for budget in count()
        for swap in (0, 1)
        for roles, spare in _castings(small, large, swap, [], budget)
        if _can_wire(small, large, roles, spare, [])
    )


def _castings(
    small: States, large: States, swap: int, roles: list[int], budget: int
) -> Iterator[tuple[list[int], int]]:
    """Yield each casting whose forced differences fit the budget, with what is left of it."""
    state = len(roles)
    if len(small) - len(set(roles)) > len(large) - state:
        return
    if state == len(large):
        yield roles, budget
        return
    for role in range(len(small)):
        cast = [*roles, role]
        cost = large[state][ACTION] ^ swap != small[role][ACTION]
        left = budget - cost
        for source in range(state + 1):
            for outcome in (LOSS, WIN):
                target = large[source][outcome]
                if max(source, target) == state:
                    left -= cast[target] != small[cast[source]][outcome]
        if left >= 0:
            yield from _castings(small, large, swap, cast, left)


def _can_wire(small: States, large: States, roles: list[int], spare: int, table: list[int]) -> bool:
    """Tell whether some ergodic expansion moves at most ``spare`` transitions that could stay."""
    state, field = divmod(len(table), WIDTH)
    if state == len(large):
        return is_ergodic(table, len(large))
    if field == ACTION:
        return _can_wire(small, large, roles, spare, [*table, 0])
    wanted, present = small[roles[state]][field], large[state][field]
    for target, role in enumerate(roles):
        left = spare - (roles[present] == wanted and target != present)
        if role == wanted and left >= 0 and _can_wire(small, large, roles, left, [*table, target]):
            return True
    return False
