"""The film at the root of the repository."""

import csv
import json
from collections import Counter

from harness import ROOT, DowelCase, json_lines


class Threshold(DowelCase):
    def test_it_has_no_mistake_and_its_baked_keys_are_fresh(self):
        self.assertEqual(self.dowel("check", ROOT).stdout, "0 mistakes, 0 warnings\n")

    def test_the_puppets_are_whole_and_the_dog_keeps_to_its_path(self):
        poses = json_lines(self.dowel("pose", ROOT, "--json").stdout)
        joints = Counter(name.split(".")[0] for name in poses[0]["joints"])
        self.assertEqual((len(poses), joints["dog"], joints["person"]), (768, 31, 25))
        with open(ROOT / "scene/path.csv", newline="") as table:
            for pose, row in zip(poses, csv.DictReader(table), strict=True):
                x = pose["points"]["dog.middle"][0]
                self.assertAlmostEqual(x, float(row["dog_x_m"]), delta=0.01)

    def test_all_seven_beats_are_on_time(self):
        timing = json.loads(self.dowel("trace", ROOT, "-o", ".", "--json").stdout)
        self.assertEqual(len(timing["beats"]), 7)
        for beat in timing["beats"]:
            self.assertLessEqual(abs(beat["measured"] - beat["score"]), 0.25, beat)
        verdicts = {verdict["name"]: verdict["ok"] for verdict in timing["invariants"]}
        self.assertEqual(verdicts, dict.fromkeys(["I1", "I2", "I3", "I4"], True))
