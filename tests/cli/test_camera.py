"""The keys of the film's camera and of a shot's."""

import films
from harness import DowelCase, decode_frames

GREY = {"top": "#606060", "horizon": "#606060", "ground": "#606060"}


class Keys(DowelCase):
    def level_at(self, moment):
        self.dowel("still", "--at", moment, "-o", "still.png")
        (pixels,) = decode_frames(self.folder / "still.png", "gray")
        return sum(pixels) / len(pixels)

    def test_a_shot_takes_what_it_leaves_out_from_the_film(self):
        shots = [{"from": 0}, {"from": "1f", "camera": {"exposure": 0}}]
        self.write("film.yaml", films.film(2, sky=GREY, camera={"exposure": 1}, shots=shots))
        self.assertAlmostEqual(self.level_at("0f"), 132.8, delta=0.5)  # twice the light of 0x60
        self.assertAlmostEqual(self.level_at("1f"), 0x60, delta=0.5)

    def test_values_out_of_range_and_keys_out_of_place_are_refused(self):
        for sections, mention in [
            ({"camera": {"shutter": 361}}, "360"),
            ({"camera": {"aperture": 2.8}}, "2.8"),
            ({"camera": {"fov": 30}}, "fov"),
            ({"shots": [{"camera": {"focus": [[0, 1], [1, 0]]}}]}, "0.01"),
            ({"shots": [{"camera": {"bloom": 0.5}}]}, "bloom"),
        ]:
            with self.subTest(sections):
                self.write("film.yaml", films.film(48, **sections))
                self.assert_refused(["still", "--at", "0", "-o", "a.png"], "film.yaml:1", mention)
