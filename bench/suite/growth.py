"""How time and memory grow with a film's parts, pixels and length."""

import json
import random
from pathlib import Path

from figures import Goal, Record, number, ratios, spread, table
from film import render
from workshop import DOWEL, PLAN, Run, Workshop, rewrite, run, times_of

SAMPLE_FRAMES = 24
SHORT_SECONDS = 3
CAP_MEGABYTES = 4000  # of address space
HEADS = ["case", "CPU s", "wall s", "peak MB", "CPU time against the first"]


def clutter(count: int) -> Record:
    """Pieces 2 to 6 cm across, every other one smooth."""
    plan, chance = PLAN["clutter"], random.Random(1)
    forms: list[Record] = [{"shape": [0.6, 0.6]}, {"facets": [8, 3]}]
    return {
        f"clutter_{index}": {
            "at": [round(chance.uniform(a, b), 3) for a, b in zip(plan["least"], plan["most"])],
            "turn": [chance.randrange(360) for _ in range(3)],
            "size": [round(chance.uniform(0.01, 0.03), 3) for _ in range(3)],
            "material": chance.choice(plan["materials"]),
            **forms[index % 2],
        }
        for index in range(count)
    }


def with_more_parts(shop: Workshop) -> Path:
    film = shop.copy_film()
    (film / "clutter.json").write_text(json.dumps({"set": clutter(9 * shop.facts["pieces"])}))
    rewrite(film / "film.yaml", r"^include:$", "include:\n  - clutter.json")
    return film


def recut(shop: Workshop, seconds: float, repeats: int) -> Path:
    """The film's shots, each with an equal share of `seconds`, and all that `repeats` times."""
    film, length = shop.copy_film(), seconds / len(shop.shots)
    shots = []
    for index, shot in enumerate(shop.shots * repeats):
        start, end = index * length, (index + 1) * length
        ends = shot["opening"], shot["closing"]
        camera = {key: [[start, ends[0][key]], [end, ends[1][key]]] for key in ends[0]}
        shots.append({"name": f"shot_{index}", "from": start, "camera": camera})
    rewrite(film / PLAN["shots"], r"^shots:\n(?:[ \n].*\n?)*", "shots: " + json.dumps(shots))
    duration = max(seconds * repeats, shop.facts["seconds"])
    rewrite(film / "film.yaml", r"^duration:.*", f"duration: {duration}")
    return film


def show(title: str, cases: dict[str, list[Run]]) -> list[list[float]]:
    """Prints the table, and returns each case's CPU time against the first's."""
    first = times_of(next(iter(cases.values())))
    costs = [ratios(times_of(runs).cpu, first.cpu) for runs in cases.values()]
    rows = [
        [name, *times_of(runs).cells(), number(max(each.megabytes for each in runs))]
        + [spread(cost, "×") if cost is not costs[0] else ""]
        for (name, runs), cost in zip(cases.items(), costs)
    ]
    table(title, HEADS, rows)
    return costs


def growth(shop: Workshop) -> list[Goal]:
    shot = shop.moving_shots[0]
    first = (shot["first"] + shot["end"]) // 2
    span = ["--no-cache", "--from", f"{first}f", "--to", f"{first + SAMPLE_FRAMES}f"]
    size = f"{3 * shop.facts['width']}x{3 * shop.facts['height']}"
    crowded = with_more_parts(shop)
    rounds = [
        (render(shop.film, *span), render(crowded, *span), render(shop.film, *span, "--size", size))
        for _ in range(shop.long_rounds)
    ]
    names = ["as it is", f"{10 * shop.facts['pieces']:,} pieces", size.replace("x", "×")]
    _, parts, pixels = show(
        f"Growth: `render` of {SAMPLE_FRAMES} frames of the tracking shot",
        {name: list(runs) for name, runs in zip(names, zip(*rounds))},
    )
    return [Goal("10× the parts", parts, most=10), Goal("9× the pixels", pixels, most=9)]


def tenfold(shop: Workshop, seconds: float, tenths: list[int]) -> list[Goal]:
    """The long film against some of its tenths, since what the actors do also sets the cost."""
    short = [
        render(recut(shop, seconds, k + 1), "--from", k * seconds, "--to", (k + 1) * seconds)
        for k in tenths
    ]
    long = render(recut(shop, seconds, 10), "--to", 10 * seconds)
    cases = {f"{seconds:g} s": short, f"{10 * seconds:g} s": [long]}
    _, cost = show("Growth: `render` of the film's shots, once and ten times over", cases)
    name = f"10× the length, from {seconds:g} s"
    peak = long.megabytes / max(each.megabytes for each in short)
    return [Goal(name, cost, most=10), Goal(f"{name}: peak memory", [peak], most=1.1)]


def length(shop: Workshop) -> list[Goal]:
    return tenfold(shop, SHORT_SECONDS, [1, 4, 8])


def full_length(shop: Workshop) -> list[Goal]:
    """The actors move only in the first tenth."""
    return tenfold(shop, shop.facts["seconds"], [0])


def memory(shop: Workshop) -> list[Goal]:
    """On 32 threads, whatever the cores: the whole film at 1080p, and eight seconds at 4K."""
    sizes = ["96x54", "192x108"] if shop.quick else ["1920x1080", "3840x2160"]
    full = render(shop.film, "--no-cache", "--size", sizes[0], threads=32)
    capped = ["prlimit", f"--as={CAP_MEGABYTES * 10**6}", DOWEL, "render", shop.film, "--quiet"]
    span = ["--no-cache", "--from", 22, "--to", 30]
    large = run([*capped, "--threads", 32, "--size", sizes[1], *span])
    cases = {"the film at 1080p": full, "8 s at 4K, under a cap of 4 GB": large}
    rows = [
        [name, *times_of([each]).cells(), number(each.megabytes)] for name, each in cases.items()
    ]
    table("Memory on 32 threads", HEADS[:4], rows)
    return [
        Goal("peak memory at 1080p on 32 threads", [full.megabytes], most=1200, unit=" MB"),
        Goal("the same at 4K, capped", [large.megabytes], most=CAP_MEGABYTES, unit=" MB"),
    ]
