"""`atlas browser`, with scripts in place of the desktop's web browser and clipboard."""

import os
import sys
import zipfile

import pytest

import atlas
from atlas.server.download import neo4j_folder
from atlas.server.guide.bundle import guided_browser
from atlas.server.home import Home
from tests.browser.conftest import NO_DISPLAY
from tests.command import command_in

linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")


def desktop(home, folder):
    for name, rest in {"xclip": f'cat > "{folder}/clipboard"', "surf": ""}.items():
        (folder / name).write_text(f'#!/bin/sh\necho "$@" > "{folder}/{name}.arguments"\n{rest}\n')
        (folder / name).chmod(0o700)
    path = f"{folder}{os.pathsep}{os.environ['PATH']}"
    return command_in(home, DISPLAY=":none", WAYLAND_DISPLAY="", BROWSER="surf %s", PATH=path)


@linux
def test_the_password_goes_to_the_clipboard_and_nowhere_else(small_home, tmp_path):
    done, password = desktop(small_home, tmp_path).run("browser", 24), Home(small_home).password
    assert done.stdout == f"{atlas.status(small_home)['browser'].item()}&program=A10-B20-B02\n"
    assert (tmp_path / "surf.arguments").read_text() == done.stdout
    assert (tmp_path / "clipboard").read_text() == password
    assert "on your clipboard" in done.stderr
    assert password not in done.stdout + done.stderr + (tmp_path / "xclip.arguments").read_text()


@linux
def test_the_clipboard_can_be_left_alone(small_home, tmp_path):
    assert "`atlas password`" in desktop(small_home, tmp_path).run("browser", "--no-copy").stderr
    assert not (tmp_path / "clipboard").exists()


@linux
def test_with_no_display_it_prints_the_address(small_home):
    done = command_in(small_home, **NO_DISPLAY, BROWSER="").run("browser")
    assert done.stdout.strip() == atlas.status(small_home)["browser"].item()
    assert "ssh -L" in done.stderr


def test_it_refuses_an_unknown_program_and_an_absent_atlas(cli, home):
    assert "no program has rank 99999" in cli.error("browser", 99999)
    assert "run `atlas up`" in command_in(home).error("browser")


def test_the_browser_is_copied_once_and_again_if_damaged(small_home, tmp_path):
    original = tmp_path / "neo4j-browser.jar"
    original.symlink_to(neo4j_folder() / original.name)
    jar = guided_browser(original)
    made = jar.stat().st_mtime_ns
    assert guided_browser(original).stat().st_mtime_ns == made
    os.truncate(jar, 1000)
    with zipfile.ZipFile(guided_browser(original)) as copy:
        assert b"atlas/atlas.js" in copy.read("browser/index.html")
