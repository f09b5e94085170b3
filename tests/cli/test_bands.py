"""A slow, dark gradient must not break into bands, even after the encoder has been at it."""

import itertools

import films
from harness import DowelCase, judge

WIDTH, HEIGHT, FRAMES = 256, 720, 12
DUSK = {"top": "#1f2b57", "horizon": "#d98a62", "ground": "#2a2622"}
LOOKING_UP = {"at": [0, 0, 0], "target": [0, 1, -1], "fov": 25}


def planes(frame):
    """The luma and the two chroma planes of a yuv420p frame, each as a list of its columns."""
    luma = WIDTH * HEIGHT
    cuts = [(0, luma, WIDTH), (luma, luma * 5 // 4, WIDTH // 2), (luma * 5 // 4, None, WIDTH // 2)]
    return [[frame[start:end][x::width] for x in range(width)] for start, end, width in cuts]


def flat_run(columns):
    """The mean length, over all samples, of the run of equal values that a sample is in."""
    runs = [len(list(run)) for column in columns for _, run in itertools.groupby(column)]
    return sum(run * run for run in runs) / sum(runs)


def rounded(columns):
    """The same gradient with no dither: each row's mean, rounded."""
    return [[round(sum(row) / len(row)) for row in zip(*columns)]]


class Bands(DowelCase):
    def test_flat_runs_in_a_decoded_dusk_sky_stay_short(self):
        shots = [{"camera": LOOKING_UP}]
        path = self.render(films.film(FRAMES, size=(WIDTH, HEIGHT), sky=DUSK, shots=shots))
        data = judge("ffmpeg", path, "-pix_fmt", "yuv420p", "-f", "rawvideo", "-")
        size = len(data) // FRAMES
        for index in (0, FRAMES // 2, FRAMES - 1):
            frame = data[index * size : (index + 1) * size]
            for name, columns in zip(("Y", "Cb", "Cr"), planes(frame)):
                with self.subTest(frame=index, plane=name):
                    bands = flat_run(rounded(columns))
                    self.assertGreater(bands, 16)
                    self.assertLess(flat_run(columns), bands / 2)
