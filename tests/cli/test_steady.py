"""Shifting a performance by any part of a frame moves its onsets by that much."""

import json
import random
import unittest

import pytest

from harness import DowelCase

try:
    import sound_films
except ImportError:
    sound_films = None

pytestmark = [pytest.mark.slow, pytest.mark.unsanitized]


@unittest.skipUnless(sound_films, "python3-yaml is not installed")
class Steady(DowelCase):
    def onsets(self, film, frames):
        for actor in film.data["actors"]:
            film.shift(actor, frames / film.fps)
        film.write(self.folder)
        timing = json.loads(self.dowel("trace", "--json").stdout)
        return {beat["name"]: beat["frame"] for beat in timing["beats"]}

    def assert_steady(self, make, shifts):
        before = self.onsets(make(), 0)
        for shift in shifts:
            for name, frame in self.onsets(make(), shift).items():
                self.assertAlmostEqual(frame - before[name], shift, delta=1, msg=(name, shift))

    def test_the_threshold_by_each_tenth_of_a_frame(self):
        def beats_alone():
            """Invariants move no onset, and their signals take most of the time."""
            film = sound_films.threshold()
            data = film.data
            data["measures"] = {name: data["measures"][name] for name in film.subjects}
            used = {measure["signal"] for measure in data["measures"].values()}
            data["signals"] = {name: data["signals"][name] for name in used}
            del data["invariants"], data["proof"]
            return film

        self.assert_steady(beats_alone, [tenths / 10 for tenths in range(-20, 21) if tenths])

    def test_nobody_home_and_generated_walks(self):
        self.assert_steady(sound_films.nobody_home, [-0.7, -0.2, 0.3])
        for seed in range(4):
            shifts = [random.Random(seed + i).uniform(-2, 2) for i in range(4)]
            self.assert_steady(lambda: sound_films.walk(random.Random(seed)), shifts)
