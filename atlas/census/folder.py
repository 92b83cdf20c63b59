"""A census on disk: one Parquet file a shard, and no other record to fall out of step.

A file's name carries a digest of its settings, and its footer the settings and the shard's tally.
Workers hand back the file's bytes, and it appears under its name only when whole. So the shards
that are done are exactly the files that are there.
"""

import hashlib
import io
import json
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl
from filelock import FileLock, Timeout

from atlas.census.shards import LAYOUTS, Settings
from atlas.errors import ConflictError, InputError
from atlas.executor import run_jobs
from atlas.files import replacing
from atlas.programs.codes import names_of, sizes_of
from atlas.programs.program import WSLG
from atlas.programs.reward import comparable
from atlas.progress import Advance
from atlas.task import Task

# Raise this when the columns change, or when programs move between shards.
FORMAT = 1
FOOTER_KEY = "program-atlas"
WORKSHOP = ".atlas-census"


@dataclass(frozen=True)
class Census:
    """A finished enumeration.

    Attributes
    ----------
    programs, good, best, best_reward
        Of all programs of this size, whether or not they passed ``min_reward``.
    kept
        The number of rows in the files.
    resumed
        How many of the files were there already.
    """

    folder: Path
    states: int
    task: Task
    min_reward: float | None
    programs: int
    good: int
    kept: int
    best: str
    best_reward: float
    files: tuple[Path, ...]
    resumed: int

    def scan(self) -> pl.LazyFrame:
        """Return the rows, to be read lazily: ``name``, ``size``, ``reward`` and ``good``."""
        return pl.scan_parquet(list(self.files), glob=False)

    def summary(self) -> pl.DataFrame:
        """Return the counts and the best program as a table of one row."""
        columns = ("states", "programs", "good", "kept", "best", "best_reward")
        return pl.DataFrame({column: [getattr(self, column)] for column in columns})


def take_census(
    states: int,
    folder: str | PathLike[str],
    task: Task | None = None,
    *,
    min_reward: float | None = None,
    executor: Executor | None = None,
    progress: Advance | None = None,
) -> Census:
    """Write every program of a size, with its exact reward, to Parquet files in a folder.

    Called again after an interruption, it writes only the missing files. It refuses a folder that
    holds any other Parquet file, so ``folder / "*.parquet"`` is always one census.

    Parameters
    ----------
    states
        From 2 to 7.
    min_reward
        Keep only programs that earn at least this. Required for 7 states.
    executor
        From `atlas.executor.open_executor`; by default, this machine's cores.
    progress
        Called with (shards done, shards in all).

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     census = take_census(3, folder)
    >>> census.programs, census.good, census.best
    (124, 3, 'A10-A20-B12')
    """
    settings, folder = Settings(states, task or Task(), min_reward), Path(folder)
    if folder.exists() and not folder.is_dir():
        raise InputError(f"expected a folder to write to, but {folder} is a file")
    files = _files(settings, folder)
    _refuse_strangers(settings, folder, files)
    with _workshop(folder) as workshop:
        # Another census may have come and gone before the lock was ours.
        _refuse_strangers(settings, folder, files)
        tallies = [_tally(file) for file in files if file.exists()]
        resumed = len(tallies)
        missing = [number for number, file in enumerate(files) if not file.exists()]
        for number, contents in run_jobs(partial(shard_file, settings), missing, executor):
            with replacing(workshop / "shard") as draft:
                draft.write_bytes(contents)
            tallies.append(_tally((workshop / "shard").replace(files[number])))
            if progress:
                progress(len(tallies), len(files))
    leaders = [tally["best"] for tally in tallies if tally["best"]]
    best, best_reward = min(leaders, key=lambda leader: (-comparable(leader[1]), leader[0]))
    return Census(
        folder,
        settings.states,
        settings.task,
        settings.min_reward,
        **{count: sum(tally[count] for tally in tallies) for count in ("programs", "good", "kept")},
        best=best,
        best_reward=best_reward,
        files=files,
        resumed=resumed,
    )


def shard_file(settings: Settings, number: int) -> bytes:
    """Return the contents of one shard's file."""
    shard = settings.evaluate(number)
    tally = {
        "settings": str(settings),
        "programs": shard.programs,
        "good": shard.good,
        "kept": len(shard.codes),
        "best": shard.best,
    }
    contents = io.BytesIO()
    pl.DataFrame(
        {
            "name": names_of(shard.codes),
            "size": sizes_of(shard.codes),
            "reward": shard.rewards,
            "good": comparable(shard.rewards) >= comparable(WSLG.reward(settings.task)),
        }
    ).write_parquet(contents, compression_level=1, metadata={FOOTER_KEY: json.dumps(tally)})
    return contents.getvalue()


def _files(settings: Settings, folder: Path) -> tuple[Path, ...]:
    identity = f"{FORMAT} {settings} {LAYOUTS[settings.states]}"
    stem = f"states{settings.states}-{hashlib.sha256(identity.encode()).hexdigest()[:12]}"
    return tuple(folder / f"{stem}-{number:04}.parquet" for number in range(settings.shards))


def _footer(file: Path) -> dict[str, Any] | None:
    """Return what a shard's file says of itself, or None if it is no shard."""
    try:
        with file.open("rb") as stream:
            return dict(json.loads(pl.read_parquet_metadata(stream)[FOOTER_KEY]))
    except (OSError, KeyError, pl.exceptions.PolarsError):
        return None


def _tally(file: Path) -> dict[str, Any]:
    footer = _footer(file)
    if footer is None:
        raise ConflictError(f"{file} cannot be read as a shard; remove it to have it made again")
    return footer


def _refuse_strangers(settings: Settings, folder: Path, files: tuple[Path, ...]) -> None:
    stranger = min(set(folder.glob("*.parquet")) - set(files), default=None)
    if stranger:
        footer = _footer(stranger)
        what = f"a shard of {footer['settings']}" if footer else "a Parquet file of another kind"
        raise ConflictError(
            f"{folder} holds {stranger.name} ({what}), which would mix with this census "
            f"({settings}); choose another folder"
        )


@contextmanager
def _workshop(folder: Path) -> Iterator[Path]:
    """Lock the folder, and yield a place for drafts that ``*.parquet`` does not reach."""
    workshop = folder / WORKSHOP
    workshop.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(workshop / "lock").acquire(blocking=False)
    except Timeout:
        raise ConflictError(f"another census is writing to {folder}; wait for it to end") from None
    with lock:
        for abandoned in workshop.glob("*shard"):
            abandoned.unlink()
        yield workshop
