"""`dowel export`, judged by Khronos's validator and by Blender."""

import json
import math
import os
import shutil
import subprocess
import unittest

import pytest

import test_export
from films import film
from harness import CRANE, ROOT, json_lines, manual_page

pytestmark = pytest.mark.judge

VALIDATOR = ROOT / "node_modules" / "gltf-validator"
VALIDATE = """
const [library, ...paths] = process.argv.slice(1);
for (const path of paths)
  require(library).validateBytes(new Uint8Array(require("fs").readFileSync(path)))
    .then((report) => console.log(JSON.stringify({ path, ...report.issues })));
"""
HOSTILE = 'a "b" \\ </c> %s\n\t\x1b é 犬 🐕'


def odd_films():
    part = {"size": [0.1, 0.2, 0.3], "material": HOSTILE}
    rig = {"joints": {HOSTILE: {}}, "parts": {HOSTILE: part}, "points": {HOSTILE: {}}}
    shapes = {
        "speck": {"size": [1e-6] * 3},
        "sheet": {"size": [1000, 1e-4, 1000], "shape": [0.05, 0.05]},
        "diamond": {"size": [1, 1, 1], "shape": [2, 2], "taper": 0.99},
        "wedge": {"size": [1, 1, 1], "facets": [3, 1]},
        "lantern": {
            "size": [1, 1, 1],
            "material": "lit",
            "marks": {"m": {"size": 0.2, "facing": "top"}},
        },
    }
    lights = {"down": {"kind": "spot", "at": [0, 1, 0], "cone": 180}, "off": {"power": 0}}
    return {
        "empty": {"dowel": 1, "lights": {}},
        "one_frame": test_export.top(1, {}),
        "busy": test_export.busy_film(),
        "shapes": film(2, set=shapes, lights=lights, materials={"lit": {"kind": "glow"}}),
        "names": film(
            2,
            title=HOSTILE,
            materials={HOSTILE: {}},
            lights={HOSTILE: {}},
            rigs={HOSTILE: rig},
            actors={HOSTILE: {}},
            shots=[{"name": HOSTILE, "from": 0}],
        ),
    }


@unittest.skipUnless(shutil.which("node") and VALIDATOR.exists(), "gltf-validator is missing")
class Validator(test_export.ExportCase):
    def test_it_finds_no_error_or_warning_but_in_a_damaged_file(self):
        sources = {"threshold": ROOT, "crane": CRANE}
        sources |= {name: self.write(name, odd) for name, odd in odd_films().items()}
        for name, source in sources.items():
            self.dowel("export", source, "-o", f"{name}.glb")
        whole = (self.folder / "crane.glb").read_bytes()
        (self.folder / "damaged.glb").write_bytes(whole[:-4] + b"\xff" * 4)
        paths = [f"{name}.glb" for name in (*sources, "damaged")]
        output = subprocess.check_output(
            ["node", "-e", VALIDATE, VALIDATOR, *paths], cwd=self.folder
        )
        reports = {report["path"]: report for report in json_lines(output)}
        self.assertGreater(reports["damaged.glb"]["numErrors"], 0)
        for path in paths[:-1]:
            with self.subTest(path):
                self.assertEqual([m for m in reports[path]["messages"] if m["severity"] < 2], [])


@unittest.skipUnless(shutil.which("blender"), "Blender is missing")
class Blender(test_export.ExportCase):
    def ask_blender(self, frames, film):
        """After the manual's script for cuts and zooms."""
        manual = manual_page("output.md").read_text(encoding="utf-8")
        asked = {
            "frames": frames,
            "fps": round(film["fps"]),
            "size": [film["width"], film["height"]],
        }
        asked["script"] = manual.split("```python")[1].split("```")[0]
        self.write("questions.json", asked)
        script = ROOT / "tests" / "cli" / "in_blender.py"
        command = [shutil.which("blender"), "--background", "--factory-startup", "-noaudio"]
        command += ["--python-exit-code", "1", "--python", script]
        # Debian's Blender takes its modules from the first Python on the path.
        environment = {**os.environ, "PATH": os.defpath, "HOME": str(self.folder)}
        result = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return json.loads((self.folder / "answers.json").read_text())

    def test_it_puts_the_threshold_where_pose_does(self):
        glb, poses = self.export(ROOT), self.poses(ROOT)
        film = glb.json["scenes"][0]["extras"]
        answers = self.ask_blender([pose["frame"] for pose in poses], film)
        middle = [film["width"] / 2, film["height"] / 2]
        seen = 0
        for pose, answer in zip(poses, answers, strict=True):
            for name, place in pose["joints"].items():
                self.assert_near(answer["places"][name], place, 1e-4)
            for name, pixel in pose["screen"].items():
                if pixel and math.dist(pixel, middle) < film["width"]:
                    self.assert_near(answer["screen"][f"{name}.point"], pixel, 0.05)
                    seen += 1
        self.assertGreater(seen, len(poses))
