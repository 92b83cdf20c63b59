"""Writing files so that a crash leaves the old contents or the new, never a part."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from atlas.errors import ConflictError


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """Yield a temporary file that takes the place of ``path`` if the block ends well."""
    draft = path.with_name(f".{secrets.token_hex(4)}.{path.name}")
    try:
        draft.touch(mode, exist_ok=False)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_private(path: Path, text: str) -> None:
    """Write a text file that only its owner can read."""
    with replacing(path, 0o600) as draft:
        draft.write_text(text, encoding="utf-8")


def refuse_existing(path: Path, replace: bool) -> None:
    """Keep a user's file from being overwritten unasked."""
    if path.exists() and not replace:
        raise ConflictError(
            f"{path} exists: choose another name, or pass --replace (in Python, replace=True)"
        )
