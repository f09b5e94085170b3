"""What `trace` says of a miss. Each film has decoys: keys that must not be named."""

import json
import re

from harness import DowelCase
from walker import walker_film

# The arm swings up at 1 s. Its keys are late by however much replaces LIFT.
FILM = """\
dowel: 1
size: [240, 136]
duration: 4
shots: [{from: 0, camera: {at: [0, 0.3, 4], target: [0, 0.3, 0], fov: 30}}]
rigs:
  toy:
    joints: {body: {}, arm: {parent: body}, tail: {parent: body, offset: [-0.5, 0, 0]}}
    points: {hand: {joint: arm, at: [0.6, 0, 0]}, hub: {joint: arm}}
    parts:
      arm: {joint: arm, at: [0.3, 0, 0], size: [0.3, 0.05, 0.05]}
      tail: {joint: tail, at: [-0.2, 0, 0], size: [0.2, 0.05, 0.05]}
    controls: {raise_arm: {tail.pitch: -40}, reach: {arm.pitch: 40}}
    poses: {rest: {arm.pitch: -5}, salute: {arm.pitch: 40}}
    waves: {wave: {joints: [arm], axis: pitch, degrees: 40, rate: 0.25}}
  screen: {parts: {board: {size: [0.5, 0.3, 0.01], shape: [0.1, 0.1]}}}
actors:
  toy:
    keys:
      raise_arm: [[1.4, 0], [1.8, 1]] # a likely name, the right time, and another part
      arm.roll: [[1.4, 0], [1.8, 90]] # the right part and time, and no change to the signal
      y: [[3.2, 0], [3.6, 0.1]] # the right signal, at another time
      MOTION
measures:
  lifts: {signal: {top: toy.arm}, rises: 0.03}
score: {beats: {lifts: {time: 1.05}}}
"""
SWING = "arm.pitch: [[0.2, 0],\n        [1.4, 0], [1.8, 40],\n        [3, 40]]"


def film(motion, *edits):
    text = FILM.replace("MOTION", motion)
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return text


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1


class Advice(DowelCase):
    def advise(self, text=None, beat=0):
        if text:
            self.write("film.yaml", text)
        self.printed = self.dowel("trace", status=1).stdout
        return json.loads((self.folder / "out/timing.json").read_text())["beats"][beat]["advice"]

    def named(self, advice):
        return [(keys["channel"], keys["times"]) for keys in advice["keys"]]

    def mend(self):
        """Does what was printed, and knows nothing else of the film."""
        amount, way = re.search(r"move these keys (\S+) s (earlier|later)", self.printed).groups()
        shift = float(amount) * (-1 if way == "earlier" else 1)
        rows = re.findall(r"^    (\S+):(\d+)-?(\d*) .*% +at ([^;\n]*) s", self.printed, re.M)
        for name, first, last, times in rows:
            lines = (self.folder / name).read_text().split("\n")
            wanted = {float(time) for time in re.findall(r"[\d.]+", times)}

            def moved(match):
                return f"[{float(match[1]) + shift:.3f}," if float(match[1]) in wanted else match[0]

            for i in range(int(first) - 1, int(last or first)):
                lines[i] = re.sub(r"\[([\d.]+),", moved, lines[i])
            self.write(name, "\n".join(lines))
        timing = json.loads(self.dowel("trace", "--json").stdout)
        for beat in timing["beats"]:
            self.assertNotIn("advice", beat)
            self.assertLess(abs(beat["dt"]), 0.05)

    def test_late_keys_are_found_and_mended_from_the_output(self):
        text = film(SWING)
        advice = self.advise(text)
        self.assertEqual(self.named(advice), [("toy.arm.pitch", [1.4, 1.8])])
        self.assertEqual(advice["keys"][0]["lines"], [line_of(text, "[1.8, 40]")] * 2)
        self.assertAlmostEqual(advice["shift"], -0.4, delta=0.06)
        self.assertRegex(self.printed, r"lifts is 0.4\d\d s \(1\d frames\) late")
        self.assertIn(f"0.03 m (film.yaml:{line_of(text, 'lifts: {signal')})", self.printed)
        self.mend()

    def test_early_keys_are_moved_later(self):
        self.advise(film("reach: [[0.6, 0], [1, 1]]"))
        self.assertIn("early", self.printed)
        self.mend()

    def test_channels_are_ranked_and_slight_or_opposing_ones_left_out(self):
        keys = ("reach", 0.25), ("arm.pitch", 30), ("pitch", 0.5), ("body.pitch", -5)
        motion = "\n      ".join(f"{name}: [[1.4, 0], [1.8, {value}]]" for name, value in keys)
        bearing = "{top: toy.arm}, rises: 0.03", "{direction: [toy.hub, toy.hand]}, rises: 3"
        advice = self.advise(film(motion, bearing))
        self.assertEqual(
            [keys["channel"] for keys in advice["keys"]], ["toy.arm.pitch", "toy.reach"]
        )
        self.assertAlmostEqual(advice["keys"][0]["share"], 30 / 40.5, delta=0.02)

    def test_a_list_of_poses_is_one_channel(self):
        entries = "[0, rest]", "[1.4, rest]", "[1.8, salute]", "[3, salute]"
        text = film("x: 0\n    poses:" + "".join(f"\n      - {entry}" for entry in entries))
        self.assertEqual(self.named(self.advise(text)), [("toy.poses", [1.4, 1.8])])
        first = line_of(text, entries[1])
        self.assertIn(f"film.yaml:{first}-{first + 1} ", self.printed)
        self.mend()

    def test_a_table_gives_its_own_rows(self):
        self.write("data/arm.csv", "t,up\n0,0\n\n1.2,0\n1.4,0\n1.6,20\n1.8,40\n3,40\n")
        (keys,) = self.advise(film("arm.pitch: {csv: data/arm.csv, time: t, value: up}"))["keys"]
        self.assertEqual((keys["file"], keys["lines"]), ("data/arm.csv", [5, 6, 7]))
        self.assertEqual(keys["note"], "the key at 1.2 s is in the way")

    def test_a_held_key_is_named_where_it_jumps(self):
        advice = self.advise(film("reach: [[0, 0, hold], [1.45, 1]]"))
        self.assertEqual(self.named(advice), [("toy.reach", [1.45])])
        self.mend()

    def test_a_wave_is_named_by_its_weight(self):
        (keys,) = self.advise(film("wave: 1"))["keys"]
        self.assertEqual(keys["channel"], "toy.wave")
        self.assertIn("phase", keys["note"])

    def test_a_jaw_leads_to_its_line(self):
        lines = "lines:\n  call: {time: 1.5, text: Ah, speaker: toy, drives: reach}\nmeasures:"
        text = film("x: 0", ("measures:", lines))
        advice = self.advise(text)
        self.assertEqual(self.named(advice), [("lines.call", [1.5])])
        self.assertEqual(advice["keys"][0]["lines"], [line_of(text, "call:")])

    def test_what_uncovers_the_measured_part_is_named(self):
        screen = "x: 0\n  screen:\n    at: [0.4, 0, 1]\n    keys: {y: [[1.4, 0], [1.7, 1]]}"
        self.advise(film(screen, ("{top: toy.arm}, rises: 0.03", "{pixels: toy.arm}, rises: 40")))
        self.assertEqual(re.findall(r"film.yaml:\d+ +(\S+)", self.printed), ["screen.y"])
        self.mend()

    def test_a_beat_not_seen_says_how_near_it_came_and_names_the_keys_round_its_time(self):
        hand = "{position: toy.hand, plane: {z: 0}, axis: y}, rises: 0.6"
        text = film("reach: [[1, 0], [1.5, 0.75], [2, 0]]", ("{top: toy.arm}, rises: 0.03", hand))
        advice = self.advise(text)
        self.assertRegex(advice["says"], r"at most 0.3 m, at 1.500 s: (49|50)% of the 0.6 m")
        self.assertEqual((self.named(advice), advice["shift"]), ([("toy.reach", [1, 1.5])], 0))
        self.assertEqual(advice["measure"]["line"], line_of(text, "lifts: {signal"))

    def test_each_reason_for_not_being_seen_is_told(self):
        for edit, words in (
            (("rises: 0.03", "rises: 0.03, until: 2"), "of the 2 m of `until`"),
            (("rises: 0.03", "rises: 0.03, rest: 3"), "never still for 3 s"),
            (("target: [0, 0.3, 0]", "target: [0, 0.3, 9]"), "out of frame"),
            (("{top: toy.arm}", "{position: [0, 0, 0], axis: x}"), "never rises"),
            (("beats: {lifts", "beats: {lofts"), "no rule"),
        ):
            with self.subTest(words):
                self.assertIn(words, self.advise(film(SWING, edit))["says"])

    def test_a_beat_that_only_waits_for_another_says_so(self):
        then = "  slides: {after: lifts, signal: {position: toy.hub, axis: x}, rises: 1}\nscore:"
        edits = ("score:", then), ("1.05}", "1.05}, slides: {time: 1.25}")
        advice = self.advise(film(SWING + "\n      x: [[1.2, 0], [1.35, 0.1]]", *edits), beat=1)
        self.assertEqual((advice["waits_for"], advice["keys"]), ("lifts", []))
        self.mend()
        advice = self.advise(film(SWING + "\n      x: [[2.2, 0], [2.35, 0.1]]", *edits), beat=1)
        self.assertEqual(
            (advice["waits_for"], self.named(advice)), (None, [("toy.x", [2.2, 2.35])])
        )

    def advise_walker(self, measure, time, **actor):
        film = walker_film()
        film["rigs"]["walker"]["points"]["knee_*"] = {"joint": "knee_*"}
        film["actors"]["walker"].update(actor)
        film["shots"] = [{"from": 0, "camera": {"at": [1, 0.5, 6], "target": [1, 0.5, 0]}}]
        film["measures"] = {"a": measure}
        film["score"] = {"beats": {"a": {"time": time}}}
        self.write("film.yaml", json.dumps(film, indent=1))
        advice = self.advise()
        self.assertNotIn("bake", advice["remedy"])
        self.assertTrue(any(keys["bake"] for keys in advice["keys"]))
        self.assertNotIn("baked.yaml", self.printed)
        return self.named(advice)

    def test_baked_keys_lead_to_their_step_and_to_what_must_keep_pace(self):
        sole = {"position": "walker.sole_right", "axis": "y"}
        named = self.advise_walker({"signal": sole, "falls": 1, "rest": 0.7}, 5)
        self.assertEqual(named[0], ("walker.steps.right", [5.4, 5.8]))
        self.assertEqual(named[1:], [("walker.yaw", [5, 6]), ("walker.steps.left", [5, 5.4])])

    def test_baked_keys_with_no_step_lead_to_the_body(self):
        # Only the baked bend of the leg takes the knee forward.
        bend = {"position": "walker.knee_right", "plane": {"z": 0.1}, "axis": "x"}
        keys = {"crouch": [[6.4, 0], [6.8, 1]]}
        named = self.advise_walker({"signal": bend, "rises": 0.02}, 6, keys=keys, steps={})
        self.assertEqual(named, [("walker.crouch", [6.4, 6.8])])

    def test_a_gait_leads_to_the_path_that_drives_it(self):
        sole = {"position": "walker.sole_right", "axis": "x"}
        self.assertEqual(self.advise_walker({"signal": sole, "rises": 20}, 0)[0][0], "walker.x")

    def test_proof_gives_the_same_advice(self):
        self.advise(film(SWING))
        advice = self.printed[self.printed.index("\nlifts is") :]
        self.assertIn(advice, self.dowel("proof", "--quality", "draft", status=1).stdout)

    def test_a_signal_written_in_place_is_described(self):
        subjects = {
            "{top: toy.arm}": "the top of toy.arm",
            "{pixels: toy}": "the visible area of toy",
            "{centroid: [toy.tail, set.a], axis: y}": "the centroid of set.a and toy.tail in y",
            "{top: [toy, set.a]}": "the top of set.a and 2 other parts",
            "{position: toy.hand, axis: x}": "the position of toy.hand in x",
            "{direction: [toy.hub, toy.hand]}": "the direction from toy.hub to toy.hand",
            "{angle: [toy.hand, toy.hub, [0, 1, 0]]}": (
                "the angle at toy.hub between toy.hand and [0, 1, 0]"
            ),
            "height": "height",
        }
        more = "set: {a: {size: [0.1, 0.1, 0.1]}}\nsignals: {height: {top: toy}}\nmeasures:"
        for signal, subject in subjects.items():
            edits = ("measures:", more), ("{top: toy.arm}, rises: 0.03", f"{signal}, rises: 900")
            advice = self.advise(film(SWING, *edits))
            self.assertIn(f"{subject} rises by 900 ", advice["measure"]["rule"])
            self.assertIn(f" s on, {subject} ", advice["says"])
