"""Questions about behaviour inside the network."""

from collections.abc import Iterable
from typing import Unpack

import polars as pl

from atlas.api.lineages import Lineages
from atlas.api.selection import ProgramLike, Selection, listed
from atlas.errors import InputError, LimitError
from atlas.limits import check_count, check_number

MAX_THRESHOLDS = 100


class Behavior(Lineages):
    """Key mutations, confusion, convergence, and the network's dependence on its threshold."""

    def key_mutations(
        self, program: ProgramLike | None = None, **selection: Unpack[Selection]
    ) -> pl.DataFrame:
        """Return the programs that a key mutation made: on one lineage, root first, or all of them.

        Each comes with its ``parent``, ``similarity``, number of ``descendants`` and ``mutation``.
        """
        name = None if program is None else self._member(program, "behavior")
        return self._select("key_mutations", selection, program=name)

    def confusions(self, program: ProgramLike, **selection: Unpack[Selection]) -> pl.DataFrame:
        """Return the ten programs that one is likeliest to be taken for, with ``probability``."""
        return self._select("confusions", selection, program=self._member(program, "behavior"))

    def convergence(
        self, *, min_likeness: float = 0.9, min_steps: int = 6, **selection: Unpack[Selection]
    ) -> pl.DataFrame:
        """Return pairs that are alike in behaviour and far apart in the behaviour tree.

        A row is the pair's program of lower rank, with the ``other``, their ``likeness`` (1 if
        they behave the same), the ``steps`` between them and their number of ``shared_motifs``.
        """
        return self._select(
            "convergence",
            selection,
            min_likeness=check_number("min_likeness", min_likeness),
            min_steps=check_count("min_steps", min_steps),
        )

    def jumps(self, **selection: Unpack[Selection]) -> pl.DataFrame:
        """Return the links of the performance tree that change behaviour, the least similar first.

        Beside each ``parent`` and ``similarity`` stand the behaviour tree's for the same program.
        """
        return self._select("jumps", selection)

    def thresholds(self, rewards: float | Iterable[float] | None = None) -> pl.DataFrame:
        """Return the good programs, connectors, network and subtrees at other reward thresholds.

        By default there are nine thresholds: WSLG's reward, four below it towards chance, and four
        above it towards the best program's.
        """
        if rewards is None:
            good = self._select("good_programs", {})["reward"].to_list()
            wslg, best = min(good), max(good)
            rewards = [wslg - (wslg - self.task.chance) * step / 10 for step in range(5)]
            rewards += [wslg + (best - wslg) * step / 5 for step in range(5)]
        thresholds = sorted({check_number("a threshold", reward) for reward in listed(rewards)})
        if not thresholds:
            raise InputError("give at least one threshold")
        if len(thresholds) > MAX_THRESHOLDS:
            raise LimitError(f"thresholds are limited to {MAX_THRESHOLDS}, got {len(thresholds)}")
        return self._table("thresholds", thresholds=thresholds)
