"""`render --shot`, and its handles."""

import json

import counter
import films
from harness import DowelCase, decode_frames, decode_sound

CUTS = {"red": 0, "green": 10, "blue": 13}
FRAMES = 60


def three_walls(names=tuple(CUTS)):
    """Each shot looks at a wall of its own colour."""
    walls, materials, shots = {}, {}, []
    for channel, (name, first) in enumerate(zip(names, CUTS.values())):
        colour = "#" + "".join("ff" if i == channel else "00" for i in range(3))
        materials[f"m{channel}"] = {"kind": "glow", "color": colour, "power": 1, "figure": 0}
        at = [20 * channel, 0, 0]
        walls[f"w{channel}"] = {"at": at, "size": [5, 5, 0.1], "material": f"m{channel}"}
        camera = {"at": [at[0], 0, 4], "target": at}
        shots.append({"name": name, "from": f"{first}f", "camera": camera})
    return films.film(
        FRAMES, size=(32, 16), set=walls, materials=materials, shots=shots, cards=counter.CARDS
    )


def colours(path):
    sums = ([sum(frame[channel::3]) for channel in range(3)] for frame in decode_frames(path))
    return [list(CUTS)[levels.index(max(levels))] for levels in sums]


def lit_film():
    """Soft light and shadow, a camera that moves through its cuts, and an actor that moves."""
    tracking = {"at": [[0, [-2, 1, 4]], [0.5, [2, 1, 4]]], "target": [0, 0.3, 0]}
    return films.film(
        12,
        size=(48, 32),
        camera={"shutter": 180},
        set={"floor": {"at": [0, -0.1, 0], "size": [8, 0.1, 8], "shape": films.BLOCK}},
        rigs={"ball": {"parts": {"ball": {"at": [0, 0.5, 0], "size": [0.5] * 3}}}},
        actors={"ball": {"keys": {"x": [[0, -1], [0.5, 1]]}}},
        shots=[
            {"from": 0, "camera": {"at": [9, 6, 9], "target": [5, 0, 5]}},
            {"name": "near", "from": "4f", "camera": tracking},
            {"from": "8f", "camera": {"at": [0, 0.5, 1.7], "target": [0, 0.5, 0]}},
        ],
    )


class Shot(DowelCase):
    def shot(self, *arguments):
        return json.loads(self.dowel("render", "--json", "--shot", *arguments).stdout)

    def test_a_shot_is_its_own_frames_with_no_cards(self):
        self.write("film.yaml", three_walls())
        self.assertEqual(self.shot("green")["wrote"], ["out/shot-02-green.mp4"])
        self.assertEqual(colours(self.folder / "out/shot-02-green.mp4"), ["green"] * 3)

    def test_handles_keep_the_camera_and_share_no_wrong_chunk_with_the_film(self):
        self.write("film.yaml", three_walls())
        cut = ["red"] * 10 + ["green"] * 3 + ["blue"] * 47
        for _ in range(2):
            self.dowel("render", "--no-cards")
            self.assertEqual(colours(self.folder / "out/film.mp4"), cut)
            for name in CUTS:
                (path,) = self.shot(name, "--handles", 100)["wrote"]
                self.assertEqual(colours(self.folder / path), [name] * FRAMES)

    def test_handles_go_as_far_as_the_scene(self):
        self.write("film.yaml", three_walls())
        for name, handles, first, head, tail, frames in (
            ("green", "4f", 6, 4, 4, 11),
            ("green", "0.5", 0, 10, 12, 25),
            ("red", "00:00:00:02", 0, 0, 2, 12),
            ("blue", "1f", 12, 1, 0, 48),
            ("blue", "0", 13, 0, 0, 47),
        ):
            found = self.shot(name, "--handles", handles)
            keys = "shot", "first_frame", "head_frames", "tail_frames", "frames"
            self.assertEqual([found[key] for key in keys], [name, first, head, tail, frames])
        said = self.dowel("render", "--shot", "green", "--handles", 0.5).stderr
        self.assertIn("10 frames before the shot and 12 after it, since the scene goes no", said)

    def test_the_action_goes_on_in_the_handles(self):
        """The lamps move aside at the cut, so only a camera that is already aside reads them."""
        film = counter.film()
        for name, actor in film["actors"].items():
            if name.startswith("lamp"):
                actor["keys"]["x"] = actor["keys"]["x"][1][1]
        self.write("film.yaml", film)
        path = self.shot("aside", "--handles", "7f")["wrote"][0]
        numbers = [counter.read_pixels(frame) for frame in decode_frames(self.folder / path)]
        self.assertEqual(numbers, list(range(counter.CUT - 7, counter.FRAMES)))

    def pictures(self, folder, *arguments):
        self.dowel("render", "-o", f"{folder}/#.png", *arguments)
        return {int(path.stem): path.read_bytes() for path in (self.folder / folder).iterdir()}

    def test_frames_are_the_films_inside_the_cut_and_the_same_for_any_handles(self):
        self.write("film.yaml", lit_film())
        for quality in "final", "master":
            whole, short, long = (
                self.pictures(f"{quality}{i}", "--quality", quality, *arguments.split())
                for i, arguments in enumerate(
                    ("", "--shot near --handles 1f", "--shot near --handles 3f")
                )
            )
            self.assertEqual(sorted(long), list(range(1, 11)))
            self.assertEqual([f for f in sorted(long) if long[f] == whole[f]], [4, 5, 6, 7])
            self.assertEqual(short, {frame: long[frame] for frame in range(3, 9)})
            self.assertEqual(len(set(long.values())), len(long))

    def test_sound_and_subtitles_are_those_of_the_same_range(self):
        film = three_walls()
        film["rigs"] = {"ann": {"parts": {"body": {"size": [0.1] * 3}}}}
        film["actors"] = {"ann": {"at": [20, 0, 1]}}
        film["lines"] = {"call": {"time": "5f", "text": "Over here", "speaker": "ann"}}
        self.write("film.yaml", film)
        self.dowel("render", "--no-cache", "--from", "2f", "--to", "21f", "-o", "range.mp4")
        self.shot("green", "--handles", "8f", "-o", "shot.mp4")
        sound = decode_sound(self.folder / "shot.mp4")
        self.assertGreater(max(sound), 100)
        self.assertEqual(sound, decode_sound(self.folder / "range.mp4"))
        self.assertIn("00:00.125 --> ", (self.folder / "shot.vtt").read_text())

    def test_a_name_cannot_lead_out_of_the_folder(self):
        names = "../../up", "a\nb %d/#'$.png", "é" * 200
        self.write("film/film.yaml", three_walls(names))
        for name in names:
            self.dowel("render", "film", "--no-cache", "--shot", name)
        written = "shot-01-______up", "shot-02-a_b__d_____png", "shot-03-" + "é" * 50
        self.assertEqual(self.files(), ["film/film.yaml", *(f"film/out/{w}.mp4" for w in written)])

    def test_shots_of_one_name_are_told_apart_by_number(self):
        self.write("film.yaml", three_walls(("wide", "1", "wide")))
        self.assert_refused(["render", "--shot", "wide"], "--shot 1 ", "--shot 3 ", "0.542 s")
        self.assertEqual(self.shot("3")["wrote"], ["out/shot-03-wide.mp4"])
        self.assertEqual(self.shot("1")["wrote"], ["out/shot-02-1.mp4"])

    def test_mistakes(self):
        self.write("film.yaml", three_walls())
        for arguments, message in (
            ("--shot gren", 'the nearest shot is "green"'),
            ("--shot 4", "a number from 1 to 3"),
            ("--shot red --to 1", "--shot or a range"),
            ("--handles 1", "name it with --shot"),
            ("--shot red --handles -1", "a length of 0 or more"),
            ("--shot red --handles soon", "a length of 0 or more"),
            ("--shot red --handles 1 --chunk 1/2 -o share", "--handles or --chunk"),
        ):
            self.assert_refused(["render", *arguments.split()], message)
