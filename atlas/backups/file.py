"""The backup file: JSON Lines in UTF-8, a header and then one record a line."""

import json
import re
from pathlib import Path
from typing import Any

from atlas.backups.contents import OWN, Contents, Node, Ref, Relationship, Schema
from atlas.backups.values import decode
from atlas.errors import InputError
from atlas.files import replacing

MAGIC = "program-atlas-backup"
VERSION = 1
_SCHEMA = re.compile(r"CREATE (CONSTRAINT|[A-Z]+ INDEX) `")


def write_backup(contents: Contents, path: Path) -> None:
    """Write a backup, whole or not at all."""
    header = {
        "format": MAGIC,
        "version": VERSION,
        "records": len(contents),
        "atlas": contents.atlas,
    }
    with replacing(path) as draft, draft.open("w", encoding="utf-8") as file:
        file.write(json.dumps(header) + "\n")
        for records in (contents.schema, contents.nodes, contents.relationships):
            for record in records:
                line = {"record": type(record).__name__.lower(), **record._asdict()}
                file.write(json.dumps(line, ensure_ascii=False) + "\n")


def read_backup(path: Path) -> Contents:
    """Read a backup, refusing one that is damaged, cut short or from a newer release."""
    with path.open("rb") as file:
        header = _header(path, file.readline(1 << 16))
        contents = Contents(header["atlas"])
        for number, line in enumerate(file, 2):
            try:
                if line.strip():
                    _add(contents, json.loads(line))
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                raise InputError(f"{path} is damaged at line {number} ({error!r})") from error
    if len(contents) != header["records"]:
        raise InputError(
            f"{path} is not whole: it has {len(contents):,} of its {header['records']:,} records"
        )
    own = {node.ref for node in contents.nodes}
    for link in contents.relationships:
        if any(end[0] == OWN and end not in own for end in (link.start, link.end)):
            raise InputError(f"{path} is damaged: a {link.type} relationship has lost its node")
    return contents


def _header(path: Path, line: bytes) -> dict[str, Any]:
    try:
        header = json.loads(line)
        ours = header["format"] == MAGIC and isinstance(header["records"], int)
        version, header["atlas"] = int(header["version"]), dict(header["atlas"])
    except (ValueError, KeyError, TypeError):
        ours = False
    if not ours:
        raise InputError(f"{path} is not a backup made by `atlas backup`")
    if version > VERSION:
        raise InputError(
            f"{path} has backup format {version}, and this release reads up to {VERSION}: "
            "upgrade the package"
        )
    return dict(header)


def _add(contents: Contents, line: dict[str, Any]) -> None:
    kind = line.pop("record")
    if kind == "schema":
        # Cypher runs one statement at a time, so one that starts like this can do nothing else.
        if not _SCHEMA.match(line["statement"]):
            raise ValueError("not an index or a constraint")
        contents.schema.append(Schema(**line))
        return
    for value in line["properties"].values():
        decode(value)
    if kind == "node":
        contents.nodes.append(Node(**{**line, "ref": _ref(line["ref"])}))
    elif kind == "relationship":
        ends = {end: _ref(line[end]) for end in ("start", "end")}
        contents.relationships.append(Relationship(**{**line, **ends}))
    else:
        raise ValueError(f"unknown record {kind}")


def _ref(pair: list[Any]) -> Ref:
    kind, key = pair
    if not isinstance(key, str | int | None):
        raise TypeError(f"{key} names no node")
    return str(kind), key
