"""--watch. Each test waits for what the program prints, and never for a length of time."""

import json
import os
import queue
import signal
import subprocess
import threading

import tones
from harness import DOWEL, DowelCase, decode_frames

PATIENCE = 60  # s, before a silent program counts as stuck
FILM = """\
dowel: 1
size: [64, 36]
duration: 2
include: [acting.yaml]
shots: [{from: 0, camera: {at: [0, 0, 4], target: [0, 0, 0]}}]
rigs: {ball: {parts: {ball: {size: [0.3, 0.3, 0.3]}}, points: {middle: {}}}}
measures: {jumps: {signal: {position: ball.middle}, moves: 1}}
score: {beats: {jumps: {time: 1}}}
"""
TABLE = "actors: {ball: {keys: {x: {csv: path.csv, time: t, value: x, ease: hold}}}}"

ROOM = """\
dowel: 1
size: [96, 54]
fps: 8
duration: 1
shots: [{from: 0, camera: {at: [0, 1.5, 4], target: [0, 0.4, 0]}}]
materials: {red: {kind: paint, color: "#cc3322"}}
lights: {lamp: {kind: lamp, at: [1, 2, 1.5], power: 5, size: 0.2}}
sky: {light: 0.4}
set:
  floor: {at: [0, -0.1, 0], size: [3, 0.1, 3], facets: [4, 1]}
  post: {at: [-0.3, 0.5, 0.8], size: [0.12, 0.5, 0.1], material: red}
rigs:
  ball: {parts: {ball: {at: [0, 0.3, 0], size: [0.3, 0.3, 0.3]}}, points: {tip: {at: [0, 0.5, 0]}}}
  door: {parts: {leaf: {at: [0.5, 0.6, 0], size: [0.5, 0.6, 0.02], facets: [4, 1]}}}
actors:
  ball: {keys: {x: [[0.25, -0.5], [0.75, 0.25]]}}
  door: {at: [0.2, 0, -0.6], keys: {yaw: 10}}
measures:
  rolls: {signal: {centroid: ball}, moves: 1}
  tips: {signal: {position: ball.tip}, moves: 1}
score: {beats: {rolls: {time: 0.4}, tips: {time: 0.4}}}
"""
# Each changes one thing that meshes, shadows, soft light or id passes are kept by.
ROOM_EDITS = [
    ("[0.75, 0.25]", "[0.75, 0.75]"),
    ("[-0.3, 0.5, 0.8]", "[-0.1, 0.5, 0.8]"),
    ("[0.12, 0.5, 0.1]", "[0.25, 0.5, 0.1]"),
    ("size: [0.3, 0.3, 0.3]", "size: [0.3, 0.3, 0.3], shape: [0.3, 0.3]"),
    ("yaw: 10", "yaw: -40"),
    ("#cc3322", "#22cc33"),
    ("kind: paint", "kind: glow"),
    ("[1, 2, 1.5]", "[-1, 2, 1.5]"),
    ("power: 5", "power: 9"),
    ("light: 0.4", "light: 0.1"),
    ("[0, 1.5, 4]", "[1, 1.5, 4]"),
]


def acting(time):
    return f"actors: {{ball: {{keys: {{x: [[0, 0, hold], [{time:.2f}, 1]]}}}}}}"


def pass_lines(stream, lines):
    with stream:
        for line in stream:
            lines.put(line)
    lines.put(None)


class Watch(DowelCase):
    def setUp(self):
        super().setUp()
        self.write("film.yaml", FILM)
        self.write("acting.yaml", acting(1))

    def watch(self, *arguments):
        """Both streams share a pipe, so a result that was not flushed would be missed."""
        self.process = subprocess.Popen(
            [DOWEL, *arguments, "--watch"],
            cwd=self.folder,
            encoding="utf-8",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.terminate)
        self.lines = queue.Queue()
        threading.Thread(target=pass_lines, args=(self.process.stdout, self.lines)).start()

    def until(self, words):
        text = ""
        while words not in text:
            line = self.lines.get(timeout=PATIENCE)
            self.assertIsNotNone(line, f"it ended after {text}")
            text += line
        return text

    def next_run(self):
        return self.until("Watching")

    def measured(self):
        """On a busy machine, a run may first catch a file half saved."""
        text = self.until("Wrote") + self.next_run()
        timing, _ = json.JSONDecoder().raw_decode(text, text.index("{\n"))
        return timing["beats"][0]["measured"]

    def save_by_rename(self, name, text):
        self.write("swap", text).replace(self.folder / name)

    def test_every_kind_of_file_and_of_save_is_noticed(self):
        self.write("score.yaml", "dowel: 1\nscore: {beats: {jumps: {time: 1}}}")
        self.watch("trace", "--json", "--score", "score.yaml")
        self.assertEqual(self.measured(), 1)
        self.save_by_rename("acting.yaml", acting(0.5))
        self.assertEqual(self.measured(), 0.5)
        before = (self.folder / "acting.yaml").stat()
        with open(self.folder / "acting.yaml", "r+") as file:  # the same size, place and time
            file.write(acting(1.5))
        os.utime(self.folder / "acting.yaml", ns=(before.st_atime_ns, before.st_mtime_ns))
        self.until('"measured": 1.5')
        self.write("score.yaml", "dowel: 1\nscore: {beats: {jumps: {time: 1.625}}}")
        self.until('"score": 1.625')
        self.save_by_rename("acting.yaml", TABLE)
        self.until("cannot read path.csv")
        self.write("path.csv", "t,x\n0,0\n0.25,1\n")
        self.until('"measured": 0.25')
        self.write("film.yaml", FILM.replace("moves: 1", "moves: 99"))
        self.until('"measured": null')

    def test_a_file_of_markers_is_noticed(self):
        self.watch("trace", "--json", "--score", "cues.csv")
        self.until("cues.csv: cannot read it")
        self.save_by_rename("cues.csv", "jumps,1.125")
        self.until('"score": 1.125')
        self.save_by_rename("cues.csv", "jumps,1.25")
        self.until('"score": 1.25')

    def test_a_sound_file_is_noticed(self):
        self.write("film.yaml", FILM + "sounds: {a: {kind: file, file: a.wav}}")
        self.watch("trace", "--json")
        self.assertIn("cannot read a.wav: No such file", self.next_run())
        self.save_by_rename("a.wav", tones.wav(tones.tone(0.1)))
        self.until('"measured": 1')
        self.save_by_rename("a.wav", tones.wav(tones.tone(0.1))[:500])
        self.until("a.wav: it is cut off")

    def test_a_broken_film_keeps_the_last_picture_and_the_watch(self):
        self.watch("still", "--at", "1.25", "--quality", "draft", "-o", "a.png")
        self.next_run()
        picture = self.folder / "a.png"
        before = decode_frames(picture)
        self.save_by_rename("acting.yaml", "actors: {ball: {kyes: {}}}")
        self.assertIn("acting.yaml:1:17: ", self.next_run())
        (self.folder / "film.yaml").unlink()
        self.assertIn("film.yaml: cannot read it", self.next_run())
        self.assertEqual(decode_frames(picture), before)
        self.write("acting.yaml", acting(1.5))
        self.save_by_rename("film.yaml", FILM)
        self.assertRegex(self.next_run(), r"^\nfilm.yaml changed\nWrote a.png\n")
        self.assertNotEqual(decode_frames(picture), before)

    def test_a_missing_baked_file_is_watched_for(self):
        self.write("film.yaml", FILM.replace("[acting.yaml]", "[acting.yaml, baked.yaml]"))
        self.watch("trace", "--json")
        self.assertEqual(self.measured(), 1)
        self.write("baked.yaml", "{}")
        self.assertEqual(self.measured(), 1)

    def test_its_own_outputs_start_no_run(self):
        self.watch("trace", "-o", ".")
        self.next_run()
        for name, text in ("acting.yaml", acting(1)), ("film.yaml", FILM):
            self.save_by_rename(name, text)
            self.assertRegex(self.next_run(), f"^\n{name} changed\n")

    def start_a_run_that_waits(self):
        """It has read the film and written one file, and waits for a reader of the other."""
        (self.folder / "out").mkdir()
        os.mkfifo(self.folder / "out/timing.json")
        self.write("acting.yaml", acting(1).replace("]]", "], [9, 1]]"))
        self.watch("trace", "--json")
        self.until("never shown")

    def test_a_save_during_a_run_brings_another(self):
        self.start_a_run_that_waits()
        self.save_by_rename("acting.yaml", acting(0.5))
        for expected in 1, 0.5:
            (self.folder / "out/timing.json").read_text()
            self.assertEqual(self.measured(), expected)

    def assert_ends_cleanly(self, number):
        self.assertEqual(self.process.wait(PATIENCE), -number)
        self.assertEqual(list(self.folder.rglob("*.part")), [])
        self.assertRaises(ProcessLookupError, os.killpg, self.process.pid, 0)

    def test_ctrl_c_ends_an_idle_watch(self):
        self.watch("trace")
        self.next_run()
        os.killpg(self.process.pid, signal.SIGINT)
        self.assert_ends_cleanly(signal.SIGINT)

    def test_ending_the_watch_ends_its_run(self):
        self.start_a_run_that_waits()
        self.process.terminate()
        self.assert_ends_cleanly(signal.SIGTERM)

    def test_a_review_is_written_again_with_the_keys_of_a_miss(self):
        self.watch("review", "--quality", "draft")
        self.next_run()
        data = self.folder / "out/review/data/film.js"
        self.assertNotIn("acting.yaml", data.read_text())
        self.save_by_rename("acting.yaml", acting(1.5))
        self.next_run()
        self.assertIn("acting.yaml", data.read_text())

    def test_a_run_that_is_killed_leaves_the_watch_going(self):
        self.watch("trace", "--json")
        self.assertEqual(self.measured(), 1)
        with open(f"/proc/{self.process.pid}/task/{self.process.pid}/children") as children:
            os.kill(int(children.read()), signal.SIGKILL)
        self.assertIn("the run ended with signal 9", self.next_run())
        self.save_by_rename("acting.yaml", acting(0.5))
        self.assertEqual(self.measured(), 0.5)

    def assert_each_edit_is_as_if_cold(self, *command):
        """`{}` in the command is a folder for the output."""

        def written(folder):
            files = sorted(path for path in (self.folder / folder).rglob("*") if path.is_file())
            return [path.read_bytes() for path in files]

        text, seen = ROOM, []
        self.write("film.yaml", text)
        self.watch(*(word.format("warm") for word in command))
        self.next_run()
        for before, after in ROOM_EDITS:
            self.assertEqual(text.count(before), 1, before)
            text = text.replace(before, after)
            self.save_by_rename("film.yaml", text)
            self.next_run()
            cold = [DOWEL, *(word.format("cold") for word in command)]
            self.assertLess(
                subprocess.run(cold, cwd=self.folder, capture_output=True).returncode, 2
            )
            self.assertTrue(written("warm") == written("cold"), after)
            self.assertFalse(written("warm") in seen, f"{after} changed nothing")
            seen.append(written("warm"))

    def test_what_a_still_keeps_never_shows(self):
        self.assert_each_edit_is_as_if_cold("still", "--at", "0.5", "-o", "{}/a.png")

    def test_what_a_render_keeps_never_shows(self):
        self.assert_each_edit_is_as_if_cold("render", "--no-cache", "-o", "{}/a.mp4")

    def test_what_a_review_keeps_never_shows(self):
        self.assert_each_edit_is_as_if_cold(
            "review", "--no-cache", "--quality", "draft", "-o", "{}"
        )
