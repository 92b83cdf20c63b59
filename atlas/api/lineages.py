"""Tracing programs through trees and along mutations."""

from typing import Unpack

import polars as pl

from atlas.api.selection import ProgramLike, Selection, program_key
from atlas.api.trees import Trees
from atlas.errors import NotFoundError
from atlas.limits import check_count


class Lineages(Trees):
    """How programs are related.

    Each question returns the programs' attributes followed by columns of its own. In ``mutation``,
    states are numbered as in the name of the program that the step leaves.
    """

    def lineage(
        self, program: ProgramLike, tree: str = "performance", **selection: Unpack[Selection]
    ) -> pl.DataFrame:
        """Return a program's ancestors and itself, root first, with ``depth`` and ``mutation``.

        Inside the network a step also has a ``similarity``, and is ``key`` if that is under 10.
        For example, among the columns of ``db.lineage("A10-B00")`` are::

            name     rank  reward    depth  mutation
            A10-B01     0  0.277931      0  null
            A10-B00     1  0.263913      1  state 1's win goes to 0
        """
        tree = self._tree(tree)
        line = self._select("lineage", selection, program=program_key(program), tree=tree)
        if len(line) < 2:  # otherwise it is plainly in the tree, and a round trip is saved
            self._member(program, tree)
        return line

    def descendants(
        self,
        program: ProgramLike,
        tree: str = "performance",
        *,
        depth: int | None = None,
        **selection: Unpack[Selection],
    ) -> pl.DataFrame:
        """Return the programs below one, nearest first, with ``depth``, ``parent``, ``mutation``.

        ``depth=1`` gives only its children.
        """
        tree = self._tree(tree)
        depth = None if depth is None else check_count("depth", depth, 1)
        name = self._member(program, tree)
        return self._select("descendants", selection, program=name, tree=tree, depth=depth)

    def common_ancestor(
        self, program: ProgramLike, other: ProgramLike, tree: str = "performance"
    ) -> pl.DataFrame:
        """Return the nearest ancestor of two programs, with the steps up to it from each.

        The frame is empty when they lie under different roots.
        """
        tree = self._tree(tree)
        one, two = self._member(program, tree), self._member(other, tree)
        return self._select("common_ancestor", {}, program=one, other=two, tree=tree)

    def neighbors(self, program: ProgramLike, **selection: Unpack[Selection]) -> pl.DataFrame:
        """Return the programs one mutation away, in rank order, with the ``mutation`` to each."""
        return self._select("neighbors", selection, program=self._name(program))

    def path(self, program: ProgramLike, other: ProgramLike, *, good: bool = False) -> pl.DataFrame:
        """Return a shortest chain of mutations, both ends included, with ``step`` and ``mutation``.

        With ``good``, every program between the two ends is good.
        """
        one, two = self._names([program, other])
        steps = self._select("path", {}, program=one, other=two, good=bool(good))
        if steps.is_empty():
            through = " through good programs only" if good else ""
            raise NotFoundError(f"no chain of mutations leads from {one} to {two}{through}")
        return steps

    def _member(self, program: ProgramLike, tree: str) -> str:
        """Return the name of a program that must be in a tree."""
        name = self._name(program)
        if tree == "performance" or self._connection.read("in_tree", program=name, tree=tree):
            return name
        if tree == "behavior":
            raise NotFoundError(
                f"{name} is outside the network, and the behaviour tree and confusions exist only "
                "inside it; its performance lineage leads back to the network"
            )
        raise NotFoundError(
            f"{name} is not in the tree {tree!r}: when that was grown, it lacked the attribute or "
            "was not in the atlas; `atlas embed --replace` grows the tree again"
        )
