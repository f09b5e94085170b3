"""--score with the markers of other programs. The times come back through `dowel trace`."""

import json
import random
import unicodedata

import mido
from mido import MetaMessage

import markers
from harness import DowelCase, manual_page

FILMS_OWN = {"stops": 2, "looks_back": 7, "comes": 14}
SCORE = {"looks_back": 8.25, "comes": 13.5}
BOTH = {**FILMS_OWN, **SCORE}


class MarkerCase(DowelCase):
    def setUp(self):
        super().setUp()
        self.film()

    def film(self, beats=FILMS_OWN, **keys):
        rule = {"signal": {"top": "ball"}, "rises": 1}
        film = {
            "dowel": 1,
            "size": [16, 16],
            "duration": 15,
            "rigs": {"ball": {"parts": {"ball": {"size": [0.2] * 3}}}},
            "actors": {"ball": {}},
            "measures": dict.fromkeys([*beats, "sits"], rule),
            "score": {"beats": {name: {"time": beats[name], "tolerance": 0.1} for name in beats}},
        }
        self.write("film.yaml", {**film, **keys})

    def save(self, name, content):
        if isinstance(content, mido.MidiFile):
            content.save(self.folder / name)
        elif isinstance(content, bytes):
            (self.folder / name).write_bytes(content)
        elif content is not None:
            self.write(name, content)

    def times(self, name, content=None):
        """The ball never moves, so every beat misses."""
        self.save(name, content)
        result = self.dowel("trace", "--json", "--score", name, status=1)
        self.warnings = [line for line in result.stderr.splitlines() if line.startswith(name)]
        self.beats = json.loads(result.stdout)["beats"]
        return {beat["name"]: beat["score"] for beat in self.beats}

    def assert_reads(self, name, content=None, expected=BOTH):
        self.assertEqual((self.times(name, content), self.warnings), (expected, []), content)

    def assert_mistake(self, name, content, *mentions):
        self.save(name, content)
        self.assert_refused(["trace", "--score", name], *mentions)


class Formats(MarkerCase):
    def test_each_program_from_each_hour(self):
        for name, write in markers.FORMATS.items():
            for hours in 0, 1, 10:
                with self.subTest(name=name, hours=hours):
                    write(self.folder / name, SCORE, 24, start=hours * 3600)
                    self.assert_reads(name)

    def test_the_films_timecode_gives_any_other_start(self):
        self.film(timecode="00:59:52:00")
        for name, write in markers.FORMATS.items():
            with self.subTest(name=name):
                write(self.folder / name, SCORE, 24, start=3592)
                self.assert_reads(name)
        self.assert_reads("a.txt", "8.25\t8.25\tlooks_back\n13.5\t13.5\tcomes\n")
        self.assert_mistake("a.csv", "comes,3590\n", "a.csv:1:7:", "2 s before", "`timecode`")

    def test_an_early_start_is_taken_from_an_export_but_not_from_a_plain_table(self):
        self.film(timecode="00:00:03:00")
        markers.reaper(self.folder / "a.csv", SCORE, 24, start=3)
        self.assert_reads("a.csv")
        self.assert_reads("a.csv", "looks_back,8.25\ncomes,00:00:16:12\n")

    def test_an_hour_at_a_television_rate_is_never_guessed_in_silence(self):
        self.film(fps=23.976)
        self.assertEqual(self.times("a.csv", "comes,3613.5\n")["comes"], 13.5)
        self.assertIn("3603.6 s", self.warnings[0])
        self.assert_reads("a.csv", "name,frame\ncomes,86640\n", {**FILMS_OWN, "comes": 10.01})
        self.film(fps=23.976, timecode="01:00:00:00")
        self.assert_reads("a.csv", "comes,3613.6\n", {**FILMS_OWN, "comes": 10})

    def test_drop_frame(self):
        self.film(fps=29.97, timecode="00:00:50;00")
        table = "Marker Name\tIn\ncomes\t00;01;00;02\n"
        self.assert_reads("a.csv", table, {**FILMS_OWN, "comes": 10.01})

    def test_a_timeline_at_another_rate_shows_in_any_marker(self):
        table = "name,time\ncomes,00:00:13:12\nthunder,00:00:14:27\n"
        self.assert_mistake("a.csv", table, "a.csv:3:9:", "go up to 23", "`fps`")

    def test_measures_need_a_tempo(self):
        markers.reaper(self.folder / "a.csv", SCORE, 24, ruler="measures")
        self.assert_mistake("a.csv", None, "a.csv:2:15:", "'5.1.50'", "no `tempo`")
        self.film(tempo=120)
        self.assert_reads("a.csv")

    def test_whole_numbers_of_no_known_unit_are_refused(self):
        markers.reaper(self.folder / "a.csv", SCORE, 24, ruler="samples")
        self.assert_mistake("a.csv", None, "a.csv:2:15:", "'396000'", "samples")
        self.assert_mistake("a.csv", "cue,ms\ncomes,13500\n", "a.csv:2:7:", "no known unit")
        self.assert_mistake("a.csv", "1,comes,13.5\n", "a.csv:1:1:", "add a header")

    def test_plain_tables(self):
        self.film(tempo=120, moments={"throw": 8, "comes": 13})
        for table in (
            "time,name\n8.25,looks_back\n13.5,comes\n",
            "Beat,Frame\nlooks_back,198\ncomes,324\n",
            "looks_back,198f\ncomes,7|4",
            "0:08.25,looks_back\n00:00:13:12,comes\n",
            "looks_back,throw + 6f\ncomes,comes + 0.5\n",
            "looks_back;8,25\ncomes;13,5\n",
            'looks_back,"8,25"\ncomes,"13,500"\n',
            "\ufeffCues, reel 1\r\n\r\nName;Time (s);Who\r\n;;\r\ncomes;13,5;\r\nlooks_back;8,250;",
            "sep=|\nname|time\nlooks_back|8.25\ncomes|13.5\n",
            "#,Name,Start,End\nR1,looks_back,8.25,9\nM1,comes,13.5,\nM2,stops,2,\nM3,,4,\n",
            "Nom\tMot\tDébut\tFin\n\t\t0:01\t0:01\nlooks_back\t\t0:08.25\t0:09\ncomes\t\t0:13.5\t",
        ):
            with self.subTest(table=table):
                self.assert_reads("A.CSV", table)

    def test_slips_in_a_table(self):
        for table, *mentions in (
            ("name,time\ncomes,13,5\n", "a.csv:2:7:", "write 13.5"),
            ('name,time\ncomes,"1,250"\n', "a.csv:2:7:", "decimals or thousands"),
            ('name,time\ncomes,"3,613.5"\n', "a.csv:2:7:", "thousands"),
            ("name,time\ncomes,soon\n", "a.csv:2:7:", "'soon'"),
            ("comes,n/a\nstops,2\n", "a.csv:1:7:", "'n/a'"),
            ("n/a\t1.5\tcomes\n2.5\t2.5\tstops\n", "a.csv:1:1:", "'n/a'"),
            ("name,time\ncomes,\n", "a.csv:2:1:", "has no time"),
            ("name,time\ncomes,-1\n", "a.csv:2:7:", "1 s before"),
            ("name,time\ncomes,1e9\n", "a.csv:2:7:", "more than 1000000 s"),
            ("name,time,Time\ncomes,1,2\n", "a.csv:1:11:", "named twice"),
            ("name,time\n", "a.csv: ", "no markers"),
            ("", "a.csv:1:1:", "no markers"),
            ("comes,1\n".encode("utf-16-le"), "a.csv:1:2:", "UTF-8"),
        ):
            with self.subTest(table=table):
                self.assert_mistake("a.csv", table, *mentions)

    def test_labels(self):
        for labels in (
            "8.25\t9.5\tlooks back\n\\\t100.0\t-1.0\n10\t10\t\n13.5\t13.5\tcomes\n\\\t1\t2\n",
            "\ufeff8,250\t8,250\tlooks back\r\n\r\n13,500\t13,500\tcomes",
            "8.25\tlooks back\r13.5\tcomes\r",
            "8.25    8.25    looks back\n13.5  13.5  comes\n",
        ):
            self.assert_reads("a.txt", labels)

    def test_a_table_under_the_other_endings(self):
        for name in "a.txt", "a.tsv":
            markers.premiere(self.folder / name, SCORE, 24)
            self.assert_reads(name)

    def test_the_manuals_example(self):
        table = manual_page("scores.md").read_text().split("```")[1].removeprefix("csv\n")
        self.assertEqual(self.times("cues.csv", table), {**BOTH, "looks_back": 8.2})

    def test_limits(self):
        self.assertEqual(self.times("a.csv", "comes,1\n" * 10000)["comes"], 1)
        self.assert_mistake("a.csv", "comes,1\n" * 10001, "a.csv:10001:1:", "10000 markers")
        self.assert_mistake("a.txt", " " * (2**20 + 1), "a.txt: ", "1048576 bytes")
        self.assert_mistake("a.mid", bytes(2**24 + 1), "a.mid: ", "16777216 bytes")
        self.assert_mistake("none.mid", None, "none.mid: cannot read it")


class Matching(MarkerCase):
    def test_a_beat_keeps_its_tolerance_and_a_measure_gains_a_beat(self):
        self.times("a.csv", "LOOKS-BACK,1\nSits,9\n")
        found = [(beat["name"], beat["score"], beat["tolerance"]) for beat in self.beats]
        expected = [
            ("looks_back", 1, 0.1),
            ("stops", 2, 0.1),
            ("sits", 9, 0.25),
            ("comes", 14, 0.1),
        ]
        self.assertEqual(found, expected)

    def test_accents(self):
        self.film({"réveil": 1})
        table = "name,time\nRÉVEIL,3\n"
        self.assert_reads("a.csv", unicodedata.normalize("NFD", table), {"réveil": 3})
        self.assert_mistake("a.csv", table.encode("latin-1"), "a.csv:2:1:", "Latin-1")
        for charset in "latin-1", "utf-8":
            file = song([MetaMessage("marker", text="Réveil", time=960)], charset=charset)
            self.assert_reads("a.mid", file, {"réveil": 1})

    def test_an_exact_name_wins(self):
        self.film({"lie_down": 1, "liedown": 2})
        self.assert_reads("a.csv", "liedown,3\n", {"lie_down": 1, "liedown": 3})
        self.assert_mistake("a.csv", "\nLie Down,3\n", "a.csv:2:1:", "'lie_down' and 'liedown'")

    def test_two_markers_for_a_beat_must_agree(self):
        self.assert_reads("a.csv", "comes,13.5\nComes,324f\nlooks_back,8.25\n")
        mentions = "a.csv:2:1:", "13.5 s (line 1) and 13 s (line 2)"
        self.assert_mistake("a.csv", "comes,13.5\nComes,13\n", *mentions)

    def test_a_note_names_a_beat_that_no_marker_names(self):
        table = (
            "Name,Notes,Record In\nMarker 1,looks back,0:08.25\ndoor,comes,0:12\ncomes,,0:13.5\n"
        )
        self.assertEqual(self.times("a.csv", table), BOTH)

    def test_the_rest_are_listed(self):
        self.times("a.csv", "name,time\ncomes,13\n2-pop,-2\nlook back,8\n")
        (warning,) = self.warnings
        self.assertRegex(warning, "^a.csv:3:1: .*2 markers match no beat")
        self.assertIn("'2-pop' (line 3), 'look back' (line 4, perhaps for 'looks_back')", warning)
        self.assert_mistake("a.csv", "verse,1\n", "no marker matches", "stops, looks_back, comes")

    def test_one_beyond_the_end(self):
        self.assertEqual(self.times("a.csv", "comes,15\n")["comes"], 15)
        self.assertIn("beyond the last frame", self.warnings[0])

    def test_check_finds_the_mistakes_of_both_files(self):
        self.film(tempo="fast", moments={"a": "b"}, measures={"comes": 1})
        self.write("a.csv", "name,time\ncomes,a\nstops,2|1\nlooks_back,soon\n")
        printed = self.dowel("check", "--score", "a.csv", status=2).stderr
        self.assertRegex(printed, "(?s)a.csv:4:12:.*film.yaml:1:")


def song(*tracks, **options):
    options = {"ticks_per_beat": 480, "type": int(len(tracks) > 1), **options}
    return mido.MidiFile(tracks=[mido.MidiTrack(track) for track in tracks], **options)


def random_track(chance, names):
    def message():
        return chance.choice(
            [
                MetaMessage("set_tempo", tempo=chance.randint(200000, 900000)),
                MetaMessage("text", text="comes"),
                mido.Message("note_on", note=60),
                mido.Message("note_on", note=64),
                mido.Message("program_change"),
                mido.Message("aftertouch"),
                mido.Message("pitchwheel"),
                mido.Message("sysex", data=[6] * 200),
            ]
        )

    track = [message() for _ in range(30)]
    track += [MetaMessage(chance.choice(["marker", "cue_marker"]), text=name) for name in names]
    chance.shuffle(track)
    return [event.copy(time=chance.choice([0, 90, 400])) for event in track]


class Midi(MarkerCase):
    def test_times_agree_with_mido(self):
        for seed in range(8):
            chance = random.Random(seed)
            shares = [["comes"], [], ["stops", "looks_back"]] if seed % 2 else [FILMS_OWN]
            file = song(*(random_track(chance, names) for names in shares))
            found, now = self.times("a.MIDI", file), 0
            for message in file:
                now += message.time
                if message.type in ("marker", "cue_marker"):
                    self.assertAlmostEqual(found.pop(message.text), now, delta=0.00051)
            self.assertEqual(found, {})

    def test_a_division_in_frames_ignores_the_tempo(self):
        track = MetaMessage("set_tempo", tempo=1), MetaMessage("marker", text="comes", time=12000)
        for rate, seconds in (25, 12), (24, 12.5), (30, 10), (29, 10.01):
            file = song(track, ticks_per_beat=-rate * 256 + 40)
            self.assert_reads("a.mid", file, {**FILMS_OWN, "comes": seconds})

    def test_the_smpte_offset_is_the_timecode_of_the_first_bar(self):
        offset = MetaMessage("smpte_offset", frame_rate=24, minutes=59, seconds=58, frames=12)
        file = song([offset, MetaMessage("marker", text="comes", time=9600)])
        self.assert_reads("a.mid", file, {**FILMS_OWN, "comes": 8.5})

    def test_a_marker_is_placed_by_its_track_and_tick(self):
        comes, coda = (MetaMessage("marker", text=name, time=96) for name in ("comes", "Coda"))
        self.times("a.mid", song([comes], [coda]))
        self.assertIn("'Coda' (track 2, tick 96)", self.warnings[0])

    def test_files_that_cannot_be_used(self):
        track = [MetaMessage("marker", text="comes")]
        self.assert_mistake("a.mid", song(track, type=2), "format 2")
        self.assert_mistake("a.mid", song([MetaMessage("set_tempo", tempo=0)]), "no time")
        self.assert_mistake("a.mid", song(track, ticks_per_beat=0), "no valid length")
        self.assert_mistake("a.mid", song([]), "no markers")
        self.assert_mistake("a.mid", "comes,1", "not a Standard MIDI File")
        self.save("a.mid", song(track, track))
        whole = (self.folder / "a.mid").read_bytes()
        for size in range(4, len(whole), 3):
            self.assert_mistake("a.mid", whole[:size], "a.mid: ", "cut short")


class Yaml(MarkerCase):
    def scored(self, beats, **keys):
        score = {"beats": {name: {"time": time} for name, time in beats.items()}}
        return self.times("a.score", {"dowel": 1, "score": score, **keys})

    def test_it_replaces_the_whole_score_and_may_use_the_films_clock(self):
        self.film(moments={"a": 1, "b": "a + 1"}, tempo={"bpm": 60, "from": "a"})
        beats = {"stops": "a", "comes": "b", "sits": "2|1"}
        self.assertEqual(self.scored(beats), {"stops": 1, "comes": 2, "sits": 5})
        self.assertEqual(self.scored(beats, moments={"a": 3}), {"stops": 3, "comes": 2, "sits": 5})
        self.assertEqual(self.scored(beats, tempo=80), {"stops": 1, "comes": 2, "sits": 3})

    def test_a_cycle_in_its_moments_is_located(self):
        text = "dowel: 1\nmoments: {a: a + 1}\nscore: {}\n"
        self.assert_mistake("a.yaml", text, "a.yaml:2:14:", "cycle")
