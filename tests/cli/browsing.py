"""Chromium and Firefox, for the tests that need them."""

import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest


def start_browser(name, *flags):
    """Selenium is imported only here, so that `make test` can do without it."""
    pytest.importorskip("selenium")
    import browser

    kind = getattr(browser, name)
    if lacking := kind.lacking():
        (pytest.fail if name == os.environ.get("REQUIRED_BROWSER") else pytest.skip)(lacking)
    return kind(*flags)


def report_of(page, *files):
    """The result of `run()` in one of this folder's pages, with `files` beside it."""
    with closing(start_browser("Chromium", "--allow-file-access-from-files")) as browser:
        for path in (Path(__file__).with_name(page), *files):
            shutil.copy(path, browser.folder)
        browser.open((browser.folder / page).as_uri())
        return browser.value("run()")
