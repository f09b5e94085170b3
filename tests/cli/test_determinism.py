"""Threads and kernels change no bit, and the hashes change when the film does."""

import pytest

import films
from harness import DowelCase, json_lines

pytestmark = pytest.mark.unsanitized

WAYS = [["--threads", 1], ["--threads", 2], ["--threads", 7], ["--scalar"]]


class Determinism(DowelCase):
    def hashes(self, film, *arguments):
        self.write("film.yaml", film)
        return json_lines(self.dowel("hash", "--json", *arguments).stdout)

    def test_the_hashes_are_the_same_every_way(self):
        self.write("film.yaml", films.busy(frames=30))
        first, *others = [self.dowel("hash", *way).stdout for way in WAYS]
        self.assertEqual(others, [first] * 3)
        frame = r"frame \d+ pose [0-9a-f]{16} ids [0-9a-f]{16} pixels [0-9a-f]{16}\n"
        self.assertRegex(first, rf"\A({frame}){{30}}sound [0-9a-f]{{16}}\n\Z")

    @pytest.mark.slow
    def test_the_mp4_has_the_same_bytes_every_way(self):
        film = films.busy(frames=250)  # more chunks than two threads may hold at once
        first, *others = [self.render(film, *way).read_bytes() for way in WAYS]
        self.assertEqual([other == first for other in others], [True] * 3)

    def test_a_range_hashes_as_those_frames_of_the_whole(self):
        film = films.busy(frames=30)
        self.assertEqual(self.hashes(film, "--from", "20f")[:-1], self.hashes(film)[20:-1])

    def test_an_edit_changes_the_hashes_of_what_it_touches_and_no_others(self):
        def changes(edit):
            film = films.busy(frames=30)
            before = self.hashes(film, "--from", "28f")
            edit(film)
            pairs = zip(before, self.hashes(film, "--from", "28f"))
            return {key for old, new in pairs for key in old if old[key] != new[key]}

        self.assertEqual(
            changes(lambda film: film["materials"]["red"].update(color="#0000ff")), {"pixels"}
        )
        self.assertEqual(
            changes(lambda film: film["lines"]["hello"].update(text="It goes no further.")),
            {"sound"},
        )
        self.assertEqual(
            changes(lambda film: film["actors"]["toy"]["keys"].update({"arm.pitch": 20})),
            {"pose", "ids", "pixels"},
        )
