"""How `mix`, `proof` and `render` grow with the cast and with the length."""

import json
import math
import tempfile
from pathlib import Path
from typing import Callable

from figures import Goal, Record, number, ratios, spread, table
from workshop import DOWEL, Run, Workshop, run, times_of

MOST_GROWTH = 12
SECONDS, STRIDE_SECONDS = 4, 4
COMMANDS = {"mix": "mix.wav", "proof": "proof", "render": "film.mp4"}


def grid(count: int, pitch: float) -> list[tuple[float, float]]:
    """Places on the floor, as close together for any count, in a square behind the origin."""
    side = math.ceil(math.sqrt(count))
    return [((k % side - side // 2) * pitch, -(k // side) * pitch) for k in range(count)]


def stage(actors: Record, seconds: int, eye: list[float], **more: object) -> Record:
    floor = {"at": [0, -0.15, 0], "size": [80, 0.05, 80], "facets": [4, 1]}
    return {
        "dowel": 1,
        "size": [640, 360],
        "duration": seconds,
        "shots": [{"from": 0, "camera": {"at": eye, "target": [0, 0.3, -2]}}],
        "lights": {"sun": {"kind": "sun", "at": [3, 6, 4]}},
        "actors": actors,
        "score": {"beats": {"starts": {"time": 0.5, "tolerance": 0.5}}},
        "measures": {"starts": {"signal": {"centroid": "a0"}, "moves": 1}},
        "set": {"floor": floor},
    } | more


def tiles(places: list[tuple[float, float]], pitch: float) -> Record:
    """The ground is a box under each place, so that it grows with the cast."""
    size = [pitch / 2, 0.05, pitch / 2]
    return {
        f"tile{k}": {"at": [x, -0.05, z], "size": size, "facets": [4, 1], "ground": True}
        for k, (x, z) in enumerate(places)
    }


def walkers(count: int, seconds: int = SECONDS) -> Record:
    """Each walks to and fro on her own square."""
    places, turns = grid(count, 2), range(seconds // STRIDE_SECONDS)
    actors = {}
    for k, (x, z) in enumerate(places):
        keys: dict[str, list[list[float]]] = {"x": [], "walk": []}
        for turn in turns:
            start, way = turn * STRIDE_SECONDS + k % 7 / 20, (-1) ** turn
            keys["x"] += [[start + 0.3, x - 0.7 * way], [start + 3.3, x + 0.7 * way]]
            keys["walk"] += [[start + t, w] for t, w in ((0.3, 0), (0.7, 1), (2.9, 1), (3.3, 0))]
        actors[f"a{k}"] = {"rig": "person", "at": [0, 0, z], "keys": keys}
    film = stage(actors, seconds, [0, 3, 6], include=["<person>"])
    film["set"] |= tiles(places, 2)
    return film


def boxes(count: int) -> Record:
    """Each turns on its own square."""
    places = grid(count, 0.4)
    part = {"at": [0, 0.1, 0], "size": [0.1, 0.1, 0.1], "facets": [4, 1]}
    actors = {
        f"a{k}": {"rig": "box", "at": [x, 0, z], "keys": {"yaw": [[0.3, 0], [SECONDS - 0.5, 90]]}}
        for k, (x, z) in enumerate(places)
    }
    film = stage(actors, SECONDS, [0, 2, 3], rigs={"box": {"parts": {"box": part}}})
    film["set"] |= tiles(places, 0.4)
    return film


CASES: dict[str, Callable[[bool], Record]] = {
    "200 walkers against 20": lambda large: walkers(200 if large else 20),
    "4,096 boxes against 410": lambda large: boxes(4096 if large else 410),
    "40 s of 4 walkers against 4 s": lambda large: walkers(4, SECONDS * (10 if large else 1)),
}


def time_command(shop: Workshop, film: Record, command: str) -> Run:
    folder = Path(tempfile.mkdtemp(dir=shop.folder))
    (folder / "film.yaml").write_text(json.dumps(film | ({"size": [64, 36]} if shop.quick else {})))
    words = [DOWEL, command, folder, "--quiet", "-o", folder / COMMANDS[command]]
    return run(words, allowed=(0, 1))


def cast(shop: Workshop) -> list[Goal]:
    rows, goals = [], []
    for name, make in CASES.items():
        for command in COMMANDS:
            small, large = (
                time_command(shop, make(is_large), command) for is_large in (False, True)
            )
            cost = ratios(times_of([large]).cpu, times_of([small]).cpu)
            cells = [number(small.cpu), number(large.cpu), spread(cost, "×")]
            rows.append([name, f"`{command}`", *cells, number(large.megabytes)])
            goals.append(Goal(f"`{command}` of {name}", cost, most=MOST_GROWTH))
    heads = ["case", "command", "small, CPU s", "large, CPU s", "ratio", "large, peak MB"]
    table("Growth: ten times the cast, or the length", heads, rows)
    return goals
