"""A scratch project for the scripts to work on."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class TreeCase(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.tree = Path(folder.name)

    def write(self, name, text):
        path = self.tree / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def command(self, *words):
        """Runs in the tree, with none of the settings of the make that runs these tests."""
        environment = {"PATH": os.environ["PATH"]}
        return subprocess.run(words, cwd=self.tree, env=environment, capture_output=True, text=True)

    def script(self, name, *arguments):
        return self.command(sys.executable, ROOT / "scripts" / name, *arguments)
