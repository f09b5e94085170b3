"""Which leg angles a command works from: the stored ones, or those of a fresh bake."""

import copy
import json
import re
import shutil

import pytest

from harness import ROOT, DowelCase
from walker import walker_film

RELEASED = ROOT / "tests/released/0.1.0"


def changed(film, path, value):
    film = place = copy.deepcopy(film)
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("/"))
    for key in parents:
        place = place.setdefault(key, {}) if isinstance(place, dict) else place[key]
    place[last] = value
    return film


class FreshCase(DowelCase):
    def poses(self, *arguments):
        result = self.dowel("pose", "--json", *arguments)
        self.assertEqual(result.stderr, "")
        return result.stdout

    def baked(self):
        return (self.folder / "baked.yaml").read_text()

    def assert_as_if_baked(self):
        """What commands give now is what they give after `dowel bake`, and they write nothing."""
        files = self.files()
        before = self.poses(), self.poses("--quiet")
        self.assertEqual(self.files(), files)
        self.dowel("bake")
        self.assertTrue(before == (self.poses(),) * 2)


class Fresh(FreshCase):
    def test_a_missing_file_is_baked_in_memory_however_the_film_names_it(self):
        self.write("film.yaml", walker_film())
        self.assertEqual(self.dowel("check").stdout, "0 mistakes, 0 warnings\n")
        self.assert_as_if_baked()
        listed = self.poses()
        (self.folder / "baked.yaml").unlink()
        for name in "film.yaml", "other.yaml":
            self.write(name, dict(walker_film(), include=[]))
            self.assertTrue(self.poses(name) == listed)

    @pytest.mark.slow
    def test_every_change_that_bears_on_the_legs_is_followed(self):
        film = walker_film()
        self.write("film.yaml", film)
        self.dowel("bake")
        stored, before = self.baked(), self.poses()
        rug = {"at": [2, 0, 0], "size": [0.5, 0.01, 1], "facets": [4, 1], "ground": True}
        wave = {"joints": ["body"], "axis": "roll", "degrees": 1}
        for edits in (
            {"actors/walker/keys/x/1/1": 2.001},
            {"actors/walker/keys/crouch": 0.02},
            {"actors/walker/keys/body.pitch": 1},
            {"actors/walker/steps/left/0/height": 0.041},
            {"actors/walker/scale": 1.001},
            {"actors/walker/bake": False, "actors/walker/steps": None},
            {"rigs/walker/feet/*/lift": 0.041},
            {"rigs/walker/feet/*/knee": "back"},
            {"rigs/walker/joints/hip_*/offset/2": 0.101},
            {"rigs/walker/gaits/walk/stance": 0.61},
            {"rigs/walker/gaits/walk/keys/y": -0.002},
            {"rigs/walker/waves/sway": wave, "actors/walker/keys/sway": 1},
            {"set/rug": rug},
            {"fps": 25},
            {"actors": {"other": {"rig": "walker", **film["actors"]["walker"]}}},
        ):
            with self.subTest(edits):
                edited = film
                for path, value in edits.items():
                    edited = changed(edited, path, value)
                if "actors/walker/steps" in edits:
                    del edited["actors"]["walker"]["steps"]
                self.write("baked.yaml", stored)
                self.write("film.yaml", edited)
                self.assertTrue(self.poses() != before)
                self.assert_as_if_baked()

    def test_what_does_not_bear_on_them_leaves_the_keys_in_use(self):
        film = changed(walker_film(), "rigs/walker/joints/head", {"parent": "body"})
        self.write("film.yaml", film)
        self.dowel("bake")
        stored = self.baked()
        for path, value in (
            ("title", "Renamed"),
            ("actors/walker/keys/head.yaw", 30),
            ("rigs/walker/joints/tail", {"parent": "body"}),
            ("rigs/walker/poses/squat", {"y": -0.2}),
            ("set/wall", {"at": [0, 0, -3], "size": [1, 1, 1]}),
        ):
            self.write("film.yaml", changed(film, path, value))
            self.dowel("bake")
            self.assertEqual(self.baked(), stored, path)

    def test_keys_edited_by_hand_are_used_as_they_are(self):
        self.write("film.yaml", walker_film())
        self.dowel("bake")
        before = self.poses()
        self.write("baked.yaml", re.sub(r"\[\[0, -?[\d.]+,", "[[0, 33,", self.baked()))
        edited = self.poses()
        self.assertTrue(edited != before)
        self.write("film.yaml", changed(walker_film(), "actors/walker/steps/left/0/height", 0.1))
        result = self.dowel("pose", "--json")
        self.assertTrue(result.stdout == edited)
        self.assertIn("baked.yaml was edited by hand, so it is used as it is", result.stderr)

    def test_saving_the_file_again_is_no_edit(self):
        self.write("film.yaml", walker_film())
        self.dowel("bake")
        stored = self.baked()
        self.write("film.yaml", changed(walker_film(), "actors/walker/keys/x/1/1", 1.9))
        (self.folder / "baked.yaml").unlink()
        fresh = self.poses()
        for saved in (
            stored.replace("\n", "\r\n").encode("utf-8-sig"),
            stored.encode("utf-16"),
            ("# mine\n" + re.sub(r",\n +", ", ", stored).replace('"', "'")).encode(),
        ):
            (self.folder / "baked.yaml").write_bytes(saved)
            self.assertTrue(self.poses() == fresh)

    def test_keys_that_no_bake_can_replace_stop_every_command(self):
        self.write("film.yaml", walker_film())
        self.dowel("bake")
        self.write("film.yaml", changed(walker_film(), "actors/walker/keys/y", 0.3))
        for command in ["pose", "--quiet"], ["still", "--at", 0, "-o", "a.png"], ["proof"]:
            self.assert_refused(command, "walker.left is out of reach")

    def test_an_actor_that_was_never_baked_and_cannot_be_keeps_its_own_legs(self):
        film = dict(walker_film(), include=[])
        self.write("film.yaml", film)
        alone = json.loads(self.poses("--at", 2))["joints"]
        film["actors"]["flier"] = {"rig": "walker", "keys": {"y": 1, "knee_left.pitch": -40}}
        self.write("film.yaml", film)
        result = self.dowel("pose", "--json", "--at", 2)
        self.assertRegex(result.stderr, "warning: .*knee_left.pitch.* the legs are not baked")
        pose = json.loads(result.stdout)
        self.assertEqual(pose["angles"]["flier.knee_left"], [0, -40, 0])
        self.assertEqual({name: pose["joints"][name] for name in alone}, alone)
        self.dowel("check", status=2)

    def test_a_long_film_keeps_its_bake_in_the_cache(self):
        film = dict(walker_film(), duration=210)
        self.write("film.yaml", film)
        self.dowel("hash", "--no-cache", "--to", "1f", "--size", "16x16")
        self.assertEqual(self.files(), ["film.yaml"])
        first = self.poses("--to", 7)
        (entry,) = (self.folder / "out/cache").iterdir()
        kept = entry.stat().st_ino
        self.assertTrue(self.poses("--to", 7) == first)
        self.assertEqual(entry.stat().st_ino, kept, "it was read, and not written again")
        entry.write_bytes(entry.read_bytes().replace(b"[[0, ", b"[[0, 1"))
        self.assertTrue(self.poses("--to", 7) == first, "a damaged entry is made again")
        self.write("film.yaml", changed(film, "actors/walker/keys/x/1/1", 1.9))
        second = self.poses("--to", 7)
        self.dowel("bake")
        self.assertTrue(first != second == self.poses("--to", 7))


class Stored(FreshCase):
    """A baked file of release 0.1.0 does not say what it was baked from."""

    def copy(self, name):
        shutil.copytree(RELEASED / name, self.folder, dirs_exist_ok=True)

    def edit(self, old, new):
        text = (self.folder / "film.yaml").read_text()
        self.assertIn(old, text)
        self.write("film.yaml", text.replace(old, new))

    def test_keys_that_fit_are_kept_though_a_bake_would_now_give_others(self):
        for name in "ramp", "miniature":
            self.copy(name)
            stored = self.poses()
            self.write("baked.yaml", self.baked().replace('baked: "', 'baked: "edited '))
            self.assertTrue(self.poses() == stored)
            (self.folder / "baked.yaml").unlink()
            self.assertTrue(self.poses() != stored)

    @pytest.mark.slow
    def test_keys_that_no_longer_fit_are_not(self):
        for old, new in (
            ("[2.3, 0]]\n      walk", "[2.3, 0.02]]\n      walk"),
            ("rig: person", "rig: person\n    scale: 0.99"),
            ("rig: person", "rig: person\n    bake: false"),
            ("actors:", "rigs: {person: {feet: {'*': {knee: back}}}}\nactors:"),
            ("at: [-3, -0.03, -1.5]", "at: [-3, -0.027, -1.5]"),
            ("easy: 1", "walk.phase: 0.1"),
        ):
            with self.subTest(new):
                self.copy("starter")
                self.edit(old, new)
                self.assert_as_if_baked()
