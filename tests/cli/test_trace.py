"""Beats measured on a ball whose motion is known exactly."""

import json
import math

from harness import DowelCase

CAMERA = {"at": [0, 0, 4], "target": [0, 0, 0], "fov": 30}


def ball_film(start=1.0):
    """From `start` the ball rolls right at 24 mm a frame; a second later it rises as fast."""
    return {
        "dowel": 1,
        "size": [640, 360],
        "duration": 4,
        "rigs": {"ball": {"parts": {"ball": {"size": [0.2] * 3}}, "points": {"middle": {}}}},
        "actors": {
            "ball": {
                "keys": {
                    "x": [[start, 0, "linear"], [start + 0.5, 0.288]],
                    "y": [[start + 1, 0, "linear"], [start + 1.5, 0.288]],
                }
            }
        },
        "shots": [{"from": 0, "camera": CAMERA}],
        "signals": {
            "x": {"centroid": "ball", "plane": {"z": 0}, "axis": "x"},
            "across": {"centroid": "ball", "axis": "x"},
            "top": {"top": "ball.*"},
            "area": {"pixels": "ball"},
            "bearing": {"direction": [[0, -1, 0], "ball.middle"]},
            "corner": {"angle": ["ball.middle", [0, -1, 0], [1, -1, 0]]},
            "path": {"channel": "ball.x"},
        },
        "measures": {
            "rises": {"after": "rolls", "signal": "top", "rises": 0.06},
            "rolls": {"signal": "across", "rises": 10},
        },
        "score": {"beats": {"rolls": {"time": 1}, "rises": {"time": 2}}},
    }


class Trace(DowelCase):
    def trace(self, film, *arguments, status=0):
        self.write("film.yaml", film)
        self.printed = self.dowel("trace", *arguments, status=status).stdout
        return json.loads((self.folder / "out/timing.json").read_text())

    def measured(self, timing):
        return [beat["measured"] for beat in timing["beats"]]

    def test_pixels_are_the_films_own_at_any_size(self):
        def last_signals(*arguments):
            self.assertEqual(self.measured(self.trace(ball_film(), *arguments)), [1.125, 2.125])
            return json.loads((self.folder / "out/trace.json").read_text())["frames"][-1]["signals"]

        own = last_signals()
        for size in ("320x180", "720x720"):
            other = last_signals("--size", size)
            self.assertAlmostEqual(other["across"], own["across"], delta=0.5)
            self.assertAlmostEqual(other["area"] / own["area"], 1, delta=0.02)

    def test_onsets_are_the_frames_in_which_the_amounts_are_passed(self):
        timing = self.trace(ball_film())
        self.assertEqual(self.measured(timing), [1.125, 2.125])
        self.assertEqual(
            [(beat["dt"], beat["ok"]) for beat in timing["beats"]], [(0.125, True)] * 2
        )
        self.assertRegex(self.printed, r"rolls +1.000 +0.250 +1.125 +\+0.125 +\+3 +ok")

    def test_signals_match_the_geometry(self):
        self.trace(ball_film())
        frames = json.loads((self.folder / "out/trace.json").read_text())["frames"]
        first, last = frames[0]["signals"], frames[-1]["signals"]
        radius = 180 / math.tan(math.radians(15)) * math.tan(math.asin(0.2 / 4))
        self.assertEqual((len(frames), first["across"]), (96, 320))
        self.assertAlmostEqual(first["area"] / (math.pi * radius**2), 1, delta=0.03)
        self.assertAlmostEqual(last["x"], 0.288, delta=0.002)
        self.assertAlmostEqual(last["top"], 0.488, delta=0.008)
        for name in "bearing", "corner":
            self.assertAlmostEqual(last[name], math.degrees(math.atan2(1.288, 0.288)), delta=0.01)

    def test_a_late_performance_fails_and_its_delay_is_measured(self):
        timing = self.trace(ball_film(start=1.5), status=1)
        self.assertEqual((self.measured(timing), timing["ok"]), ([1.625, 2.625], False))
        self.assertIn("LATE", self.printed)

    def test_a_beat_left_out_is_not_seen_and_the_next_still_is(self):
        film = ball_film()
        del film["actors"]["ball"]["keys"]["x"]
        self.assertEqual(self.measured(self.trace(film, status=1)), [None, 2.125])
        self.assertIn("NOT SEEN", self.printed)

    def test_another_score_changes_only_the_verdict(self):
        beats = {"rolls": {"time": 0.2}, "rises": {"time": 3.5, "tolerance": 2}}
        self.write("other.yaml", {"dowel": 1, "score": {"beats": beats}})
        timing = self.trace(ball_film(), "--score", "other.yaml", status=1)
        self.assertEqual(self.measured(timing), [1.125, 2.125])
        self.assertEqual([beat["ok"] for beat in timing["beats"]], [False, True])

    def test_a_cut_or_a_moving_camera_is_not_a_beat(self):
        aside = {"at": [-0.5, 0.5, 4], "target": [-0.5, 0, 0], "fov": 30}
        pan = dict(CAMERA, target=[[0.2, [0, 0, 0]], [3, [-1, 0, 0]]])
        follow = dict(CAMERA, target=[[1, [0, 0, 0], "linear"], [1.5, [0.288, 0, 0]]])
        for shots in (
            [{"from": 0, "camera": CAMERA}, {"from": 0.5, "camera": aside}],
            [{"from": 0, "camera": CAMERA}, {"from": "26f", "camera": aside}],
            [{"from": 0, "camera": pan}],
            [{"from": 0, "camera": follow}],
        ):
            with self.subTest(shots=shots):
                timing = self.trace(dict(ball_film(), shots=shots))
                self.assertEqual(self.measured(timing), [1.125, 2.125])

    def test_each_kind_of_invariant_can_hold_and_can_fail(self):
        pairs = [
            ({"signal": "x", "at_least": -0.01}, {"at_least": 0.1}),
            ({"signal": "x", "at_most": 0.01, "to": 1}, {"to": "rises"}),
            ({"signal": "x", "at_least": 0.28, "from": "rolls", "share": 0.8}, {"share": 0.95}),
            ({"signal": "x", "ends": 0.288, "within": 0.01}, {"ends": 0.3}),
            ({"signal": "x", "follows": "path"}, {"signal": "top"}),
            ({"signal": "x", "stays_near": "path", "within": 0.01}, {"signal": "top"}),
            ({"signal": "bearing", "reverses": [[0, 2], [2, 4]]}, {"reverses": [[0, 2], [1, 2]]}),
            ({"signal": "top", "above": "x", "to": 1}, {"to": 2}),
            ({"signal": "x", "below": "top", "by": 0.19, "at": "end"}, {"by": 0.21}),
            ({"signal": "x", "at_least": 0.28, "at": "rolls + 0.4"}, {"at": "rolls+6f"}),
            ({"signal": "top", "at_least": 0.47, "from": "end - 1.5"}, {"from": "end - 1.7"}),
            ({"signal": "x", "still": 0.005, "from": "halts"}, {"from": "halts - 2f"}),
            ({"order": ["rolls", "halts", "rises"]}, {"order": ["rolls", "rises", "halts"]}),
            ({"order": [["halts", "rolls"], 2]}, {"order": [["rises", "rolls"], 2]}),
            ({"order": ["rolls", "rises"], "within": 1}, {"within": 0.95}),
            ({"order": ["rolls", "end"]}, {"order": ["falls", "end"]}),
        ]
        film = ball_film()
        film["measures"]["halts"] = {"signal": "x", "settles": 0.01}
        film["measures"]["falls"] = {"signal": "top", "falls": 0.05}
        film["invariants"] = {"on_time": {"beats": "on_time"}}
        for number, (holds, change) in enumerate(pairs):
            film["invariants"][f"holds_{number}"] = holds
            film["invariants"][f"fails_{number}"] = {"all": [holds, {**holds, **change}]}
        for verdict in self.trace(film, status=1)["invariants"]:
            self.assertEqual(verdict["ok"], not verdict["name"].startswith("fails"), verdict)

    def test_coming_to_rest_is_a_beat_for_what_has_moved(self):
        film = ball_film()
        film["measures"] = {"halts": {"signal": "x", "settles": 0.01}}
        film["score"] = {"beats": {"halts": {"time": 1.5}}}
        self.assertEqual(self.measured(self.trace(film)), [1.5])
        film["score"]["beats"]["halts"]["time"] = 1
        (keys,) = self.trace(film, status=1)["beats"][0]["advice"]["keys"]
        self.assertEqual((keys["channel"], keys["times"]), ("ball.x", [1, 1.5]))
        film["actors"]["ball"]["keys"]["x"][1] = [3.95, 0.6]
        self.assertIn("never still", self.trace(film, status=1)["beats"][0]["advice"]["says"])
        film["actors"]["ball"]["keys"] = {}
        self.assertIn("never moves", self.trace(film, status=1)["beats"][0]["advice"]["says"])

    def test_a_moment_behind_a_post_does_not_fail_an_invariant_and_a_long_one_does(self):
        film = ball_film()
        film["rigs"]["ball"]["parts"]["ball"]["size"] = [0.02] * 3
        film["measures"], film["score"] = {}, {}
        film["invariants"] = {"keeps": {"signal": "x", "stays_near": "path", "within": 0.03}}
        film["set"] = {"post": {"at": [0.14, 0, 0.1], "size": [0.04, 1, 0.01], "facets": [4, 1]}}
        self.trace(film)
        film["set"]["post"]["size"][0] = 0.1
        self.assertIn("cannot be seen", self.trace(film, status=1)["invariants"][0]["found"])

    def test_mistakes_in_invariants_are_named(self):
        for check, words in (
            ({"signal": "x", "above": "across"}, "'x' is in m and 'across' in px"),
            ({"signal": "x", "at_most": 1, "from": "rols + 1"}, "'rolls'"),
            ({"signal": "x", "at_most": 1, "at": 1, "to": 2}, "does not go with `at`"),
            ({"order": ["rolls"]}, "at least two events"),
        ):
            self.write("film.yaml", {**ball_film(), "invariants": {"wrong": check}})
            self.assert_refused(["trace"], words)
