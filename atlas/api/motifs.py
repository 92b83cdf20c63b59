"""Questions about motifs and subgroups."""

from typing import Unpack

import polars as pl

from atlas.api.lineages import Lineages
from atlas.api.selection import ProgramLike, Selection, motif_name
from atlas.errors import NotFoundError
from atlas.limits import check_count


class Motifs(Lineages):
    """Who expresses which motifs, and where they come from.

    A motif is spelt in W (win-stay), w (win-go), L (lose-stay) and l (lose-go), in any rotation.
    To list the programs that express a set of motifs, use ``programs(motif=[...])``.
    """

    def motifs(self, program: ProgramLike | None = None) -> pl.DataFrame:
        """Return a program's motifs with their ``share``, or every motif with its counts."""
        if program is None:
            return self._table("motifs")
        return self._table("program_motifs", program=self._name(program))

    def motif_changes(self, program: ProgramLike, tree: str | None = None) -> pl.DataFrame:
        """Return a lineage with each program's ``motifs``, and those ``gained`` and ``lost``.

        The tree is by default the behaviour tree, or outside the network the performance tree.
        """
        return self._select("motif_changes", {}, **self._traced(program, tree))

    def motif_origin(
        self, program: ProgramLike, motif: str, tree: str | None = None
    ) -> pl.DataFrame:
        """Return the first program on a lineage to express a motif; no row if none does."""
        where = self._traced(program, tree)
        found = self._select("motif_heirs", {}, motif=motif_name(motif), heirs=False, **where)
        return found.drop("depth", "parent")

    def motif_heirs(
        self,
        program: ProgramLike,
        inherited: str,
        /,
        tree: str | None = None,
        **selection: Unpack[Selection],
    ) -> pl.DataFrame:
        """Return a motif's origin on a lineage, and all that inherit it from there unbroken."""
        where = self._traced(program, tree)
        motif = motif_name(inherited)
        return self._select("motif_heirs", selection, motif=motif, heirs=True, **where)

    def motif_sharing(self) -> pl.DataFrame:
        """Return the paper's Fig. 4D: each ensemble's shared and unique motifs, and their rate."""
        return self._table("motif_sharing", chance=self.task.chance)

    def subgroups(self) -> pl.DataFrame:
        """Return a row a subgroup: its size, best program, mean reward and five top motifs."""
        return self._table("subgroups")

    def subgroup_motifs(
        self, subgroup: int | None = None, *, top: int | None = 5, own: bool = True
    ) -> pl.DataFrame:
        """Return the ``top`` most prevalent motifs of a subgroup, or of each.

        With ``own``, as in the paper, a motif counts only for the subgroup in which it is most
        prevalent, and Bayesian motifs are left out.
        """
        if subgroup is not None and check_count("subgroup", subgroup, 1) > len(self.subgroups()):
            raise NotFoundError(
                f"there is no subgroup {subgroup}: this atlas has {len(self.subgroups())}"
            )
        found = self._table("subgroup_motifs", subgroup=subgroup, own=bool(own))
        if top is None:
            return found
        return found.filter(pl.int_range(pl.len()).over("subgroup") < check_count("top", top, 1))

    def _traced(self, program: ProgramLike, tree: str | None) -> dict[str, str]:
        if tree is None:
            inside = self._connection.read("in_tree", program=self._name(program), tree="behavior")
            tree = "behavior" if inside else "performance"
        tree = self._tree(tree)
        return {"program": self._member(program, tree), "tree": tree}
