"""Chromium, for the tests that need it."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest


def start_browser(*flags):
    """Selenium is imported only here, so that `make test` can do without it."""
    pytest.importorskip("selenium")
    import browser

    if not browser.DRIVER:
        pytest.skip("chromedriver is not on PATH")
    return browser.Browser(*flags)


def report_of(page, *files):
    """The result of `run()` in one of this folder's pages, with `files` beside it."""
    with closing(start_browser("--allow-file-access-from-files")) as browser:
        for path in (Path(__file__).with_name(page), *files):
            shutil.copy(path, browser.folder)
        browser.open((browser.folder / page).as_uri())
        return browser.value("run()")
