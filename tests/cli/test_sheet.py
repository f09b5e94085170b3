"""Contact sheets and onion skins, against stills and against where `pose` says things are."""

import json

import films
from harness import DowelCase, decode_frames, json_lines, probe

SIZE = (160, 90)
BLACK = {"top": "#000000", "horizon": "#000000", "ground": "#000000"}


def rolling(frames=48, way=1.5, **sections):
    """A white ball crosses a black view under a still one. The camera jumps at frame 36."""
    ball = {"joint": "root", "size": [0.2] * 3, "material": "light"}
    rig = {"joints": {"root": {}}, "parts": {"ball": ball}, "points": {"hub": {"joint": "root"}}}
    near = {"at": [0, 0, 4], "target": [0, 0, 0], "fov": films.FOV}
    far = {"at": [2, 1, 9], "target": [1, 1, 0], "fov": films.FOV}
    film = films.film(
        frames,
        size=SIZE,
        sky=BLACK,
        materials={"light": {"kind": "glow", "color": "#ffffff", "power": 1, "figure": 0}},
        rigs={"ball": rig},
        actors={
            "ball": {"keys": {"x": [[0, -way, "linear"], ["47f", way]]}},
            "moon": {"rig": "ball", "at": [-1.5, 0.75, 0]},
        },
        shots=[
            {"name": "near", "from": 0, "camera": near},
            {"name": "far", "from": "36f", "camera": far},
        ],
    )
    return {**film, **sections}


class Picture:
    def __init__(self, path):
        self.data = decode_frames(path)[0]
        self.width = probe(path)["streams"][0]["width"]

    def at(self, x, y):
        start = 3 * (int(y) * self.width + int(x))
        return tuple(self.data[start : start + 3])

    def crop(self, left, top, width, height, **_):
        starts = (3 * (y * self.width + left) for y in range(top, top + height))
        return b"".join(self.data[start : start + 3 * width] for start in starts)


def bright_bounds(data, width):
    places = [divmod(i, width) for i, level in enumerate(data[1::3]) if level > 128]
    rows, columns = zip(*places)
    return min(columns), min(rows), max(columns) + 1, max(rows) + 1


class SheetCase(DowelCase):
    def setUp(self):
        super().setUp()
        self.write("film.yaml", rolling())

    def panels(self, *arguments):
        said = json.loads(self.dowel("sheet", "--json", *arguments).stdout)
        self.path = self.folder / said["wrote"][0]
        return said["panels"]


class ContactSheets(SheetCase):
    def test_panels_are_stills(self):
        self.write("film.yaml", films.busy(48))
        for options in [], ["--overlay", "time,beat,joints", "--size", "96x120"]:
            panels = self.panels("--count", 4, *options)
            self.assertEqual(self.path, self.folder / "out/sheet.png")
            sheet = Picture(self.path)
            for panel in panels[1::2]:
                self.dowel("still", "--at", f"{panel['frame']}f", "-o", "a.png", *options)
                self.assertTrue(sheet.crop(**panel) == decode_frames(self.folder / "a.png")[0])

    def test_which_frames_are_shown(self):
        self.write("film.yaml", rolling(score={"beats": {"middle": {"time": 1}}}))
        for line, frames in [
            ("--count 3 --to 41f", [0, 20, 40]),
            ("--every 20", [0, 20, 40]),
            ("--every 2f --count 3 --from 1", [24, 26, 28]),
            ("--from 45f", [45, 46, 47]),
            ("--at middle", range(12, 37, 3)),
            ("--at 1f --count 3", [1, 4, 7]),
            ("--at 47f --count 3 --every 10", [27, 37, 47]),
            ("--at middle --every 20", [4, 24, 44]),
            ("--at middle --onion", range(12, 37, 6)),
        ]:
            panels = self.panels("--size", "16x9", "-o", "a.jpg", *line.split())
            self.assertEqual([panel["frame"] for panel in panels], list(frames), line)

    def test_a_beat_is_marked_under_the_nearest_panel_alone(self):
        self.write("film.yaml", rolling(score={"beats": {"<b>%s|-->": {"time": "17f"}}}))
        panels = self.panels("--every", 20, "--size", "400x40")
        sheet = Picture(self.path)
        lines = (sheet.crop(p["left"], p["top"] + 40, 400, 56) for p in panels)
        yellow = [any(r > b + 100 for r, b in zip(line[::3], line[2::3])) for line in lines]
        self.assertEqual(yellow, [False, True, False])

    def test_a_figure_that_travels_is_followed_at_one_scale_across_a_cut(self):
        self.write("film.yaml", rolling(actors={"ball": rolling()["actors"]["ball"]}))
        panels = self.panels("--on", "ball", "--count", 3)
        sheet = Picture(self.path)
        heights = []
        for panel in panels:
            left, top, right, bottom = bright_bounds(sheet.crop(**panel), SIZE[0])
            self.assertAlmostEqual((left + right) / 2, SIZE[0] / 2, delta=3)
            self.assertAlmostEqual((top + bottom) / 2, SIZE[1] / 2, delta=3)
            heights.append(bottom - top)
        self.assertGreater(min(heights), 0.7 * SIZE[1])
        self.assertLessEqual(max(heights) - min(heights), 2)

    def test_a_figure_that_stays_has_one_view_across_a_cut(self):
        self.write("film.yaml", rolling(actors={"moon": rolling()["actors"]["moon"]}))
        panels = self.panels("--on", "moon.root", "--count", 3)
        sheet = Picture(self.path)
        self.assertEqual(len({sheet.crop(**panel) for panel in panels}), 1)

    def test_threads_and_kernels_change_no_byte(self):
        self.write("film.yaml", films.busy(48))
        for kind in [], ["--onion"], ["--on", "toy.arm"]:
            files = set()
            for machine in ["--threads", 1], ["--threads", 5], ["--scalar"]:
                self.panels("--count", 5, "--size", "96x54", *kind, *machine)
                files.add(self.path.read_bytes())
            self.assertEqual(len(files), 1, kind)

    def test_the_name_chooses_the_format(self):
        for command in ["sheet", "--count", 1], ["still", "--at", 0]:
            for name, codec in ("a.JPG", "mjpeg"), ("a.png", "png"):
                self.dowel(*command, "-o", name)
                self.assertEqual(probe(self.folder / name)["streams"][0]["codec_name"], codec)

    def test_bad_usage_says_what_is_wrong(self):
        self.write("film.yaml", rolling(480))
        for line, mention in [
            ("sheet --every 1", "480 frames, and a sheet shows at most 120: try --every 4"),
            ("sheet --count 121", "at most 120"),
            ("sheet --onion --count 17", "at most 16"),
            ("sheet --every 0.5", "whole number of frames"),
            ("sheet --size 4000x4000", "too large"),
            ("sheet --onion --columns 2", "not both"),
            ("sheet --on ball.rot", 'nearest is "ball.root"'),
            ("sheet --overlay time,joint", 'nearest is "joints"'),
            ("render --overlay time,", 'not ""'),
            ("still --at 0 --pass id --overlay time -o a.png", "only the color pass"),
            ("still --at 0 --pass depth -o a.jpg", ".png"),
        ]:
            self.assert_refused(line.split(), mention)


class OnionSkins(SheetCase):
    def test_ghosts_and_trails_are_where_one_camera_sees_them(self):
        size = ["--size", "640x360"]
        panel = self.panels("--onion", "--at", "24f", "--every", 20, *size)[0]
        sheet = Picture(self.path)
        self.write("uncut.yaml", rolling(shots=rolling()["shots"][:1]))
        poses = json_lines(self.dowel("pose", "uncut.yaml", "--json", *size).stdout)

        def seen(frame, below, point="ball.hub"):
            x, y = poses[frame]["screen"][point]
            return sheet.at(panel["left"] + x, panel["top"] + y + below)

        red, _, blue = seen(4, 15)
        self.assertGreater(blue, red + 30, "earlier is blue")
        red, _, blue = seen(44, 15)
        self.assertGreater(red, blue + 30, "later is orange, and ignores the cut")
        self.assertGreater(min(seen(24, 15)), 180, "the moment itself is solid")
        for frame in 14, 34:
            self.assertLess(max(seen(frame, 15)), 30, "nothing lies between")
            self.assertGreater(min(seen(frame, 0)), 120, "but the trail")
        self.assertLess(max(seen(0, 0, "moon.hub")), min(seen(24, 15)), "what is still is muted")
