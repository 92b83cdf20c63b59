"""The tables of programs and mutations: all that is known before any tree is grown."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from atlas.programs.codes import names_of, sizes_of
from atlas.programs.mutation import mutation_edges
from atlas.programs.reward import rewards_of
from atlas.programs.space import Space, all_programs, rank
from atlas.programs.wiring import wiring_lengths
from atlas.programs.wording import mutation_words
from atlas.settings import Settings


@dataclass(frozen=True)
class Structure:
    """Programs in rank order, the edges between their ranks, and the words of each mutation."""

    programs: pl.DataFrame
    edges: pl.DataFrame
    mutations: pl.DataFrame


def ranked_space(settings: Settings) -> Space:
    """Enumerate, evaluate and rank the programs of an atlas."""
    codes = all_programs(settings.max_states)
    return rank(codes, rewards_of(codes, settings.task))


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
