"""Films that a viewer would call sound, as data that a test can change. It needs PyYAML."""

import copy
import csv
import functools
import json
import math
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import yaml

import first_cut
from harness import DOWEL, ROOT, json_lines


@dataclass
class Film:
    name: str
    data: dict  # all of its own files but the baked one, merged
    subjects: dict  # for each beat, the actor whose action it is
    walker: str  # an actor that walks,
    walk: tuple  # and two times between which it does so steadily, in view
    height: float  # that actor's, in metres
    baked: str = ""
    files: dict = field(default_factory=dict)

    @property
    def fps(self):
        return self.data.get("fps", 24)

    def beat_time(self, beat):
        return self.data["score"]["beats"][beat]["time"]

    def write(self, folder):
        texts = {"film.yaml": json.dumps(self.data, indent=1), **self.files}
        for name, text in {**texts, **({"baked.yaml": self.baked} if self.baked else {})}.items():
            (Path(folder) / name).write_text(text, encoding="utf-8")

    def joints(self, folder, actor, time):
        """Where the actor's joints are, as the film now stands."""
        self.write(folder)
        command = [DOWEL, "pose", folder, "--json", "--quiet", "--at", str(time)]
        (pose,) = json_lines(subprocess.run(command, capture_output=True, check=True).stdout)
        return [at for name, at in pose["joints"].items() if name.startswith(f"{actor}.")]

    def shot_at(self, time):
        return [shot for shot in self.data["shots"] if shot["from"] <= time + 1e-9][-1]

    def cut_to(self, camera, start, end):
        """Puts a shot in, and goes back afterwards to what was there."""
        after = dict(copy.deepcopy(self.shot_at(end)), name=f"after_{end:.2f}".replace(".", "_"))
        shots = [s for s in self.data["shots"] if not start - 0.1 < s["from"] < end + 0.1]
        start = start if shots and shots[0]["from"] == 0 else 0
        shots += [{"name": "inserted", "from": start, "camera": camera}]
        shots += [{**after, "from": end}] if end < self.data["duration"] - 0.1 else []
        self.data["shots"] = sorted(shots, key=lambda shot: shot["from"])

    def shift(self, actor, seconds):
        """All that the actor does, and the lines that it speaks."""
        own = self.data["actors"][actor]
        for name, keys in own.get("keys", {}).items():
            if isinstance(keys, list):
                own["keys"][name] = shifted(keys, seconds)
        if "poses" in own:
            own["poses"] = shifted(own["poses"], seconds)
        for steps in own.get("steps", {}).values():
            for step in steps:
                step.update({k: step[k] + seconds for k in ("lift", "land", "under") if k in step})
        for action in own.get("actions", []):
            action.update({k: action[k] + seconds for k in ("from", "to", "time") if k in action})


def shifted(keys, seconds):
    """Of those that would come before the film starts, the last is kept there."""
    moved = [[key[0] + seconds, *key[1:]] for key in keys]
    early = [[0, *key[1:]] for key in moved if key[0] <= 0]
    return early[-1:] + [key for key in moved if key[0] > 0]


def is_keyed(value):
    return isinstance(value, list) and isinstance(value[0], list)


def value_at(value, time):
    """Of a camera's vector or number. Between keys it is only near."""
    if not is_keyed(value):
        return value
    before = ([key for key in value if key[0] <= time] or value[:1])[-1]
    after = ([key for key in value if key[0] > time] or value[-1:])[0]
    share = (time - before[0]) / (after[0] - before[0]) if after[0] > before[0] else 0
    if not isinstance(before[1], list):
        return before[1] + (after[1] - before[1]) * share
    return between(before[1], after[1], share)


def between(a, b, share):
    return [p + (q - p) * share for p, q in zip(a, b)]


def merge(whole, part):
    for key, value in part.items():
        if isinstance(value, dict) and isinstance(whole.get(key), dict):
            merge(whole[key], value)
        else:
            whole[key] = value


def in_seconds(value, fps, moments):
    """With every time such as `82f` or `greet + 1` as seconds, so that the rate can change."""
    if isinstance(value, dict):
        return {key: in_seconds(item, fps, moments) for key, item in value.items()}
    if isinstance(value, list):
        return [in_seconds(item, fps, moments) for item in value]
    if isinstance(value, str) and value.endswith("f") and value[:-1].replace(".", "").isdigit():
        return float(value[:-1]) / fps
    name, *offset = str(value).split(" ")
    if name in moments:
        return round(in_seconds(moments[name], fps, moments) + float("".join(offset) or 0), 9)
    return value


@functools.cache
def read_film(path):
    """The merged data, and the text of the baked file."""
    data = yaml.safe_load(path.read_text(encoding="utf-8"))
    names = data.pop("include")
    baked = path.with_name("baked.yaml")
    for name in names:
        if name.endswith("baked.yaml"):
            baked = path.parent / name
        elif not name.startswith("<"):
            merge(data, yaml.safe_load((path.parent / name).read_text(encoding="utf-8")))
    data["include"] = [name for name in names if name.startswith("<")]
    text = baked.read_text(encoding="utf-8") if baked.exists() else ""
    moments = data.pop("moments", {})
    return json.dumps(in_seconds(data, data.get("fps", 24), moments)), text


def threshold():
    root = first_cut.folder()
    text, baked = read_film(root / "film.yaml")
    data = json.loads(text)
    with open(root / "scene/path.csv", newline="") as table:
        path = [[int(row["frame"]) / 24, float(row["dog_x_m"])] for row in csv.DictReader(table)]
    data["actors"]["dog"]["keys"]["x"] = path
    subjects = dict.fromkeys(data["score"]["beats"], "dog")
    return Film("The Threshold", data, subjects, "dog", (15.8, 18.5), 0.72, baked)


def nobody_home():
    text, baked = read_film(ROOT / "examples/nobody-home/film.yaml")
    subjects = {"knocks": "heron", **dict.fromkeys(["pops_out", "hides", "leaves"], "tortoise")}
    return Film("Nobody Home", json.loads(text), subjects, "heron", (0.7, 1.2), 1.0, baked)


def starter():
    data = json.loads(read_film(ROOT / "src/cli/commands/starter/film.yaml")[0])
    subjects = dict.fromkeys(data["score"]["beats"], "ann")
    return Film("the starter", data, subjects, "ann", (1.1, 1.5), 1.65)


def walk(chance, scale=None):
    """A person or a dog walks across a floor, stops and lifts a hand or its nose."""
    is_dog = chance.random() < 0.4
    scale = scale or chance.uniform(0.8, 1.3)
    height = (0.51 if is_dog else 1.65) * scale
    start, seconds = chance.uniform(0.4, 1.2), chance.uniform(2, 3)
    half = chance.uniform(0.3, 0.4) * seconds * height * (0.7 if is_dog else 0.5)
    yaw = chance.choice([0, 180]) + chance.uniform(-25, 25)
    ahead = math.cos(math.radians(yaw)), -math.sin(math.radians(yaw))
    stop = start + seconds
    acts = stop + chance.uniform(1, 1.4)
    side = "right" if ahead[0] > 0 else "left"  # the one nearer the camera
    keys = {
        "x": [[start, -half * ahead[0]], [stop, half * ahead[0]]],
        "z": [[start, -half * ahead[1]], [stop, half * ahead[1]]],
        "yaw": yaw,
        "walk": [[start, 0], [start + 0.4, 1], [stop - 0.4, 1], [stop, 0]],
        "nose_up" if is_dog else f"raise_{side}": [[acts, 0], [acts + 0.4, 1]],
    }
    point = "walker.nose" if is_dog else f"walker.palm_{side}"
    eye = [chance.uniform(-0.4, 0.4), chance.uniform(0.5, 1.1), chance.uniform(3, 4) + is_dog]
    floor = {"at": [0, -0.03 * height, 0], "size": [6 * height, 0.03 * height, 5 * height]}
    data = {
        "dowel": 1,
        "size": chance.choice([[320, 180], [480, 270], [400, 300]]),
        "duration": round(acts + 1.6, 1),
        "include": ["<dog>" if is_dog else "<person>"],
        "set": {"floor": {**floor, "facets": [4, 1], "ground": True}},
        "actors": {"walker": {"rig": "dog" if is_dog else "person", "scale": scale, "keys": keys}},
        "shots": [
            {
                "from": 0,
                "camera": {"at": [v * height for v in eye], "target": [0, height / 2, 0]},
            }
        ],
        "score": {"beats": {"sets_off": {"time": start + 0.2}, "lifts": {"time": acts + 0.12}}},
        "measures": {
            "sets_off": {
                "signal": {"centroid": "walker", "plane": {"z": 0}, "axis": "x"},
                "moves": 0.015 * height,
            },
            "lifts": {
                "after": "sets_off",
                "signal": {"position": point, "plane": {"z": 0}, "axis": "y"},
                "rises": (0.04 if is_dog else 0.08) * height,
                "within": 0.3,
                "until": (0.07 if is_dog else 0.25) * height,
            },
        },
    }
    subjects = {"sets_off": "walker", "lifts": "walker"}
    middle = start + seconds / 2
    return Film("a walk", data, subjects, "walker", (middle - 0.2, middle + 0.2), height)
