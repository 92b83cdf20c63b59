"""Listing programs."""

from concurrent.futures import ThreadPoolExecutor
from typing import Unpack, cast

import polars as pl

from atlas.api.base import Base
from atlas.api.selection import ProgramLike, Selection, program_key
from atlas.programs.program import Program

_PART = 20_000


class Programs(Base):
    """Questions about programs themselves."""

    def programs(self, **selection: Unpack[Selection]) -> pl.DataFrame:
        """Return programs in rank order, with all their attributes.

        For example, ``db.programs(size=3, limit=2)`` begins::

            name         rank  size  reward    good  network  connector  wiring_length  ...
            A10-A20-B12     5     3  0.288165  true  true     false      4              ...
        """
        where = self._where(selection)
        selection = cast("Selection", where)  # a generator in it can be read only once
        # Start from the smallest set that is sure to hold the answer.
        if "programs" in where:
            names = sorted(set(where["programs"]))
            found = self._select("named_programs", {**selection, "limit": None}, programs=names)
            return found.sort("rank").head(where.get("limit", len(found)))
        inside = where.keys() & {"distinguishable", "behaviorally_bayesian", "subgroup"}
        if inside or where.get("network") or where.get("connector"):
            return self._select("network_programs", selection)
        if where.get("structurally_bayesian"):
            return self._select("bayesian_programs", selection)
        if where.get("good"):
            return self._select("good_programs", selection)
        if where.get("motif") and max(where.get("size") or [5]) >= 5:
            return self._select(
                "expressing_programs", {**selection, "motif": None}, motifs=where["motif"]
            )
        counts = self._atlas["programs_by_size"]
        sizes = where.get("size") or [0, len(counts)]
        first, stop = sum(counts[: min(sizes)]), sum(counts[: max(sizes) + 1])
        step = stop if "limit" in where else _PART

        def part(start: int) -> pl.DataFrame:
            last = min(start + step, stop) - 1
            return self._select("ranked_programs", selection, first=start, last=last)

        # The server runs a query on one core, and can read one part while we decode another.
        with ThreadPoolExecutor(3) as pool:
            return pl.concat(
                pool.map(part, range(first, stop, max(step, 1)) or [first]), rechunk=True
            )

    def show(self, program: ProgramLike) -> pl.DataFrame:
        """Return one row: a program's attributes, its parent, its neighbours and its states."""
        name = self._name(program)
        return self._select("show", {}, program=name).with_columns(
            states=pl.lit(Program.parse(name).describe())
        )

    def program(self, program: ProgramLike) -> Program:
        """Return the `Program` of a rank in the atlas, or of any name."""
        key = program_key(program)
        return Program.parse(key if isinstance(key, str) else self._name(key))

    def distance(self, program: ProgramLike, other: ProgramLike) -> int:
        """Return the structural distance: the fewest actions and transitions that differ.

        It is not the length of a `path`, whose every stop must itself be a program.
        """
        return self.program(program).distance(self.program(other))
