"""--overlay draws where it should, and the cache and the shares keep it apart from clean film."""

import json

import pytest

import films
from harness import DowelCase, decode_frames, mean_difference
from test_sheet import Picture, rolling


def scored(early="10f", late="120f", **sections):
    """Three chunks of scene, which start at frames 0, 48 and 96."""
    score = {"beats": {"early": {"time": early}, "late": {"time": late}}}
    return {**films.busy(144, (96, 54)), "lines": {}, "score": score, **sections}


class Overlays(DowelCase):
    def drawn(self, film, *arguments):
        """The chunks that a warm render draws. Its bytes must be those of a cold one."""
        cold = self.render(film, "--quality", "draft", *arguments).read_bytes()
        said = self.dowel("render", "--json", "--quality", "draft", "-o", "warm.mp4", *arguments)
        self.assertTrue((self.folder / "warm.mp4").read_bytes() == cold)
        return json.loads(said.stdout)["chunks_drawn"]

    def test_joints_are_where_pose_says(self):
        self.write("film.yaml", rolling())
        for at in "5f", "40f":
            moment = ["--at", at, "--size", "640x360"]
            self.dowel("still", *moment, "--overlay", "joints", "-o", "a.png")
            picture = Picture(self.folder / "a.png")
            x, y = json.loads(self.dowel("pose", "--json", *moment).stdout)["screen"]["ball.hub"]
            self.assertEqual(picture.at(x, y), (70, 225, 255))
            self.assertGreater(min(picture.at(x + 6, y)), 180)

    def test_a_film_shows_what_stills_do_and_its_cards_are_clean(self):
        film = rolling(cards={"title": {"duration": 0.5}}, score={"beats": {"go": {"time": 0.2}}})
        clean = decode_frames(self.render(film))
        burnt = decode_frames(self.render(film, "--overlay", "time,beat"))
        self.assertTrue(burnt[:12] == clean[:12])
        for frame in 5, 30:
            self.dowel("still", "--at", f"{frame}f", "--overlay", "beat,time", "-o", "a.png")
            still = decode_frames(self.folder / "a.png")[0]
            near, far = (mean_difference(still, frames[12 + frame]) for frames in (burnt, clean))
            self.assertLess(near, far / 3)

    @pytest.mark.slow
    def test_the_cache_redraws_just_the_chunks_whose_overlay_changes(self):
        beat = ["--overlay", "beat"]
        self.assertEqual(self.drawn(scored()), 3)
        self.assertEqual(self.drawn(scored(), *beat), 3)
        self.assertEqual(self.drawn(scored(late="121f"), *beat), 1)
        self.assertEqual(self.drawn(scored(early="36f"), *beat), 2, "its name reaches frame 48")
        self.assertEqual(self.drawn(scored(early="35f"), *beat), 1)
        self.assertEqual(self.drawn(scored(early="35f")), 0)

    def test_the_cache_sees_a_shots_name_and_a_joint_with_no_part(self):
        both, film = ["--overlay", "time,joints", "--to", "4f"], scored()
        self.assertEqual(self.drawn(film, *both), 1)
        self.assertEqual(self.drawn(scored(early="2f"), *both), 0)
        film["shots"][0]["name"] = "renamed"
        self.assertEqual(self.drawn(film, *both), 1)
        for height in 0.3, 0.6:
            film["rigs"]["toy"]["joints"]["bare"] = {"parent": "arm", "offset": [0, height, 0]}
            self.assertEqual(self.drawn(film, *both), 1)

    def test_shares_join_only_with_their_like(self):
        options = ["--to", "60f", "--quality", "draft"]
        burnt = [*options, "--overlay", "beat,time"]
        whole = self.render(scored(), *burnt).read_bytes()
        for name, portion, given in ("a", "1/2", burnt), ("b", "2/2", burnt), ("c", "2/2", options):
            self.dowel("render", "--chunk", portion, "-o", name, *given)
        self.dowel("join", "a", "b", "-o", "joined.mp4")
        self.assertTrue((self.folder / "joined.mp4").read_bytes() == whole)
        self.assert_refused("join a c -o x.mp4".split(), "other options", "the overlay time,beat")
        self.assert_refused("join a b -o x.mp4 --overlay time".split(), "this --overlay")
        self.write("film.yaml", scored(early="11f"))
        self.assert_refused("join a b -o x.mp4".split(), "edited since")
