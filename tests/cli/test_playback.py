"""The MP4 file plays in a browser."""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

import films
from harness import DowelCase

BROWSER = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
FLAGS = """
    --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --allow-file-access-from-files --enable-logging=stderr
""".split()
SECONDS_BEFORE_GIVING_UP = 120


def play(page):
    """What the page writes to its console after the word REPORT."""
    command = [BROWSER, *FLAGS, f"--user-data-dir={page.parent / 'profile'}", page.as_uri()]
    if os.geteuid() == 0:
        command.insert(1, "--no-sandbox")  # it refuses to start as root otherwise
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, errors="replace", start_new_session=True
    ) as browser:

        def close():
            os.killpg(browser.pid, signal.SIGKILL)

        deadline = threading.Timer(SECONDS_BEFORE_GIVING_UP, close)
        deadline.start()
        log = ""
        try:
            for line in browser.stderr:
                log += line
                if report := re.search(r"REPORT (\{.*\})", line):
                    return json.loads(report[1])
        finally:
            deadline.cancel()
            close()
    raise AssertionError(f"the page made no report:\n{log}")


@unittest.skipUnless(BROWSER, "Chromium is not on PATH")
class Playback(DowelCase):
    def test_it_plays_to_the_end_and_seeks_to_the_right_frames(self):
        film = self.render(films.flash_and_knock(60, [48]))
        # A snap cannot read /tmp.
        snap = Path.home() / "snap/chromium/common"
        with tempfile.TemporaryDirectory(
            dir=snap if snap.is_dir() else None, ignore_cleanup_errors=True
        ) as folder:
            shutil.copy(film, folder)
            report = play(Path(shutil.copy(Path(__file__).with_name("playback.html"), folder)))
        self.assertNotIn("error", report)
        self.assertEqual((report["width"], report["height"]), (64, 48))
        self.assertAlmostEqual(report["duration"], 2.5, delta=0.001)
        self.assertGreater(report["soundBytes"], 0)
        self.assertEqual([level > 128 for level in report["levels"]], [False, True, False])
