"""The manual's examples run, a page at a time, and its links lead somewhere."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.command import ATLAS
from tests.manual.samples import write_samples

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(<!-- not run: .+? -->\n)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def examples(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [(language, text) for excused, language, text in blocks if not excused]


def runnable(page):
    return [block for block in examples(page) if block[0] in ("sh", "python", "cypher")]


@pytest.fixture
def db(full, full_home, tmp_path, monkeypatch):
    """The full atlas as a reader has it, in a folder with data, and tidied afterwards."""
    write_samples(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ATLAS_HOME", str(full_home))
    monkeypatch.setenv("PATH", f"{ATLAS.parent}{os.pathsep}{os.environ['PATH']}")
    yield full
    for subject in full.subjects()["subject"]:
        full.delete_subject(subject, force=True)
    full.cypher("MATCH (note:Note) DETACH DELETE note", write=True)


@pytest.mark.parametrize("page", list(filter(runnable, PAGES)), ids=lambda page: page.stem)
def test_examples_run(page, db):
    names = {}
    for language, text in runnable(page):
        if language == "python":
            exec(compile(text, page.name, "exec"), names)
        elif language == "cypher":
            db.cypher(text, write="RETURN" not in text)
        else:
            done = subprocess.run(["bash", "-e", "-c", text], capture_output=True, encoding="utf-8")
            assert done.returncode == 0, f"{text}\n{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_no_command_hides_from_the_run_and_links_lead_somewhere(page):
    assert not [
        text for language, text in examples(page) if not language and text.startswith("atlas ")
    ]
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)$", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings
            ]
