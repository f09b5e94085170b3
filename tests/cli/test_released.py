"""Films stored with a release open in every later one. Never edit those in tests/released/."""

import json
import math

import pytest

from harness import ROOT, DowelCase, json_lines

STORED = sorted(ROOT.glob("tests/released/*/*/"))


class Released(DowelCase):
    def test_this_version_has_stored_films(self):
        version = self.dowel("--version").stdout.split()[1]
        self.assertIn(version, {film.parent.name for film in STORED})

    @pytest.mark.slow
    def test_each_is_drawn_and_heard_and_its_joints_are_where_they_were(self):
        for film in STORED:
            with self.subTest(film):
                self.dowel("hash", film, "--size", "32x18", "--quality", "draft", "--to", "1f")
                expected = json.loads((film / "expected.json").read_text())
                poses = json_lines(self.dowel("pose", film, "--json").stdout)
                self.assertEqual(len(poses), expected["frames"])
                for frame, joints in expected["joints"].items():
                    for name, place in joints.items():
                        found = poses[int(frame)]["joints"][name]
                        self.assertLess(math.dist(found, place), 1e-4, f"{name} at {frame}f")

    @pytest.mark.slow
    def test_its_beats_are_measured_where_they_were(self):
        for film in STORED:
            for name, frame in self.beats_of(film).items():
                with self.subTest(film=film, beat=name):
                    self.assertAlmostEqual(self.measured[name], frame, delta=2)

    def beats_of(self, film):
        beats = json.loads((film / "expected.json").read_text()).get("beats", {})
        if beats:
            timing = json.loads(self.dowel("trace", film, "--json", "-o", "out").stdout)
            self.measured = {beat["name"]: beat["frame"] for beat in timing["beats"]}
        return beats
