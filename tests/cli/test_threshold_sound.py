"""The Threshold's sound as it comes out of the MP4, measured with nothing of Dowel's."""

import array
import json
import math
import re
import subprocess
import sys
import tempfile
import unittest
from operator import mul
from pathlib import Path
from statistics import fmean, median

import pytest

from harness import DOWEL, ROOT, SAMPLE_RATE, judge

pytestmark = [pytest.mark.slow, pytest.mark.unsanitized]

SCORER = ROOT / "bench" / "voice" / "score_voice.py"
TITLE_CARD = 3  # seconds
CALLS, SOFT = ["come here"] * 2, ["it's all right", "it's all right", "come in"]
TICK = 0.0005  # seconds over which the clicks' band is averaged
STEP = 0.01  # and over which levels are
SILENT = 1e-7  # power
FAINTEST_CLICK = 1e-6  # power over a tick: AAC leaves fainter echoes ahead of a knock
# Linear in phase and without delay: nothing under 9 kHz, and everything over 11.
CLICK_BAND = "firequalizer=gain='-100*pow(clip((11000-f)/2000,0,1),2)':zero_phase=on,atrim=0"


def powers(path, seconds, filters="anull"):
    """The mean square of both channels in each span of `seconds`."""
    samples = array.array("f", judge("ffmpeg", path, "-vn", "-af", filters, "-f", "f32le", "-"))
    size = 2 * round(seconds * SAMPLE_RATE)
    spans = (samples[start : start + size] for start in range(0, len(samples), size))
    return [sum(map(mul, span, span)) / size for span in spans]


def level(values):
    return 10 * math.log10(fmean(values))


def find_clicks(band):
    """Times at which the band is 15 dB over what is usual in both the 10 ms before and after."""
    reach, clicks = round(0.01 / TICK), []
    for i in range(reach, len(band) - reach):
        if band[i] > FAINTEST_CLICK and band[i] == max(band[i - 2 : i + 3]):
            usual = max(median(band[i - reach : i]), median(band[i + 1 : i + 1 + reach]))
            if band[i] > 10**1.5 * usual:
                clicks.append((i + 0.5) * TICK)
    return clicks


def find_speech(voice):
    """Slices of the voice's stem, parted by half a second or more, and trimmed to 30 dB down."""
    runs = []
    for i in (i for i, power in enumerate(voice) if power > SILENT):
        if not runs or (i - runs[-1][-1]) * STEP > 0.5:
            runs.append([])
        runs[-1].append(i)
    loud = [[i for i in run if voice[i] > max(voice[k] for k in run) / 1000] for run in runs]
    return [slice(run[0], run[-1] + 1) for run in loud]


def unmatched(times, others):
    return [time for time in times if min(abs(time - other) for other in others) > 0.002]


class ThresholdSound(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.film = cls.folder / "film.mp4"
        for command in (
            ["render", "--no-cache", "-o", cls.film, "--size", "64x36", "--quality", "draft"],
            ["mix", "-o", "mix.wav", "--stems", "."],
        ):
            subprocess.run([DOWEL, *command, ROOT, "--quiet"], cwd=cls.folder, check=True)
        cls.mix = powers(cls.film, STEP)[round(TITLE_CARD / STEP) :]
        cls.voice = powers(cls.folder / "voice.wav", STEP)
        cls.lines = find_speech(cls.voice)
        # Another test holds this file to a fresh one.
        cls.proof = json.loads((ROOT / "proof/sound.json").read_text())

    def test_every_touchdown_has_a_knock_within_2_ms_and_every_knock_a_touchdown(self):
        knocks = [time - TITLE_CARD for time in find_clicks(powers(self.film, TICK, CLICK_BAND))]
        touchdowns = [touchdown["time"] for touchdown in self.proof["touchdowns"]]
        self.assertGreater(len(touchdowns), 70)
        self.assertEqual(unmatched(touchdowns, knocks), [], "touchdowns with no knock")
        self.assertEqual(unmatched(knocks, touchdowns), [], "knocks with no touchdown")

    def test_calls_soft_lines_and_room_tone_have_their_levels(self):
        levels = [level(self.mix[line]) for line in self.lines]
        for found, claimed in zip(levels, self.proof["lines"], strict=True):
            self.assertAlmostEqual(found, claimed["level_dbfs"], delta=0.5)
        calls, soft = levels[: len(CALLS)], levels[len(CALLS) :]
        for call in calls:
            self.assertAlmostEqual(call, -15, delta=1.5)
            for line in soft:
                self.assertTrue(12 <= call - line <= 15, levels)
        others = map(max, self.voice, powers(self.folder / "foley.wav", STEP))
        room = level([mix for mix, other in zip(self.mix, others) if other < SILENT])
        self.assertGreaterEqual(min(soft) - room, 15)
        self.assertGreater(room, -60, "the porch is not silent")

    def test_the_true_peak_is_at_most_minus_1_dbtp(self):
        meter = "ebur128=peak=true:metadata=1,ametadata=print:file=-"
        readings = judge("ffmpeg", self.film, "-vn", "-af", meter, "-f", "null", "-").decode()
        peak = max(map(float, re.findall(r"true_peaks_ch\d=(\S+)", readings)))
        self.assertTrue(-10 < 20 * math.log10(peak) <= -1, peak)

    @pytest.mark.judge
    def test_each_line_cut_from_the_mix_is_picked_out_of_the_closed_set(self):
        """Whatever phrase the scorer asks for, it is given the same cut, with other noise."""
        for line, said in zip(self.lines, CALLS + SOFT, strict=True):
            start, end = TITLE_CARD + line.start * STEP, TITLE_CARD + line.stop * STEP
            cut = f"atrim={start - STEP}:{end + STEP}"
            judge("ffmpeg", self.film, "-vn", "-af", cut, "-y", self.folder / "cut.wav")
            command = [sys.executable, SCORER, "cp cut.wav {wav} # {text}", "--tests", "closed"]
            command += ["--takes", "1", "--json", "heard.json"]
            scorer = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
            self.assertEqual(scorer.returncode, 0, scorer.stderr)
            pairs = json.loads((self.folder / "heard.json").read_text())["closed"]
            self.assertGreater(len(pairs), 20, "phrases to choose from")
            self.assertEqual(
                {heard for _, heard in pairs}, {said}, f"at {start - TITLE_CARD:.2f} s"
            )
