"""The free hyperparameters as a point in a box.

As a function of log sigma the evidence goes flat towards zero, and a search that strays there
never returns. As a function of the variance it keeps a slope at zero. So each free variance q has
the coordinate ``x = log(1 + q / floor)``, where `floor` is about the least that these trials could
tell from zero: x is linear in q below the floor and logarithmic above it, and sigma = 0 is an
ordinary bound. The floor and the starts scale with the inputs, so their units do not matter.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from atlas.psytrack.kalman import Floats
from atlas.psytrack.laplace import TRIAL, Observations
from atlas.psytrack.settings import TIED, Choice, Free, Settings

RESOLUTION = 30.0
"""A walk shows once its variance over all steps nears this many times 1 / Σ input²."""

SLOW = (2.0**-5, 2.0**-2, 2.0)
FAST = (2.0**-1.5, 1.0, 2.0)
"""Two starts for sigma, sigma_day and sigma_init, for inputs of unit size."""


class Coordinates:
    """The map between a point and the table of variances (kinds of step × weights).

    Attributes
    ----------
    owners
        For each entry of the table, its coordinate, or -1 where it is fixed.
    lower, upper
        The box.
    slow, fast, asked
        The two starts taken from the data, and the first with the user's own values put in.
    """

    def __init__(self, settings: Settings, data: Observations) -> None:
        rows = (settings.sigma, settings.sigma_day, settings.sigma_init)
        width = len(settings.weights)
        power = np.einsum("t,tk,tk->k", data.scored, data.inputs, data.inputs)
        # A step after the last choice, or on an input that is always 0, leaves no trace.
        seen = data.kinds[: np.flatnonzero(data.scored)[-1] + 1]
        exposure = np.outer(np.bincount(seen, minlength=3), power)

        self.fixed = np.zeros((3, width))
        groups: dict[tuple[int, int | None, Free], list[tuple[int, int]]] = {}
        for kind, weight in np.ndindex(3, width):
            source = TRIAL if rows[kind][weight] == TIED else kind
            choice: Choice = rows[source][weight]
            if isinstance(choice, Free):
                key = (source, None if choice.shared else weight, choice)
                groups.setdefault(key, []).append((kind, weight))
            else:
                self.fixed[kind, weight] = float(choice) ** 2

        self.owners = np.full((3, width), -1, dtype=np.int64)
        found: list[tuple[float, ...]] = []
        for (kind, _, free), cells in groups.items():
            kinds, weights = np.array(cells).T
            if not (total := exposure[kinds, weights].sum()):
                self.fixed[kinds, weights] = free.lower**2
                continue
            self.owners[kinds, weights] = len(found)
            unit = data.scored.sum() / power[weights].mean()
            slow, fast = unit * SLOW[kind] ** 2, unit * FAST[kind] ** 2
            asked = slow if free.start is None else free.start**2
            found.append((RESOLUTION / total, free.lower**2, free.upper**2, slow, fast, asked))

        columns: list[Floats] = list(np.reshape(found, (-1, 6)).T)
        self.floor, self.least, self.most, *starts = columns
        self.lower, self.upper = self.point(self.least), self.point(self.most)
        self.slow, self.fast, self.asked = map(self.point, starts)
        self.free = self.owners >= 0

    def __len__(self) -> int:
        return len(self.floor)

    def point(self, values: Floats) -> Floats:
        """Return the point of the box nearest to some free variances."""
        return np.log1p(np.clip(values, self.least, self.most) / self.floor)

    def values(self, point: Floats) -> Floats:
        """Return the free variances at a point; a bound comes back exactly."""
        inside = np.where(point == self.lower, self.least, self.floor * np.expm1(point))
        return np.where(point == self.upper, self.most, inside)

    def stretch(self, point: Floats) -> Floats:
        """Return each free variance's derivative by its coordinate."""
        return self.floor * np.exp(point)

    def spread(self, values: NDArray[Any], elsewhere: Floats | float) -> Floats:
        """Lay one value for each coordinate out as a table."""
        table = np.full(self.owners.shape, elsewhere)
        table[self.free] = values[self.owners[self.free]]
        return table

    def variances(self, point: Floats) -> Floats:
        """Return the table of variances at a point."""
        return self.spread(self.values(point), self.fixed)

    def gradient(self, point: Floats, table: Floats) -> Floats:
        """Turn derivatives by the table's entries into derivatives by the coordinates."""
        return np.bincount(self.owners[self.free], table[self.free]) * self.stretch(point)
