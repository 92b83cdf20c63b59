"""Measure behaviour against the network that Cypher chose, and write it to the graph.

Every write can be repeated without harm, so a load that was cut short can be taken up again.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from atlas.bayes.structural import structurally_bayesian
from atlas.behavior.measures import Measures, measure
from atlas.behavior.network import NetworkBehavior, network_behavior
from atlas.programs.mutation import Edges, mutation_edges
from atlas.programs.space import Space
from atlas.progress import Progress
from atlas.queries.runner import Runner
from atlas.settings import Settings

Ranks = NDArray[np.int64]

# Programs in one transaction. Neo4j slows down when a transaction is much larger.
BATCH = 2048
_LARGE_NETWORK = 20_000


def load_behavior(runner: Runner, settings: Settings, space: Space, progress: Progress) -> None:
    """Write the classes, similarities, behaviour tree, subgroups, measures and motifs."""
    ranks = np.array(runner.read("build/network_ranks")[0]["ranks"])
    if len(ranks) > _LARGE_NETWORK:
        progress.note(
            f"This task's network has {len(ranks):,} programs. Comparing them takes time that "
            "grows with the square of that: minutes at 40,000, and hours at 250,000."
        )
    bayesian = structurally_bayesian(settings.task, settings.max_states)
    with progress.step(f"Comparing the behaviour of the network's {len(ranks):,} programs"):
        codes = space.codes[ranks]
        edges = mutation_edges(codes)
        network = network_behavior(
            settings.task, codes, space.rewards[ranks], bayesian, edges.higher, edges.lower
        )
    # The server writes on one thread while this one computes what it will write next.
    with (
        ThreadPoolExecutor(1) as server,
        progress.step("Finding every program's motifs") as advance,
    ):
        first = runner.read("build/measured")[0]["measured"]
        labelled = np.flatnonzero(np.isin(space.codes, bayesian))
        writing = server.submit(_write_network, runner, network, ranks, edges, labelled)
        known = set(network.motifs["motif"])
        for start in range(first, len(space.codes), BATCH):
            measures = measure(network.ensemble, space.codes[start : start + BATCH])
            parameters = _measure_parameters(measures)
            new = {row["motif"] for row in parameters["motifs"]} - known
            known |= new
            writing.result()
            advance(start, len(space.codes))
            writing = server.submit(_write_measures, runner, start, sorted(new), parameters)
        writing.result()


def _write_network(
    runner: Runner, network: NetworkBehavior, ranks: Ranks, edges: Edges, bayesian: Ranks
) -> None:
    programs = network.programs.with_columns(rank=ranks)
    for label, members in {
        "StructurallyBayesian": bayesian.tolist(),
        "Distinguishable": programs.filter("distinguishable")["rank"].to_list(),
        "BehaviorallyBayesian": programs.filter("behaviorally_bayesian")["rank"].to_list(),
    }.items():
        runner.write("build/classes", label=label, ranks=members)
    runner.write("build/motifs", rows=network.motifs.to_dicts())
    for (number,), group in programs.drop_nulls("subgroup").group_by("subgroup"):
        motifs = network.prevalence.filter(subgroup=number).to_dicts()
        runner.write("build/subgroup", number=number, ranks=group["rank"].to_list(), motifs=motifs)

    similar = pl.DataFrame(
        {"position": edges.higher, "lower": ranks[edges.lower], "similarity": network.similarity}
    )
    confused = network.confusions.with_columns(others=pl.lit(pl.Series(ranks)).gather("other"))
    rows = programs.select("position", "rank")
    for table in (
        similar.group_by("position").agg(pl.col("lower").cast(pl.String), "similarity"),
        confused.group_by("position").agg("others", probabilities="probability"),
    ):
        rows = rows.join(table, on="position", how="left", maintain_order="left")
    for part in rows.iter_slices(BATCH):
        batch = [
            {
                **row,
                "similarity": dict(
                    zip(row.pop("lower") or [], row["similarity"] or [], strict=True)
                ),
            }
            for row in part.to_dicts()
        ]
        runner.write("build/likeness", rows=batch)
    runner.write("behavior_tree")
    runner.write("build/key_links")


def _measure_parameters(measures: Measures) -> dict[str, Any]:
    return {
        "overall": measures.distinguishability.tolist(),
        "bayesian": measures.bayesian_distinguishability.tolist(),
        "motifs": measures.motifs.group_by("motif").agg("position", "share").to_dicts(),
    }


def _write_measures(runner: Runner, first: int, new: list[str], parameters: dict[str, Any]) -> None:
    if new:
        runner.write("build/motifs", rows=[{"motif": name, "bayesian": False} for name in new])
    runner.write("build/measures", first=first, **parameters)
