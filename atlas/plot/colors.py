"""Colours that stay apart under colour blindness: Okabe and Ito's, Paul Tol's, and viridis."""

from typing import NamedTuple

BLUE, ORANGE, GREEN, VERMILION = "#0072B2", "#E69F00", "#009E73", "#D55E00"
SKY, PURPLE = "#56B4E9", "#CC79A7"
INK, GREY, PALE = "#222222", "#888888", "#CFCFCF"
SCALE = "viridis"

_FEW = (BLUE, ORANGE, GREEN, VERMILION, PURPLE, SKY, INK)
_MANY = (
    *("#332288", "#88CCEE", "#117733", "#DDCC77", "#CC6677"),
    *("#44AA99", "#882255", "#999933", "#AA4499", "#EE7733"),
)
_MARKERS = "os^Dv"
_LINES = ("-", "--", ":", "-.")


class Style(NamedTuple):
    """How one category is drawn."""

    color: str
    marker: str = "o"
    line: str = "-"


def styles(count: int) -> list[Style]:
    """Return a style for each category. When the colours run out, the marker and line change."""
    palette = _FEW if count <= len(_FEW) else _MANY
    turns = (divmod(place, len(palette)) for place in range(count))
    return [
        Style(palette[at], _MARKERS[turn % len(_MARKERS)], _LINES[turn % len(_LINES)])
        for turn, at in turns
    ]


def subgroup_style(number: int) -> Style:
    """Return a subgroup's style, which is the same in every plot."""
    return styles(max(number, len(_MANY)))[number - 1]
