"""Baked keys, judged from the positions that `dowel pose` gives."""

import math
import random
import re
import shutil

from harness import ROOT, DowelCase, json_lines
from walker import walker_film


class Bake(DowelCase):
    def bake(self, film):
        self.write("film.yaml", film)
        self.dowel("bake")
        return json_lines(self.dowel("pose", "--json").stdout)

    def assert_feet_keep_still(self, poses, floor=0):
        for side in "left", "right":
            soles = [pose["points"][f"walker.sole_{side}"] for pose in poses]
            down = [sole[1] < floor + 0.003 for sole in soles]
            self.assertGreater(min(sole[1] for sole in soles), floor - 0.001)
            self.assertGreaterEqual(sum(b and not a for a, b in zip(down, down[1:])), 5)
            for frame in range(1, len(soles)):
                if down[frame - 1] and down[frame]:
                    self.assertLess(math.dist(soles[frame - 1][::2], soles[frame][::2]), 0.0015)

    def test_feet_keep_still_through_a_start_a_walk_a_stop_and_a_turn(self):
        poses = self.bake(walker_film())
        self.assert_feet_keep_still(poses)
        # At rest after the turn, the right foot is 0.1 m to the right of a body that faces 50°.
        expected = [2 + 0.1 * math.sin(math.radians(50)), 0, 0.1 * math.cos(math.radians(50))]
        self.assertLess(math.dist(poses[-1]["points"]["walker.sole_right"], expected), 0.001)

    def test_backwards_at_half_a_crouch_on_raised_ground(self):
        film = walker_film()
        film["set"] = {"deck": {"size": [5, 0.3, 5], "facets": [4, 1], "ground": True}}
        film["actors"]["walker"]["keys"].update(x=[[0.5, 0], [4.5, -2]], y=0.3, crouch=0.5)
        self.assert_feet_keep_still(self.bake(film), floor=0.3)

    def test_keys_are_sparse(self):
        self.bake(walker_film())
        strides, footwork = (self.folder / "baked.yaml").read_text().split("\nactors:\n")
        cycles = re.findall(r"\[\[.*?\]\]", strides, re.S)
        self.assertEqual({cycle.count("[") - 1 for cycle in cycles}, {8})
        curves = re.findall(r"\[\[.*?\]\]", footwork, re.S)
        self.assertTrue(curves)
        for curve in curves:
            frames = [int(frame) for frame in re.findall(r"\[(\d+)f", curve)]
            self.assertTrue(all(b - a >= 2 for a, b in zip(frames, frames[1:])), frames)
            self.assertFalse([frame for frame in frames if 48 < frame < 72], "the gait is enough")

    def test_a_step_out_of_reach_says_by_how_much(self):
        film = walker_film()
        film["actors"]["walker"]["steps"]["left"][1]["shift"] = [0.5, 0, 0]
        self.write("film.yaml", film)
        shortfall = math.hypot(0.5, 0.75) - math.hypot(0.1, 0.38) - math.hypot(0.1, 0.37)
        self.assert_refused(["bake"], f"walker.left is out of reach by {shortfall * 1000:.1f} mm")

    def test_a_stride_out_of_reach_is_refused(self):
        film = walker_film()
        film["rigs"]["walker"]["gaits"]["walk"]["stride"] = 1.5
        self.write("film.yaml", film)
        cause = "the upright stride of 'walk' is out of reach of 'right' by"
        self.assert_refused(["bake"], cause, "with `y` in the gait's keys")

    def test_a_stride_at_full_stretch_is_stored_as_keys_that_load(self):
        gait = {"stride": 0.3, "cadence": 2, "contacts": {"left": 0, "right": 0.5}}
        rig = {"extends": "person", "gaits": {"shuffle": gait}}
        actor = {"rig": "old", "keys": {"shuffle": 1, "x": [[0.2, 0], [1.8, 0.6]]}}
        film = {"dowel": 1, "duration": 2, "include": ["<person>"]}
        self.write("film.yaml", {**film, "rigs": {"old": rig}, "actors": {"ann": actor}})
        self.dowel("bake")
        numbers = re.findall(
            r"-?[\d.]*\d", (self.folder / "baked.yaml").read_text().split("gaits:")[1]
        )
        self.assertLess(max(abs(float(number)) for number in numbers), 2000)
        self.dowel("pose", "--at", 1)

    def test_feet_that_step_sideways_do_not_cross(self):
        gait = {"stride": 0.5, "cadence": 1.5, "contacts": {"left": 0, "right": 0.5}}
        rig = {"extends": "person", "gaits": {"sidle": gait}}
        film = {"dowel": 1, "duration": 6, "include": ["<person>"], "rigs": {"crab": rig}}
        chance, walks = random.Random(1), [{"y": -0.05, "z": [[0.3, 0], [2.7, 0.8], [5, 0]]}]
        for _ in range(12):
            start, far = chance.uniform(0.2, 1), chance.choice([-1, 1]) * chance.uniform(0.2, 0.8)
            turn = start + abs(far) / chance.uniform(0.2, 0.45)
            walks.append({"y": -0.08, "z": [[start, 0], [turn, far], [turn + 2.3, 0]]})
        for walk in walks:
            keys = {"sidle": 1, **walk}
            self.write("film.yaml", {**film, "actors": {"ann": {"rig": "crab", "keys": keys}}})
            for pose in json_lines(self.dowel("pose", "--json").stdout):
                points = pose["points"]
                apart = points["ann.sole_right"][2] - points["ann.sole_left"][2]
                self.assertGreater(apart, 0.088, f"a shoe's width, with {keys}")

    def test_a_tiny_number_is_written_so_that_any_yaml_reader_takes_it(self):
        shutil.copytree(ROOT / "examples/stag", self.folder, dirs_exist_ok=True)
        self.dowel("bake")
        mantissas = re.findall(
            r"([\d.]+)e-\d", (self.folder / "baked.yaml").read_text().split("actors:")[1]
        )
        self.assertTrue(mantissas)
        self.assertEqual([digits for digits in mantissas if "." not in digits], [])

    def test_a_baked_channel_cannot_be_keyed_too(self):
        film = walker_film()
        film["actors"]["walker"]["keys"]["knee_left.pitch"] = 5
        self.write("film.yaml", film)
        self.assert_refused(["bake"], "'knee_left.pitch' is baked for the foot 'left'")

    def test_a_persons_own_file_is_never_replaced(self):
        self.write("film.yaml", walker_film())
        own = self.write("baked.yaml", "title: Mine")
        self.assert_refused(["bake"], "was not written by `dowel bake`")
        self.assertEqual(own.read_text(), "title: Mine")
