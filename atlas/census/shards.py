"""Cutting all programs of a size into independent shards, and evaluating one.

The programs that share their first few transitions vary widely in number, and many such prefixes
have none. So a shard is dealt every n-th prefix, which makes the shards about equal.
"""

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cache
from numbers import Real

import numpy as np

from atlas.errors import InputError
from atlas.executor import run_jobs
from atlas.limits import check_count
from atlas.programs.codes import Codes, names_of, tables_of
from atlas.programs.enumeration import enumerate_shard, shard_prefixes
from atlas.programs.program import WSLG
from atlas.programs.reward import Floats, comparable, solve
from atlas.programs.space import rank
from atlas.progress import Advance
from atlas.task import Task

MAX_STATES = 7
BATCH = 1 << 12
# For each size: how many transitions make a prefix, and how many shards share the prefixes.
LAYOUTS = {2: (0, 1), 3: (0, 1), 4: (0, 1), 5: (5, 4), 6: (8, 61), 7: (9, 2003)}


@dataclass(frozen=True)
class Shard:
    """The programs of a shard that passed the threshold, by name, and a tally of all it held.

    ``best`` is a name and its reward, or None if the shard held no program.
    """

    codes: Codes
    rewards: Floats
    programs: int
    good: int
    best: tuple[str, float] | None


@dataclass(frozen=True)
class Settings:
    """All that decides what a shard holds."""

    states: int
    task: Task
    min_reward: float | None = None

    def __post_init__(self) -> None:
        check_count("states", self.states, 2, MAX_STATES)
        object.__setattr__(self, "states", int(self.states))
        if self.min_reward is None:
            if self.states == MAX_STATES:
                raise InputError(
                    f"{MAX_STATES} states give over a billion programs, so a minimum reward is "
                    f"required; {comparable(WSLG.reward(self.task))} keeps the good ones"
                )
        elif isinstance(self.min_reward, Real) and 0 <= self.min_reward <= 1:
            object.__setattr__(self, "min_reward", float(comparable(float(self.min_reward))))
        else:
            raise InputError(f"the minimum reward must be from 0 to 1, got {self.min_reward!r}")

    @property
    def shards(self) -> int:
        """The number of shards."""
        return LAYOUTS[self.states][1]

    def evaluate(self, number: int) -> Shard:
        """Enumerate and evaluate one shard, on one core."""
        prefixes = _prefixes(self.states)[number :: self.shards]
        codes = np.sort(np.concatenate([enumerate_shard(self.states, one) for one in prefixes]))
        rewards = np.empty(len(codes))
        for start in range(0, len(codes), BATCH):
            part = slice(start, start + BATCH)
            rewards[part] = solve(tables_of(codes[part], self.states), self.task)[0]
        rounded = comparable(rewards)
        good = int(np.count_nonzero(rounded >= comparable(WSLG.reward(self.task))))
        best = int(rounded.argmax()) if len(codes) else None
        kept = rounded >= (self.min_reward or 0)
        return Shard(
            codes[kept],
            rewards[kept],
            len(codes),
            good,
            None if best is None else (names_of(codes[[best]])[0], float(rewards[best])),
        )

    def __str__(self) -> str:
        threshold = "all rewards" if self.min_reward is None else f"rewards from {self.min_reward}"
        return f"{self.states} states, {self.task}, {threshold}"


def good_programs(
    states: int,
    task: Task | None = None,
    *,
    executor: Executor | None = None,
    progress: Advance | None = None,
) -> tuple[Codes, Floats]:
    """Return the codes and exact rewards of the good programs of one size, in rank order.

    Examples
    --------
    >>> [len(good_programs(states)[0]) for states in (2, 3)]
    [1, 3]
    """
    task = task or Task()
    settings, shards = Settings(states, task, min(WSLG.reward(task), 1)), []
    for _, shard in run_jobs(settings.evaluate, range(settings.shards), executor):
        shards.append(shard)
        if progress:
            progress(len(shards), settings.shards)
    space = rank(
        np.concatenate([shard.codes for shard in shards]),
        np.concatenate([shard.rewards for shard in shards]),
    )
    return space.codes, space.rewards


@cache
def _prefixes(states: int) -> list[tuple[int, ...]]:
    return shard_prefixes(states, LAYOUTS[states][0])
