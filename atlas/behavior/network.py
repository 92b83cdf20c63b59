"""Everything about a network's behaviour, in one call."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from atlas.behavior.classification import behaviorally_bayesian, distinguishable
from atlas.behavior.ensemble import Ensemble, ensemble_of
from atlas.behavior.measures import measure
from atlas.behavior.sequences import Integers
from atlas.behavior.similarity import survey
from atlas.behavior.subgroups import find_subgroups, motif_groups, motif_prevalence
from atlas.errors import InputError
from atlas.programs.reward import comparable
from atlas.task import Task


@dataclass(frozen=True)
class NetworkBehavior:
    """The behaviour of a network. Programs are referred to by their positions in it.

    Attributes
    ----------
    ensemble
        What `measure`, `compare_pairs` and `confusion_matrix` take.
    programs
        A row a program, in order: ``position``, ``distinguishability``,
        ``bayesian_distinguishability``, ``distinguishable``, ``structurally_bayesian``,
        ``behaviorally_bayesian`` and ``subgroup`` (from 1, or null).
    similarity
        For each edge, in the order given, the child's similarity to the parent.
    confusions
        Up to ten rows a program, likeliest first: ``position``, ``other`` and ``probability``.
    expressed
        ``position``, ``motif`` and ``share``, as `measure` gives them.
    motifs
        A row for each motif in the network: ``motif``, ``bayesian``, ``group`` and
        ``specificity``. The last two are null for a motif that no subgroup expresses.
    prevalence
        ``motif``, ``subgroup``, ``programs`` and ``prevalence``, wherever that is not zero.
    distinguishability_threshold
        The least value among the distinguishable programs, if there are any.
    bayesian_threshold
        The most that a behaviourally Bayesian program may have, if there can be any.
    """

    ensemble: Ensemble
    programs: pl.DataFrame
    similarity: Integers
    confusions: pl.DataFrame
    expressed: pl.DataFrame
    motifs: pl.DataFrame
    prevalence: pl.DataFrame
    distinguishability_threshold: float | None
    bayesian_threshold: float | None


def network_behavior(
    task: Task,
    codes: ArrayLike,
    rewards: ArrayLike,
    bayesian_codes: ArrayLike,
    children: ArrayLike,
    parents: ArrayLike,
    *,
    seed: int = 0,
) -> NetworkBehavior:
    """Measure, compare, classify and group the programs of a network.

    Parameters
    ----------
    codes, rewards
        The network's programs in rank order, and their reward rates.
    bayesian_codes
        Any list of structurally Bayesian programs; those outside the network are ignored.
    children, parents
        The two ends of each edge, as positions in ``codes``.
    seed
        Of the search for subgroups.

    Examples
    --------
    >>> from atlas.programs.codes import codes_of
    >>> codes = codes_of(["A10-B01", "A10-B00"])
    >>> found = network_behavior(Task(), codes, [0.278, 0.264], codes[:1], [1], [0])
    >>> found.motifs.select("motif", "bayesian").rows()
    [('W', True), ('l', True), ('lw', False)]
    """
    ensemble = ensemble_of(task, codes, bayesian_codes)
    child, parent = ensemble.pairs(children, parents)
    everyone, rates = np.arange(len(ensemble.codes)), np.asarray(rewards, np.float64)
    if rates.shape != everyone.shape or not np.isfinite(rates).all():
        raise InputError(
            f"expected {len(everyone)} finite rewards, one a program, "
            f"got {np.isfinite(rates).sum()} in shape {rates.shape}"
        )
    measures = measure(ensemble, ensemble.codes)
    distinct, threshold = distinguishable(
        measures.distinguishability, comparable(rates) > comparable(task.chance)
    )
    bayesian, bayesian_threshold = behaviorally_bayesian(
        measures.bayesian_distinguishability, ensemble.structurally_bayesian
    )
    members = np.flatnonzero(distinct & ~bayesian)
    numbers = np.zeros_like(everyone)
    numbers[members] = find_subgroups(ensemble, members, seed)
    similarity, confusions = survey(ensemble, child, parent, everyone)

    programs = pl.DataFrame(
        {
            "position": everyone,
            "distinguishability": measures.distinguishability,
            "bayesian_distinguishability": measures.bayesian_distinguishability,
            "distinguishable": distinct,
            "structurally_bayesian": ensemble.structurally_bayesian,
            "behaviorally_bayesian": bayesian,
            "subgroup": pl.Series(numbers).replace(0, None),
        }
    )
    prevalence = motif_prevalence(programs, measures.motifs)
    motifs = (
        measures.motifs.join(programs, on="position")
        .group_by("motif")
        .agg(bayesian=(pl.col("structurally_bayesian") & pl.col("behaviorally_bayesian")).any())
        .join(motif_groups(prevalence, int(numbers.max())), on="motif", how="left")
        .sort(pl.col("motif").str.len_bytes(), "motif")
    )
    return NetworkBehavior(
        ensemble,
        programs,
        similarity,
        confusions,
        measures.motifs,
        motifs,
        prevalence,
        threshold,
        bayesian_threshold,
    )
