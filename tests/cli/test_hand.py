"""The geometry of examples/hand. Its palm faces +X, and its thumb is toward -Z."""

import json
import math
import shutil

from harness import ROOT, DowelCase

FINGERS = ["index", "middle", "ring", "little"]
FINGER_RADIUS, THUMB_RADIUS = 0.0085, 0.0095  # a little under those of the bones that meet
FIST = {"thumb_across": 1} | {f"{finger}_curl": 1 for finger in FINGERS}


def bones(places, digit):
    return [places[f"{digit}_{end}"] for end in (1, 2, 3, "tip")]


def along(chain):
    """Places close together on a chain of bones."""
    spans = zip(chain, chain[1:])
    return [[p + (q - p) * i / 20 for p, q in zip(a, b)] for a, b in spans for i in range(21)]


class HandTest(DowelCase):
    def film(self, keys):
        shutil.copy(ROOT / "examples/hand/hand.yaml", self.folder)
        film = {"dowel": 1, "include": ["hand.yaml"], "size": [32, 32], "duration": 0.1}
        limits = {"actors": {"hand": {"overlap": 0.001}}}
        self.write("film.yaml", {**film, "actors": {"hand": {"keys": keys}}, "proof": limits})

    def places(self, **keys):
        self.film(keys)
        pose = json.loads(self.dowel("pose", "--at", 0, "--json").stdout)
        self.assertEqual(len(pose["joints"]), 16)
        for name, reading in pose["controls"].items():
            self.assertAlmostEqual(reading, keys.get(name.removeprefix("hand."), 0), 12)
        places = {**pose["joints"], **pose["points"]}
        return {name.removeprefix("hand."): at for name, at in places.items()}

    def fist(self):
        return self.places(**FIST)

    def test_each_finger_curls_toward_the_palm_and_moves_no_other(self):
        rest = self.places()
        for finger in FINGERS:
            tip = f"{finger}_tip"
            steps = [rest] + [self.places(**{f"{finger}_curl": n / 4}) for n in range(1, 5)]
            gaps = [math.dist(step[tip][:2], rest["palm"][:2]) for step in steps]
            self.assertEqual(gaps, sorted(gaps, reverse=True))
            self.assertLess(gaps[-1], 0.015)
            for step in steps[1:]:
                self.assertGreater(step[tip][0], rest["palm"][0])
            moved = {name for name in rest if steps[-1][name] != rest[name]}
            self.assertEqual(moved, {f"{finger}_2", f"{finger}_3", tip})

    def test_the_thumb_ends_across_the_outside_of_the_fingers(self):
        fist = self.fist()
        thumb = along(bones(fist, "thumb")[1:])
        for finger in ("index", "middle"):
            _, upper, lower, _ = chain = bones(fist, finger)
            crossing = min(thumb, key=lambda at: abs(at[2] - upper[2]))
            self.assertAlmostEqual(crossing[2], upper[2], delta=0.001)
            self.assertGreater(crossing[0], max(at[0] for at in chain) + FINGER_RADIUS)
            self.assertTrue(lower[1] - FINGER_RADIUS < crossing[1] < upper[1])
            gap = min(math.dist(a, b) for a in thumb for b in along(chain))
            self.assertTrue(0 < gap - FINGER_RADIUS - THUMB_RADIUS < 0.005, gap)

    def test_the_proof_passes_a_fist_and_fails_a_thumb_pressed_into_it(self):
        self.film({**FIST, "y": 1})
        self.dowel("proof", "--quality", "draft")
        self.film({**FIST, "y": 1, "thumb_1.pitch": 12})
        failed = self.dowel("proof", "--quality", "draft", status=1).stdout
        self.assertRegex(failed, "FAILS hand: deepest part in itself.*thumb")

    def test_spread_parts_every_digit_from_its_neighbour(self):
        rest, spread = self.places(), self.places(spread=1)
        tips = [f"{digit}_tip" for digit in ["thumb", *FINGERS]]
        for a, b in zip(tips, tips[1:]):
            self.assertGreater(math.dist(spread[a], spread[b]), math.dist(rest[a], rest[b]))
