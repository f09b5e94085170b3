"""The whole film, against the floor: what libx264 alone costs on its frames."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from figures import Goal, Record, Times, number, ratios, spread, table, total
from workshop import BUILD, DOWEL, PLAN, WORKLOAD, Broken, Run, Workshop, records, run, times_of

SAMPLED = BUILD / "bench" / "sampled"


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
def cold_pairs(shop: Workshop) -> list[tuple[Rendering, Rendering]]:
    """One thread and then two, from cold caches. The first's output is bench/sampler/'s samples."""
    pairs = []
    for _ in range(shop.long_rounds):
        one, two = shop.copy_film(), shop.copy_film()
        alone = Rendering(one, render(one, threads=1, program=SAMPLED))
        pairs.append((alone, Rendering(two, render(two))))
    return pairs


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


def floor_of(shop: Workshop, frames: range | None = None) -> Times:
    samples = [s for s in floor_samples(shop) if frames is None or s.get("place") in frames]
    return total(samples, "plain")


def floor(shop: Workshop) -> list[Goal]:
    frames = tracking_frames(shop)
    spans = {"the whole film": None, f"frames {frames[0]} to {frames[-1]}": frames}
    rows = [[span, *floor_of(shop, frames_in).cells()] for span, frames_in in spans.items()]
    table("The floor: libx264 `veryfast` at CRF 18, alone", ["case", "CPU s", "wall s"], rows)
    return []


def render_unchanged(shop: Workshop, film: Path) -> list[Run]:
    before = video(film)
    runs = [render(film) for _ in range(shop.rounds)]
    if video(film) != before:
        raise Broken("the film's bytes changed, though nothing in it did")
    return runs


def change_key(film: Path, index: int) -> None:
    """Gives it a value that no other `index` does."""
    edit = PLAN["edit"]
    text = (WORKLOAD / edit["file"]).read_text()
    if text.count(edit["key"]) != 1:
        raise Broken(f"bench/plan.json needs {edit['key']} to be in {edit['file']} once")
    (film / edit["file"]).write_text(text.replace(edit["key"], edit["changed"].format(round=index)))


def render_edited(shop: Workshop, film: Path) -> list[Run]:
    runs = []
    for index in range(shop.rounds):
        before = video(film)
        change_key(film, index)
        runs.append(render(film))
        if video(film) == before:
            raise Broken("the changed key did not change the film")
    return runs


def prove(shop: Workshop) -> Run:
    """A trial's picture is too small for every proof to hold."""
    command = [DOWEL, "proof", shop.copy_film(), "--quiet", "--threads", 2]
    return run(command, allowed=(0, 1) if shop.quick else (0,))


def render_widest(shop: Workshop) -> list[Run]:
    """Once, where the processor has AVX-512."""
    if "avx512vl" not in Path("/proc/cpuinfo").read_text():
        return []
    return [run([DOWEL, "render", shop.copy_film(), "--quiet", "--threads", 2], widest=True)]


def film(shop: Workshop) -> list[Goal]:
    whole, frames = floor_of(shop), tracking_frames(shop)
    pairs, rounds = cold_pairs(shop), range(shop.long_rounds)
    if any(video(one.film) != video(two.film) for one, two in pairs):
        raise Broken("one thread and two made different bytes")
    alone, cold = [one.run for one, _ in pairs], [two.run for _, two in pairs]
    span = ["--from", f"{frames.start}f", "--to", f"{frames.stop}f"]
    tracking = [render(shop.copy_film(), *span) for _ in rounds]
    drafts = [render(shop.copy_film(), "--quality", "draft") for _ in rounds]
    cases = [
        ("`render`, cold", cold, whole, 4.5),
        ("`render`, cold, one thread", alone, whole, 4.5),
        ("`render`, cold, with AVX-512", render_widest(shop), whole, 4.5),
        ("`render` of the tracking shot, cold", tracking, floor_of(shop, frames), 3.5),
        ("`render` of a draft, cold", drafts, whole, 1),
        ("`proof`", [prove(shop) for _ in rounds], whole, 1.5),
        ("`render`, nothing changed", render_unchanged(shop, pairs[0][1].film), whole, 0.2),
        ("`render`, one key changed", render_edited(shop, pairs[0][1].film), whole, 1.5),
    ]
    rows, goals = [], []
    for name, runs, base, most in (case for case in cases if case[1]):
        times = times_of(runs)
        cost = ratios(times.cpu, base.cpu)
        peak = number(max(each.megabytes for each in runs))
        rows.append([name, *times.cells(), peak, spread(cost, "×")])
        goals.append(Goal(f"{name}, against the floor", cost, most=most))
    heads = ["case", "CPU s", "wall s", "peak MB", "against the floor"]
    table("The film, on two threads", heads, rows)
    gain = ratios(times_of(alone).wall, times_of(cold).wall)
    memory = [max(each.megabytes for each in cold)]
    return goals + [
        Goal("the film on one thread against two, wall time", gain, least=1.85),
        Goal("peak memory of the film on two threads", memory, most=350, unit=" MB"),
    ]
