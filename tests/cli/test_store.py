"""The cache as a store: resuming, damage, its limit, and sharing it. The bytes never change."""

import fcntl
import json
import os
import signal
import subprocess
import time

import pytest

import builds
import films
from harness import DOWEL, DowelCase

pytestmark = pytest.mark.unsanitized


def painted(colour, frames=140):
    film = films.busy(frames, (48, 32))
    film["materials"]["red"]["color"] = colour
    return film


class StoreCase(DowelCase):
    def setUp(self):
        super().setUp()
        self.cache = self.folder / "out/cache"
        self.use(painted("#ff0000"))

    def use(self, film):
        self.plain = self.render(film).read_bytes()

    def counts(self, *arguments, **options):
        """Chunks drawn and reused, and whether the sound was. The bytes must be right."""
        result = self.dowel("render", "--json", *arguments, **options)
        self.warnings = [line for line in result.stderr.splitlines() if "warning" in line]
        self.assertTrue((self.folder / "out/film.mp4").read_bytes() == self.plain)
        said = json.loads(result.stdout)
        return said["chunks_drawn"], said["chunks_reused"], said["sound_reused"]

    def entries(self, pattern="*"):
        return sorted(self.cache.glob(pattern))

    def size(self, pattern="*"):
        return sum(path.stat().st_size for path in self.entries(pattern))

    def start(self, *arguments):
        command = [DOWEL, "render", "--quiet", *arguments]
        process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process


class Reuse(StoreCase):
    def test_a_second_render_draws_nothing_on_any_threads_or_kernels(self):
        self.assertEqual(self.counts(), (3, 0, False))
        self.assertEqual(self.counts("--threads", 5, "--scalar"), (0, 3, True))
        self.assertEqual(self.warnings, [])
        self.assertIn("Drew 0 chunks and reused 3, and the sound\n", self.dowel("render").stderr)

    def test_no_cache_neither_reads_nor_writes(self):
        self.assertFalse(self.cache.exists())
        self.counts()
        before = [(path, path.stat().st_mtime_ns) for path in self.entries()]
        self.assertEqual(self.counts("--no-cache"), (3, 0, False))
        self.assertEqual([(path, path.stat().st_mtime_ns) for path in self.entries()], before)

    def test_a_range_reuses_its_whole_chunks_and_progress_counts_the_rest(self):
        self.counts()
        self.plain = self.render(painted("#ff0000"), "--from", "40f").read_bytes()
        self.assertIn("8/8 frames", self.dowel("render", "--from", "40f").stderr)
        self.assertEqual(self.counts("--from", "40f"), (0, 3, True))

    def test_a_card_outlasts_a_change_of_the_scenes_length(self):
        cards = {"title": {"duration": 3}, "end": {"duration": 1}}
        for frames, expected in ((10, (4, 0, False)), (11, (1, 3, False))):
            self.use(films.film(frames, cards=cards))
            self.assertEqual(self.counts(), expected)

    @pytest.mark.slow
    def test_another_build_reuses_nothing(self):
        self.counts()
        self.assertEqual(self.counts(**builds.of_other_sources(self.folder)), (3, 0, False))
        said = self.dowel("render", **builds.with_other_x264(self.folder)).stderr
        self.assertIn("Drew 3 chunks and reused 0\n", said)


@pytest.mark.slow
class Interruption(StoreCase):
    def test_a_killed_render_resumes_and_its_strays_are_swept(self):
        self.use(painted("#ff0000", frames=960))
        render = self.start("--threads", "1")
        while len(self.entries("*.picture")) < 2:
            self.assertIsNone(render.poll())
            time.sleep(0.002)
        render.kill()
        self.assertEqual(render.wait(), -signal.SIGKILL)
        kept = len(self.entries("*.picture"))
        strays = {path.parent.name for path in self.folder.rglob(".dowel-*.part")}
        self.assertEqual(strays, {"out", "cache"})
        self.assertEqual(self.counts(), (20 - kept, kept, False))
        self.assertEqual((list(self.folder.rglob("*.part")), self.warnings), ([], []))

    def test_the_files_of_a_living_writer_are_not_swept(self):
        ended = self.start("--version")
        ended.wait()
        here = self.write(f"out/cache/.dowel-{os.getpid()}-0.part", "")
        elsewhere = self.write(f"out/cache/.dowel-{ended.pid}-0.part", "")
        ancient = self.write(f"out/cache/.dowel-{os.getpid()}-1.part", "")
        os.utime(ancient, (0, 0))
        with open(elsewhere) as held:
            fcntl.flock(held, fcntl.LOCK_EX)
            self.counts()
        self.assertEqual(set(self.entries("*.part")), {here, elsewhere})


@pytest.mark.slow
class Damage(StoreCase):
    def test_an_entry_is_reported_and_made_again(self):
        self.counts()
        first, second, _ = self.entries("*.picture")
        (sound,) = self.entries("*.sound")
        for path, expected in ((first, (1, 2, True)), (sound, (0, 3, False))):
            whole = path.read_bytes()
            flips = [whole[:i] + bytes([whole[i] ^ 4]) + whole[i + 1 :] for i in (0, 7, 9, -99)]
            for content in (*flips, b"", whole[:-1], whole + b"\0", second.read_bytes()):
                path.write_bytes(content)
                self.assertEqual(self.counts(), expected)
                (warning,) = self.warnings
                self.assertIn(f"{path.name}: warning: this cache entry is damaged", warning)
                self.assertTrue(path.read_bytes() == whole)

    def test_an_entry_that_is_not_a_file_is_replaced(self):
        self.counts()
        path = self.entries("*.picture")[0]
        for make in (os.mkfifo, os.mkdir):
            path.unlink()
            make(path)
            self.assertEqual(self.counts(), (1, 2, True))
            self.assertTrue(path.is_file())

    def test_a_cache_that_cannot_be_written_is_one_warning(self):
        self.write("out/cache", "a file")
        self.assertEqual(self.counts(), (3, 0, False))
        (warning,) = self.warnings
        self.assertRegex(warning, "out/cache: warning: .*Not a directory")


@pytest.mark.slow
class Limit(StoreCase):
    def test_what_was_used_least_recently_goes_first(self):
        self.counts()
        limit = ["--cache-limit", self.size() + self.size("*.picture") * 3 // 2]
        notes = self.write("out/cache/notes.txt", "not an entry")
        os.utime(notes, (0, 0))
        for colour, reused in [("#fa0000", 0), ("#ff0000", 3), ("#f50000", 0), ("#ff0000", 3)]:
            self.use(painted(colour))
            self.assertEqual(self.counts(*limit)[1], reused, colour)
            self.assertLessEqual(self.size() - notes.stat().st_size, limit[1])
        self.use(painted("#fa0000"))
        self.assertLess(self.counts(*limit)[1], 3)

    def test_a_film_too_large_for_it_keeps_what_fits(self):
        self.counts()
        pictures = self.size("*.picture")
        self.assertEqual(self.counts("--cache-limit", 0), (0, 3, True))
        self.assertEqual(self.entries(), [])
        limit = ["--cache-limit", pictures - 1, "--threads", 1]
        self.assertEqual(self.counts(*limit), (3, 0, False))
        self.assertIn("needs a larger --cache-limit", self.warnings[0])
        self.assertEqual(self.counts(*limit), (1, 2, False))

    def test_it_takes_units(self):
        self.counts()
        size = self.size()
        self.counts("--cache-limit", f"{size // 1024 + 1}k")
        self.assertEqual(self.size(), size)
        self.counts("--cache-limit", f"{(size - 1) // 1024}K")
        self.assertLess(self.size(), size)
        for text in ("-1", "1.5G", "G", "1X", "1GG", "99999999T", "9" * 30):
            self.assert_refused(["render", f"--cache-limit={text}"], "such as 500M")


@pytest.mark.slow
class Sharing(StoreCase):
    def test_renders_at_once_agree_even_as_they_push_out_each_others_entries(self):
        self.use(painted("#ff0000", frames=336))
        for limit in ("10K", "1G"):
            names = [f"{limit}-{i}.mp4" for i in range(3)]
            renders = [self.start("--cache-limit", limit, "-o", name) for name in names]
            self.assertEqual([render.wait() for render in renders], [0, 0, 0])
            self.assertEqual({(self.folder / name).read_bytes() for name in names}, {self.plain})
        self.assertEqual((self.counts(), self.warnings), ((0, 7, True), []))
        self.assertEqual(len(self.entries()), 8)
