"""A field that is added to the film stops the build until a fingerprint has taken account of it."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[2] / "src"
DIGESTS = [
    "film/model/digest.c",
    "render/frame/fingerprint.c",
    "render/context/look_digest.c",
    "sound/mix/fingerprint.c",
]
# The film's other headers say how it is judged. These types are not digested either: a step is only
# for baking, a writing for messages, the station is no part of a film, and the others are plain
# lists and ratios.
HEADERS = ["actor", "audio", "card", "effect", "film", "look", "material", "rig"]
UNDIGESTED = {"Step", "Writing", "Station", "FrameRate", "Tracks", "Pronunciations"}


class EveryField(unittest.TestCase):
    def test_each_struct_of_the_film_is_guarded(self):
        with tempfile.TemporaryDirectory() as folder:
            copy = shutil.copytree(SOURCES, Path(folder) / "src")
            added = set()
            for path in (copy / "film" / f"{name}.h" for name in HEADERS):
                text = path.read_text(encoding="utf-8")
                for name in set(re.findall(r"\n\} (\w+);", text)) - UNDIGESTED:
                    if re.search(rf"struct \{{[^{{}}]*\}} {name};", text):
                        # A char would hide in the padding of several, and leave their size alone.
                        text = text.replace(f"\n}} {name};", f"\nchar new_in_{name};\n}} {name};")
                        added.add(name)
                path.write_text(text, encoding="utf-8")
            compiler = os.environ.get("CC", "cc")
            command = [compiler, "-std=c11", "-fsyntax-only", "-I.", *DIGESTS]
            result = subprocess.run(command, cwd=copy, capture_output=True, encoding="utf-8")
        self.assertGreater(len(added), 25)
        self.assertEqual(set(re.findall(r"error: missing .*new_in_(\w+)", result.stderr)), added)
