"""Build both atlases in temporary homes, and set their figures beside the paper's."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from atlas.api.atlas import connect
from atlas.lifecycle import up
from atlas.progress import Progress
from atlas.reproduction.computed import figures_of, figures_past_the_atlas
from atlas.reproduction.published import FIGURES, Figure
from atlas.server import java
from atlas.server.home import Home
from atlas.task import Task


def reproduce(*, quiet: bool = False) -> pl.DataFrame:
    """Return a row a figure: ``paper``, ``binned`` and ``exact``, and ``why`` any two differ.

    Only the paper's column is constant. The user's own atlas is neither needed nor touched.
    """
    binned, exact = (_figures(evaluation, quiet) for evaluation in ("binned", "exact"))
    with Progress(quiet).step("Enumerating six states"):
        exact |= figures_past_the_atlas(Task())
    return side_by_side(binned, exact)


def side_by_side(binned: dict[str, Any], exact: dict[str, Any]) -> pl.DataFrame:
    """Lay out computed figures beside the published ones."""
    rows = []
    for figure in FIGURES:
        ours = binned.get(figure.name), exact.get(figure.name)
        rows.append([figure.name, *map(_written, (figure.paper, *ours)), _why(figure, *ours)])
    return pl.DataFrame(rows, ["figure", "paper", "binned", "exact", "why"], orient="row")


def _figures(evaluation: str, quiet: bool) -> dict[str, Any]:
    with TemporaryDirectory(prefix="atlas-reproduce-") as folder:
        try:
            up(folder, quiet=quiet, evaluation=evaluation)
            with connect(folder) as db:
                return figures_of(db)
        finally:
            for store in Home(Path(folder)).stores():
                java.end(store, 0)


def _why(figure: Figure, binned: Any, exact: Any) -> str:
    reasons = []
    quoted = figure.paper is None or str(figure.paper).startswith('"')
    # The paper gives its one fraction to four decimals.
    if not quoted and figure.paper != (round(binned, 4) if isinstance(binned, float) else binned):
        reasons.append(f"paper against binned: {figure.binned_differs}")
    if binned is not None and _written(binned) != _written(exact):
        reasons.append(f"binned against exact: {figure.exact_differs}")
    return "; ".join(reasons)


def _written(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(map(_written, value))
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0")
    return f"{value:,}" if isinstance(value, int) else value or ""
