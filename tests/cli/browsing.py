"""Chromium, for the tests that need it."""

import shutil
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))

from chromium import PROGRAM, Chromium  # noqa: E402

needs_chromium = unittest.skipUnless(PROGRAM, "Chromium is not on PATH")


def report_of(page, *files):
    """The result of `run()` in one of this folder's pages, with `files` beside it."""
    with Chromium("--allow-file-access-from-files") as browser:
        for path in (Path(__file__).with_name(page), *files):
            shutil.copy(path, browser.folder)
        browser.open((browser.folder / page).as_uri())
        return browser.value("run()")
