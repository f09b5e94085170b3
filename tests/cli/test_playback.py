"""The MP4 file plays in a browser."""

import pytest

import films
from browsing import report_of
from harness import DowelCase

pytestmark = pytest.mark.judge


class Playback(DowelCase):
    def test_it_plays_to_the_end_and_seeks_to_the_right_frames(self):
        report = report_of("playback.html", self.render(films.flash_and_knock(60, [48])))
        self.assertEqual((report["width"], report["height"]), (64, 48))
        self.assertAlmostEqual(report["duration"], 2.5, delta=0.001)
        self.assertGreater(report["soundBytes"], 0)
        self.assertEqual([level > 128 for level in report["levels"]], [False, True, False])
