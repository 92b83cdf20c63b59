"""Neo4j Browser with the atlas's guide and style added, made once for all homes.

The server takes all of ``/browser`` from one class path entry, so ours is a copy of the makers'
jar. It holds nothing of any one atlas: no address, no data and no password.
"""

import hashlib
import json
import zipfile
from pathlib import Path

from filelock import FileLock

from atlas.files import replacing
from atlas.server.guide import slides
from atlas.server.guide.style import STYLE

_INDEX = "browser/index.html"
_HEAD = b'<link rel="stylesheet" href="atlas/atlas.css"><script src="atlas/atlas.js"></script>'


def guided_browser(original: Path) -> Path:
    """Return our copy of the Browser's jar, which is kept beside it and named for what we add."""
    added = _added_files()
    digest = hashlib.sha256(repr((added, _HEAD)).encode()).hexdigest()[:12]
    jar = original.with_name(f"atlas-browser-{digest}.jar")
    with FileLock(original.with_name("browser.lock")):
        if not zipfile.is_zipfile(jar):
            _write(original, added, jar)
    return jar


def _added_files() -> dict[str, str]:
    data = {
        "style": STYLE,
        "welcome": slides.body("draw_neighbors"),
        "examples": slides.examples("draw_neighbors"),
        "lineage": slides.body("draw_lineage"),
    }
    script = (slides.FOLDER / "atlas.js").read_text(encoding="utf-8")
    return {
        "guide.html": slides.guide(),
        "atlas.css": (slides.FOLDER / "atlas.css").read_text(encoding="utf-8"),
        "atlas.js": f"const ATLAS = {json.dumps(data)};\n{script}",
    }


def _write(original: Path, added: dict[str, str], jar: Path) -> None:
    # Uncompressed, the copy is quick both to make and to serve.
    with (
        replacing(jar) as draft,
        zipfile.ZipFile(original) as source,
        zipfile.ZipFile(draft, "w") as copy,
    ):
        for name in source.namelist():
            if name.startswith("browser/preview/"):  # a second application that nothing links to
                continue
            content = source.read(name)
            if name == _INDEX:
                content = content.replace(b"</head>", _HEAD + b"</head>")
            copy.writestr(name, content)
        copy.mkdir("browser/atlas")
        for name, text in added.items():
            copy.writestr(f"browser/atlas/{name}", text)
