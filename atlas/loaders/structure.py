"""The tables of programs and mutations: all that is known before any tree is grown."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from atlas.census.shards import good_programs
from atlas.errors import LimitError
from atlas.programs.codes import names_of, sizes_of
from atlas.programs.evaluation import evaluator
from atlas.programs.mutation import mutation_edges
from atlas.programs.space import Space, all_programs, rank
from atlas.programs.wiring import wiring_lengths
from atlas.programs.wording import mutation_words
from atlas.settings import COMPLETE_STATES, Settings

MAX_EXTRA_PROGRAMS = 1_000_000


@dataclass(frozen=True)
class Structure:
    """Programs in rank order, the edges between their ranks, and the words of each mutation."""

    programs: pl.DataFrame
    edges: pl.DataFrame
    mutations: pl.DataFrame


def ranked_space(settings: Settings) -> Space:
    """Enumerate, evaluate and rank the programs of an atlas."""
    codes = all_programs(min(settings.max_states, COMPLETE_STATES))
    rewards = evaluator(settings.evaluation)(codes, settings.task)
    if settings.max_states > COMPLETE_STATES:
        more, their_rewards = good_programs(settings.max_states, settings.task)
        if len(more) > MAX_EXTRA_PROGRAMS:
            raise LimitError(
                f"an atlas takes at most {MAX_EXTRA_PROGRAMS:,} good six-state programs and this "
                f"task has {len(more):,}; `atlas enumerate --states 6` writes them to files"
            )
        codes, rewards = np.append(codes, more), np.append(rewards, their_rewards)
    return rank(codes, rewards)


def structure_of(space: Space) -> Structure:
    """Find the edges among ranked programs, and lay both out as tables."""
    programs = pl.DataFrame(
        {
            "name": names_of(space.codes),
            "rank": np.arange(len(space.codes)),
            "size": sizes_of(space.codes),
            "reward": space.rewards,
            "wiring_length": wiring_lengths(space.codes),
            "good": space.good,
        }
    )
    # The trees read edges from the lower end, and Neo4j stores them in the order given.
    edges = pl.DataFrame(vars(mutation_edges(space.codes))).sort("lower", maintain_order=True)
    codes = pl.concat([edges["mutation"].unique(), edges["reversal"].unique()]).unique().sort()
    mutations = pl.DataFrame({"code": codes, "words": [mutation_words(code) for code in codes]})
    return Structure(programs, edges, mutations)
