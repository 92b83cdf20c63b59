"""Each figure of the paper, as this package computes it from a running atlas."""

from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from atlas.api.atlas import Atlas
from atlas.bayes.observer import ideal_observer
from atlas.census.folder import take_census
from atlas.search.evolution import evolve
from atlas.task import Task

EXAMPLE = "A10-B20-B02"


def figures_of(db: Atlas) -> dict[str, Any]:
    """Return the figures of the atlas's own evaluation, under the names in `published`."""
    settings, programs = db.settings, db.programs()
    (counts,) = db._connection.read("counts")
    (paper,) = db._connection.read("paper_counts", chance=db.task.chance)
    by_size = programs.group_by("size").agg(pl.len(), pl.col("reward").max()).sort("size")
    motifs = db.motifs()
    novel = db.motif_sharing().filter(ensemble="distinguishable")["expressed"].sum()
    found = evolve(db.task, max_states=settings.max_states, evaluation=settings.evaluation).programs
    good_found = found["name"].is_in(programs.filter("good")["name"].implode()).sum()
    return {
        "programs of 2, 3, 4, 5 states": by_size["len"].to_list(),
        "edges": counts["edges"],
        "WSLG reward": programs.filter(name="A10-B01")["reward"].item(),
        "best reward at 3, 4, 5 states": by_size["reward"].to_list()[1:],
        "good": counts["good"],
        "connectors": counts["connectors"],
        "connectors not above chance": paper["poor_connectors"],
        "network": counts["network"],
        "key mutations": len(db.key_mutations()),
        "distinguishability threshold": paper["threshold"],
        "distinguishable": paper["distinguishable_programs"],
        "distinguishable and not Bayesian": paper["distinguishable_not_bayesian"],
        "subgroups": len(db.subgroups()),
        "structurally Bayesian": programs["structurally_bayesian"].sum(),
        "structurally Bayesian, in the network": paper["bayesian_in_network"],
        "structurally Bayesian, good": paper["bayesian_good"],
        "motifs of distinguishable non-Bayesian programs": novel,
        "Bayesian motifs": motifs["bayesian"].sum(),
        "motifs in the network": (motifs["in_network"] > 0).sum(),
        f"motifs of {EXAMPLE}": " ".join(db.motifs(EXAMPLE)["motif"]),
        "evolutionary search": (
            f"{good_found / counts['good']:.1%} of the good from {len(found) / len(programs):.1%}"
        ),
    }


def figures_past_the_atlas(task: Task) -> dict[str, Any]:
    """Return the exact figures that need no graph."""
    with TemporaryDirectory() as folder:
        six = take_census(6, folder, task, min_reward=1.0)
    return {
        "programs of 6 states": six.programs,
        "good programs of 6 states": six.good,
        "best reward at 6 states": six.best_reward,
        "ideal observer's reward": ideal_observer(task).reward,
    }
