"""The Threshold, with its story or its picture spoilt in ways that keep it on the clock."""

import json
import re

import pytest

from first_cut import FirstCutCase

pytestmark = [pytest.mark.slow, pytest.mark.unsanitized]

ACTING, PERSON, EDIT = "scene/dog-acting.yaml", "scene/person-acting.yaml", "shots/edit.yaml"


class Edited(FirstCutCase):
    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        self.assertIn(old, text)
        self.write(name, text.replace(old, new))

    def failures(self, command="trace", status=1):
        """By name, what is said of each beat, invariant or check that fails."""
        options = ["--size", "480x270", "--quality", "draft", "--json"]
        result = json.loads(self.dowel(command, *options, status=status).stdout)
        if command == "proof":
            self.claims = result["claims"]
            return {c["check"]: c["found"] for c in self.claims if c["ok"] is False}
        self.beats = {beat["name"]: beat for beat in result["beats"]}
        missed = {b["name"]: b["advice"]["says"] for b in result["beats"] if not b["ok"]}
        return missed | {i["name"]: i["found"] for i in result["invariants"] if not i["ok"]}

    def assert_only(self, name, pattern):
        failures = self.failures()
        self.assertEqual(list(failures), [name])
        self.assertRegex(failures[name], pattern)

    def test_it_comes_with_its_head_high(self):
        self.edit(ACTING, "[15, 1], [22.9, 1],\n                  [23.7, 1]", "[15, 0], [23.7, 0]")
        self.assertRegex(self.failures()["I7"], r"crown_y is below withers_y .* in 0 of")

    def test_the_look_back_snaps(self):
        self.edit(
            ACTING, "look_behind: [[7.33, 0], [7.67, 1]", "look_behind: [[179f, 0], [180f, 1]"
        )
        self.assertRegex(self.failures("proof")["dog.snaps"], r"neck\.yaw jumps from")

    def test_it_ends_standing(self):
        self.edit(
            ACTING, "[24.2, 0.82], [24.38, 1]]", "[24.2, 0.82], [24.38, 1], [27.9, 1], [28.4, 0]]"
        )
        self.assertRegex(self.failures()["I8"], r"withers_y is at most 0\.3 m .* \(most 0\.5")

    def test_the_picture_is_black(self):
        text = re.sub(r"(?m),? *exposure: (\[.*\]|[-\d.]+)", "", (self.folder / EDIT).read_text())
        self.write(EDIT, text.replace("camera: {aperture", "camera: {exposure: -16, aperture"))
        failures = self.failures("proof")
        self.assertIn("picture", failures)
        for beat in self.on_time:
            self.assertRegex(failures[beat["name"]], "on time, .* too dark to make out")
        statements = [claim for claim in self.claims if claim["basis"] == "judged by eye"]
        self.assertEqual({claim["status"] for claim in statements}, {"out of date"})

    def test_it_keeps_backing_after_it_stops(self):
        rows = (self.folder / "scene/path.csv").read_text().splitlines()
        for frame in range(50, 81):
            cells = rows[frame + 1].split(",")
            cells[2] = f"{3.731 + 0.269 * (frame - 50) / 30:.3f}"
            rows[frame + 1] = ",".join(cells)
        self.write("scene/path.csv", "\n".join(rows))
        self.edit(ACTING, "[2.4, 1], [2.6, 0]", "[3.1, 1], [3.3, 0]")
        self.assert_only("I6", r"middle moves by 0\.1")

    def test_nothing_is_done_to_win_it_over(self):
        door = (self.folder / "scene/door.yaml").read_text()
        self.write("scene/door.yaml", re.sub(r"open: \[\[.*", "open: 0.92", door))
        poses = (self.folder / PERSON).read_text()
        poses = re.sub(r", offer: [\d.]+", "", re.sub(r"reach\]|\{reach: 0.96\}\]", "{}]", poses))
        self.write(PERSON, poses)
        self.assert_only("I10", "door_opens is not seen.*reaches at .* more than.*palm_x .* 0 of 1")

    def test_a_cutaway_hides_the_turn(self):
        her = "  - {name: her, from: 2.9, camera: {at: [2.2, 1.3, 1.2], target: [0.7, 1.3, 0]}}\n"
        self.edit(EDIT, "  - name: refusal\n", her + "  - name: refusal\n")
        failures = self.failures()
        self.assertRegex(
            failures["turns_away"], r"on time, at 3\.417 s, but .* out of frame .*'her'"
        )
        beat = self.beats["turns_away"]
        self.assertEqual((beat["measured"], beat["advice"]["keys"]), (None, []))
        self.assertTrue(self.beats["looks_back"]["ok"])

    def test_the_look_in_moves_with_its_keys(self):
        original = (self.folder / ACTING).read_text()
        for shift in -0.06, -0.04, -0.02, -0.01, 0.04:
            with self.subTest(shift):
                self.write(ACTING, original)
                keys = "[{:g}, 0.92], [{:g}, 0]", (26.32, 26.9)
                for form, times in keys, ("[{:g}, 0], [{:g}, -0.45]", (26.34, 26.9)):
                    self.edit(ACTING, form.format(*times), form.format(*(t + shift for t in times)))
                beat = json.loads(self.dowel("trace", "--json").stdout)["beats"][-1]
                self.assertAlmostEqual(
                    beat["frame"] - self.on_time[-1]["frame"], shift * 24, delta=1
                )

    def test_it_looks_behind_instead_of_in(self):
        self.edit(ACTING, "[30.1, 0], [30.9, 0.95]]", "[26.33, 0], [26.9, 0.95]]")
        self.edit(
            ACTING, "[26.34, 0], [26.9, -0.45], [27.1, -0.45], [27.85, 0.6], [28.15, 0.6], ", ""
        )
        self.assert_only("I9", r"nose_x is below skull_x .* \(least -0\.1")
