"""An atlas's folder, and the Neo4j stores in it.

A store is built in a folder of its own that carries a mark until the last step. Only a marked
folder is ever cleared, so a store that was once finished is safe whatever it now holds. The atlas
is the newest finished store.
"""

import json
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from atlas.errors import ServerError
from atlas.files import write_private
from atlas.progress import Progress
from atlas.settings import FORMAT, Settings

USERNAME = "neo4j"
_UNFINISHED = "UNFINISHED"


@dataclass(frozen=True)
class Store:
    """The data, configuration and logs of one Neo4j server."""

    path: Path

    @property
    def home(self) -> "Home":
        """The home that holds it."""
        return Home(self.path.parent)

    @property
    def finished(self) -> bool:
        """Whether its build came to an end."""
        return not self.unfinished and any(self.path.iterdir())

    @property
    def unfinished(self) -> bool:
        """Whether it still carries the mark."""
        return (self.path / _UNFINISHED).exists()

    @property
    def settings(self) -> Settings:
        """What it was built for."""
        file = self.path / "settings.json"
        try:
            row = json.loads(file.read_text(encoding="utf-8"))
            if row["format"] > FORMAT:
                raise ServerError(
                    f"{self.home.path} was made by a newer Program Atlas (format {row['format']}; "
                    f"this one reads up to {FORMAT}): upgrade the package"
                )
            return Settings.from_row(row)
        except (OSError, ValueError, KeyError) as error:
            raise ServerError(f"{file} is damaged ({error}); the store is left as it is") from error

    def finish(self) -> None:
        """Make this store the atlas."""
        (self.path / _UNFINISHED).unlink()

    def discard(self) -> None:
        """Delete the store."""
        self.home.discard(self.path)


@dataclass(frozen=True)
class Home:
    """The folder of one atlas."""

    path: Path

    @staticmethod
    def named(path: str | os.PathLike[str] | None = None) -> "Home":
        """Return the given home, or else ``ATLAS_HOME``, or else the user's own."""
        path = path or os.environ.get("ATLAS_HOME")
        path = path or platformdirs.user_data_dir("program-atlas", False)
        return Home(Path(path).expanduser().resolve())

    @property
    def password_file(self) -> Path:
        """The file that holds the server's password."""
        return self.path / "neo4j-password"

    @property
    def password(self) -> str:
        """The server's password."""
        try:
            return self.password_file.read_text(encoding="utf-8").strip()
        except FileNotFoundError:
            self.require_current()
            raise ServerError(
                f"{self.password_file} is missing: `atlas password --reset` makes a new one"
            ) from None

    @property
    def current(self) -> Store | None:
        """The store that is the atlas, if one was ever finished."""
        return next((store for store in reversed(self.stores()) if store.finished), None)

    def require_current(self) -> Store:
        """Return the store that is the atlas, which must exist."""
        store = self.current
        if store is None:
            raise ServerError(f"there is no atlas in {self.path} yet: run `atlas up`")
        return store

    def stores(self) -> list[Store]:
        """Return all stores, oldest first."""
        return [Store(path) for path in sorted(self.path.glob("store-" + "[0-9]" * 6))]

    def new_store(self, settings: Settings) -> Store:
        """Make an empty, marked store."""
        stores = self.stores()
        number = int(stores[-1].path.name.removeprefix("store-")) + 1 if stores else 1
        store = Store(self.path / f"store-{number:06}")
        store.path.mkdir(0o700)
        (store.path / _UNFINISHED).touch()
        write_private(store.path / "settings.json", json.dumps(settings.row()))
        return store

    def discard(self, folder: Path) -> None:
        """Delete a folder. It is moved first, so that a part of it never passes for the whole."""
        shutil.rmtree(folder.rename(self.path / f"discarded-{secrets.token_hex(8)}"))

    def empty_bin(self) -> None:
        """Finish deleting any folder whose deletion was interrupted."""
        for path in self.path.glob("discarded-" + "[0-9a-f]" * 16):
            shutil.rmtree(path)

    @contextmanager
    def locked(self, progress: Progress) -> Iterator[None]:
        """Keep out every other command that starts, stops or builds this atlas."""
        from filelock import FileLock, Timeout

        self.path.mkdir(0o700, parents=True, exist_ok=True)
        lock = FileLock(self.path / "atlas.lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            with progress.step("Waiting for another atlas command in this home"):
                lock.acquire()
        try:
            yield
        finally:
            lock.release()
