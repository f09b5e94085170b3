"""`dowel export`, read back in plain Python and held to `dowel pose` and to known answers."""

import math
import struct

from films import BLOCK, film
from glb import Glb, cross, dot
from harness import CRANE, DowelCase, decode_frames, json_lines

LIGHTS = "/extensions/KHR_lights_punctual/lights"


def top(frames, keys):
    """A pointer 1 m long."""
    rig = {"points": {"tip": {"at": [1, 0, 0]}}, "parts": {"body": {"size": [0.1] * 3}}}
    return film(frames, rigs={"top": rig}, actors={"top": {"keys": keys}})


def busy_film():
    """Every way in which a joint, a camera or a light can move."""
    joints = {
        "hip": {"offset": [0.1, 0.5, 0]},
        "arm": {"parent": "hip", "offset": [0.2, 0.1, 0.3]},
        "eye": {
            "parent": "arm",
            "offset": [0.1, 0, 0],
            "anchors": {"front": [0.1, 0, 0], "rear": [0, 0.2, 0.1]},
        },
    }
    parts = {"arm": {"joint": "arm", "at": [0.1, 0, 0], "turn": [170, 40, 20], "size": [0.1] * 3}}
    rig = {"joints": joints, "parts": parts, "points": {"arm": {"joint": "eye", "at": [0.1] * 3}}}
    keys = {
        "x": [[0, -0.5], [0.9, 0.5]],
        "yaw": [[0, 0], [0.9, 360]],
        "roll": 20,
        "hip.pitch": [[0, 0], [0.5, 205]],
        "hip.y": [[0, 0, "hold"], [0.5, 0.2]],
        "arm.roll": [[0, -100], [0.9, 100]],
        "arm.z": [[0, 0], [0.9, 0.2]],
    }
    crane_down = {"at": [[0.5, [0, 6, 0]], [0.9, [3, 1, -4]]], "fov": [[0.5, 30], [0.9, 60]]}
    shots = [
        {"name": "front", "from": 0, "camera": {"at": [0, 1, 5], "target": [0, 0, 0]}},
        {"name": "above", "from": 0.5, "camera": {"target": [0, 0, 0], **crane_down}},
    ]
    torch = {"kind": "spot", "at": [0, 3, 4], "power": [[0, 1], [0.5, 8]], "color": "#ff8000"}
    return film(
        24,
        rigs={"toy": rig},
        actors={"toy": {"scale": 1.5, "pivot": [0.1, 0.3, -0.2], "keys": keys}},
        shots=shots,
        lights={"torch": {**torch, "cone": [[0, 40], [0.5, 180]]}},
    )


class ExportCase(DowelCase):
    def export(self, source, *arguments):
        if isinstance(source, dict):
            source = self.write("film.yaml", source)
        self.dowel("export", source, "-o", "film.glb", *arguments)
        return Glb(self.folder / "film.glb")

    def poses(self, *arguments):
        return json_lines(self.dowel("pose", "--json", *arguments).stdout)

    def assert_near(self, found, expected, within):
        self.assertLess(math.dist(found, expected), within, f"{found} is not {expected}")


class Motion(ExportCase):
    def assert_follows(self, glb, poses):
        for frame, pose in enumerate(poses):
            for name, place in pose["joints"].items():
                self.assert_near(glb.place(name, frame / 24), place, 1e-5)
            for name, place in pose["points"].items():
                self.assert_near(glb.place(f"{name}.point", frame / 24), place, 1e-5)
                self.assert_near(glb.project(frame, place), pose["screen"][name], 1e-3)

    def test_every_frame_is_where_pose_says_in_the_world_and_on_the_screen(self):
        self.assert_follows(self.export(busy_film()), self.poses())

    def test_a_range_starts_at_0_and_has_only_its_own_shots(self):
        frames = ("--from", "14f", "--to", "20f")
        glb = self.export(busy_film(), *frames)
        self.assert_follows(glb, self.poses(*frames))
        self.assertEqual([camera["name"] for camera in glb.json["cameras"]], ["above"])
        self.assertEqual(glb.json["scenes"][0]["extras"]["first_frame"], 14)
        self.assertAlmostEqual(max(times[-1] for times, _ in glb.tracks.values()), 5 / 24)

    def test_long_turns_go_the_long_way_even_within_one_frame(self):
        for degrees in (205, 244, 360, -360, 1080):
            for frames in (1, 12):
                keys = {"yaw": [[0, 0, "linear"], [f"{frames}f", degrees]]}
                glb = self.export(top(frames + 1, keys))
                for step in range(51):
                    angle = math.radians(degrees * step / 50)
                    tip = glb.place("top.tip.point", frames / 24 * step / 50)
                    self.assert_near(tip, [math.cos(angle), 0, -math.sin(angle)], 1e-4)
                ((_, turns),) = glb.tracks.values()
                self.assertGreater(min(map(dot, turns, turns[1:])), 0.9)

    def test_a_held_angle_that_jumps_does_not_spin(self):
        glb = self.export(top(3, {"yaw": [[0, 0, "hold"], ["1f", 370]]}))
        self.assert_near(glb.place("top.tip.point", 0.9 / 24), [1, 0, 0], 1e-6)

    def test_what_never_changes_has_no_keys_and_a_hold_has_two(self):
        glb = self.export(top(240, {"yaw": 30, "x": [["100f", 0], ["103f", 1]]}))
        self.assertEqual(list(glb.tracks), [f"/nodes/{glb.index['top']}/translation"])
        ((times, _),) = glb.tracks.values()
        self.assertEqual([round(time * 24) for time in times], [0, 100, 101, 102, 103, 239])
        self.assertNotIn("animations", self.export(top(24, {"yaw": 30})).json)

    def test_a_light_points_at_its_target_and_keeps_its_keys(self):
        glb = self.export(busy_film())
        self.assert_near(glb.place("light.torch", 0, [0, 0, -5]), [0, 0, 0], 1e-6)
        self.assert_near(glb.value(f"{LIGHTS}/0/color", 0), [1, 0.21586, 0], 1e-5)
        self.assert_near(glb.value(f"{LIGHTS}/0/intensity", 0.5), [8 * math.pi], 1e-5)
        self.assert_near(glb.value(f"{LIGHTS}/0/spot/outerConeAngle", 0), [math.radians(20)], 1e-6)


class Models(ExportCase):
    def corners(self, glb, name, attribute):
        primitive = glb.primitive(name)
        values = glb.read(primitive["attributes"][attribute])
        return [values[index] for (index,) in glb.read(primitive["indices"])]

    def test_a_ball_is_smooth_and_a_box_is_flat_and_both_face_outward(self):
        ball = {"size": [0.5] * 3, "at": [1, 2, 3], "turn": [90, 0, 0]}
        glb = self.export(film(1, set={"ball": ball, "box": {"size": [1, 2, 3], "facets": [4, 1]}}))
        self.assert_near(glb.place("set.ball", 0, [1, 0, 0]), [1, 2, 2], 1e-9)
        for at, normal in zip(*(self.corners(glb, "set.ball", a) for a in ("POSITION", "NORMAL"))):
            self.assert_near(at, [x / 2 for x in normal], 1e-4)
        normals = self.corners(glb, "set.box", "NORMAL")
        self.assertEqual({round(max(map(abs, normal)), 5) for normal in normals}, {1})
        for name, volume in (("set.ball", math.pi / 6), ("set.box", 48)):
            at = self.corners(glb, name, "POSITION")
            found = sum(dot(a, cross(b, c)) for a, b, c in zip(at[::3], at[1::3], at[2::3])) / 6
            self.assertAlmostEqual(found / volume, 1, delta=0.01)

    def test_equal_parts_share_a_mesh_and_colours_are_linear(self):
        materials = {
            "grey": {"kind": "brass", "color": "#808080"},
            "lit": {"kind": "glow", "color": "#ff0000", "power": 3},
        }
        uses = {"a": "grey", "b": "grey", "c": "lit"}
        parts = {name: {"size": [1, 1, 1], "material": use} for name, use in uses.items()}
        glb = self.export(film(1, materials=materials, set=parts))
        self.assertEqual(glb.node("set.a")["mesh"], glb.node("set.b")["mesh"])
        self.assertEqual(glb.primitive("set.a")["attributes"], glb.primitive("set.c")["attributes"])
        brass, glow = glb.material("set.a")["pbrMetallicRoughness"], glb.material("set.c")
        self.assert_near(brass["baseColorFactor"], [0.21586] * 3 + [1], 1e-5)
        self.assertEqual(brass["metallicFactor"], 1)
        self.assert_near(glow["emissiveFactor"], [1, 0, 0], 1e-9)
        strength = glow["extensions"]["KHR_materials_emissive_strength"]
        self.assertEqual(strength, {"emissiveStrength": 3})

    def test_a_mark_is_in_the_texture_where_it_was_painted(self):
        mark = {"at": [0, 0.3, 0.95], "facing": [0, 0, 1], "size": [0.4, 0.4], "color": "#c00000"}
        ball = {"size": [1, 1, 1], "material": "blue", "marks": {"spot": mark}}
        glb = self.export(film(1, materials={"blue": {"color": "#204080"}}, set={"ball": ball}))
        png = glb.view(glb.json["images"][0]["bufferView"])
        (self.folder / "texture.png").write_bytes(png)
        (texels,) = decode_frames(self.folder / "texture.png")
        width, height = struct.unpack_from(">II", png, 16)
        seen = {True: set(), False: set()}
        corners = (self.corners(glb, "set.ball", a) for a in ("POSITION", "TEXCOORD_0"))
        for (x, y, z), (u, v) in zip(*corners):
            from_middle = math.hypot(x, y - 0.3) if z > 0 else 1
            if abs(from_middle - 0.4) > 0.06:
                start = 3 * (int(v * height) * width + int(u * width))
                seen[from_middle < 0.4].add(texels[start : start + 3].hex())
        self.assertEqual(seen, {True: {"c00000"}, False: {"204080"}})


class Files(ExportCase):
    def test_the_bytes_are_always_the_same(self):
        self.write("film.yaml", busy_film())
        self.dowel("export")
        self.dowel("export", "--scalar", "--threads", 1, "-o", "again.glb")
        first, second = (self.folder / name for name in ("out/film.glb", "again.glb"))
        self.assertEqual(first.read_bytes(), second.read_bytes())

    def test_quality_sets_how_fine_the_meshes_are(self):
        block = film(1, set={"block": {"size": [1, 1, 1], "shape": BLOCK}})
        sizes = [len(self.export(block, "--quality", q).buffer) for q in ("draft", "master")]
        self.assertLess(2 * sizes[0], sizes[1])

    def test_another_format_or_an_empty_range_is_refused(self):
        self.assert_refused(["export", CRANE, "-o", "crane.gltf"], "end the name in .glb")
        self.assert_refused(["export", CRANE, "-o", "a.glb", "--from", 1, "--to", 1], "no frames")
