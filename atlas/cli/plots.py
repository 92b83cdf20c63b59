"""``atlas plot``: what its kinds share, and the plots of programs and of the graph."""

import functools
import inspect
import os
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Unpack

import typer

import atlas
from atlas.api.selection import Selection
from atlas.cli.command import COMMANDS, OptionSet, command, connect, note
from atlas.cli.options import SELECTION, ProgramArgument, TreeOption
from atlas.cli.programs import on_task
from atlas.files import refuse_existing

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PLOT = typer.Typer(
    help="Draw programs, trees, fits or matches to a file.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
COMMANDS["plot"] = lambda application: application.add_typer(PLOT, name="plot")

Drawing = Callable[..., "Axes"]


def _write(
    draw: Callable[[], "Axes"],
    out: Annotated[Path, typer.Option(metavar="FILE", help="It ends in .png, .svg or .pdf.")],
    dpi: Annotated[int, typer.Option(help="Dots an inch.")] = 200,
    replace: Annotated[bool, typer.Option("--replace", help="Write over the file.")] = False,
) -> None:
    # No window is wanted, and a notebook's shell names a backend that may not be installed here.
    os.environ["MPLBACKEND"] = "agg"
    from atlas.plot.canvas import check_dpi, image_path, save

    refuse_existing(image_path(out), replace)
    check_dpi(dpi)
    with warnings.catch_warnings(record=True) as caught:
        save(draw(), out, dpi=dpi)
    for text in dict.fromkeys(str(warning.message) for warning in caught):
        note(text)
    note(f"The plot is in {out}")


def kind(*shared: OptionSet) -> Callable[[Drawing], Drawing]:
    """Make a function that draws into a kind of ``atlas plot``, with the options of the file."""

    def register(draw: Drawing) -> Drawing:
        _, *of_file = inspect.signature(_write).parameters.values()
        own = inspect.signature(draw).parameters.values()

        @functools.wraps(draw)
        def run(**given: Any) -> None:
            file = {one.name: given.pop(one.name) for one in of_file}
            _write(functools.partial(draw, **given), **file)

        named = [one for one in own if one.kind is not one.VAR_KEYWORD]
        named += [one.replace(kind=one.KEYWORD_ONLY) for one in of_file]
        run.__signature__ = inspect.Signature(named, return_annotation=None)  # type: ignore[attr-defined]
        command(*shared, group=PLOT)(run)
        return draw

    return register


@kind()
def program(program: ProgramArgument) -> "Axes":
    """Draw a program's state diagram. Only a rank needs the server."""
    (drawn,), _ = on_task([program], {})
    return atlas.plot.program(drawn)


@kind()
def lineage(program: ProgramArgument, tree: TreeOption = "performance") -> "Axes":
    """Draw a program's ancestors, with each mutation marked."""
    with connect() as db:
        return atlas.plot.lineage(db, program, tree)


@kind(SELECTION)
def tree(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="performance, behavior, or an embedding of yours.")
    ] = "performance",
    color: Annotated[
        str | None,
        typer.Option(
            "--color",
            "--colour",
            metavar="ATTRIBUTE",
            help="Any attribute, class, depth, or a motif as in motif:lw [usual: the tree's own].",
        ),
    ] = None,
    trace: Annotated[
        str | None, typer.Option(metavar="PROGRAM", help="Mark this program's lineage.")
    ] = None,
    **selection: Unpack[Selection],
) -> "Axes":
    """Draw a tree, or a selection with its ancestors, coloured by any attribute."""
    with connect() as db:
        return atlas.plot.tree(db, name, color, trace=trace, **selection)


@kind(SELECTION)
def rewards(
    bins: Annotated[int, typer.Option(help="About this many bins.")] = 100,
    **selection: Unpack[Selection],
) -> "Axes":
    """Draw the histogram of reward by size, with chance, WSLG and the ideal observer."""
    with connect() as db:
        return atlas.plot.rewards(db, bins=bins, **selection)


@kind(SELECTION)
def distinguishability(**selection: Unpack[Selection]) -> "Axes":
    """Draw how easily the network's programs, or a selection, are told apart."""
    with connect() as db:
        return atlas.plot.distinguishability(db, **selection)


@kind(SELECTION)
def confusion(**selection: Unpack[Selection]) -> "Axes":
    """Draw the confusion matrix of the subgroups, or of a selection in the network."""
    with connect() as db:
        return atlas.plot.confusion(db, **selection)


@kind()
def motifs(top: Annotated[int, typer.Option(help="This many for each subgroup.")] = 5) -> "Axes":
    """Draw each subgroup's commonest motifs."""
    with connect() as db:
        return atlas.plot.motifs(db, top=top)
