"""The film at the root of the repository, against what its story asks of it."""

import csv
import json
import math
from collections import Counter

import pytest

from harness import ROOT, DowelCase, json_lines

pytestmark = pytest.mark.unsanitized

TABLES = "README.md errors_by_joint.json fk_tests.json footfalls.json sound.json timing.json"
TABLES += " trace.json"
DOOR_X = 0.56


def heading(points, start, end):
    """The yaw of the line between two of the dog's points, from 0 to 360."""
    (x0, _, z0), (x1, _, z1) = points[f"dog.{start}"], points[f"dog.{end}"]
    return math.degrees(math.atan2(z0 - z1, x1 - x0)) % 360


class Threshold(DowelCase):
    def points(self, *arguments):
        poses = json_lines(self.dowel("pose", ROOT, "--json", *arguments).stdout)
        return [pose["points"] for pose in poses]

    def test_it_has_no_mistake_or_warning(self):
        self.assertEqual(self.dowel("check", ROOT).stdout, "0 mistakes, 0 warnings\n")

    @pytest.mark.slow
    def test_its_proof_holds_and_the_committed_tables_are_fresh(self):
        self.dowel("proof", ROOT, "-o", "fresh")
        for name in TABLES.split():
            fresh, committed = self.folder / "fresh" / name, ROOT / "proof" / name
            self.assertTrue(fresh.read_bytes() == committed.read_bytes(), f"`make proof`: {name}")
        timing = json.loads((self.folder / "fresh/timing.json").read_text())
        self.assertEqual(len(timing["beats"]), 7)
        for beat in timing["beats"]:
            self.assertLessEqual(abs(beat["dt"]), 0.084, beat)
        self.assertEqual(
            [check["name"] for check in timing["invariants"]], [f"I{n}" for n in range(1, 11)]
        )

    def test_the_puppets_have_all_their_joints(self):
        pose = json.loads(self.dowel("pose", ROOT, "--at", 0, "--json").stdout)
        joints = Counter(name.split(".")[0] for name in pose["joints"])
        self.assertEqual((joints["dog"], joints["person"]), (31, 25))

    def test_the_dog_keeps_to_its_path(self):
        with open(ROOT / "scene/path.csv", newline="") as table:
            for points, row in zip(self.points(), csv.DictReader(table), strict=True):
                self.assertAlmostEqual(points["dog.middle"][0], float(row["dog_x_m"]), delta=0.01)

    def test_the_head_leads_the_turn_away(self):
        (points,) = self.points("--at", 3.66)
        self.assertGreater(heading(points, "skull", "nose") - heading(points, "rump", "middle"), 45)

    def test_the_muzzle_is_on_the_door_before_the_hips_rise_and_stays_there(self):
        frames = self.points("--from", 7.67, "--to", 10.15)
        self.assertLess(frames[0]["dog.rump"][1], 0.2)
        self.assertGreater(frames[0]["dog.nose"][2], 0.1, "on the camera's side")
        for points in frames:
            self.assertAlmostEqual(heading(points, "skull", "nose"), 180, delta=12)

    def test_it_comes_with_its_head_below_its_withers(self):
        for points in self.points("--from", 15, "--to", 23.5):
            drop = points["dog.withers"][1] - points["dog.head_top"][1]
            self.assertAlmostEqual(drop, 0.1, delta=0.03)

    def test_it_ends_half_in_and_half_out(self):
        for points in self.points("--from", 24.4):
            self.assertLess(max(points["dog.withers"][0], points["dog.nose"][0]), DOOR_X)
            self.assertGreater(points["dog.rump"][0], DOOR_X + 0.2)

    def test_the_right_hand_is_offered_low_and_palm_up(self):
        for points in self.points("--from", "back + 0.65", "--to", 21):
            palm, back = points["person.palm_right"], points["person.back_right"]
            self.assertLess(palm[1], 0.35)
            self.assertGreater((palm[1] - back[1]) / math.dist(palm, back), 0.95)
