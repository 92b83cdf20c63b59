"""Handing a selection or a tree to other tools."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Unpack

import polars as pl

from atlas.api.graph_xml import write_gexf, write_graphml
from atlas.api.graphs import Graphs
from atlas.api.selection import Selection
from atlas.api.subgraph import Subgraph
from atlas.errors import InputError
from atlas.files import refuse_existing, replacing
from atlas.spreadsheet import as_cells

if TYPE_CHECKING:
    import networkx as nx

_ROWS = 100_000


class Exports(Graphs):
    """networkx, GEXF, GraphML, CSV and Parquet."""

    def to_networkx(
        self, tree: str | None = None, *, ancestors: bool = False, **selection: Unpack[Selection]
    ) -> "nx.Graph[str]":
        """Return `graph` as a ``Graph``, or for a tree as a ``DiGraph`` from parent to child."""
        return self.graph(tree, ancestors=ancestors, **selection).to_networkx()

    def export(
        self,
        path: str | os.PathLike[str],
        tree: str | None = None,
        *,
        ancestors: bool = False,
        edges: bool = True,
        replace: bool = False,
        **selection: Unpack[Selection],
    ) -> pl.DataFrame:
        """Write `graph` to a file, which appears only when it is whole.

        Parameters
        ----------
        path
            It ends in ``.gexf``, ``.graphml``, ``.csv`` or ``.parquet``. The last two hold one
            table, so the edges of ``good.csv`` go beside it in ``good.edges.csv``.
        replace
            Write over files that are there.

        Returns
        -------
        polars.DataFrame
            A row a file: ``file``, and how many ``programs`` and ``edges`` it holds.
        """
        path = Path(path)
        kind = path.suffix.lower()
        if kind not in _WRITERS:
            raise InputError(
                f"an export's file must end in .gexf, .graphml, .csv or .parquet, got {str(path)!r}"
            )
        writers = _WRITERS[kind][: 2 if edges else 1]
        paths = [path, path.with_suffix(f".edges{path.suffix}")][: len(writers)]
        _check_free(paths, replace)
        with ExitStack() as stack:
            drafts = [stack.enter_context(replacing(one)) for one in paths]
            graph = self.graph(tree, ancestors=ancestors, edges=edges, **selection)
            for draft, write in zip(drafts, writers, strict=True):
                with draft.open("wb") as file:
                    write(graph if kind == ".parquet" else graph.flat(), file)
            _check_free(paths, replace)  # a large export leaves time for one to appear
        return pl.DataFrame(
            {
                "file": list(map(str, paths)),
                "programs": [len(graph.programs), 0][: len(paths)],
                "edges": [0, len(graph.edges)][-len(paths) :],
            }
        )


def _check_free(paths: list[Path], replace: bool) -> None:
    for path in paths:
        if path.is_dir():
            raise InputError(f"expected a file's name, but {str(path)!r} is a folder")
        refuse_existing(path, replace)


def _write_csv(frame: pl.DataFrame, file: BinaryIO) -> None:
    for first in range(0, max(len(frame), 1), _ROWS):
        file.write(as_cells(frame.slice(first, _ROWS)).write_csv(include_header=not first).encode())


def _programs_csv(graph: Subgraph, file: BinaryIO) -> None:
    # Gephi joins edges to programs by a column of this name, and reads their direction in `type`.
    _write_csv(graph.programs.with_columns(id="name"), file)


def _edges_csv(graph: Subgraph, file: BinaryIO) -> None:
    direction = "Directed" if graph.directed else "Undirected"
    _write_csv(graph.edges.with_columns(type=pl.lit(direction)), file)


_WRITERS: dict[str, list[Callable[[Subgraph, BinaryIO], None]]] = {
    ".gexf": [write_gexf],
    ".graphml": [write_graphml],
    ".csv": [_programs_csv, _edges_csv],
    ".parquet": [
        lambda graph, file: graph.programs.write_parquet(file),
        lambda graph, file: graph.edges.write_parquet(file),
    ],
}
