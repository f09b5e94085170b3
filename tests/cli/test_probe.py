"""`dowel probe`, against answers worked out by hand."""

import copy
import json
import math

from harness import CRANE, DowelCase, decode_frames, probe

RIG = {
    "joints": {
        "body": {"offset": [0, 1, 0]},
        "head": {"parent": "body", "offset": [0.3, 0.2, 0]},
        "leg_*": {"parent": "body", "offset": [0, 0, 0.1]},
        "wing_*": {"parent": "body", "offset": [0, 0.2, 0.2]},
    },
    "points": {
        "nose": {"joint": "head", "at": [0.2, 0, 0]},
        "sole_*": {"joint": "leg_*", "at": [0, -1, 0]},
    },
    "parts": {
        "body": {"size": [0.3, 0.2, 0.2]},
        "shin_*": {"joint": "leg_*", "at": [0, -0.5, 0], "size": [0.05, 0.5, 0.05]},
        "wing_*": {"joint": "wing_*", "at": [0, 0, 0.3], "size": [0.1, 0.02, 0.3]},
    },
    "feet": {"foot_*": {"part": "shin_*", "point": "sole_*"}},
    "controls": {"kick": {"leg_right.pitch": 60}, "tilt": {"head.roll": -20}},
    "poses": {"crouch": {"y": -0.1}},
    "gaits": {"walk": {"stride": 1, "keys": {"leg_left.pitch": [30, 0, -30, 0]}}},
    "waves": {"shake": {"joints": ["head"], "axis": "yaw", "degrees": 30}},
}
WORDS = {
    "head": ["nose goes left", "nose goes up", "its top turns right"],
    "leg_right": ["its front turns left", "sole_right goes forward", "sole_right goes left"],
    "wing_right": [
        "the far end of wing_right goes forward",
        "its front turns up",
        "the far end of wing_right goes down",
    ],
    "wing_left": [
        "the far end of wing_left goes back",
        "its front turns up",
        "the far end of wing_left goes up",
    ],
}
TURNED = {"at": [3, 1, -2], "scale": 2, "keys": {"yaw": 130, "pitch": 40, "roll": -70}}
AXES = ["yaw", "pitch", "roll"]


class ProbeTest(DowelCase):
    def film(self, rig=RIG, **actor):
        self.write("film.yaml", {"dowel": 1, "rigs": {"bird": rig}, "actors": {"bird": actor}})

    def lines(self, *arguments):
        return self.dowel("probe", *arguments).stdout.splitlines()

    def words(self, joint, *arguments):
        pairs = [line.split(": ") for line in self.lines(f"bird.{joint}", *arguments)[1:]]
        self.assertEqual([axis for axis, _ in pairs], [f"+{axis}" for axis in AXES])
        return [words for _, words in pairs]

    def test_the_words_are_the_figures_own_however_it_stands(self):
        for actor, arguments in [({}, []), (TURNED, []), (TURNED, ["--at", 1])]:
            self.film(**actor)
            for joint, words in WORDS.items():
                self.assertEqual(self.words(joint, *arguments), words)
        self.assertEqual(self.files(), ["film.yaml"])

    def test_a_mirrored_or_swapped_rig_changes_the_words(self):
        rig = copy.deepcopy(RIG)
        rig["parts"]["wing_*"]["at"][2] *= -1
        rig["points"]["nose"]["at"][0] *= -1
        rig["points"]["sole_*"]["at"] = [1, 0, 0]
        self.film(rig)
        self.assertEqual(self.words("wing_right")[2], "the far end of wing_right goes up")
        self.assertEqual(self.words("head")[:2], ["nose goes right", "nose goes down"])
        self.assertEqual(self.words("leg_left")[1:], ["sole_left goes up", "its top turns right"])

    def test_at_takes_the_pose_of_that_time(self):
        self.film(keys={"leg_right.pitch": [[0, 0], [1, 30]], "kick": [[1, 0], [2, 1]]})
        self.assertEqual(self.words("leg_right")[1], "sole_right goes forward")
        self.assertEqual(self.words("leg_right", "--at", 1)[1], "sole_right goes forward and up")
        self.assertEqual(self.words("leg_right", "--at", 2)[1], "sole_right goes up")
        for time in (1, 2):  # from 30° to 90°, whatever the control is keyed at
            said = self.lines("bird.kick", "--at", time)[1]
            self.assertEqual(said, "+1: sole_right goes up and forward (1.00 m)")

    def test_each_kind_of_move_is_measured_at_the_actors_scale(self):
        self.film(**TURNED)
        for name, words in {
            "kick": "sole_right goes forward and up (2.00 m)",
            "tilt": "the top of head turns left (20°)",
            "crouch": "nose goes down (20 cm)",
            "walk": "sole_left swings forward and back (2.00 m)",
            "shake": "nose swings left and right (40 cm)",
        }.items():
            self.assertEqual(self.lines(f"bird.{name}")[1:], [f"+1: {words}"])

    def test_json_has_the_measurements(self):
        self.film(**TURNED)
        result = json.loads(self.lines(".", "bird.leg_right", "--json")[0])
        self.assertEqual((list(result["joints"]), result["moves"]), (["leg_right"], {}))
        leg = result["joints"]["leg_right"]
        self.assertEqual((leg["parent"], leg["feet"]), ("body", ["foot_right"]))
        (sole,) = leg["pitch"]["measured"]
        turn = math.radians(10)
        shift = [2 * math.sin(turn), 2 - 2 * math.cos(turn), 0]
        self.assertLess(math.dist(sole["shift"], shift), 1e-12)
        self.assertLess(math.dist(sole["axis"], [0, 0, 1]), 1e-9)
        self.assertLess(math.dist(result["size"], [1.2, 2.44, 3.2]), 0.01)

    def test_a_whole_actor_has_a_tree_and_a_sheet(self):
        self.film()
        lines = [" ".join(line.split()) for line in self.lines("bird", "--quality", "draft")]
        self.assertIn("leg_left parts: shin_left; points: sole_left; feet: foot_left", lines)
        self.assertIn("kick sole_right goes forward and up (1.00 m)", lines)
        self.assertEqual(self.files(), ["film.yaml", "out/probe-bird.png"])

    def test_the_sheet_shows_its_right_side_on_the_proper_side(self):
        """A green ball on its right and ahead: left from the front, then right, then right."""
        ball = {"size": [0.1] * 3}
        parts = {
            "a": {**ball, "at": [1, 0, 1], "material": "green"},
            "b": {**ball, "at": [-1, 0, -1]},
        }
        film = {"dowel": 1, "materials": {"green": {"kind": "felt", "color": "#00c000"}}}
        self.write("film.yaml", {**film, "rigs": {"r": {"parts": parts}}, "actors": {"r": TURNED}})
        self.dowel("probe", "r", "--at", 0, "--quality", "draft", "-o", "r.png")
        width = probe(self.folder / "r.png")["streams"][0]["width"]
        (pixels,) = decode_frames(self.folder / "r.png")
        green = [
            i
            for i in range(0, len(pixels) // 3, 7)
            if pixels[3 * i + 1] > pixels[3 * i] + 80 and pixels[3 * i + 1] > pixels[3 * i + 2] + 80
        ]
        self.assertEqual({6 * (i % width) // width for i in green}, {0, 3, 5})

    def test_a_rig_of_bare_joints_is_probed_by_them(self):
        self.film({"joints": {"a": {}, "b": {"parent": "a", "offset": [0, 1, 0]}}})
        self.assertEqual(self.words("a", "-o", "a.jpg")[1:], ["b goes back", "b goes right"])
        self.assertEqual(self.words("b")[0], "its front turns left")

    def test_mistakes_are_refused(self):
        self.film()
        self.assert_refused(["probe", "brid"], 'the nearest is "bird"')
        self.assert_refused(["probe", "bird.haed"], 'the nearest is "head"')
        self.assert_refused(["probe", "bird.kik"], 'the nearest is "kick"')
        self.assert_refused(["probe"], "ACTOR")
        self.assert_refused(["probe", ".", "bird", "head"], "ACTOR.JOINT")
        self.assert_refused(["probe", CRANE], "name an actor after it")
        self.assert_refused(["probe", "bird", "--at", 99], "99")
        self.assert_refused(["probe", "bird", "-o", "film.yaml/x.png"], "film.yaml/x.png")

    def test_pose_reads_controls_back(self):
        self.film(keys={"kick": 0.25, "leg_right.pitch": 30})
        controls = json.loads(self.dowel("pose", "--at", 0, "--json").stdout)["controls"]
        self.assertEqual(list(controls), ["bird.kick", "bird.tilt"])
        self.assertAlmostEqual(controls["bird.kick"], 0.75, 12)
        self.assertRegex(self.dowel("pose", "--at", 0).stdout, r"bird.kick +0.7500 +0.2500\n")
