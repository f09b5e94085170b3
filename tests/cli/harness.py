"""Runs build/dowel as a user would, and reads what it writes with outside tools."""

import array
import json
import math
import os
import subprocess
import tempfile
import unittest
import wave
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DOWEL = ROOT / os.environ.get("BUILD", "build") / "dowel"
SANITIZED = b"__asan_init" in DOWEL.read_bytes()
CRANE = ROOT / "examples" / "crane"
SAMPLE_RATE = 48000


class DowelCase(unittest.TestCase):
    """Each test has a folder of its own, which is where its commands run."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def dowel(self, *arguments, status=0, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        command = [DOWEL, *map(str, arguments)]
        result = subprocess.run(command, cwd=self.folder, encoding="utf-8", **options)
        if result.returncode != status:
            lines = (result.stdout or "").splitlines()
            failures = [line[:500] for line in lines if "FAILS" in line or '"ok": false' in line]
            self.fail(f"{arguments} gave {result.returncode}: {result.stderr}{failures}")
        return result

    def dowel_printing(self, *arguments):
        """Its standard output, whatever its status."""
        command = [DOWEL, *map(str, arguments)]
        return subprocess.run(
            command, cwd=self.folder, capture_output=True, encoding="utf-8"
        ).stdout

    def assert_refused(self, arguments, *mentions, **options):
        """Status 2 with a message, and no result, progress or file."""
        before = self.files()
        result = self.dowel(*arguments, status=2, **options)
        for mention in mentions:
            self.assertIn(mention, result.stderr)
        self.assertNotIn("%", result.stderr)
        self.assertEqual((result.stdout, self.files()), ("", before))

    def write(self, name, content):
        """Text or bytes as they are, or anything else as JSON, which is YAML too."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, bytes):
            path.write_bytes(content)
            return path
        text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
        path.write_text(text, encoding="utf-8")
        return path

    def render(self, film, *arguments):
        """Every frame is drawn afresh, so that two renders can be compared."""
        self.write("film.yaml", film)
        self.dowel("render", "--no-cache", "-o", "film.mp4", *arguments)
        return self.folder / "film.mp4"

    def files(self):
        """All but the cache's finished entries."""
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        paths = (path for path in paths if path.suffix not in (".picture", ".sound"))
        return sorted(str(path.relative_to(self.folder)) for path in paths)


def manual_page(name):
    """The page of that name, wherever it is under docs/."""
    (path,) = (ROOT / "docs").rglob(name)
    return path


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def judge(tool, path, *arguments):
    """The output of ffmpeg or ffprobe, which must have no complaint about the file."""
    command = [tool, "-v", "error", "-i", f"file:{path}", *arguments]
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    if result.returncode or result.stderr:
        raise AssertionError(f"{tool} on {path}: {result.stderr.decode(errors='replace')}")
    return result.stdout


def probe(path, *arguments):
    return json.loads(
        judge("ffprobe", path, "-of", "json", "-show_streams", "-show_format", *arguments)
    )


def decode_frames(path, pixel_format="rgb24"):
    """Every frame of a film or a picture, as bytes, with colours converted as its tags say."""
    conversion = ["-sws_flags", "accurate_rnd+full_chroma_int", "-pix_fmt", pixel_format]
    data = judge("ffmpeg", path, "-fps_mode", "passthrough", *conversion, "-f", "rawvideo", "-")
    stream = probe(path)["streams"][0]
    depth = {"rgb24": 3, "rgb48le": 6, "gray": 1, "gray16le": 2}[pixel_format]
    size = stream["width"] * stream["height"] * depth
    return [data[start : start + size] for start in range(0, len(data), size)]


def decode_sound(path):
    """The left channel, in the units of 16-bit samples."""
    return array.array("h", judge("ffmpeg", path, "-f", "s16le", "-"))[::2]


def onsets(samples):
    """The samples that first reach a tenth of the peak after half a second below it."""
    threshold = max(map(abs, samples)) / 10
    loud = [index for index, sample in enumerate(samples) if abs(sample) >= threshold]
    return [now for last, now in zip([-math.inf, *loud], loud) if now - last > SAMPLE_RATE / 2]


def read_wav(path):
    """The file's parameters, and its samples with the channels interleaved."""
    with wave.open(str(path)) as file:
        return file.getparams(), array.array("h", file.readframes(file.getnframes()))


def mean_difference(first, second):
    return sum(abs(a - b) for a, b in zip(first, second, strict=True)) / len(first)
