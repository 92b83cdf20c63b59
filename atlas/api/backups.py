"""Backing up and restoring what users stored."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from atlas.api.base import Base
from atlas.files import refuse_existing

if TYPE_CHECKING:
    from atlas.backups.restoring import Consent


class Backups(Base):
    """Copies of all that cannot be computed again."""

    def backup(self, file: str | os.PathLike[str], *, replace: bool = False) -> pl.DataFrame:
        """Write subjects, fits, matches, embeddings and all else of yours to a file; count them."""
        from atlas.backups.file import write_backup
        from atlas.backups.snapshot import take_snapshot

        path = Path(file).expanduser()
        refuse_existing(path, replace)
        contents = take_snapshot(self._connection).contents
        write_backup(contents, path)
        return pl.DataFrame([contents.counts()])

    def restore(self, file: str | os.PathLike[str], *, consent: "Consent" = False) -> pl.DataFrame:
        """Add a backup to this atlas, on any task, and count what was added.

        What the atlas already holds is skipped, and nothing in it is overwritten.

        Parameters
        ----------
        consent
            Go on although some things are attached to programs or motifs that this atlas lacks.
            It may be a function that is given their list and decides.
        """
        from atlas.backups.file import read_backup
        from atlas.backups.restoring import restore

        added = restore(self._connection, read_backup(Path(file).expanduser()), consent)
        return pl.DataFrame([added.counts()])
