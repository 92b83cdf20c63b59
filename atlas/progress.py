"""Progress and notes, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[int, int], None]


class Progress:
    """Shows the steps of a long job: live on a terminal, a line each otherwise."""

    def __init__(self, quiet: bool = False) -> None:
        self.quiet = quiet

    def note(self, text: str) -> None:
        """Say one thing."""
        if not self.quiet:
            print(text, file=sys.stderr, flush=True)

    @contextmanager
    def step(self, title: str) -> Iterator[Advance]:
        """Show a step while it runs. What is yielded takes (done, total), and may be ignored."""
        if self.quiet or not sys.stderr.isatty():
            self.note(f"{title} ...")
            yield lambda done, total: None
            return

        from rich import progress
        from rich.console import Console

        columns = (
            progress.SpinnerColumn(),
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TimeElapsedColumn(),
        )
        began = time.monotonic()
        with progress.Progress(*columns, console=Console(stderr=True), transient=True) as live:
            bar = live.add_task(title, total=None)
            yield lambda done, total: live.update(bar, completed=done, total=total)
        self.note(f"{title} ({time.monotonic() - began:.1f} s)")


QUIET = Progress(quiet=True)
