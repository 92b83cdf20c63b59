"""The tables and notes that describe a match, whether it was just made or was stored."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from atlas.cli.command import note
from atlas.cli.output import Format
from atlas.errors import InputError

if TYPE_CHECKING:
    import polars as pl

    from atlas.api.atlas import Atlas
    from atlas.matching.result import Match

TOP = 10
_IF_USED = ("stale", "mass_not_in_atlas")
_PATH_DETAILS = ("size", "scored", "log_likelihood", "change_evidence", "is_strategy")


class Table(StrEnum):
    """The tables of a match."""

    programs = "programs"
    credible = "credible"
    sizes = "sizes"
    nulls = "nulls"
    summary = "summary"
    motifs = "motifs"
    subgroups = "subgroups"

    def check_without_atlas(self) -> None:
        """Refuse a table that is joined on from the graph."""
        if self in (Table.summary, Table.motifs, Table.subgroups):
            raise InputError(f"--table {self} comes from the atlas, so it cannot take --no-store")


TableOption = Annotated[
    Table,
    typer.Option(
        help="The leading programs, the credible set, the best of each size, the models without a "
        "strategy, the place in the atlas, or the mass on each motif or subgroup."
    ),
]


def table_of(found: "Match", table: Table, top: int | None, db: "Atlas | None") -> "pl.DataFrame":
    """Return one table of a match; with an atlas, the match must be stored there."""
    import polars as pl

    if table is Table.nulls:
        programs = pl.DataFrame({"model": "programs", "log_evidence": found.log_evidence})
        models = pl.concat([found.nulls, programs], how="diagonal")
        return found.table()["subject", "verdict"].head(1).join(models, how="cross")
    if db is not None:
        if table is Table.summary:
            return db.placements(ids=found.id)
        if table is Table.motifs:
            return db.subjects_by_motif(ids=found.id)
        if table is Table.subgroups:
            return db.subjects_by_subgroup(ids=found.id)
    rows = found.table() if db is None else db.match_programs(found.id)
    if table is Table.programs and top is None:
        return rows
    if table is Table.programs:
        chosen = found.top(top)
    else:
        chosen = found.credible if table is Table.credible else found.best_by_size
    return rows.join(chosen.select("name"), on="name", maintain_order="right")


def conclude(found: "Match", db: "Atlas | None") -> None:
    """Give the verdict, the credible set and, for a stored match, its place in the atlas."""
    lines = [found.conclusion]
    if found.is_strategy:
        size = found.credible_size
        kept = f"; {found.credible_kept:,} are kept" if found.credible_kept < size else ""
        lines.append(
            f"The {100 * found.options['level']:g}% credible set has {size:,} of the "
            f"{found.searched:,} programs{kept}."
        )
        if db is not None:
            lines.append(_place(db.placements(ids=found.id).row(0, named=True)))
    else:
        lines.append("It has no strategy: any programs listed are merely the least bad.")
    if db is not None:
        lines.append(f"Its id is {found.id}.")
    say(" ".join(lines))


def _place(row: dict[str, object]) -> str:
    if row["standing"] == "in network":
        return (
            f"The best earns {row['reward']:.4f} a trial, and is in the network (mass outside "
            f"{row['mass_outside']:.2f}; on Bayesian behaviour {row['mass_bayesian']:.2f})."
        )
    where = (
        f"earns {row['reward']:.4f} a trial, and is outside the network (mass outside "
        f"{row['mass_outside']:.2f}; on Bayesian behaviour {row['mass_bayesian']:.2f})"
        if row["standing"] == "outside network"
        else f"is not in this atlas (mass on such programs {row['mass_not_in_atlas']:.2f})"
    )
    return f"The best {where}; the nearest network program is {row['nearest']}."


def say(text: str) -> None:
    """Give a note that holds a subject's name, whose control characters could rewrite a screen."""
    note("".join(char if char.isprintable() else "\ufffd" for char in text))


def fitted_to_screen(table: "pl.DataFrame", context: typer.Context) -> "pl.DataFrame":
    """Narrow a table for people, and name its task once; CSV and JSON keep every column."""
    if "task" not in table.columns or context.params["format"] != Format.table:
        return table
    for task in table["task"].head(1):
        note(f"Rewards, the network, motifs and trees are those of the atlas's task: {task}.")
    unused = [name for name in _IF_USED if name in table and not table[name].cast(bool).any()]
    if "model" in table and (table["model"] == "plain").all():
        unused.append("model")
    details = _PATH_DETAILS if "is_strategy" in table else ()
    return table.drop("task", "id", *unused, *details, strict=False)
