"""The command that opens Neo4j Browser on the atlas's guide."""

import os
import sys
from typing import Annotated

import typer

from atlas.cli.command import command, connect, load_driver, note
from atlas.cli.options import OptionalProgram


@command()
def browser(
    program: OptionalProgram = None,
    copy: Annotated[bool, typer.Option(help="Put the password on the clipboard.")] = True,
) -> None:
    """Open Neo4j Browser on the guide, and on a program's lineage if you name one."""
    load_driver()
    import webbrowser

    from atlas.lifecycle import managed_home
    from atlas.server.config import Ports

    home = managed_home(None, "browser")
    with connect() as db:  # which fails unless the atlas is running
        suffix = "" if program is None else f"&program={db.program(program).name}"
    ports = Ports.of(home.require_current())
    address = ports.browser_address + suffix
    print(address, flush=True)
    if not _has_display():
        forwarded = " ".join(f"-L {port}:127.0.0.1:{port}" for port in (ports.http, ports.bolt))
        note(f"There is no display. To open this address elsewhere: ssh {forwarded} THIS_MACHINE")
        note("To log in, use the password from `atlas password`.")
        return
    if copy and _copied(home.password):
        note("The password is on your clipboard: if the Browser asks, paste it and press Enter.")
    else:
        note("If the Browser asks you to log in, use the password from `atlas password`.")
    if not webbrowser.open(address):
        note("No web browser was found, so open the address yourself.")


def _has_display() -> bool:
    # Without one, `webbrowser` would start a text browser, which cannot run Neo4j's.
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    return named or sys.platform in ("darwin", "win32")


def _copied(password: str) -> bool:
    import pyperclip

    copy, _ = pyperclip.determine_clipboard()
    # Klipper takes the text as an argument, which other users can read; Qt drops it when we exit.
    if getattr(copy, "__name__", "") in ("copy_klipper", "copy_qt"):
        return False
    try:
        copy(password)
    except (pyperclip.PyperclipException, OSError):
        return False
    return True
