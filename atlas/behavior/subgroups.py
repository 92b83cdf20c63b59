"""Subgroups: Louvain communities of the confusion matrix, and how motifs spread over them.

For motif m and subgroup k, with K subgroups (the paper's Eqs. 10 to 12):

    prevalence(m, k) = the share of k's programs that express m,
    group(m)         = the k of the highest prevalence,
    specificity(m)   = 1 − H / log K,   H the entropy of m's prevalences scaled to sum to 1.
"""

import math

import numpy as np
import polars as pl

from atlas.behavior.confusion import MAX_ENTRIES, confusion_matrix
from atlas.behavior.ensemble import Ensemble
from atlas.behavior.sequences import Integers
from atlas.programs.reward import DECIMALS, Floats, comparable

# Louvain's graph is complete, so it grows as the square of this.
MAX_CLUSTERED = 1000


def find_subgroups(ensemble: Ensemble, members: Integers, seed: int = 0) -> Integers:
    """Return each member's subgroup, numbered from 1: largest first, then by earliest member.

    Past `MAX_CLUSTERED` members, Louvain runs on that many, drawn at random, and each of the rest
    joins the community to which it adds most modularity.
    """
    if not len(members):
        return np.zeros(0, np.int64)
    shuffled = np.random.default_rng(seed).permutation(len(members))
    sample, rest = np.sort(shuffled[:MAX_CLUSTERED]), shuffled[MAX_CLUSTERED:]
    matrix = confusion_matrix(ensemble, members[sample])
    labels = np.empty(len(members), np.int64)
    labels[sample] = _louvain(matrix, seed)
    belongs = np.eye(labels[sample].max() + 1)[labels[sample]]
    expected = matrix.sum(axis=0) @ belongs / matrix.sum()
    step = MAX_ENTRIES // MAX_CLUSTERED
    for first in range(0, len(rest), step):
        joining = rest[first : first + step]
        links = confusion_matrix(ensemble, members[joining], members[sample]) @ belongs
        labels[joining] = np.argmax(links - links.sum(axis=1, keepdims=True) * expected, axis=1)
    _, earliest, sizes = np.unique(labels, return_index=True, return_counts=True)
    return np.asarray(np.argsort(np.lexsort((earliest, -sizes)))[labels] + 1)


def motif_prevalence(programs: pl.DataFrame, expressed: pl.DataFrame) -> pl.DataFrame:
    """Return ``motif``, ``subgroup``, ``programs`` and ``prevalence``, wherever that is not zero.

    The frames hold ``position`` and ``subgroup`` (null for none), and ``position`` and ``motif``.
    """
    members = programs.select("position", "subgroup", size=pl.len().over("subgroup"))
    return (
        expressed.join(members.drop_nulls(), on="position")
        .group_by("motif", "subgroup")
        .agg(programs=pl.len().cast(pl.Int64), prevalence=pl.len() / pl.col("size").first())
        .sort("subgroup", "prevalence", "motif", descending=[False, True, False])
    )


def motif_groups(prevalence: pl.DataFrame, subgroups: int) -> pl.DataFrame:
    """Return the ``group`` (the lowest, if several tie) and ``specificity`` of each ``motif``."""
    specificity = pl.lit(None, pl.Float64)
    if subgroups > 1:
        entropy = pl.col("prevalence").entropy(normalize=True)
        specificity = (1 - entropy / math.log(subgroups)).round(DECIMALS).clip(0, 1)
    highest = pl.col("subgroup").filter(pl.col("prevalence") == pl.col("prevalence").max())
    return prevalence.group_by("motif").agg(group=highest.min(), specificity=specificity)


def _louvain(matrix: Floats, seed: int) -> Integers:
    import networkx as nx

    # Rounding keeps the last bits, which differ between processors, from steering the search.
    upper = np.triu(comparable(matrix))
    one, other = np.nonzero(upper)
    graph: nx.Graph[int] = nx.empty_graph(len(matrix))
    graph.add_weighted_edges_from(
        zip(one.tolist(), other.tolist(), upper[one, other].tolist(), strict=True)
    )
    labels = np.empty(len(matrix), np.int64)
    for label, community in enumerate(nx.community.louvain_communities(graph, seed=seed)):
        labels[list(community)] = label
    return labels
