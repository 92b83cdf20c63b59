"""All programs up to a size, in the order of their ranks on a task."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from atlas.programs.codes import Codes, sizes_of
from atlas.programs.enumeration import enumerate_programs
from atlas.programs.program import WSLG
from atlas.programs.reward import Floats, comparable


@dataclass(frozen=True)
class Space:
    """Programs and their rewards; a program's position is its rank."""

    codes: Codes
    rewards: Floats

    @property
    def good(self) -> NDArray[np.bool_]:
        """Which programs earn at least as much as win-stay, lose-go."""
        rewards = comparable(self.rewards)
        return np.asarray(rewards >= rewards[self.codes == WSLG.code][0])


def all_programs(max_states: int) -> Codes:
    """Return the codes of all programs of 2 to ``max_states`` states, by size and then name."""
    return np.concatenate([enumerate_programs(size) for size in range(2, max_states + 1)])


def rank(codes: Codes, rewards: Floats) -> Space:
    """Order programs by size, then reward (high first), then name."""
    order = np.lexsort((codes, -comparable(rewards), sizes_of(codes)))
    return Space(codes[order], rewards[order])
