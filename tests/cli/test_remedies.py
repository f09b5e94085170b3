"""Remedies that agree with each other, and the `dowel conform` command among them."""

import json
import re
import shlex
import subprocess

from harness import DowelCase

# One movement, of the same three keys, starts at 1 s and ends at 2 s.
FILM = """\
dowel: 1
size: [160, 90]
duration: 4
shots: [{from: 0, camera: {at: [0, 0, 4], target: [0, 0, 0], fov: 30}}]
moments:
  cue: 0.5
  go: cue + 0.5
rigs: {box: {parts: {box: {size: [0.2, 0.2, 0.2]}}}}
actors:
  box:
    keys:
      y: KEYS
measures:
  starts: {signal: {top: box}, rises: 0.02}
  nears: {signal: {top: box}, rises: 0.42}
  soars: {signal: {top: box}, rises: 3}
score: {beats: BEATS}
"""
KEYS = "[[1, 0, linear], [1.5, 0.25, linear], [2, 0.5]]"
ON_MOMENT = "[[go, 0, linear], [go + 0.5, 0.25, linear], [go + 24f, 0.5]]"


def beats(**times):
    return json.dumps({name: {"time": time} for name, time in times.items()})


def film(keys=KEYS, **times):
    return FILM.replace("KEYS", keys).replace("BEATS", beats(**times))


class Remedies(DowelCase):
    def advise(self, text, *arguments):
        if text:
            self.write("film.yaml", text)
        self.printed = self.dowel("trace", "-o", "out", *arguments, status=1).stdout
        self.timing = json.loads((self.folder / "out/timing.json").read_text())
        return {beat["name"]: beat.get("advice") for beat in self.timing["beats"]}

    def test_two_shifts_for_the_same_keys_give_way_to_one_command(self):
        advice = self.advise(film(starts=1.6, nears=1.4))
        for name, way in ("starts", "later"), ("nears", "earlier"):
            self.assertEqual(advice[name]["shift"], 0)
            self.assertEqual(advice[name]["keys"][0]["times"], [1, 1.5, 2])
            self.assertRegex(advice[name]["remedy"], f"^run `dowel conform`.* s {way}")
        conform = {"command": "dowel conform", "beats": ["nears", "starts"]}
        self.assertEqual(self.timing["conform"], conform)
        self.assertRegex(self.printed, r"\nnears and starts miss together.*\n  dowel conform\n$")
        self.assertEqual(self.printed.count("conform"), 1)
        self.assertNotIn("move these keys", self.printed + json.dumps(self.timing))

    def test_the_command_that_is_given_lands_the_beats(self):
        self.write("a b/film.yaml", film(starts=1, nears=1.9))
        self.write("cue.yaml", f"dowel: 1\nscore: {{beats: {beats(starts=1.5, nears=2.3)}}}")
        self.advise(None, "a b", "--score", "cue.yaml")
        self.assertEqual(self.timing["conform"]["beats"], ["starts", "nears"])
        self.dowel(*shlex.split(self.timing["conform"]["command"])[1:])
        self.dowel("trace", "a b", "--score", "cue.yaml")

    def test_one_miss_keeps_its_keys_and_is_offered_the_command(self):
        advice = self.advise(film(starts=1.6))["starts"]
        self.assertAlmostEqual(advice["shift"], 0.55, delta=0.05)
        self.assertRegex(advice["remedy"], "^move these keys .* later; or run `dowel conform`")
        self.assertRegex(self.printed, r"move these keys .*\n.* box.y .*\n.*: dowel conform\n$")
        self.assertNotIn("together", self.printed)

    def test_a_film_on_time_is_offered_nothing(self):
        self.write("film.yaml", film(starts=1, nears=1.9))
        self.assertNotIn("conform", self.dowel("trace", "--json").stdout)

    def test_a_beat_that_conform_cannot_land_is_to_be_mended_first(self):
        advice = self.advise(film(starts=1.6, nears=1.4, soars=1.5))
        self.assertEqual(advice["starts"]["waits_for"], "soars")
        self.assertIsNone(advice["soars"]["waits_for"])
        self.assertIn("Mend soars, and then retime", self.printed)

    def test_keys_that_one_beat_shifts_are_not_given_to_another(self):
        for other, text in (
            ("soars", film(starts=1.6, soars=1.5)),
            ("nears", film(starts=1.6, nears=1.4) + "proof: {waive: [nears]}\n"),
        ):
            advice = self.advise(text)
            self.assertGreater(advice["starts"]["shift"], 0)
            found = [advice[other][field] for field in ("waits_for", "shift", "keys")]
            self.assertEqual(found, ["starts", 0, []])
            self.assertEqual("conform" in self.timing, other == "nears")

    def test_a_shell_reads_the_command_back_as_the_same_paths(self):
        for name in "plain/a-1", "it's $(a) `b` *é!", "two\nlines\x1b'\\7é", "-dash":
            score = f"{name}/score.yaml"
            self.write(f"{name}/film.yaml", film(starts=1, nears=1.9))
            self.write(score, f"dowel: 1\nscore: {{beats: {beats(starts=1.6, nears=1.4)}}}")
            self.advise(None, "--score", score, "--", name)
            command = self.printed.splitlines()[-1].strip()
            self.assertEqual(command, self.timing["conform"]["command"])
            script = 'dowel() { printf "%s\\0" "$@"; }\n' + command
            words = subprocess.check_output(["bash", "-c", script], encoding="utf-8").split("\0")
            dot = "./" * name.startswith("-")
            self.assertEqual(words, ["conform", dot + name, "--score", dot + score, ""])

    def test_proof_and_review_give_the_command(self):
        self.write("a b/film.yaml", film(starts=1.6, nears=1.4))
        for command in "proof", "review":
            printed = self.dowel(command, "a b", "--quality", "draft", status=1).stdout
            self.assertIn("land them all:\n  dowel conform 'a b'\n", printed)
        readme = (self.folder / "a b/proof/README.md").read_text()
        self.assertEqual(re.findall(r"(?m)^.*conform.*", readme), ["    dowel conform 'a b'"])

    def test_the_moment_of_all_the_keys_is_named_and_moving_it_mends_the_beat(self):
        text = film(ON_MOMENT, starts="cue + 1.1")
        advice = self.advise(text)["starts"]
        self.assertEqual(advice["moment"], {"name": "go", "file": "film.yaml", "line": 7})
        for said in self.printed, advice["remedy"]:
            self.assertIn("the moment go (film.yaml:7)", said)
        self.write("film.yaml", text.replace("cue + 0.5", f"cue + {0.5 + advice['shift']}"))
        self.dowel("trace")

    def test_no_moment_is_named_unless_moving_it_would_mend_the_beat(self):
        later = film(ON_MOMENT, starts="due").replace("rigs:", "  due: go + 0.6\nrigs:")
        for text in (
            film(ON_MOMENT.replace("go + 24f", "2"), starts=1.6),
            film(ON_MOMENT.replace("go + 24f", "cue + 1.5"), starts=1.6),
            film(ON_MOMENT, starts="go + 0.6"),
            later,
        ):
            self.assertIsNone(self.advise(text)["starts"]["moment"])
