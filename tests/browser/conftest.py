import shutil

import pytest
from playwright.sync_api import sync_playwright

from atlas.server.home import Home
from tests.browser.page import Tab
from tests.command import command_in

NO_DISPLAY = {"DISPLAY": "", "WAYLAND_DISPLAY": ""}


@pytest.fixture(scope="module")
def open_tab():
    """Log in to a home's Browser at the address that `atlas browser` gives."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        profile = browser.new_context(viewport={"width": 1400, "height": 820})

        def opened(home, *arguments):
            command = command_in(home, **NO_DISPLAY, BROWSER=shutil.which("true"))
            tab = Tab(profile.new_page())
            tab.log_in(command("browser", "--no-copy", *arguments).strip(), Home(home).password)
            return tab

        yield opened
        browser.close()
