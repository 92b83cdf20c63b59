"""Programs and edges that have left the database."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import polars as pl

from atlas.spreadsheet import as_text

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True, eq=False, repr=False)
class Subgraph:
    """What `Atlas.graph` returns.

    Attributes
    ----------
    programs
        A row a program, in rank order: the columns of `Atlas.programs`, its ``motifs``, and any
        ``labels`` and properties of yours. A property whose name is taken gets ``own_`` before it.
    edges
        ``source`` and ``target`` by name, the ``mutation`` that leads from one to the other, and
        inside the network their ``similarity``. A tree's links go from parent to child, and say
        whether each is a ``key_mutation``; other edges go from the lower rank to the higher.
    directed
        Whether this is a tree. Mutations can be undone, so the graph of them has no direction.
    """

    programs: pl.DataFrame
    edges: pl.DataFrame
    directed: bool

    def __repr__(self) -> str:
        return f"<Subgraph of {len(self.programs):,} programs and {len(self.edges):,} edges>"

    def flat(self) -> "Subgraph":
        """Return this with text in place of lists, which graph files and CSV cannot hold.

        Motifs are parted by spaces, and any other list becomes JSON.
        """
        spaced = self.programs.with_columns(pl.selectors.matches("^motifs$").list.join(" "))
        texts = [as_text(column) for column in spaced if column.dtype.is_nested()]
        return replace(self, programs=spaced.with_columns(texts))

    def to_networkx(self) -> "nx.Graph[str]":
        """Return a ``Graph``, or for a tree a ``DiGraph``, keyed by name; nulls are left out."""
        import networkx as nx

        graph: nx.Graph[str] = nx.DiGraph() if self.directed else nx.Graph()
        shared: dict[str, str] = {}

        def once(value: Any) -> Any:
            """Keep one copy of each text; millions of edges repeat a few."""
            return shared.setdefault(value, value) if type(value) is str else value

        def present(names: list[str], row: Any) -> dict[str, Any]:
            pairs = zip(names, row, strict=True)
            return {name: once(value) for name, value in pairs if value is not None}

        about_programs, about_edges = self.programs.columns[1:], self.edges.columns[2:]
        graph.add_nodes_from(
            (once(name), present(about_programs, row)) for name, *row in self.programs.iter_rows()
        )
        graph.add_edges_from(
            (shared[source], shared[target], present(about_edges, row))
            for source, target, *row in self.edges.iter_rows()
        )
        return graph
