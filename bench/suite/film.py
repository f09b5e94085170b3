"""The whole film, against the floor: what libx264 alone costs on its frames."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median

from figures import Goal, Record, Times, number, ratios, spread, table, total
from workshop import BUILD, DOWEL, PLAN, Broken, Run, Workshop, records, run, times_of

SAMPLED = BUILD / "bench" / "sampled"
SETTINGS = {"plain": "at CRF 18", "own": "at the film's settings"}


@dataclass
class Rendering:
    film: Path
    run: Run


def render(film: Path, *options: object, threads: int = 2, program: Path = DOWEL) -> Run:
    return run([program, "render", film, "--quiet", "--threads", threads, *options])


def video(film: Path) -> str:
    """Its hash. A child's peak memory starts from this process's, so the file is not read here."""
    return run(["sha256sum", film / "out" / "film.mp4"]).output.split()[0]


@cache
def one_thread(shop: Workshop) -> Rendering:
    """From a cold cache. Its output is the samples of bench/sampler/."""
    film = shop.copy_film()
    return Rendering(film, render(film, threads=1, program=SAMPLED))


@cache
def two_threads(shop: Workshop) -> list[Rendering]:
    """From a cold cache."""
    films = [shop.copy_film() for _ in range(shop.long_rounds)]
    return [Rendering(film, render(film)) for film in films]


@cache
def floor_samples(shop: Workshop) -> list[Record]:
    return records("floor", shop.film, shop.long_rounds)


def tracking_frames(shop: Workshop) -> range:
    """The whole chunks in the longest shot whose camera moves."""
    shot = shop.moving_shots[0]
    chunks = [chunk for chunk in floor_samples(shop) if "first" in chunk]
    inside = [c for c in chunks if shot["first"] <= c["first"] and c["end"] <= shot["end"]]
    if not inside:
        raise Broken("no whole chunk lies in a shot whose camera moves")
    return range(inside[0]["first"], inside[-1]["end"])


def floors(shop: Workshop, frames: range | None = None) -> list[Times]:
    """One for each of SETTINGS."""
    samples = [s for s in floor_samples(shop) if frames is None or s.get("place") in frames]
    return [total(samples, setting) for setting in SETTINGS]


def floor(shop: Workshop) -> list[Goal]:
    frames = tracking_frames(shop)
    spans = {"the whole film": None, f"frames {frames[0]} to {frames[-1]}": frames}
    rows = [
        [f"{span}, {setting}", *times.cells()]
        for span, frames_in in spans.items()
        for setting, times in zip(SETTINGS.values(), floors(shop, frames_in))
    ]
    table("The floor: libx264 `veryfast` alone", ["case", "CPU s", "wall s"], rows)
    return []


def render_unchanged(shop: Workshop, film: Path) -> list[Run]:
    before = video(film)
    runs = [render(film) for _ in range(shop.rounds)]
    if video(film) != before:
        raise Broken("the film's bytes changed, though nothing in it did")
    return runs


def render_edited(shop: Workshop, film: Path) -> list[Run]:
    """Each round gives the key a value that the cache has not seen."""
    edit = PLAN["edit"]
    path = film / edit["file"]
    text = path.read_text()
    if text.count(edit["key"]) != 1:
        raise Broken(f"bench/plan.json needs {edit['key']} to be in {edit['file']} once")
    runs = []
    for index in range(shop.rounds):
        before = video(film)
        path.write_text(text.replace(edit["key"], edit["changed"].format(round=index)))
        runs.append(render(film))
        if video(film) == before:
            raise Broken("the changed key did not change the film")
    return runs


def prove(shop: Workshop) -> Run:
    """A trial's picture is too small for every proof to hold."""
    command = [DOWEL, "proof", shop.copy_film(), "--quiet", "--threads", 2]
    return run(command, allowed=(0, 1) if shop.quick else (0,))


def film(shop: Workshop) -> list[Goal]:
    whole, frames = floors(shop), tracking_frames(shop)
    alone, pairs = one_thread(shop), two_threads(shop)
    if any(video(pair.film) != video(alone.film) for pair in pairs):
        raise Broken("one thread and two made different bytes")
    cold, rounds = [pair.run for pair in pairs], range(shop.long_rounds)
    span = ["--from", f"{frames.start}f", "--to", f"{frames.stop}f"]
    tracking = [render(shop.copy_film(), *span) for _ in rounds]
    cases = [
        ("`render`, cold", cold, whole, 8),
        ("`render`, cold, one thread", [alone.run], whole, 8),
        ("`render` of the tracking shot, cold", tracking, floors(shop, frames), 11),
        ("`proof`", [prove(shop) for _ in rounds], whole, 1.5),
        ("`render`, nothing changed", render_unchanged(shop, pairs[0].film), whole, 0.2),
        ("`render`, one key changed", render_edited(shop, pairs[0].film), whole, 1.5),
    ]
    rows, goals = [], []
    for name, runs, bases, most in cases:
        times = times_of(runs)
        costs = [ratios(times.cpu, base.cpu) for base in bases]
        peak = number(max(each.megabytes for each in runs))
        rows.append([name, *times.cells(), peak, *(spread(cost, "×") for cost in costs)])
        strictest = sorted(costs, key=median)[-1]
        goals.append(Goal(f"{name}, against the cheaper floor", strictest, most=most))
    heads = ["case", "CPU s", "wall s", "peak MB"]
    heads += [f"against libx264 {setting}" for setting in SETTINGS.values()]
    table("The film, on two threads", heads, rows)
    gain = ratios([alone.run.wall], times_of(cold).wall)
    memory = [max(each.megabytes for each in cold)]
    return goals + [
        Goal("the film on one thread against two, wall time", gain, least=1.85),
        Goal("peak memory of the film on two threads", memory, most=600, unit=" MB"),
    ]
