"""Whatever goes wrong, there is a message, earlier work is whole, and no stray file is left."""

import resource
import signal
import subprocess

import builds
import films
from harness import DOWEL, DowelCase

EARLIER = "the earlier film"


def limit(kind, most):
    return lambda: resource.setrlimit(kind, (most, most))


class Faults(DowelCase):
    def setUp(self):
        super().setUp()
        self.write("film.yaml", films.busy(frames=24000))
        self.earlier = self.write("out/film.mp4", EARLIER)

    def assert_nothing_changed(self):
        self.assertEqual(self.files(), ["film.yaml", "out/film.mp4"])
        self.assertEqual(self.earlier.read_text(), EARLIER)

    def test_an_interrupted_render_leaves_the_earlier_film(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            with subprocess.Popen(
                [DOWEL, "render", "--no-cache"], cwd=self.folder, stderr=subprocess.PIPE, text=True
            ) as render:
                self.addCleanup(render.kill)
                self.assertIn("Rendering", render.stderr.readline())
                under_way = self.files()
                render.send_signal(number)
                self.assertIn("interrupted", render.stderr.read())
            self.assertEqual(len(under_way), 3)
            self.assertEqual(render.returncode, -number)
            self.assert_nothing_changed()

    def test_a_missing_encoder_is_named_and_leaves_no_file(self):
        lacking = builds.with_other_library(self.folder, "libavcodec", b"libx264\0", b"???????\0")
        self.assert_refused(["render", "-o", "new.mp4"], "libx264 is missing", **lacking)
        self.dowel("still", "--at", 0, "-o", "still.png", **lacking)

    def test_a_destination_that_cannot_be_written_is_reported_before_any_work(self):
        for command in (["render"], ["mix"], ["still", "--at", 0], ["say", "Hello."]):
            self.assert_refused(
                [*command, "-o", "film.yaml/x"], "cannot write film.yaml/x: Not a directory"
            )
            self.assert_refused([*command, "-o", "out"], "cannot write out: Is a directory")
        self.assert_refused(["mix", "-o", "a.wav", "--stems", "film.yaml"], "film.yaml/voice.wav")
        self.assert_refused(["render", "-o", "/dev/stdout"], "not a pipe")

    def test_a_write_that_fails_midway_stops_the_render(self):
        for threads in (1, 7):
            small_files = limit(resource.RLIMIT_FSIZE, 100_000)
            result = self.dowel("render", "--threads", threads, status=2, preexec_fn=small_files)
            self.assertIn("cannot write out/film.mp4: File too large", result.stderr)
            self.assertNotIn("100%", result.stderr)
            self.assert_nothing_changed()

    def test_exhausted_memory_is_reported(self):
        arguments = ["still", "--at", 0, "--size", "8192x8192", "--threads", 1, "-o", self.earlier]
        result = self.dowel(*arguments, status=2, preexec_fn=limit(resource.RLIMIT_DATA, 200 << 20))
        self.assertIn("out of memory", result.stderr)
        self.assert_nothing_changed()

    def test_results_that_cannot_be_printed_are_a_failure(self):
        with open("/dev/full", "w") as full:
            result = self.dowel("pose", "--json", status=2, stdout=full)
        self.assertIn("standard output: No space left on device", result.stderr)
