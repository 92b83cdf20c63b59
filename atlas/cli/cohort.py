"""Commands about many subjects' strategies at once."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from atlas.cli.command import OptionSet, command, connect, note
from atlas.cli.listing import listing_group
from atlas.cli.match_tables import fitted_to_screen
from atlas.cli.options import OptionalProgram, TreeOption

if TYPE_CHECKING:
    import polars as pl

    from atlas.api.atlas import Atlas

COHORT = listing_group(
    "cohort", "Place the matched subjects in the atlas, or sort them by motif, lineage and so on."
)
_OUTSIDE = ["outside network", "not in atlas"]
_RESULTS: OptionSet = {
    "model": Annotated[
        str | None, typer.Option(metavar="plain|habit", help="Only results of this model.")
    ],
    "ids": Annotated[
        list[str] | None, typer.Option("--id", help="Exactly this result (repeatable).")
    ],
}
MEMBERS: OptionSet = {
    "subjects": Annotated[
        list[str] | None, typer.Option("--subject", help="Only this subject (repeatable).")
    ],
    **_RESULTS,
}


@command(MEMBERS, name="list", group=COHORT)
def places(context: typer.Context, **members: Any) -> "pl.DataFrame":
    """Give each subject's verdict, best program and masses. `atlas cohort` by itself does too."""
    return _ask(context, lambda db: db.placements(**members), members)


@command(MEMBERS, group=COHORT)
def motif(
    context: typer.Context,
    motif: Annotated[str | None, typer.Argument(metavar="[MOTIF]", help="Such as lw.")] = None,
    **members: Any,
) -> "pl.DataFrame":
    """Give each subject's posterior mass on a motif, or on each."""
    return _ask(context, lambda db: db.subjects_by_motif(motif, **members), members)


@command(MEMBERS, group=COHORT)
def subgroup(
    context: typer.Context,
    number: Annotated[int | None, typer.Argument(metavar="[NUMBER]", help="A subgroup.")] = None,
    **members: Any,
) -> "pl.DataFrame":
    """Give each subject's posterior mass on a subgroup, or on each."""
    return _ask(context, lambda db: db.subjects_by_subgroup(number, **members), members)


@command(MEMBERS, group=COHORT)
def lineage(
    context: typer.Context,
    program: OptionalProgram = None,
    tree: TreeOption = "performance",
    **members: Any,
) -> "pl.DataFrame":
    """Give each subject's mass on a program and its descendants, or along its own lineage."""
    return _ask(context, lambda db: db.subjects_by_lineage(program, tree, **members), members)


@command(MEMBERS, group=COHORT)
def keys(context: typer.Context, program: OptionalProgram = None, **members: Any) -> "pl.DataFrame":
    """Give each subject's mass beyond the key mutation that makes a program, or beyond each."""
    return _ask(context, lambda db: db.subjects_by_key_mutation(program, **members), members)


@command(_RESULTS, group=COHORT)
def ancestor(
    context: typer.Context,
    subjects: Annotated[
        list[str] | None, typer.Argument(metavar="[SUBJECT]...", help="Two or more [usual: all].")
    ] = None,
    tree: TreeOption = "performance",
    **results: Any,
) -> "pl.DataFrame":
    """Find the nearest ancestor that some subjects' strategies share."""
    members = {"subjects": subjects, **results} if subjects else results
    table = _ask(context, lambda db: db.subjects_ancestor(tree=tree, **members), members)
    if table["ancestor"].has_nulls():
        note("They share no ancestor in this tree: see each one's standing.")
    return table


@command(MEMBERS, group=COHORT)
def crossings(
    context: typer.Context, program: OptionalProgram = None, **members: Any
) -> "pl.DataFrame":
    """Find whose trajectory crossed the key mutation that makes a program, or any, and when."""
    return _ask(context, lambda db: db.key_crossings(program, **members), members, "trajectory")


def _ask(
    context: typer.Context,
    question: "Callable[[Atlas], pl.DataFrame]",
    members: dict[str, Any],
    noun: str = "match",
) -> "pl.DataFrame":
    from atlas.trials.cells import counted, listing

    with connect() as db:
        table = question(db)
        if not members.keys() & {"subjects", "ids"}:
            answered = set(table["subject"])
            if rest := [name for name in db.subjects()["subject"] if name not in answered]:
                note(f"No {noun} is stored for {listing(rest)}; `atlas {noun} FILE` makes one.")
    if outside := table.filter(table["standing"].is_in(_OUTSIDE))["subject"].n_unique():
        note(
            f"Outside the network: {counted(outside, 'subject')}. Subgroups, key mutations and "
            "Bayesian behaviour are undefined there; see the nearest network program."
        )
    return fitted_to_screen(table, context)
