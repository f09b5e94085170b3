"""The first cut of The Threshold under today's proof, for tests that spoil a film by its text.

It is stored with release 0.1.0 and never changes, so those edits survive a recut.
"""

import functools
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import DOWEL, ROOT, DowelCase

STORED = ROOT / "tests/released/0.1.0/threshold"
# The proof has since learnt to see snaps and overlaps, which these steps made.
MENDED = {
    "scene/dog-acting.yaml": {
        "under: 229f, shift: [0, 0, 0.02]": "under: 229f, shift: [0, 0, 0.01]",
        "land: 23.72": "land: 23.7",
        "under: 89.5f": "under: 90.2f",
        "lift: 91f": "lift: 92f",
    },
    "scene/person-acting.yaml": {"[6.3, -0.06]": "[6.3, -0.066]"},
}


def run(*words):
    return subprocess.run([DOWEL, *words, "--quiet"], check=True, capture_output=True).stdout


@functools.cache
def made():
    """The holder of a folder, which lasts as long as the process."""
    holder = tempfile.TemporaryDirectory()
    film = Path(holder.name) / "film"
    shutil.copytree(STORED, film, ignore=shutil.ignore_patterns("*.json", "baked.yaml", ".*"))
    for name in "scene/measures.yaml", "scene/proof.yaml":
        shutil.copy(ROOT / name, film / name)
    proof = film / "scene/proof.yaml"
    proof.write_text(proof.read_text().replace("    blanket: *prop\n", ""))  # it has none
    for name, edits in MENDED.items():
        text = (film / name).read_text()
        for old, new in edits.items():
            text = text.replace(old, new)
        (film / name).write_text(text)
    run("bake", film)
    return holder


def folder():
    return Path(made().name) / "film"


@functools.cache
def traced():
    """The folder of its tables."""
    tables = Path(made().name) / "tables"
    run("trace", folder(), "--no-cache", "-o", tables)
    return tables


class FirstCutCase(DowelCase):
    """Each test has its own copy of the film, and the beats of the film unspoilt."""

    def setUp(self):
        super().setUp()
        shutil.copytree(folder(), self.folder, dirs_exist_ok=True)
        self.on_time = json.loads((traced() / "timing.json").read_text())["beats"]
