"""Where a tree's programs stand: in rings by depth, around the root.

Each subtree has a wedge in proportion to the room that its leaves need, and a ring with more
programs is wider. A hub can have thousands of leaves, which would hide one another on a circle, so
they are spread through their ring: in rank order around it, and by the golden ratio across it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Places = NDArray[np.int64]

_GOLDEN = (5**0.5 - 1) / 2
_FILLED = 0.8  # of a ring's width; the rest parts it from the next
_CROWD, _LARGE = 4, 400  # leaves are spread from this many on a parent, in a tree of this size


@dataclass(frozen=True)
class Radial:
    """Polar positions, which programs have no children, and each subtree's share of the turn."""

    angle: Floats
    radius: Floats
    leaf: NDArray[np.bool_]
    share: Floats

    def xy(self) -> Floats:
        """Return programs × (x, y)."""
        return _xy(self.angle, self.radius)

    def links(self, parents: Places, children: Places, steps: int = 12) -> Floats:
        """Return links × points × (x, y): curves that turn in the gap between two rings."""
        share = np.linspace(0, 1, steps)
        inner, outer = self.radius[parents, None], self.radius[children, None]
        start = np.where(inner > 0, self.angle[parents, None], self.angle[children, None])
        angle = start + (self.angle[children, None] - start) * share
        return _xy(angle, inner + (outer - inner) * (0.55 * share + 0.45 * share**6))


def radial_layout(parent: Places, depth: Places) -> Radial:
    """Lay out a forest, given each program's parent (-1 for a root) and its depth.

    Examples
    --------
    >>> radial_layout(np.array([-1, 0, 0]), np.array([0, 1, 1])).share.tolist()
    [1.0, 0.5, 0.5]
    """
    count = len(parent)
    parent = np.where(parent < 0, count, parent)  # one more node holds the roots
    leaf = np.bincount(parent, minlength=count + 1)[:count] == 0
    levels = [np.flatnonzero(depth == level) for level in range(depth.max() + 1)]
    crowds = np.array([len(level) for level in levels])
    widths = 0.3 + np.sqrt(crowds / crowds.max()) * (count >= _LARGE)
    widths[0] = widths.max()
    rings = np.cumsum(widths) - widths + widths[0] * (crowds[0] > 1)
    # The further out a leaf is, the smaller the angle that gives it the same area.
    weight = np.append(leaf / (widths * (rings + widths / 2))[depth] ** 0.8, 0.0)
    for level in reversed(levels):
        np.add.at(weight, parent[level], weight[level])
    start, turn = np.zeros(count + 1), np.zeros(count, np.int64)
    for level in levels:
        ordered = level[np.lexsort((leaf[level], parent[level]))]
        first = np.searchsorted(parent[ordered], parent[ordered])
        before = np.cumsum(weight[ordered]) - weight[ordered]
        start[ordered] = start[parent[ordered]] + before - before[first]
        turn[ordered] = np.arange(len(ordered))
    angle = 2 * np.pi * (start + weight / 2)[:count] / weight[count]

    crowded = leaf & (np.bincount(parent, leaf)[parent] >= _CROWD) & (count >= _LARGE)
    across = _FILLED * widths[depth] * (turn * _GOLDEN % 1) * crowded
    return Radial(angle, rings[depth] + across, leaf, weight[:count] / weight[count])


def _xy(angle: Floats, radius: Floats) -> Floats:
    return np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=-1)
