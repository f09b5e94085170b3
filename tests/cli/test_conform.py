"""`dowel conform`, on a film of two blocks whose beats are known from their keys."""

import json
import re

import pytest
import yaml

import markers
import rescored
from harness import DowelCase

# The cat hops twice, each time in 0.5 s. Its top has risen by 3 cm in the second frame of a hop.
FILM = """dowel: 1
size: [160, 90]
duration: 8
rigs: {block: {parts: {block: {size: [0.2, 0.2, 0.2]}}}}
actors:
  cat:
    rig: block
    keys:
      y: [[2, 0], [2.25, 0.5], [2.5, 0], [6, 0], [6.25, 0.5], [6.5, 0]]
  mouse:
    rig: block
    keys:
      x: [[3, 1], [4.5, 1.2]]
      yaw: [[4.75, 0], [5, 40]]
lines:
  cue: {time: 5.5, text: Up}
shots:
  - {from: 0, camera: {at: [0.5, 0.3, 4], target: [0.5, 0.3, 0]}}
  - {from: 108f, camera: {at: [0.5, 0.3, 3], target: [0.5, 0.3, 0]}}
score:
  beats:
    hops: {time: 2.083}
    again: {time: 6.083}
measures:
  hops: {signal: {top: cat}, rises: 0.08}
  again: {after: hops, signal: {top: cat}, rises: 0.08, rest: 0.3}
"""
NUMBER = r"-?[0-9]+(\.[0-9]+)?"


class Conform(DowelCase):
    def setUp(self):
        super().setUp()
        self.film = self.write("film.yaml", FILM)

    def edit(self, old, new):
        self.assertIn(old, self.film.read_text())
        self.film.write_text(self.film.read_text().replace(old, new))

    def conform(self, status=0, **times):
        self.write("cues.csv", "name,time\n" + "".join(f"{k},{v}\n" for k, v in times.items()))
        before = self.film.read_text()
        result = self.dowel("conform", *(["--score", "cues.csv"] if times else []), status=status)
        if status:
            self.assertEqual(self.film.read_text(), before)
            return result.stderr
        for beat in json.loads(self.dowel("trace", "--json").stdout)["beats"]:
            self.assertLessEqual(abs(beat["dt"]), 0.042)
            self.assertAlmostEqual(beat["score"], times.get(beat["name"], beat["score"]))
        return result.stdout

    def times(self, actor, channel):
        keys = yaml.safe_load(self.film.read_text())["actors"][actor]["keys"][channel]
        return [key[0] for key in keys]

    def assert_spans(self, actor, channel, lengths):
        """None stands for any length."""
        times = self.times(actor, channel)
        for start, end, length in zip(times, times[1:], lengths):
            self.assertAlmostEqual(end - start, length or end - start, delta=0.0011)

    def test_holds_take_up_the_change_and_the_line_keeps_its_lead(self):
        for hops, again in (3, 8.5), (1.5, 5), (0.5, 20):
            self.film.write_text(FILM)
            self.conform(hops=hops, again=again)
            self.assert_spans("cat", "y", [0.25, 0.25, None, 0.25, 0.25])
            self.assert_spans("mouse", "yaw", [0.25])
            film = yaml.safe_load(self.film.read_text())
            second = self.times("cat", "y")[3]
            self.assertAlmostEqual(second - film["lines"]["cue"]["time"], 0.5, delta=0.0011)
            self.assertAlmostEqual(film["duration"] - second, 2, delta=0.0011)
            self.assertEqual(re.sub(NUMBER, "", self.film.read_text()), re.sub(NUMBER, "", FILM))

    def test_a_slow_passage_gives_way_only_after_the_holds(self):
        self.conform(again=6.333)
        self.assert_spans("mouse", "x", [1.5])
        self.film.write_text(FILM)
        report = self.conform(again=5.083)
        start, end = self.times("mouse", "x")
        self.assertTrue(0.9 < end - start < 1.4, end - start)
        self.assert_spans("mouse", "yaw", [0.25])
        rows = re.findall(r"(?m)^ *[\d.]+ +[\d.]+ +([\d.]+) +([\d.]+) +[\d.]+x$", report)
        self.assertAlmostEqual(sum(float(new) - float(old) for old, new in rows), -1, delta=0.005)

    def test_a_flash_of_light_keeps_its_frames(self):
        flash = "[[00:00:02:18, 1], [00:00:02:19, 9], [00:00:02:20, 1]]"
        self.edit("lines:", f"lights: {{sun: {{kind: sun, power: {flash}}}}}\nlines:")
        self.conform(again=5.083)
        keys = re.findall(r"00:00:(\d+):(\d+)", self.film.read_text())
        frames = [24 * int(second) + int(frame) for second, frame in keys]
        self.assertEqual([frame - frames[0] for frame in frames], [0, 1, 2])
        self.assert_spans("cat", "y", [0.25, 0.25, None, 0.25, 0.25])

    def test_a_score_file_may_not_hang_on_a_moment_that_has_to_move(self):
        self.edit("duration: 8", "moments: {early: 1, up: 6}\nduration: 8")
        self.assertRegex(self.conform(2, again="up + 1"), "cues.csv.*again.*moment")
        self.conform(again=7)
        self.write("cues.csv", "name,time\nagain,early + 6.5\n")
        self.dowel("conform", "--score", "cues.csv")

    def test_a_marker_for_a_measure_with_no_beat_is_landed_with_a_warning(self):
        self.edit("    again: {time: 6.083}\n", "")
        self.write("cues.csv", "name,time\nagain,7.083\n")
        messages = self.dowel("conform", "--score", "cues.csv").stderr
        self.assertIn("add `again: {time: 7.083}`", messages)
        self.assertEqual(self.times("cat", "y")[3], 7)

    def test_with_no_file_it_conforms_to_the_films_own_score(self):
        self.edit("6.083", "7")
        self.conform()
        self.assertAlmostEqual(self.times("cat", "y")[3], 6.917)
        self.assertIn("again: {time: 7}", self.film.read_text())

    def test_a_second_run_changes_nothing_and_undo_restores_the_first(self):
        self.conform(again=7.2)
        after = self.film.read_text()
        self.assertIn("Nothing needs", self.dowel("conform", "--score", "cues.csv").stderr)
        self.assertEqual(self.film.read_text(), after)
        self.dowel("undo")
        self.assertEqual(self.film.read_text(), FILM)

    def test_where_times_hang_on_a_moment_only_the_moment_moves(self):
        self.edit("duration: 8", "moments: {up: 6}\nduration: up + 2")
        self.edit("[6, 0], [6.25, 0.5], [6.5, 0]", "[up, 0], [up + 0.25, 0.5], [up + 12f, 0]")
        self.edit("[[4.75, 0], [5, 40]]", "[[up - 1.25, 0], [up - 1, 40]]")
        self.edit("[[3, 1], [4.5, 1.2]]", "1")
        self.edit("time: 5.5", "time: up - 0.5")
        self.edit("from: 108f", "from: up - 1.5")
        self.edit("time: 6.083", "time: up + 0.083")
        before = self.film.read_text()
        self.conform(again=6.883)
        self.assertEqual(self.film.read_text(), before.replace("{up: 6}", "{up: 6.8}"))

    def test_a_beat_that_names_a_moment_stays_where_it_was_due(self):
        self.edit("duration: 8", "moments: {up: 6.5}\nduration: 8")
        self.edit("[6, 0], [6.25, 0.5], [6.5, 0]", "[up - 0.5, 0], [up - 0.25, 0.5], [up, 0]")
        self.edit("time: 6.083", "time: up")
        self.conform()
        self.assertIn("{up: 6.917}", self.film.read_text())
        self.assertIn("again: {time: up - 0.417}", self.film.read_text())

    def test_the_music_stays_where_it_is(self):
        self.edit("duration: 8", "duration: 8\ntempo: {bpm: 60, from: 1}")
        self.edit("[6, 0], [6.25, 0.5], [6.5, 0]", "[2|2, 0], [2|2.25, 0.5], [2|2.5, 0]")
        self.edit("time: 6.083", "time: 2|4.083")
        self.conform(hops=2.583)
        for kept in "from: 1}", "time: 2|4.083", "[2|4, 0], [2|4.25, 0.5], [2|4.5, 0]":
            self.assertIn(kept, self.film.read_text())

    def test_a_long_wait_stays_within_what_the_film_allows(self):
        self.edit("time: 5.5", "time: 3")
        self.edit(
            "measures:", "proof: {sound: {answers: {cue: {beat: again, within: 3.5}}}}\nmeasures:"
        )
        self.conform(again=9)
        self.dowel("proof", "--quality", "draft")

    def test_an_action_that_starts_with_the_film_is_delayed_and_not_slowed(self):
        self.edit("[2, 0], [2.25, 0.5], [2.5, 0]", "[0, 0], [0.25, 0.5], [0.5, 0]")
        self.conform(hops=1.083)
        self.assertEqual(self.times("cat", "y")[:3], [1, 1.25, 1.5])

    def test_each_refusal_gives_its_reason_and_changes_nothing(self):
        self.assertIn("cannot change their order", self.conform(1, hops=6.5))
        self.assertRegex(self.conform(1, again=2.4), "from hops to again .* so fast")
        self.edit("again: {time: 6.083}", "again: {time: 6.02, tolerance: 0.001}")
        self.assertIn("no frame is within its tolerance", self.conform(1))
        self.edit("rises: 0.08, rest", "rises: 5, rest")
        self.assertIn("again is not seen", self.conform(1, hops=3))
        self.edit("  again: {after", "  other: {after")
        self.assertIn("again has no measure", self.conform(1, hops=3))
        refusal = json.loads(self.dowel("conform", "--json", status=1).stdout)
        self.assertEqual((refusal["ok"], refusal["wrote"], len(refusal["reasons"])), (False, [], 1))
        self.assert_refused(["conform", "--score", "cut.edl"], "export its markers as CSV")
        self.write("film.yaml", FILM[: FILM.index("score:")])
        self.assert_refused(["conform"], "no beat to conform to")

    def test_it_breaks_no_check_that_held_and_is_not_stopped_by_one_that_did_not(self):
        self.edit("measures:", "invariants: {soon: {order: [hops, again], within: 4.2}}\nmeasures:")
        self.assertIn("would fail the check soon", self.conform(1, again=7))
        self.edit("within: 4.2", "within: 1")
        self.dowel("conform", "--score", "cues.csv")

    def test_a_waived_beat_is_passed_over(self):
        self.edit("2.083", "3.083")
        self.edit("measures:", "proof: {waive: [again]}\nmeasures:")
        self.dowel("conform")
        self.assertEqual(self.times("cat", "y")[::3], [3, 7])

    def test_markers_that_match_no_beat_are_listed_and_one_past_the_end_is_welcome(self):
        self.write("cues.csv", "name,time\nagain,12\nchorus,3\n")
        messages = self.dowel("conform", "--score", "cues.csv").stderr
        self.assertRegex(messages, "cues.csv:3.*matches no beat: 'chorus'")
        self.assertNotIn("beyond", messages)

    def test_every_format_of_score_gives_the_same_film(self):
        results = set()
        for name, write in markers.FORMATS.items():
            self.film.write_text(FILM)
            write(self.folder / name, {"Hops": 2.5, "AGAIN": 7.25}, 24)
            self.dowel("conform", "--score", name)
            results.add(self.film.read_text())
        self.assertEqual(len(results), 1)
        self.assertIn("again: {time: 7.25}", results.pop())


@pytest.mark.slow
@pytest.mark.unsanitized
class Films(DowelCase):
    def test_the_threshold_takes_three_new_beats_and_only_its_times_change(self):
        film, score = self.folder / "film", {"Looks Back": 8.2, "comes": 13.5, "lies-down": 23.0}
        rescored.copy_film("threshold", film)
        before = rescored.film_bytes(film)
        markers.midi(self.folder / "cues.mid", score, 24)
        self.dowel("conform", film, "--score", "cues.mid")
        self.dowel("proof", film, "--quality", "draft")
        beats = json.loads((film / "proof/timing.json").read_text())["beats"]
        self.assertEqual([beat["score"] for beat in beats][3:6], list(score.values()))
        self.assertLessEqual(max(abs(beat["dt"]) for beat in beats), 0.042)
        # With each time blanked, the text is the same. A vector has three numbers, and no key does.
        key = rf"(?<=\[){NUMBER}(?=, [^,\[]*\]|, [-.\d]+, hold\]|, [\[{{])"
        times = rf"(from|to|time|lift|land|under): {NUMBER}|{key}"
        times += rf"|(?<=[a-z]) [-+] {NUMBER}f?"  # from a moment
        patterns = {"path.csv": r"(?m)^[\d.]+,[\d.]+", "moments.yaml": rf": {NUMBER}"}
        for name, text in rescored.film_bytes(film).items():
            pattern = patterns.get(name.split("/")[-1], times)
            blank = [re.sub(pattern, "", each.decode()) for each in (text, before[name])]
            self.assertTrue(name.endswith("baked.yaml") or blank[0] == blank[1], name)

    def test_a_sample_of_seeded_scores(self):
        for seed in range(3):
            self.assertEqual(rescored.judge("nobody-home", seed), ("conformed", ""))

    def test_the_threshold_takes_a_score_that_moves_every_beat(self):
        self.assertEqual(rescored.judge("threshold", 3), ("conformed", ""))
