"""The ``atlas`` command. Each module holds the commands of one topic, and imports nothing heavy."""

import errno
import gc
import importlib
import os
import signal
import sys
from typing import Annotated

import typer

from atlas.cli.command import COMMANDS, Home
from atlas.errors import AtlasError

TOPICS = (
    "server",
    "browser",
    "backups",
    "programs",
    "lineages",
    "trees",
    "behavior",
    "motifs",
    "theory",
    "space",
    "fit",
    "fits",
    "subjects",
    "match",
    "matches",
    "trajectories",
    "cohort",
    "bridge",
    "simulate",
    "plots",
    "result_plots",
    "export",
    "cypher",
)


def main() -> None:
    """Run the command line. A fault that a user can mend ends in one line, not a traceback."""
    gc.freeze()
    gc.set_threshold(100_000)  # imports and large results make many objects and few cycles
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _application(sys.argv[1:])(prog_name="atlas")
    except AtlasError as error:
        sys.exit(f"atlas: {error}")
    except MemoryError:
        sys.exit("atlas: this machine ran out of memory")
    except OSError as error:
        if error.errno == errno.EPIPE:
            os._exit(1)
        place = f": {error.filename}" if error.filename else ""
        sys.exit(f"atlas: {error.strerror or error}{place}")
    finally:
        gc.freeze()  # or Python would look through every object once more as it exits


def _application(arguments: list[str]) -> typer.Typer:
    application = typer.Typer(
        no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
    )
    application.callback()(_atlas)
    for topic in TOPICS:
        importlib.import_module(f"{__name__}.{topic}")
    # Building a command takes a few milliseconds, so only the one that is called is built.
    for name in [first for first in arguments[:1] if first in COMMANDS] or COMMANDS:
        COMMANDS[name](application)
    return application


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(version("program-atlas"))
        raise typer.Exit


def _atlas(
    home: Home = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Every small strategy for two-armed foraging, and how they are related.

    Start with `atlas up`. A PROGRAM is a rank, or a name such as A10-B01 in any state order.
    """
