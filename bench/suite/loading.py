"""How the time to load and check a film grows with each thing that it can have many of."""

import json
import tempfile
from pathlib import Path
from statistics import median
from typing import Callable

from figures import Goal, Record, ratios, spread, table
from workshop import DOWEL, Workshop, run

BLOCK: Record = {"size": [0.1, 0.1, 0.1], "facets": [4, 1]}
# Ten is linear and a hundred quadratic. A larger film also fits the processor's caches less well.
MOST_GROWTH = 15


def named(prefix: str, count: int, make: Callable[[int], object]) -> Record:
    return {f"{prefix}{index}": make(index) for index in range(count)}


def cast(rig: Record, **actor: object) -> Record:
    return {"rigs": {"r": rig}, "actors": {"r": actor}}


def joints(count: int, _: Path) -> Record:
    """Ten rigs, each one chain written children first and on the wrong side, with poses."""
    chain = named("left_", count, lambda i: {"parent": f"left_{i + 1}", "offset": [0, 0, 1]})
    poses = named("p", count, lambda i: {f"left_{i}.yaw": 1})
    rig = {"joints": {**chain, f"left_{count}": {}}, "poses": poses}
    return {"rigs": named("r", 10, lambda i: rig), "actors": named("r", 10, lambda i: {})}


def parts(count: int, _: Path) -> Record:
    return {"set": named("p", count, lambda i: {**BLOCK, "at": [i, 0, 0]})}


def keys(count: int, _: Path) -> Record:
    return cast({}, keys={"x": [[i / count / 2, i % 7] for i in range(count)]})


def tables(count: int, folder: Path) -> Record:
    """Columns of two files, by turns."""
    columns = [f"p{i}" for i in range(count)]
    rows = [["frame", *columns]] + [[str(frame)] * (count + 1) for frame in range(200)]
    for name in "01":
        (folder / name).write_text("\n".join(map(",".join, rows)))
    curves = named("p", count, lambda i: {"csv": str(i % 2), "frame": "frame", "value": f"p{i}"})
    return cast({"poses": named("p", count, lambda i: {})}, keys=curves)


def materials(count: int, _: Path) -> Record:
    return {"materials": named("m", count, lambda i: {"kind": "paint"})}


def includes(count: int, folder: Path) -> Record:
    files = named("f", count, lambda i: {"materials": named(f"m{i}_", 50, lambda _: {})})
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content))
    return {"include": list(files)}


def actors(count: int, _: Path) -> Record:
    rigs = named("r", count, lambda i: {"extends": "r"})
    base = {"joints": named("j", 30, lambda i: {})}
    return {"rigs": {"r": base, **rigs}, "actors": named("r", count, lambda i: {})}


def beats(count: int, _: Path) -> Record:
    measures = named("b", count, lambda i: {"signal": "s", "moves": 1, "after": f"b{i + 1}"})
    del measures[f"b{count - 1}"]["after"]
    score = {"beats": named("b", count, lambda i: {"time": 0.5})}
    signals = {"s": {"pixels": "set.p"}}
    return {"set": {"p": BLOCK}, "signals": signals, "measures": measures, "score": score}


def mistakes(count: int, _: Path) -> Record:
    wrong = named("p", count, lambda i: {**BLOCK, "material": f"wod_{i}", "colour": 1})
    return {"materials": named("wood_", count, lambda i: {}), "set": wrong}


# Each smaller film costs several times what an empty one does, whose noise would swamp it.
CASES: list[tuple[Callable[[int, Path], Record], int]] = [
    (joints, 400),
    (parts, 5000),
    (keys, 40000),
    (tables, 500),
    (materials, 20000),
    (includes, 400),
    (actors, 400),
    (beats, 6000),
    (mistakes, 3000),
]


def check_times(shop: Workshop, make: Callable[[int, Path], Record], count: int) -> list[float]:
    folder = Path(tempfile.mkdtemp(dir=shop.folder))
    film = {"dowel": 1, "size": [16, 16], "duration": 1, **make(count, folder)}
    (folder / "film.yaml").write_text(json.dumps(film, indent=1))
    # The shell only hides the warnings, and `exec` keeps its time out of the figure.
    command = ["sh", "-c", 'exec "$0" check "$1" 2>/dev/null', DOWEL, folder]
    return [run(command, allowed=[2 if make is mistakes else 0]).cpu for _ in range(shop.rounds)]


def loading(shop: Workshop) -> list[Goal]:
    """What an empty film costs is taken off, since it would flatter every ratio."""
    empty = min(check_times(shop, materials, 0))
    rows, goals = [], []
    for make, count in CASES:
        few, many = (
            [1000 * (cpu - empty) for cpu in check_times(shop, make, size)]
            for size in (count, 10 * count)
        )
        growth = ratios(many, [max(median(few), 1)])
        rows.append([make.__name__, f"{count:,}", spread(few), spread(many), spread(growth, "×")])
        goals.append(Goal(f"`check` of 10× the {make.__name__}", growth, most=MOST_GROWTH))
    heads = ["what grows", "from", "CPU ms", "with ten times as many", "ratio"]
    table("Loading: `check`, beyond what an empty film costs", heads, rows)
    return goals
