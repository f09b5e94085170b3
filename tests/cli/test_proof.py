"""The proof's figures on small films, where the right ones are known."""

import json

from harness import CRANE, DowelCase
from walker import walker_film


def sled_film(**keys):
    """A block for a foot, 0.2 m long and resting on the ground."""
    rig = {
        "joints": {"base": {}, "mast": {"parent": "base", "offset": [0, 0.5, 0]}},
        "parts": {
            "runner": {"at": [0, 0.05, 0], "size": [0.1, 0.05, 0.1], "facets": [4, 1]},
            "knob": {"joint": "mast", "size": [0.01] * 3},  # with which it is of ordinary size
        },
        "points": {"sole": {}},
        "feet": {"runner": {"part": "runner", "point": "sole"}},
    }
    return {
        "dowel": 1,
        "size": [160, 90],
        "duration": 2,
        "rigs": {"sled": rig},
        "actors": {"sled": {"keys": keys}},
    }


class Proof(DowelCase):
    def prove(self, film, status, **standard):
        self.write(
            "film.yaml", dict(film, proof={"actors": {next(iter(film["actors"])): standard}})
        )
        claims = json.loads(self.dowel("proof", "--json", status=status).stdout)["claims"]
        self.found = {claim["claim"]: claim["found"] for claim in claims}
        return [claim["claim"] for claim in claims if claim["ok"] is False]

    def table(self, name):
        return json.loads((self.folder / "proof" / name).read_text())

    def test_a_film_that_declares_nothing_gets_every_file(self):
        self.dowel("proof", CRANE, "-o", "made")
        names = "README.md choices_crop.jpg choices_full.jpg errors_by_joint.json fk_tests.json"
        names += " footfalls.json joint_overlay.jpg sound.json spectrogram.jpg"
        names += " timing.json trace.json"
        self.assertEqual(self.files(), [f"made/{name}" for name in names.split()])
        rows = (self.folder / "made/README.md").read_text().splitlines()
        bases = {row.split("|")[5].strip() for row in rows if row.startswith("| ")}
        self.assertEqual(bases, {"basis", "measured", "structurally verified", "unknown"})

    def test_slip_drift_and_depth_are_what_the_keys_make_them(self):
        film = sled_film(x=[[0.5, 0, "linear"], [1, 0.072]], y=-0.002)
        failed = " ".join(self.prove(film, 1))
        for words in "walking, largest slip", "drift", "deepest", "sweep":
            self.assertIn(words, failed)
        figures = self.table("fk_tests.json")["actors"]["sled"]["T4"]
        self.assertEqual((figures["walking"]["frames"], figures["standing"]["frames"]), (12, 36))
        for name, millimetres in ("mean_slip", 6), ("largest_slip", 6), ("largest_drift", 72):
            self.assertEqual(figures["walking"][f"{name}_mm"], millimetres)
        self.assertEqual(figures["standing"]["depth_mm"], 2)
        self.assertEqual(figures["standing"]["largest_slip_mm"], 0)
        self.assertIn("ground speed", " ".join(self.prove(film, 1, speed_error=0.05)))

    def test_a_body_that_turns_over_a_planted_foot_has_the_speed_that_its_stride_implies(self):
        film = sled_film(x=[[0.2, 0], [1.2, 0.3]], yaw=[[0.2, 0], [1.2, 40]])
        leg = {
            "hip": {"parent": "base", "offset": [0, 0.9, 0.3]},
            "knee": {"parent": "hip", "offset": [0.3, -0.4, 0]},
            "ankle": {"parent": "knee", "offset": [-0.3, -0.5, 0]},
        }
        rig = film["rigs"]["sled"]
        rig["joints"] |= leg
        rig["parts"]["runner"]["joint"] = rig["points"]["sole"]["joint"] = "ankle"
        rig["feet"]["runner"]["knee"] = "forward"
        film["actors"]["sled"]["steps"] = {"runner": [{"under": 0}]}
        self.prove(film, 0, speed_error=0.05)

    def test_a_foot_is_planted_within_3_mm_and_no_higher(self):
        slide = [[0.5, 0, "linear"], [1, 0.5]]
        self.assertIn("largest slip", self.prove(sled_film(x=slide, y=0.0029), 1)[0])
        failed = self.prove(sled_film(x=slide, y=0.0031), 1, feet_down=1)
        self.assertEqual(failed, ["sled: skating, with no foot down", "sled: feet on the ground"])

    def test_a_named_passage_has_limits_of_its_own(self):
        film = sled_film(**{"mast.yaw": [[1, 0, "linear"], [1.5, 180]]})
        self.prove(film, 0, passages={"spin": {"from": 0, "to": 1, "turn": 14}})
        failed = self.prove(film, 1, passages={"spin": {"from": 1, "to": 2, "turn": 14}})
        self.assertEqual([self.found[claim] for claim in failed], ["15.00° (mast)"])

    def test_a_sliding_joint_is_listed_and_fails_a_rigid_figure(self):
        film = sled_film(**{"mast.y": [[0, 0], [1, 0.1]]})
        self.prove(film, 0)
        self.assertEqual(self.found["sled: joints that slide"], "mast")
        self.assertTrue(self.table("errors_by_joint.json")["actors"]["sled"]["mast"]["slides"])
        self.assertEqual(self.prove(film, 1, rigid=True), ["sled: joints that slide"])

    def test_overlap_is_the_depth_of_one_part_in_another(self):
        film = sled_film(y=0.5, x=[[0, 0], [1, 0.43]])
        film["set"] = {"wall": {"at": [1, 0, 0], "size": [0.5, 2, 2], "facets": [4, 1]}}
        film["rigs"]["rock"] = {"parts": {"block": {"size": [1, 1, 1], "facets": [4, 1]}}}
        film["actors"]["rock"] = {"at": [0, 0, 1.08]}
        self.assertEqual(len(self.prove(film, 1, overlap=0.005)), 3)  # the rock is in the sled too
        found = self.found["sled: deepest part in the set"]
        self.assertEqual(found, "30.00 mm (sled.runner in set.wall)")
        self.assertRegex(self.found["sled: deepest part in another actor"], "^20.00 mm")

    def test_a_figure_can_overlap_itself(self):
        film = sled_film(**{"mast.pitch": [[0, 0], [1, 180]]})
        rig = film["rigs"]["sled"]
        rig["joints"]["top"] = {"parent": "mast", "offset": [0, 0.42, 0]}
        rig["parts"]["flag"] = {"joint": "top", "size": [0.02] * 3, "facets": [4, 1]}
        self.assertEqual(self.prove(film, 1, overlap=0.005), ["sled: deepest part in itself"])

    def test_the_gait_table_of_a_baked_walk(self):
        self.prove(walker_film(), 0, feet_down=1, slip=0.001)
        self.assertRegex(self.found["walker: left, knee at full flexion"], "^points forward")
        sweep = self.found["walker: left, sweep of each stance"]
        self.assertEqual(sweep, "5 tailward going forward, 0 headward going back, 0 the wrong way")
        figures = self.table("footfalls.json")["actors"]["walker"]
        self.assertAlmostEqual(figures["implied_speed"], 0.5, delta=0.03)
        self.assertEqual(set(figures["by_frame"]["feet_down"]), {1, 2})
        self.assertEqual(len(figures["touchdowns"]), len(figures["stances"]) - 2)

    def test_a_users_text_stays_text(self):
        film = dict(sled_film(), title="<b>A|B</b>", proof={"by_eye": ["*Fine* | [x](y)\n# z"]})
        self.write("film.yaml", film)
        self.dowel("proof")
        page = (self.folder / "proof/README.md").read_text()
        self.assertIn(r"# Proof of \<b\>A\|B\</b\>", page)
        self.assertIn(r"| The author states: \*Fine\* \| \[x\](y) \# z | not tied to", page)

    def test_a_persons_own_readme_is_never_replaced(self):
        self.write("film.yaml", sled_film())
        self.write("README.md", "# My film\n")
        self.assert_refused(["proof", "-o", "."], "was not written by `dowel proof`")
