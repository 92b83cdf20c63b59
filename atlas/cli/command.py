"""What commands have in common: ``--home``, ``--format``, shared options, and connecting."""

import inspect
import os
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer
from typer.core import TyperCommand

from atlas.cli.output import Format, print_table
from atlas.errors import InputError

if TYPE_CHECKING:
    from atlas.api.atlas import Atlas

Function = TypeVar("Function", bound=Callable[..., Any])
OptionSet = dict[str, Any]
"""Options that several commands take: each name, with its annotation. Their default is None."""

COMMANDS: dict[str, Callable[[typer.Typer], object]] = {}


def _set_home(home: Path | None) -> None:
    if home is not None:
        os.environ["ATLAS_HOME"] = str(home)


Home = Annotated[
    Path | None,
    typer.Option(
        callback=_set_home, metavar="FOLDER", help="The atlas's folder [env: ATLAS_HOME]."
    ),
]
_FORMAT = Annotated[Format, typer.Option(help="How to print the table.")]


class _Strict(TyperCommand):
    """A command that refuses an option given twice, where the last would silently win."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for option, count in Counter(given).items():
            if count > 1 and not option.multiple:
                raise InputError(
                    f"{'/'.join(option.opts + option.secondary_opts)} is given {count} times; give "
                    "it once, and if it takes several values, join them with commas"
                )
        return super().parse_args(ctx, args)


def command(
    *shared: OptionSet, name: str | None = None, group: typer.Typer | None = None
) -> Callable[[Function], Function]:
    """Make a function a command, or a subcommand of a group.

    The shared options reach it as keywords, if they were given. Unless it is annotated to return
    None, it gets ``--format``, and the frame that it returns is printed.
    """

    def register(function: Function) -> Function:
        own = inspect.signature(function)
        added: dict[str, tuple[Any, Any]] = {
            key: (kind, None) for options in shared for key, kind in options.items()
        }
        unset = set(added)
        if own.return_annotation is not None:
            added["format"] = (_FORMAT, Format.table)
        added["home"] = (Home, None)

        def run(home: None, format: Format = Format.table, **given: Any) -> None:
            kept = {
                key: value for key, value in given.items() if key not in unset or value is not None
            }
            table = function(**kept)
            if table is not None:
                print_table(table, format)

        keyword = inspect.Parameter.KEYWORD_ONLY
        parameters = [one for one in own.parameters.values() if one.kind is not one.VAR_KEYWORD]
        parameters += [
            inspect.Parameter(key, keyword, default=default, annotation=kind)
            for key, (kind, default) in added.items()
        ]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {one.name: one.annotation for one in parameters}
        run.__doc__ = function.__doc__
        title = name or function.__name__.replace("_", "-")
        summary = (function.__doc__ or "").partition("\n")[0]  # or the list of commands cuts it off

        def add_to(application: typer.Typer) -> None:
            application.command(title, short_help=summary, cls=_Strict)(run)

        if group is None:
            COMMANDS[title] = add_to
        else:
            add_to(group)
        return function

    return register


def load_driver() -> None:
    """Import Neo4j's driver without the pandas and pyarrow that it loads if they are installed."""
    hidden = [name for name in ("pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import neo4j  # noqa: F401
    finally:
        for name in hidden:
            del sys.modules[name]


def connect() -> "Atlas":
    """Connect to the atlas that the command line names."""
    load_driver()
    from atlas.api import atlas

    return atlas.connect()


def note(text: str) -> None:
    """Tell the user something, apart from the table."""
    print(text, file=sys.stderr)
