"""Reads a .glb file and plays its animation, by glTF 2.0's rules and with nothing of Dowel's."""

import json
import math
import struct
from bisect import bisect_right

WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
CODES = {5123: "H", 5125: "I", 5126: "f"}


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def cross(a, b):
    return [a[k - 2] * b[k - 1] - a[k - 1] * b[k - 2] for k in range(3)]


def rotate(quaternion, vector):
    *axis, w = quaternion
    twice = [2 * x for x in cross(axis, vector)]
    return [v + w * t + c for v, t, c in zip(vector, twice, cross(axis, twice))]


def slerp(a, b, share):
    angle = math.acos(min(abs(dot(a, b)), 1))
    first, second = 1 - share, share
    if angle > 1e-3:
        first, second = (math.sin(x * angle) / math.sin(angle) for x in (first, second))
    return [first * x + math.copysign(second, dot(a, b)) * y for x, y in zip(a, b)]


class Glb:
    def __init__(self, path):
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self.json = json.loads(data[20 : 20 + length])
        self.buffer = data[28 + length :]
        self.nodes = self.json["nodes"]
        self.index = {node["name"]: i for i, node in enumerate(self.nodes)}
        self.parents = {c: i for i, node in enumerate(self.nodes) for c in node.get("children", [])}
        self.tracks = {}  # times and values, by JSON pointer
        for animation in self.json.get("animations", []):
            for channel in animation["channels"]:
                target, sampler = channel["target"], animation["samplers"][channel["sampler"]]
                if "node" in target:
                    pointer = f"/nodes/{target['node']}/{target['path']}"
                else:
                    pointer = target["extensions"]["KHR_animation_pointer"]["pointer"]
                times = [time for (time,) in self.read(sampler["input"])]
                self.tracks[pointer] = times, self.read(sampler["output"])

    def view(self, index):
        view = self.json["bufferViews"][index]
        return self.buffer[view["byteOffset"] : view["byteOffset"] + view["byteLength"]]

    def read(self, index):
        accessor = self.json["accessors"][index]
        layout = f"<{WIDTHS[accessor['type']]}{CODES[accessor['componentType']]}"
        return list(struct.iter_unpack(layout, self.view(accessor["bufferView"])))

    def node(self, name):
        return self.nodes[self.index[name]]

    def primitive(self, name):
        return self.json["meshes"][self.node(name)["mesh"]]["primitives"][0]

    def material(self, name):
        return self.json["materials"][self.primitive(name)["material"]]

    def value(self, pointer, time):
        """Always a list."""
        if pointer not in self.tracks:
            found = self.json
            for step in pointer.split("/")[1:]:
                found = found[int(step) if step.isdigit() else step]
            return found if isinstance(found, list) else [found]
        times, values = self.tracks[pointer]
        after = min(max(bisect_right(times, time), 1), len(times) - 1)
        share = min(max((time - times[after - 1]) / (times[after] - times[after - 1]), 0), 1)
        if pointer.endswith("rotation"):
            return slerp(values[after - 1], values[after], share)
        return [a + (b - a) * share for a, b in zip(values[after - 1], values[after])]

    def place(self, name, time, point=(0, 0, 0)):
        """Where a point in a node's frame is in the world."""
        index = self.index[name]
        while index is not None:
            point = [x * s for x, s in zip(point, self.nodes[index].get("scale", [1, 1, 1]))]
            point = rotate(self.value(f"/nodes/{index}/rotation", time), point)
            point = [x + t for x, t in zip(point, self.value(f"/nodes/{index}/translation", time))]
            index = self.parents.get(index)
        return point

    def camera_at(self, frame):
        cameras = (node for node in self.nodes if "camera" in node)
        (node,) = (
            c for c in cameras if c["extras"]["from_frame"] <= frame < c["extras"]["to_frame"]
        )
        return node

    def project(self, frame, point):
        """Pixels from the top left."""
        film, camera = self.json["scenes"][0]["extras"], self.camera_at(frame)
        time = frame / film["fps"]
        *axis, w = self.value(f"/nodes/{self.index[camera['name']]}/rotation", time)
        eye = self.place(camera["name"], time)
        x, y, z = rotate([*axis, -w], [p - e for p, e in zip(point, eye)])
        (fov,) = self.value(f"/cameras/{camera['camera']}/perspective/yfov", time)
        scale = film["height"] / 2 / math.tan(fov / 2) / -z
        return film["width"] / 2 + x * scale, film["height"] / 2 - y * scale
