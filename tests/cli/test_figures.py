"""The built-in figures, as a film that includes them finds them."""

import json
import random

from harness import ROOT, DowelCase, json_lines

WALK = [[0.2, 0], [0.6, 1], [2.4, 1], [2.8, 0]]


def film_of(actors, **rest):
    start = {"dowel": 1, "duration": 3.5, "size": [32, 18], "include": ["<person>", "<dog>"]}
    return {**start, "actors": actors, **rest}


def walking(rig, metres, z=0):
    return {"rig": rig, "keys": {"x": [[0.2, 0], [2.8, metres]], "z": z, "walk": WALK}}


class Figures(DowelCase):
    def points(self, *arguments):
        lines = json_lines(self.dowel("pose", "--json", *arguments).stdout)
        return [line["points"] for line in lines]

    def test_each_is_listed_and_printed_as_it_was_written(self):
        files = sorted((ROOT / "figures").glob("*.yaml"))
        self.assertEqual(self.dowel("figure").stdout.split(), [file.stem for file in files])
        for file in files:
            self.assertEqual(self.dowel("figure", file.stem).stdout, file.read_text())
        self.assert_refused(
            ["figure", "cat"], "<cat>", ", ".join(f"<{file.stem}>" for file in files)
        )

    def test_a_printed_copy_draws_the_same_and_a_film_can_recolour_the_figure(self):
        film = film_of({"dog": {}}, duration=0.04, include=["<dog>"])

        def hashes(**changes):
            self.write("film.yaml", {**film, **changes})
            return self.dowel("hash", "--no-cache", "--quality", "draft").stdout

        self.write("mine.yaml", self.dowel("figure", "dog").stdout)
        self.assertEqual(hashes(include=["mine.yaml"]), hashes())
        self.assertNotEqual(hashes(materials={"dog_coat": {"color": "#202020"}}), hashes())
        own = {"materials": {"coat": {"kind": "paint", "color": "#202020"}}}
        self.assertEqual(hashes(**own), hashes())
        self.assertNotEqual(
            hashes(**own, rigs={"dog": {"materials": {"dog_coat": "coat"}}}), hashes()
        )

    def test_mistakes_say_what_to_write(self):
        def proportions(**factors):
            return {"rigs": {"ann": {"extends": "person", "proportions": factors}}}

        for changes, mention in (
            ({"include": ["<cat>"]}, "the built-in ones are <child>, "),
            ({"include": ["person"]}, "the built-in figure is written <person>"),
            ({"include": [], "actors": {"ann": {"rig": "deer"}}}, "add `include: [<deer>]`"),
            (proportions(hieght=2), "did you mean 'height'"),
            (proportions(leg=2), "did you mean 'legs'"),
            (proportions(width=0), "0.1"),
            (proportions(depth=2, length=2), "another word for 'depth'"),
        ):
            self.write("film.yaml", film_of({}) | changes)
            self.assert_refused(["pose"], "film.yaml:1:", mention)

    def test_figures_of_many_builds_in_one_film_bake_and_pass_the_proof(self):
        dice = random.Random(8)
        rigs, actors = {}, {"person": walking("person", 1.8), "dog": walking("dog", 0.6, -2)}
        for i in range(4):
            figure, metres = ("dog", 0.5) if i % 2 else ("person", 1.5)
            build = {key: dice.uniform(0.7, 1.4) for key in "height width depth legs head".split()}
            rigs[f"r{i}"] = {"extends": figure, "proportions": build}
            metres *= build["height"] * build["legs"] * (-1 if i > 1 else 1)
            actors[f"a{i}"] = walking(f"r{i}", metres, 2 * i + 2)
        self.write("film.yaml", film_of(actors, rigs=rigs))
        self.assertIn("6 gaits", self.dowel("bake").stderr)
        proof = self.dowel("proof", "--quality", "draft", "--json")
        self.assertNotIn("warning", proof.stderr)
        claims = [claim["claim"] for claim in json.loads(proof.stdout)["claims"] if claim["ok"]]
        self.assertIn("a3: hind_left, sweep of each stance", claims)

    def test_the_person_swings_her_arms_against_her_legs_and_stops_with_feet_together(self):
        self.write("film.yaml", film_of({"ann": walking("person", 1.95)}))
        self.dowel("bake")
        frames = self.points()

        def lead(frame, point):
            return frame[f"ann.{point}_left"][0] - frame[f"ann.{point}_right"][0]

        apart = [frame for frame in frames[18:54] if abs(lead(frame, "sole")) > 0.3]
        self.assertGreater(len(apart), 10)
        for frame in apart:
            self.assertLess(lead(frame, "sole") * lead(frame, "wrist"), 0)
        self.assertAlmostEqual(lead(frames[-1], "sole"), 0, delta=0.04)

    def test_unbaked_figures_walk_roughly(self):
        film = film_of({"ann": walking("person", 1.8), "dog": walking("dog", 0.6, -2)})
        self.write("film.yaml", film)
        frames = self.points()[16:56]
        for sole, lift, within in ("ann.sole_left", 0.05, 0.015), (
            "dog.sole_hind_left",
            0.02,
            0.005,
        ):
            heights = [frame[sole][1] for frame in frames]
            self.assertGreater(max(heights), lift)
            self.assertAlmostEqual(min(heights), 0, delta=within)

    def test_an_actor_can_be_left_out_of_baking(self):
        flier = {"rig": "dog", "keys": {"y": 1}}
        self.write("film.yaml", film_of({"ann": walking("person", 1), "flier": flier}))
        self.assert_refused(["bake"], "flier.front_right is out of reach")
        flier["bake"] = False
        self.write("film.yaml", film_of({"ann": walking("person", 1), "flier": flier}))
        self.assertIn("2 feet", self.dowel("bake").stderr)

    def test_the_persons_poses_go_the_way_that_they_say(self):
        names = "sit crouch bow point_left raise_right".split()
        actors = {name: {"rig": "person", "keys": {name: 1}} for name in names}
        self.write("film.yaml", film_of({"person": {}, **actors}, duration=0.04))
        (at,) = self.points()
        face = at["person.face"]
        for name in "sit", "crouch":
            self.assertLess(at[f"{name}.face"][1], face[1] - 0.2)
            for now, rest in zip(at[f"{name}.sole_left"], at["person.sole_left"]):
                self.assertAlmostEqual(now, rest, delta=0.01, msg=name)
        self.assertGreater(at["bow.face"][0], face[0] + 0.2)
        self.assertGreater(at["point_left.fingertip_left"][0], 0.6)
        self.assertGreater(at["raise_right.fingertip_right"][1], face[1])
        self.assertGreater(at["raise_right.palm_right"][0], at["raise_right.back_right"][0] + 0.02)
