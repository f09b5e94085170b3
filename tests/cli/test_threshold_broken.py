"""The Threshold, broken in one way at a time: its proof must say so."""

import json
import re
import shutil

import pytest

import first_cut

pytestmark = [pytest.mark.slow, pytest.mark.unsanitized]

ACTING = "scene/dog-acting.yaml"
NUMBER = r"-?[\d.]+"


def later(time):
    return f"{float(time[:-1]) + 12}f" if time.endswith("f") else str(float(time) + 0.5)


def reversed_cycle(match):
    keys = json.loads(match[0])
    keys = [[-phase % 1, value, -out, -into] for phase, value, into, out in keys]
    return json.dumps(sorted(keys))


class BrokenThreshold(first_cut.FirstCutCase):
    def edit(self, name, pattern, replacement):
        text, count = re.subn(pattern, replacement, (self.folder / name).read_text())
        self.assertTrue(count, pattern)
        self.write(name, text)

    def shrink(self):
        """A sixteenth of the pixels to trace, for a fault that is measured in metres."""
        self.edit("film.yaml", r"size: \[1280, 720\]", "size: [320, 180]")
        self.edit("scene/measures.yaml", "at_least: 15000", "at_least: 900")

    def keep_the_baked_keys(self):
        """An edit by hand, after which they are used whatever else changes."""
        self.edit("scene/baked.yaml", r'baked: "\w+"', 'baked: "mine"')

    def failures(self):
        """What was found for each claim that fails, with the exit status checked."""
        claims = json.loads(self.dowel("proof", "--json", status=1).stdout)["claims"]
        return {claim["claim"]: claim["found"] for claim in claims if claim["ok"] is False}

    def beats(self, folder="proof"):
        return json.loads((self.folder / folder / "timing.json").read_text())["beats"]

    def test_a_performance_half_a_second_late(self):
        keys, steps = (
            (self.folder / ACTING).read_text().split("    keys:\n")[1].split("    steps:\n")
        )
        self.edit(
            ACTING, re.escape(keys), re.sub(rf"\[({NUMBER}),", lambda m: f"[{later(m[1])},", keys)
        )
        times = rf"(lift|land|under): ({NUMBER}f?)"
        self.edit(
            ACTING, re.escape(steps), re.sub(times, lambda m: f"{m[1]}: {later(m[2])}", steps)
        )
        self.edit("scene/path.csv", r"(?m)^\d+", lambda match: str(int(match[0]) + 12))
        self.failures()
        for late, due in zip(self.beats(), self.on_time, strict=True):
            self.assertFalse(late["ok"])
            self.assertAlmostEqual(late["frame"] - due["frame"], 12, delta=1, msg=late)

    def test_a_beat_left_out(self):
        self.edit(ACTING, rf",\s+\[(2[6-9]|3\d)[\d.]*, {NUMBER}\]", "")
        self.assertEqual(self.failures()["looks_in, scored at 26.400 s"], "not seen")
        self.assertEqual(self.beats()[:6], self.on_time[:6])
        self.assertIsNone(self.beats()[6]["measured"])

    def test_shrinking_alone_breaks_nothing(self):
        self.shrink()
        self.dowel("proof")

    def test_a_walk_that_runs_backwards(self):
        self.shrink()
        self.edit("scene/baked.yaml", rf"(?s)\[\[{NUMBER},.*?\]\]", reversed_cycle)
        failures = self.failures()
        self.assertIn("dog: front_left, sweep of each stance", failures)
        self.assertIn("dog: ground speed implied by the stride, against actual", failures)

    def test_a_knee_folded_the_wrong_way(self):
        self.shrink()
        self.edit(ACTING, "actors:", "rigs: {dog: {feet: {hind_*: {knee: forward}}}}\nactors:")
        self.dowel("bake")
        self.keep_the_baked_keys()
        shutil.copy(first_cut.folder() / ACTING, self.folder / "scene")
        failures = self.failures()
        self.assertRegex(failures["dog: hind_left, knee at full flexion"], "^points forward")
        self.assertNotIn("dog: front_left, knee at full flexion", failures)

    def test_a_sunken_paw(self):
        self.shrink()
        self.edit(ACTING, "land: 14.2,", "land: 14.2, shift: [0, -0.004, 0],")
        found = self.failures()["dog: T4, deepest foot in the ground"]
        self.assertRegex(found, r"^(3\.9|4\.[0-3])\d mm \(front_left\)")

    def test_a_sliding_paw(self):
        self.shrink()
        self.keep_the_baked_keys()
        self.edit(ACTING, "actors:", "rigs: {dog: {poses: {skid: {hip_left.pitch: 3}}}}\nactors:")
        self.edit(ACTING, "    keys:\n", "    keys:\n      skid: [[11, 0], [11.1, 1], [11.2, 0]]\n")
        failures = self.failures()
        self.assertIn("(hind_left)", failures["dog: T4, standing, largest slip in a frame"])
        self.assertIn("(hind_left)", failures["dog: T4, largest drift in one stance"])

    def test_a_dog_that_enters_the_house(self):
        self.shrink()
        self.keep_the_baked_keys()
        self.edit("scene/path.csv", r"(?m)^(7\d\d),(.*),0\.590", r"\1,\2,0.300")
        (found,) = [found for claim, found in self.failures().items() if claim.startswith("I2")]
        self.assertIn("in 700 of 768 frames (least 0.3 m)", found)

    def test_another_score_changes_no_measured_value(self):
        times = {beat["name"]: {"time": 31 - beat["score"]} for beat in self.on_time}
        self.write("other.yaml", {"dowel": 1, "score": {"beats": times}})
        self.dowel("trace", "--score", "other.yaml", status=1)
        measured = {beat["name"]: beat["measured"] for beat in self.beats("out")}
        self.assertEqual(measured, {beat["name"]: beat["measured"] for beat in self.on_time})
        signals = (self.folder / "out/trace.json").read_bytes()
        self.assertTrue(signals == (first_cut.traced() / "trace.json").read_bytes())
