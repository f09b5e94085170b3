"""Times as moments, timecode, and bars and beats: in a film, in a table and on the command line."""

import json

from harness import DowelCase

FILM = """dowel: 1
{head}
rigs: {{peg: {{parts: {{peg: {{size: [0.1, 0.1, 0.1]}}}}}}}}
actors:
  peg: {{keys: {{x: [[0, 0, linear], [{time}, 1]]}}}}
"""
MOMENTS = "duration: 20\nmoments: {throw: 6.2, back: throw + 5, wind-up: throw-1, go 2: 3f}"
TEMPO = "duration: 20\ntempo: {bpm: 120, from: 1, changes: [{bar: 3, bpm: 60, beats: 3}]}"


class Times(DowelCase):
    def key_time(self, head, time):
        """The peg moves a metre at a steady speed, so its place in frame 1 tells the time."""
        self.write("film.yaml", FILM.format(head=head, time=time))
        pose = json.loads(self.dowel("pose", "--json", "--at", "1f").stdout)
        return pose["time"] / pose["joints"]["peg.root"][0]

    def frame_at(self, time):
        return json.loads(self.dowel("pose", "--json", "--at", time).stdout)["frame"]

    def test_each_form_gives_its_time(self):
        ntsc = "fps: 29.97\nduration: 700"
        for head, time, seconds in [
            (MOMENTS, "throw", 6.2),
            (MOMENTS, "throw - 0.6", 5.6),
            (MOMENTS, "throw-6f", 5.95),
            (MOMENTS, "throw \u2212 1e-1", 6.1),
            (MOMENTS, "back+1", 12.2),
            (MOMENTS, "wind-up", 5.2),
            (MOMENTS, "wind-up - 0.2", 5),
            (MOMENTS, "go 2 + 00:00:01:00", 1.125),
            (MOMENTS, '"00:00:08:06"', 8.25),
            (MOMENTS, "00:00:08:06", 8.25),
            (MOMENTS, "01:00:08:06", 8.25),
            ('duration: 20\ntimecode: "00:59:58:00"', "01:00:08:06", 10.25),
            ("duration: 4000", "01:00:08:06", 3608.25),
            (ntsc, '"00:01:00;02"', 1800 * 1.001 / 30),
            (ntsc, '"01;10;00;00"', 17982 * 1.001 / 30),
            (f'{ntsc}\ntimecode: "01:00:00;00"', "01:01:00:02", 1800 * 1.001 / 30),
            (ntsc, "00:01:00:02", 1802 * 1.001 / 30),
            ("duration: 20\ntempo: 96", "3|2", 9 * 60 / 96),
            (TEMPO, "2|3.5", 4.25),
            (TEMPO, "4|2", 9),
            (f"{TEMPO}\nmoments: {{hit: 4|2}}", "hit + 1", 10),
            ("duration: 20\ntempo: {bpm: 60, from: in}\nmoments: {in: 2}", "2|1", 6),
        ]:
            with self.subTest(time):
                self.assertAlmostEqual(self.key_time(head, time), seconds, places=6)

    def test_each_mistake_has_its_line_and_cause(self):
        for head, time, *mentions in [
            (MOMENTS, "trow + 1", "film.yaml:6:", "unknown moment 'trow'", "'throw'"),
            ("duration: 9", "throw", "film.yaml:5:", "`moments`"),
            ("moments: {a: b + 1, b: a - 1}", 1, "film.yaml:2:", "cycle", "a, then b, then a"),
            ("moments: {a: a}", "a", "film.yaml:2:", "cycle"),
            ("moments: {a: 1|1}\ntempo: {bpm: 60, from: a}", 1, "cycle", "the tempo"),
            ("moments: {12f: 1}", 1, "film.yaml:2:", "reads as a time"),
            ("moments: {a: [1]}", 1, "film.yaml:2:", "must be a time"),
            ("moments: {a: 1}\nscore: {beats: {b: {time: a}}}", "b", ":6:", "unknown moment 'b'"),
            ("duration: 9", "00:00:01:24", "film.yaml:5:", "frames go up to 23"),
            ("duration: 9", "00:00:61:00", "film.yaml:5:", "go up to 59"),
            ("duration: 9", '"00:00:01;00"', "film.yaml:5:", "drop frame"),
            ("fps: 29.97", '"00:01:00;01"', "film.yaml:5:", "skips this label"),
            ("duration: 9", "2|1", "film.yaml:5:", "need a tempo"),
            ("tempo: 90", "2|5", "film.yaml:5:", "has 4 beats"),
            ("tempo: 90", "0|1", "film.yaml:5:", "count from 1|1"),
            ("tempo: {bpm: 9, changes: [{bar: 5}, {bar: 3}]}", 1, "film.yaml:2:", "out of order"),
            ("timecode: 1 hour", 1, "film.yaml:2:", "must be a timecode"),
            ("moments: {a: 1}\ncards: {title: {duration: a}}", 1, ":3:", "a length of time"),
        ]:
            with self.subTest(head=head, time=time):
                self.write("film.yaml", FILM.format(head=head, time=time))
                self.assert_refused(["pose"], *mentions)
                found = json.loads(self.dowel("check", "--json", status=2).stdout)["findings"]
                self.assertEqual([each["kind"] for each in found].count("mistake"), 1, found)

    def test_a_long_chain_of_moments_is_read(self):
        chain = "".join(f"\n  m{i}: m{i + 1} + 1e-4" for i in range(50000))
        self.assertAlmostEqual(self.key_time(f"duration: 9\nmoments:{chain}\n  m50000: 1", "m0"), 6)

    def test_moments_serve_wherever_a_time_goes(self):
        film = """dowel: 1
moments: {{a: 0.5, b: a + 12f}}
duration: {end}
include: <person>
actors:
  ann:
    rig: person
    keys: {{x: {{csv: path.csv, time: t, value: x}}}}
    poses: [[{a}, easy], [{b}, {{}}]]
    steps: {{left: [{{lift: {a}, land: {b}, under: {b}}}]}}
lines: {{oh: {{time: {a}, text: Oh}}}}
sounds: {{air: {{kind: wind, level: [[{a}, -60], [{b}, -30]]}}}}
lights: {{sun: {{kind: sun, power: [[{a}, 1], [{b}, 3]]}}}}
shots: [{{from: 0}}, {{from: {b}, camera: {{at: [[{b}, [0, 1, 3]], [1.3, [1, 1, 3]]]}}}}]
score: {{beats: {{goes: {{time: {b}}}}}}}
signals: {{x: {{channel: ann.x}}}}
invariants: {{early: {{signal: x, at_most: 0, to: {a}}}}}
proof: {{actors: {{ann: {{passages: {{step: {{from: {a}, to: {b}}}}}}}}}}}
"""
        results = []
        for times in dict(a="a", b="b", end="b + 0.5"), dict(a=0.5, b=1, end=1.5):
            self.write("film.yaml", film.format(**times))
            self.write("path.csv", "t,x\n{a},0\n{b},0.05\n".format(**times))
            hashes = self.dowel("hash", "--size", "32x18", "--quality", "draft").stdout
            proof = self.dowel_printing("proof", "--size", "32x18", "--quality", "draft", "--json")
            results.append((hashes, json.loads(proof)["claims"]))
        self.assertEqual(*results)

    def test_the_command_line_takes_them_too(self):
        score = "score: {beats: {lands: {time: 2}, throw: {time: 1}}}"
        self.write("film.yaml", FILM.format(head=f"{MOMENTS}\ntempo: 120\n{score}", time=1))
        times = "throw", "back - 1f", "00:00:01:03", "2|1", "lands", "lands + 0.5"
        self.assertEqual([self.frame_at(time) for time in times], [149, 268, 27, 48, 48, 60])
        self.assert_refused(["pose", "--at", "bakc + 1"], 'the nearest moment is "back"')
        self.assert_refused(["pose", "--at", "0:0:1:30"], "frames go up to 23")
