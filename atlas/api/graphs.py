"""A selection or a tree as two tables, its programs and its edges."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Unpack

import polars as pl

from atlas.api.frames import DataType, frame_of
from atlas.api.lineages import Lineages
from atlas.api.programs import Programs
from atlas.api.selection import ProgramLike, Selection
from atlas.api.subgraph import Subgraph
from atlas.api.trees import BUILT_IN
from atlas.errors import InputError
from atlas.programs.wording import mutation_words
from atlas.queries import cypher
from atlas.queries.runner import Rows

_LABELS = "Program Good Network Connector Distinguishable StructurallyBayesian BehaviorallyBayesian"
_KEYS = "name rank size reward wiring_length distinguishability bayesian_distinguishability"
# Columns that are added later, here or in a file, and so are not free for a user's property.
_TAKEN = {"id", "label", "labels", "motifs", "parent", "depth", "selected"}
_TYPES: dict[str, DataType] = {
    **dict.fromkeys(("source", "target", "code", "reversal", "rank", "similarity"), pl.Int64),
    "motifs": pl.String,
    "labels": pl.List(pl.String),
}
# A batch's rows are Python objects for a moment, and a small program has thousands of edges.
_BATCH, _EDGE_BATCH, _THREADS = 10_000, 500, 3


class Graphs(Programs, Lineages):
    """Programs together with the edges among them."""

    def graph(
        self,
        tree: str | None = None,
        *,
        ancestors: bool = False,
        edges: bool = True,
        brief: bool = False,
        **selection: Unpack[Selection],
    ) -> Subgraph:
        """Return the selected programs with every mutation edge among them, or with a tree's.

        Parameters
        ----------
        tree
            Keep only this tree's programs and links, and add ``parent`` and ``depth``.
        ancestors
            With a tree, add the programs that join the selection to its roots; ``selected`` is
            false for those.
        edges
            False leaves the edges out.
        brief
            Leave out what is slowest to read: motifs, your own labels and properties, and what a
            tree's links say of their mutations.
        """
        if tree is None:
            if ancestors:
                raise InputError(
                    "ancestors belong to a tree: add --tree performance "
                    "(in Python, tree='performance')"
                )
            programs = self.programs(**selection).sort("rank")
            links = self._mutations(programs["rank"] if edges else programs["rank"].clear())
        else:
            programs, links = self._tree_graph(self._tree(tree), ancestors, selection)
            links = links if edges else links.clear()
            links = links if brief else self._steps(links).drop("reversal")
        if not brief:
            programs = self._with_details(programs)
        return Subgraph(programs, _named(links, programs), directed=tree is not None)

    def _lineage_steps(self, program: ProgramLike, tree: str) -> pl.DataFrame:
        """Return a lineage with the code of the mutation that undoes each step, ``reversal``."""
        line = self.lineage(program, tree)
        links = line.select(source=pl.col("rank").shift(), target="rank").slice(1)
        reversals = self._steps(links).select("reversal", rank="target")
        return line.join(reversals, on="rank", how="left", maintain_order="left")

    def _rewards(self, selection: Selection) -> pl.DataFrame:
        """Return ``size`` and ``reward``; for all programs, far sooner than `programs` would."""
        if any(value is not None for value in selection.values()):
            return self.programs(**selection).select("size", "reward")
        (found,) = self._connection.read("graph/rewards")
        return pl.DataFrame({"size": found["sizes"], "reward": found["rewards"]})

    def _tree_graph(
        self, tree: str, ancestors: bool, selection: Selection
    ) -> tuple[pl.DataFrame, pl.DataFrame]:
        """Return the selected programs of a tree, and the links among them by rank."""
        where: Any = self._where(selection)
        limit = None if tree == "performance" else where.pop("limit", None)
        if tree == "behavior":
            where = {"limit": 0} if where.get("network") is False else where | {"network": True}
        programs = self.programs(**where)
        links = self._by_rank("parents", programs["rank"], tree=tree)
        if tree not in BUILT_IN:
            roots = links.filter(pl.col("source").is_null())["rank"]
            members = self._by_rank("members", roots, tree=tree)["rank"]
            programs = programs.filter(~_among("rank", roots) | _among("rank", members))
        programs = programs.head(len(programs) if limit is None else limit)
        links = links.filter(_among("rank", programs["rank"]))
        while len(above := links.filter(~_among("source", links["rank"]))["source"].unique()):
            links = pl.concat([links, self._by_rank("parents", above, tree=tree)])

        added = links.filter(~_among("rank", programs["rank"]))["rank"]
        above_programs = self._select("named_programs", {}, programs=added.to_list())
        whole = pl.concat([programs, above_programs]).sort("rank")
        whole = whole.join(links, on="rank", how="left", maintain_order="left")
        whole = whole.with_columns(
            parent=pl.col("source").replace_strict(whole["rank"], whole["name"], default=None),
            depth=_depths(whole),
            selected=~_among("rank", added),
        )
        if not ancestors:
            whole = whole.filter("selected").drop("selected")
        links = whole.filter(_among("source", whole["rank"])).select("source", target="rank")
        return whole.drop("source").cast({"parent": pl.String}), links

    def _mutations(self, ranks: pl.Series) -> pl.DataFrame:
        def flatten(rows: Rows) -> pl.DataFrame:
            lists = dict(zip(rows.columns, rows.values[0], strict=True))
            flat = pl.DataFrame(lists, dict.fromkeys(lists, pl.Int64))
            kept = flat.filter(_among("target", ranks)).sort("source", "target")
            return kept.with_columns(pl.col("code", "similarity").replace(-1, None))

        return pl.concat(self._in_batches("mutations", {"ranks": ranks}, flatten, _EDGE_BATCH))

    def _steps(self, links: pl.DataFrame) -> pl.DataFrame:
        """Add ``code``, ``reversal``, ``similarity`` and ``key_mutation`` to links."""
        ends = {"sources": links["source"], "targets": links["target"]}
        steps = pl.concat(self._in_batches("steps", ends, lambda rows: frame_of(rows, _TYPES)))
        # Not plain `key`, as elsewhere: networkx cannot read an edge's attribute of that name.
        steps = steps.unique("target").with_columns(key_mutation=pl.col("similarity") < 10)
        return links.join(steps, on="target", how="left", maintain_order="left")

    def _with_details(self, programs: pl.DataFrame) -> pl.DataFrame:
        own: dict[str, dict[int, Any]] = {}

        def split(rows: Rows) -> pl.DataFrame:
            for row in rows.values:
                for name, value in row.pop():
                    own.setdefault(name, {})[row[0]] = value
            return frame_of(Rows(rows.columns[:-1], rows.values), _TYPES)

        ours: dict[str, Any] = {"labels": _LABELS.split(), "keys": _KEYS.split()}
        details = pl.concat(self._in_batches("details", {"ranks": programs["rank"]}, split, **ours))
        details = details.with_columns(
            pl.col("motifs").str.extract_all(r"\S+").list.sort(), pl.col("labels").list.sort()
        )
        if details["labels"].is_null().all():
            details = details.drop("labels")
        programs = programs.join(details, on="rank", how="left", maintain_order="left")
        for name, values in sorted(own.items()):
            while name in _TAKEN or name in programs.columns:
                name = f"own_{name}"
            column = Rows([name], [[values.get(rank)] for rank in programs["rank"]])
            programs = programs.hstack(frame_of(column, {}))
        return programs

    def _by_rank(self, question: str, ranks: pl.Series, **parameters: Any) -> pl.DataFrame:
        def convert(rows: Rows) -> pl.DataFrame:
            return frame_of(rows, _TYPES)

        return pl.concat(self._in_batches(question, {"ranks": ranks}, convert, **parameters))

    def _in_batches(
        self,
        question: str,
        lists: dict[str, pl.Series],
        convert: Callable[[Rows], pl.DataFrame],
        batch: int = _BATCH,
        **parameters: Any,
    ) -> list[pl.DataFrame]:
        """Ask about lists a slice at a time, so that the server works while Python converts."""

        def ask(first: int) -> pl.DataFrame:
            sliced = {name: values.slice(first, batch).to_list() for name, values in lists.items()}
            return convert(self._connection.table(cypher(f"graph/{question}"), parameters | sliced))

        with ThreadPoolExecutor(_THREADS) as pool:
            return list(pool.map(ask, range(0, max(1, *map(len, lists.values())), batch)))


def _among(column: str, values: pl.Series) -> pl.Expr:
    return pl.col(column).is_in(values.implode())


def _depths(links: pl.DataFrame) -> pl.Series:
    """Count each program's ancestors."""
    depth, above = pl.zeros(len(links), pl.Int64, eager=True), links["source"]
    for _ in range(len(links)):
        if above.is_null().all():
            break
        depth += above.is_not_null()
        above = above.replace_strict(links["rank"], links["source"], default=None)
    return depth


def _named(links: pl.DataFrame, programs: pl.DataFrame) -> pl.DataFrame:
    """Put names in place of ranks, and words in place of codes."""
    ranks, names = programs["rank"], programs["name"]
    links = links.with_columns(
        names[ranks.search_sorted(links[end])].alias(end) for end in ("source", "target")
    )
    if "code" not in links.columns:
        return links
    words = {code: mutation_words(code) for code in links["code"].unique().drop_nulls()}
    said = pl.col("code").replace_strict(words, default=None, return_dtype=pl.String)
    return links.with_columns(said).rename({"code": "mutation"})
