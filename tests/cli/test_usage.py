"""Help, usage errors, times, messages about files, paths and progress."""

import fcntl
import json
import os
import pty
import re
import struct
import subprocess
import termios

import films
from harness import CRANE, DOWEL, DowelCase, json_lines, probe


class Usage(DowelCase):
    def test_every_command_has_help_with_an_example(self):
        commands = re.findall(r"^  (\w+) ", self.dowel("--help").stdout, re.MULTILINE)
        self.assertLessEqual(set("render still pose mix say check hash".split()), set(commands))
        for command in commands:
            text = self.dowel(command, "--help").stdout
            self.assertRegex(text, rf"(?s)\AUsage: dowel {command}\s.*Example:\n.*dowel {command}")
            self.assertEqual(self.dowel("help", command).stdout, text)

    def test_version(self):
        self.assertRegex(self.dowel("--version").stdout, r"\Adowel \d+\.\d+\.\d+\n\Z")

    def test_bad_usage_says_what_is_wrong(self):
        self.write("film.yaml", films.film(10))
        for line, mention in [
            ("", "Usage:"),
            ("rendre", 'nearest is "render"'),
            ("--quiet render", "a command must come before --quiet"),
            ("render --colour", "unknown option --colour"),
            ("render -x", "unknown option -x"),
            ("render --at 0", "--at does not apply"),
            ("check --size 2x2", "--size does not apply"),
            ("hash -o file", "--output does not apply"),
            ("render . extra", 'unexpected "extra"'),
            ("render -o", "--output needs a value"),
            ("render --output=", "--output needs a value"),
            ("render --scalar=yes", "--scalar takes no value"),
            ("render --quality best", "draft, final or master"),
            ("still --at 0 -o a.png --pass normal", "color, id or depth"),
            ("still -o a.png", "--at T is needed"),
            ("still --at 0", "-o PATH is needed"),
            ("say -o a.wav", "TEXT is needed"),
            ("pose --at 0 --to 1f", "not both"),
            *[(f"render --threads {n}", "from 1 to") for n in ("0", "-1", "2.5", "9" * 30)],
            *[(f"render --size {s}", "WxH") for s in ("64", "0x2", "2x", "2x2x2", "2x99999")],
        ]:
            with self.subTest(line):
                self.assert_refused(line.split(), mention)

    def test_options_may_come_before_the_film_and_cards_and_cache_may_be_declined(self):
        options = ["--no-cards", "--no-cache", "--quality=draft", "--to=2f", "--size=32x18"]
        self.dowel("render", *options, "-o", "a.mp4", CRANE)
        self.assertEqual(probe(self.folder / "a.mp4")["streams"][0]["nb_frames"], "2")


class Times(DowelCase):
    def setUp(self):
        super().setUp()
        self.write("film.yaml", films.busy(frames=48))

    def frames(self, *arguments):
        poses = json_lines(self.dowel("pose", "--json", *arguments).stdout)
        return [pose["frame"] for pose in poses]

    def test_a_time_is_seconds_a_frame_or_a_beat(self):
        for time, frame in [("1.02", 24), ("1.03", 25), ("47f", 47), ("late", 36), ("0", 0)]:
            self.assertEqual(self.frames("--at", time), [frame])

    def test_a_range_leaves_out_its_end(self):
        self.assertEqual(self.frames("--from", "early", "--to", "15f"), [12, 13, 14])
        self.assertEqual(self.frames("--from", "46f", "--to", "2"), [46, 47])

    def test_a_bad_time_is_refused_with_what_would_do(self):
        for option, time in [("--at", "2"), ("--at", "-1"), ("--from", "48f"), ("--at", "99999")]:
            self.assert_refused(["pose", option, time], f"{option} {time} ", "0 to 47f (1.958 s)")
        self.assert_refused(["pose", "--to", "49f"], "0 to 48f (2.000 s)")
        self.assert_refused(["render", "--from", "late", "--to", "early"], "(12f)", "(36f)")
        self.assert_refused(["pose", "--to", "0"], "no frames")
        self.assert_refused(["pose", "--at", "erly"], 'the nearest beat is "early"')
        self.assert_refused(["pose", "--at", "nan"], "is not seconds")


class Messages(DowelCase):
    def crane_with(self, *replacements, ending=""):
        text = (CRANE / "film.yaml").read_text()
        for old, new in replacements:
            text = text.replace(old, new)
        self.write("show/film.yaml", text + ending)

    def test_a_good_film_passes_and_check_writes_nothing(self):
        result = self.dowel("check", CRANE)
        self.assertEqual((result.stdout, result.stderr), ("0 mistakes, 0 warnings\n", ""))
        self.assertEqual(self.files(), [])

    def test_every_mistake_is_given_with_its_file_line_and_column(self):
        self.crane_with(("scale: 1.4", "scael: 1.4"), ("material: red", "material: rde"))
        result = self.dowel("check", "show", "--json", status=2)
        self.assertRegex(result.stderr, r"(?m)^show/film.yaml:36:5: .*scael.*scale")
        self.assertRegex(result.stderr, r"(?m)^show/film.yaml:23:\d+: .*rde.*red")
        found = json.loads(result.stdout)
        self.assertEqual((found["ok"], found["mistakes"]), (False, 2))
        self.assertEqual(sorted(finding["line"] for finding in found["findings"]), [23, 36])
        self.assert_refused(["render", "show"], result.stderr)

    def test_a_key_beyond_the_last_frame_is_only_a_warning(self):
        self.crane_with(("[2.5, 90]", "[3.5, 90]"))
        result = self.dowel("check", "show")
        self.assertRegex(result.stderr, r"\Ashow/film.yaml:40:\d+: warning: ")
        self.assertEqual(result.stdout, "0 mistakes, 1 warning\n")
        self.assertEqual(self.dowel("pose", "show", "--at", 0, "--quiet").stderr, "")

    def test_check_finds_every_line_that_cannot_be_spoken(self):
        lines = [f"  l{i}: {{time: {i}, text: {text}}}\n" for i, text in enumerate("木A火")]
        self.crane_with(ending="lines:\n" + "".join(lines))
        messages = self.dowel("check", "show", status=2).stderr
        self.assertRegex(
            messages, r"\Ashow/film.yaml:47:23: .*木.*\nshow/film.yaml:49:23: .*火.*\n\Z"
        )

    def test_a_missing_film_is_named(self):
        self.assert_refused(["render"], "film.yaml", "No such file")
        self.assert_refused(["pose", "elsewhere.yaml"], "elsewhere.yaml", "No such file")


class Paths(DowelCase):
    def test_spaces_quotes_and_unicode_work_in_every_path(self):
        name = 'http: it\'s "a" 100%d é 木'
        film = films.busy(frames=30)
        self.write(f"{name}/{name} set.yaml", {"set": film.pop("set")})
        self.write(f"{name}/{name}.yaml", {**film, "include": [f"{name} set.yaml"]})
        wrote = []
        for command, *arguments in [
            ["render"],
            ["render", "-o", f"{name} too/{name}.mp4"],
            ["still", "--at", 0, "--pass", "id", "-o", f"{name}.png"],
            ["mix", "-o", f"{name}.wav", "--stems", f"{name} stems"],
        ]:
            result = self.dowel(command, f"{name}/{name}.yaml", "--json", *arguments)
            wrote += json.loads(result.stdout)["wrote"]
        self.assertEqual(sorted(wrote), [file for file in self.files() if "yaml" not in file])
        self.assertEqual(wrote[:4:2], [f"{name}/out/film.mp4", f"{name} too/{name}.mp4"])
        self.assertIn("set.floor", (self.folder / f"{name}.json").read_text())
        self.assertEqual(probe(self.folder / wrote[2])["streams"][0]["nb_frames"], "30")


class Progress(DowelCase):
    def setUp(self):
        super().setUp()
        self.write("film.yaml", films.film(60))

    def on_terminal(self, columns, *arguments):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        environment = {**os.environ, "TERM": "xterm"}
        shown = b""
        with subprocess.Popen(
            [DOWEL, *arguments], cwd=self.folder, stderr=terminal, env=environment
        ) as process:
            os.close(terminal)
            try:
                while block := os.read(screen, 4096):
                    shown += block
            except OSError:  # how Linux reports that the other end has closed
                pass
        self.assertEqual(process.returncode, 0)
        return shown.decode()

    def test_a_terminal_gets_one_line_with_a_bar_and_the_time_left(self):
        bars, summary = self.on_terminal(80, "render").split("\r\x1b[KDrew")
        self.assertRegex(bars, r"\A\rRendering \[-+\] +1% +1/60 frames")
        self.assertRegex(bars, r"\rRendering \[#+\] 100%  60/60 frames  0:00 left\x1b\[K\Z")
        self.assertNotIn("\n", bars)
        self.assertIn("60 frames", summary)

    def test_the_bar_fits_a_narrow_terminal(self):
        for columns in (50, 20):
            bars = re.findall(r"\r(.*?)\x1b\[K", self.on_terminal(columns, "render", "--no-cache"))
            self.assertIn("100%", bars[-2])
            self.assertLess(max(map(len, bars)), columns)

    def test_a_pipe_gets_plain_lines(self):
        command = [DOWEL, "hash"]
        shown = subprocess.run(command, cwd=self.folder, capture_output=True).stderr.decode()
        self.assertRegex(shown, r"\A(Hashing +\d+% +\d+/60 frames[ :0-9a-z]*\n){2,}\Z")
        self.assertIn("100%", shown)

    def test_quiet_is_silent(self):
        self.assertEqual(self.on_terminal(80, "render", "--quiet"), "")
        result = self.dowel("render", "--quiet")
        self.assertEqual((result.stdout, result.stderr), ("", ""))
