"""Questions about many subjects' strategies at once."""

from typing import Unpack

import polars as pl

from atlas.api.motifs import Motifs
from atlas.api.placements import NO_STRATEGY, Members, Placements, in_order
from atlas.api.selection import ProgramLike, listed, motif_name
from atlas.errors import InputError, NotFoundError

_CAVEATS = (
    *("best", "standing", "nearest", "mass_outside", "mass_not_in_atlas", "mass_left_out"),
    *("model", "stale", "id", "task"),
)


class Cohorts(Placements, Motifs):
    """Subjects by motif, subgroup, lineage and key mutation. Each takes the keywords of `Members`.

    No subject is dropped. Each row has the ``verdict``, then the answer, then the subject's
    ``best`` program, its ``standing``, the ``nearest`` network program and the masses that the
    answer could not count. Without a strategy, all of those but ``standing`` are null.
    """

    def subjects_by_motif(
        self, motif: str | None = None, **members: Unpack[Members]
    ) -> pl.DataFrame:
        """Return each subject's posterior ``mass`` on the programs with a motif, or with each."""
        name = None if motif is None else motif_name(motif)
        return self._masses("subjects_by_motif", members, motif=name)

    def subjects_by_subgroup(
        self, subgroup: int | None = None, **members: Unpack[Members]
    ) -> pl.DataFrame:
        """Return each subject's posterior ``mass`` on a subgroup, or on each."""
        if subgroup is not None:
            self.subgroup_motifs(subgroup)  # which refuses one that is not there
            subgroup = int(subgroup)
        return self._masses("subjects_by_subgroup", members, subgroup=subgroup)

    def subjects_by_lineage(
        self,
        program: ProgramLike | None = None,
        tree: str = "performance",
        **members: Unpack[Members],
    ) -> pl.DataFrame:
        """Return each subject's posterior ``mass`` on an ``ancestor`` and its descendants.

        With no program, give each ancestor of the subject's best program, root first. ``steps``
        counts from the best program up to the ancestor, if that is on its lineage.
        """
        tree = self._tree(tree)
        name = None if program is None else self._member(program, tree)
        return self._masses("subjects_by_lineage", members, program=name, tree=tree)

    def subjects_by_key_mutation(
        self, program: ProgramLike | None = None, **members: Unpack[Members]
    ) -> pl.DataFrame:
        """Return each subject's posterior ``mass`` beyond a key mutation, or beyond each.

        A key mutation is named by the program that it makes, as in `key_mutations`.
        """
        return self._masses("subjects_by_key_mutation", members, program=self._key(program))

    def subjects_ancestor(
        self, *names: str, tree: str = "performance", **members: Unpack[Members]
    ) -> pl.DataFrame:
        """Return a row a subject, with the nearest ``ancestor`` that all their best programs share.

        ``steps`` counts up to it. Both are null if any of the subjects has no strategy or no place
        in the tree, or if they lie under different roots. With no names, all are asked.
        """
        if names:
            members["subjects"] = [*names, *listed(members.get("subjects") or [])]
        tree, ids = self._tree(tree), self._members("Match", members)
        if len(ids) < 2:
            raise InputError(f"a common ancestor takes two matches or more, got {len(ids)}")
        return self._with_caveats(self._rows("subjects_ancestor", matches=ids, tree=tree), ids)

    def key_crossings(
        self, program: ProgramLike | None = None, **members: Unpack[Members]
    ) -> pl.DataFrame:
        """Return a row each time that a subject's trajectory crossed a key mutation, or any.

        Returns
        -------
        polars.DataFrame
            ``key_mutation``, the ``direction`` (gained or lost) and the change that crossed it,
            which are null in the one row of a subject that crossed none. Then the ``standing`` of
            its last program, the ``nearest`` network program to that, how many of its changes are
            ``undefined`` since an end is no strategy of the network, and the share of its scored
            trials played outside the network or the atlas (``share_outside``) and with no strategy.
        """
        key, ids = self._key(program), self._members("Trajectory", members)
        changes = self._rows("trajectory_changes", trajectories=ids)
        change = ["session", "first_trial", "previous", "name", "abrupt", "id"]
        crossed = (
            pl.concat(
                changes.select(
                    pl.col(way).alias("key_mutation"), pl.lit(way).alias("direction"), *change
                )
                for way in ("lost", "gained")
            )
            .filter(pl.col("key_mutation").list.len() > 0)
            .explode("key_mutation")
            .filter(pl.col("key_mutation") == key if key else True)
            .sort("first_trial", maintain_order=True)
        )
        standing, scored = pl.col("standing"), pl.col("scored")
        changed = pl.col("name") != pl.col("name").shift()
        inside = standing == "in network"
        each = (
            self._path(ids)
            .group_by("id")
            .agg(
                pl.last("subject", "standing", "nearest"),
                undefined=(changed & ~(inside & inside.shift())).sum().cast(pl.Int64),
                share_outside=scored.filter(~inside & pl.col("is_strategy")).sum() / scored.sum(),
                share_no_strategy=scored.filter(standing == NO_STRATEGY).sum() / scored.sum(),
            )
            .join(self.trajectories()["id", "model", "stale"], on="id")
        )
        table = each.join(crossed, on="id", how="left", maintain_order="left_right")
        order = ["subject", *crossed.columns[:-1], *each.columns[2:], "id"]
        return self._with_task(in_order(table[order], ids))

    def _masses(self, question: str, members: Members, **parameters: object) -> pl.DataFrame:
        """Ask a question of matches; for one motif or the like, the most mass comes first."""
        ids = self._members("Match", members)
        table = self._with_caveats(self._rows(question, matches=ids, **parameters), ids)
        mass = pl.when(pl.col("standing") != NO_STRATEGY).then(pl.col("mass").fill_null(0.0))
        table = table.with_columns(mass.clip(upper_bound=1.0))
        if None in parameters.values():
            return table
        return table.sort("mass", descending=True, nulls_last=True, maintain_order=True)

    def _with_caveats(self, answer: pl.DataFrame, ids: list[str]) -> pl.DataFrame:
        table = in_order(answer, ids).join(
            self._placements(ids).select(_CAVEATS), on="id", maintain_order="left"
        )
        return table.select(pl.exclude(_CAVEATS), *_CAVEATS)

    def _key(self, program: ProgramLike | None) -> str | None:
        """Return the name of a program that a key mutation must make."""
        if program is None:
            return None
        name = self._name(program)
        if name not in self._select("key_mutations", {}, program=name)["name"]:
            raise NotFoundError(f"no key mutation makes {name}; `atlas key-mutations` lists them")
        return name
