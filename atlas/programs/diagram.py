"""The geometry of a state diagram, which the notebook's SVG and the plots both draw.

States stand on a line, in an order that keeps transitions short. A transition to the right arches
above the line and one to the left below it, so the whole turns clockwise. Points are complex
numbers, in units of the distance between neighbouring states.
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations

from atlas.programs.structure import ACTION, LOSS, WIN

States = Sequence[Sequence[int]]
Transition = tuple[int, int]
"""A state, and `LOSS` or `WIN`."""

RADIUS = 0.25
FILLS = ("#0072B2", "#F3C55B")
LETTERING = ("#FFFFFF", "#222222")
"""The colours of actions A and B, and of the numbers on them. They differ in lightness too."""

_MOST_PERMUTED = 6
_HEAD_LENGTH, _HEAD_WIDTH = 0.125, 0.09
_APART = math.radians(27)


@dataclass(frozen=True)
class Arrow:
    """A transition: the four points of a cubic Bézier curve, and the three of its head."""

    state: int
    outcome: int
    curve: tuple[complex, complex, complex, complex]
    head: tuple[complex, complex, complex]


@dataclass(frozen=True)
class Diagram:
    """Each state's place on the line, the arrows, and two opposite corners of it all."""

    places: tuple[int, ...]
    arrows: tuple[Arrow, ...]
    low: complex
    high: complex


def diagram_of(states: States, after: Sequence[int] | None = None) -> Diagram:
    """Lay out a program.

    Parameters
    ----------
    after
        A number for each state; the states then stand in the order of these numbers.

    Examples
    --------
    >>> diagram_of([(0, 1, 0), (0, 2, 0), (1, 1, 2)]).places
    (0, 1, 2)
    """
    order = _order(states, after)
    places = tuple(order.index(state) for state in range(len(states)))
    spans = {
        (state, outcome): places[row[outcome]] - places[state]
        for state, row in enumerate(states)
        for outcome in (LOSS, WIN)
    }
    leaving: dict[Transition, float] = {}
    arriving: dict[Transition, float] = {}
    for state in range(len(states)):
        _attach(states, state, places, spans, leaving, arriving)
    arrows = tuple(
        _arrow(one, places[one[0]], span, leaving[one], arriving[one])
        for one, span in spans.items()
    )
    outline = [_along(arrow.curve, step / 8) for arrow in arrows for step in range(9)]
    outline += [complex(-RADIUS, -RADIUS), complex(len(states) - 1 + RADIUS, RADIUS)]
    across, up = [point.real for point in outline], [point.imag for point in outline]
    margin = 0.08 + 0.08j
    low, high = complex(min(across), min(up)), complex(max(across), max(up))
    return Diagram(places, arrows, low - margin, high + margin)


def _order(states: States, after: Sequence[int] | None) -> Sequence[int]:
    def cost(order: Sequence[int]) -> tuple[float, int]:
        place = {state: at for at, state in enumerate(order)}
        wiring = sum(
            abs(place[row[outcome]] - place[state])
            for state, row in enumerate(states)
            for outcome in (LOSS, WIN)
        )
        actions = [states[state][ACTION] for state in order]
        # A state among those of the other action is as hard to read as a longer arrow.
        return wiring + 1.5 * sum(one != other for one, other in pairwise(actions)), actions[0]

    orders: Iterable[Sequence[int]] = permutations(range(len(states)))
    if after is not None:
        orders = (one for one in orders if all(after[a] <= after[b] for a, b in pairwise(one)))
    elif len(states) > _MOST_PERMUTED:
        smooth = _spectral_order(states)
        orders = (smooth, smooth[::-1])
    return min(orders, key=cost)


def _spectral_order(states: States) -> list[int]:
    """Order states by the Fiedler vector, which sorts a Bayesian program's by belief."""
    import numpy as np

    links = np.zeros((len(states), len(states)))
    for state, row in enumerate(states):
        for outcome in (LOSS, WIN):
            links[state, row[outcome]] += 1
    links += links.T
    fiedler = np.linalg.eigh(np.diag(links.sum(axis=1)) - links)[1][:, 1]
    return list(np.argsort(fiedler.round(9), kind="stable").tolist())


def _attach(
    states: States,
    state: int,
    places: Sequence[int],
    spans: dict[Transition, int],
    leaving: dict[Transition, float],
    arriving: dict[Transition, float],
) -> None:
    """Give each end of an arrow its own angle on a state's rim, so that they do not cross there."""
    own = [(state, LOSS), (state, WIN)]
    incoming = [one for one in spans if states[one[0]][one[1]] == state != one[0]]
    # A state has at most one loop, since it could not be left with two.
    loops = [one for one in own if not spans[one]]
    outermost = places[state] in (0, len(states) - 1)
    if loops and outermost:
        outwards = 0.0 if places[state] else math.pi
        leaving[loops[0]], arriving[loops[0]] = outwards + 0.5, outwards - 0.5
    above = sum(spans[one] > 0 for one in own + incoming)
    emptier = 1 if above <= sum(spans[one] < 0 for one in own + incoming) else -1
    for side in (1, -1):
        # Anticlockwise, above the line: the arrows that leave, the loop, the arrows that arrive.
        ends = [(_rise(spans[one]), one, leaving) for one in own if spans[one] * side > 0]
        ends += [
            (math.pi - _rise(spans[one]), one, arriving)
            for one in incoming
            if spans[one] * side > 0
        ]
        if loops and not outermost and side == emptier:
            ends += [(1.15, loops[0], arriving), (math.pi - 1.15, loops[0], leaving)]
        ends.sort(key=lambda end: (end[0], end[1][1] * (1 if end[2] is leaving else -1)))
        for angle, (_, one, angles) in zip(_spread([end[0] for end in ends]), ends, strict=True):
            angles[one] = angle if side > 0 else angle + math.pi


def _rise(span: int) -> float:
    """Return the angle to the line at which an arrow would set out; longer ones are steeper."""
    return 1.29 - 0.8 / math.pow(abs(span), 1.3)


def _spread(angles: list[float]) -> list[float]:
    """Push rising angles apart, within the half turn."""
    edge = 0.22
    gap = min(_APART, (math.pi - 2 * edge) / max(len(angles) - 1, 1))
    up, down = list(angles), list(angles)
    for at in range(1, len(angles)):
        up[at] = max(up[at], up[at - 1] + gap)
        down[-at - 1] = min(down[-at - 1], down[-at] - gap)
    return [
        min(max((high + low) / 2, edge + at * gap), math.pi - edge - (len(up) - 1 - at) * gap)
        for at, (high, low) in enumerate(zip(up, down, strict=True))
    ]


def _arrow(transition: Transition, place: int, span: int, out: float, back: float) -> Arrow:
    away, towards = cmath.rect(1, out), cmath.rect(1, back)
    start, tip = place + RADIUS * away, place + span + (RADIUS + 0.01) * towards
    end = tip + _HEAD_LENGTH * towards
    reach = 0.36 * abs(end - start) ** 0.9 if span else 0.27
    curve = (start, start + (reach + _HEAD_LENGTH) * away, end + reach * towards, end)
    wing = 0.5j * _HEAD_WIDTH * towards
    return Arrow(*transition, curve, (tip, end + wing, end - wing))


def _along(curve: Sequence[complex], share: float) -> complex:
    while len(curve) > 1:
        curve = [one + (other - one) * share for one, other in pairwise(curve)]
    return curve[0]
