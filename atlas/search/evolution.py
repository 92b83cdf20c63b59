"""The paper's evolutionary search.

It starts from the two best two-state programs. Each generation evaluates every new mutant of the
chosen programs, and then chooses the best ⌈10 log₂ n⌉ of the n *idle* programs: those found so far
and not yet mutated. Nothing is random, and nothing is thrown away.
"""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl

from atlas.limits import check_count
from atlas.programs.codes import MAX_CODED_STATES, Codes, names_of, sizes_of
from atlas.programs.enumeration import enumerate_programs
from atlas.programs.evaluation import evaluator
from atlas.programs.program import WSLG
from atlas.programs.reward import Floats, comparable
from atlas.progress import Advance
from atlas.search.mutants import mutants_of
from atlas.task import Task

MAX_GENERATIONS = 200
FOUNDERS = 2
BREADTH = 10


@dataclass(frozen=True)
class Evolution:
    """What a search found.

    Attributes
    ----------
    programs
        A row for each program evaluated, best first: ``name``, ``size``, ``reward``, ``good``, the
        ``generation`` that found it, and its ``parent`` (the best program that mutated into it
        then; null for the two founders).
    generations
        A row a generation, from 0 for the founders: how many programs were ``mutated``, how many
        were ``new``, the totals so far of programs ``found`` and ``good``, and the ``best`` program
        so far with its ``best_reward``.
    """

    task: Task
    programs: pl.DataFrame
    generations: pl.DataFrame


def evolve(
    task: Task | None = None,
    *,
    max_states: int = 5,
    generations: int = 16,
    evaluation: str = "exact",
    progress: Advance | None = None,
) -> Evolution:
    """Search for good programs by mutating the best ones found so far.

    Parameters
    ----------
    max_states
        The largest size to grow to, at most 8.
    generations
        At most 200. The search ends sooner if it has mutated every program that it can reach.
    evaluation
        ``"exact"``, or ``"binned"`` for the paper's approximation.
    progress
        Called with (generations done, generations asked).

    Examples
    --------
    >>> evolve(max_states=3).programs.select("name", "generation", "parent").row(0)
    ('A10-A20-B12', 1, 'A10-B01')
    """
    check_count("max_states", max_states, 2, MAX_CODED_STATES)
    check_count("generations", generations, 1, MAX_GENERATIONS)
    task, evaluate = task or Task(), evaluator(evaluation)

    smallest = enumerate_programs(2)
    rewards = evaluate(smallest, task)
    bar = comparable(rewards[smallest == WSLG.code][0])
    founders = _best(smallest, rewards, FOUNDERS)
    chosen = smallest[founders]
    broods, mutated = [_Brood(chosen, rewards[founders], np.zeros_like(chosen))], [0]
    known, idle, idle_rewards = np.sort(chosen), np.empty(0, np.int64), np.empty(0)
    for generation in range(1, generations + 1):
        new, parents = _new_mutants(chosen, max_states, known)
        broods.append(_Brood(new, evaluate(new, task), parents))
        mutated.append(len(chosen))
        known = np.insert(known, np.searchsorted(known, new), new)
        idle, idle_rewards = np.append(idle, new), np.append(idle_rewards, broods[-1].rewards)
        if progress:
            progress(generation, generations)
        if not len(idle):
            break
        best = _best(idle, idle_rewards, max(1, math.ceil(BREADTH * math.log2(len(idle)))))
        chosen = idle[best]
        idle, idle_rewards = np.delete(idle, best), np.delete(idle_rewards, best)
    programs = _programs(broods, bar)
    return Evolution(task, programs, _history(programs, mutated))


@dataclass(frozen=True)
class _Brood:
    """The programs that one generation found."""

    codes: Codes
    rewards: Floats
    parents: Codes


def _best(codes: Codes, rewards: Floats, count: int) -> Codes:
    """Return the positions of the best programs, in order; ties go by size and then name."""
    cost, last = -comparable(rewards), min(count, len(codes)) - 1
    contenders = np.flatnonzero(cost <= np.partition(cost, last)[last])
    return contenders[np.lexsort((codes[contenders], cost[contenders]))[:count]]


def _new_mutants(chosen: Codes, max_states: int, known: Codes) -> tuple[Codes, Codes]:
    """Return the mutants not among the sorted ``known``, and the first parent of each."""
    families = mutants_of(chosen, max_states)
    mutants, first = np.unique(np.concatenate(families), return_index=True)
    parents = np.repeat(chosen, [len(family) for family in families])[first]
    new = known.take(np.searchsorted(known, mutants), mode="clip") != mutants
    return mutants[new], parents[new]


def _programs(broods: list[_Brood], bar: Floats) -> pl.DataFrame:
    codes = np.concatenate([brood.codes for brood in broods])
    rewards = np.concatenate([brood.rewards for brood in broods])
    order = _best(codes, rewards, len(codes))
    generation = np.repeat(np.arange(len(broods)), [len(brood.codes) for brood in broods])
    return pl.DataFrame(
        {
            "name": names_of(codes[order]),
            "size": sizes_of(codes[order]),
            "reward": rewards[order],
            "good": comparable(rewards[order]) >= bar,
            "generation": generation[order],
            "parent": names_of(np.concatenate([brood.parents for brood in broods])[order]),
        }
    ).with_columns(parent=pl.when(pl.col("generation") > 0).then("parent"))


def _history(programs: pl.DataFrame, mutated: list[int]) -> pl.DataFrame:
    counts = (
        programs.with_row_index("place")
        .group_by("generation")
        .agg(pl.col("good").sum(), pl.col("place").min(), new=pl.len())
    )
    best = pl.col("place").cum_min().forward_fill()
    rows = (
        pl.DataFrame({"generation": np.arange(len(mutated)), "mutated": mutated})
        .join(counts, on="generation", how="left", maintain_order="left")
        .with_columns(pl.col("new", "good").fill_null(0).cast(pl.Int64), best)
    )
    return rows.select(
        "generation",
        "mutated",
        "new",
        found=pl.col("new").cum_sum(),
        good=pl.col("good").cum_sum(),
        best=programs["name"].gather(rows["place"]),
        best_reward=programs["reward"].gather(rows["place"]),
    )
