"""The steps that finish a graph whose programs and edges are in."""

import numpy as np

from atlas.loaders.behavior import load_behavior
from atlas.programs.codes import sizes_of
from atlas.programs.space import Space
from atlas.progress import Progress
from atlas.queries import cypher
from atlas.queries.runner import NO_TIMEOUT, Runner
from atlas.settings import Settings


def create_constraints(runner: Runner) -> None:
    """Create the graph's keys, unless they exist."""
    for statement in cypher("build/constraints").split(";")[:-1]:
        runner.run(statement, {}, write=True, timeout=NO_TIMEOUT)


def finish_graph(runner: Runner, settings: Settings, space: Space, progress: Progress) -> None:
    """Grow the trees, add what depends on them, and write the ``Atlas`` node last."""
    with progress.step("Growing the performance tree"):
        create_constraints(runner)
        runner.write("performance_tree", chance=settings.task.chance)
        runner.write("network")
    load_behavior(runner, settings, space, progress)
    by_size = np.bincount(sizes_of(space.codes)).tolist()
    runner.write("build/atlas", atlas={**settings.row(), "programs_by_size": by_size})
