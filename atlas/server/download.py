"""Fetch Neo4j's jars from its makers' Maven artifacts, once for all homes."""

import hashlib
import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import platformdirs
from filelock import FileLock

from atlas.errors import ServerError
from atlas.progress import Progress

PINS = Path(__file__).with_name("jars.tsv")
BROWSER = "neo4j-browser"
ATTEMPTS = 4


class Jar(NamedTuple):
    """A Maven artifact, pinned by its hash."""

    group: str
    name: str
    version: str
    classifier: str
    sha256: str

    def path(self, folder: Path) -> Path:
        """Return where it is kept. The Browser's is unpacked, not put on the class path."""
        if self.name == BROWSER:
            return folder / f"{BROWSER}.jar"
        parts = (self.group, self.name, self.version, self.classifier)
        return folder / "lib" / f"{'-'.join(filter(None, parts))}.jar"

    def is_in(self, path: Path) -> bool:
        """Tell whether a file is this jar, whole."""
        return path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def pinned_jars() -> list[Jar]:
    """Return the jars that make up Neo4j and its Browser."""
    return [Jar(*line.split("\t")) for line in PINS.read_text(encoding="utf-8").splitlines()]


def neo4j_folder() -> Path:
    """Return the cache folder of this release's jars."""
    cache = os.environ.get("ATLAS_CACHE") or platformdirs.user_cache_dir("program-atlas", False)
    release = hashlib.sha256(repr(pinned_jars()).encode()).hexdigest()[:12]
    return Path(cache).expanduser().resolve() / f"neo4j-{release}"


def fetch_neo4j(progress: Progress) -> Path:
    """Download each jar that is missing or damaged, and return the folder that holds them."""
    folder = neo4j_folder()
    (folder / "lib").mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "download.lock"):
        wanted = [jar for jar in pinned_jars() if not jar.is_in(jar.path(folder))]
        if wanted:
            pool = ThreadPoolExecutor(8)
            try:
                with progress.step(f"Downloading Neo4j Community ({len(wanted)} files)") as advance:
                    for done, _ in enumerate(pool.map(lambda jar: _fetch(jar, folder), wanted), 1):
                        advance(done, len(wanted))
            finally:
                pool.shutdown(cancel_futures=True)
                shutil.rmtree(folder / "partial", ignore_errors=True)
    return folder


def _fetch(jar: Jar, folder: Path) -> None:
    from jgo.maven import MavenContext

    # jgo writes in place and trusts what it finds, so every attempt gets an empty folder.
    partial = folder / "partial" / jar.sha256
    for attempt in range(ATTEMPTS):
        time.sleep(attempt / 2)
        shutil.rmtree(partial, ignore_errors=True)
        project = MavenContext(repo_cache=partial, local_repos=[], timeout=30).project(*jar[:2])
        try:
            file = project.at_version(jar.version).artifact(classifier=jar.classifier).resolve()
        except (OSError, RuntimeError, ValueError) as error:
            if getattr(error, "errno", None):  # the disk's fault, not the network's
                raise
            fault = f"{type(error).__name__}; check the network connection and any proxy"
            continue
        if jar.is_in(file):
            file.replace(jar.path(folder))
            return
        fault = "what arrived does not have the expected checksum"
    raise ServerError(
        f"could not download {jar.name} {jar.version}, a part of Neo4j ({fault}); "
        "`atlas up` goes on from here"
    )
