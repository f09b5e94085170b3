"""Dowel beside llvmpipe."""

from statistics import median

from figures import Goal, Record, ratios, spread, table, total
from workshop import Workshop, records

HEADS = ["case", "CPU ms", "wall ms", "CPU time against Dowel's slowest"]


def frames_of(shop: Workshop) -> list[int]:
    """A third and two thirds of the way through every shot."""
    return [(shot["first"] * (3 - k) + shot["end"] * k) // 3 for shot in shop.shots for k in (1, 2)]


def compare(title: str, samples: list[Record], frames: list[int], mode: str = "") -> list[float]:
    """Prints the table. Returns, by round, the peer's fastest case against Dowel's slowest."""
    cases = [sample["case"] for sample in samples if "case" in sample]
    names = [case.removeprefix(mode) for case in dict.fromkeys(cases) if case.startswith(mode)]
    times = {name: total(samples, mode + name, len(frames)) for name in names}
    ours = sorted((times[name].cpu for name in names if name.startswith("Dowel")), key=median)[-1]
    gains = {name: ratios(times[name].cpu, ours) for name in names if name.startswith("llvmpipe")}
    rows = [
        [name, *times[name].cells(1000), spread(gains[name], "×") if name in gains else ""]
        for name in names
    ]
    table(title, HEADS, rows)
    return sorted(gains.values(), key=median)[0]


def ids(shop: Workshop) -> list[Goal]:
    frames = frames_of(shop)
    samples = records("peer_ids", shop.film, 3 * shop.rounds, *frames)
    gains = compare("The id pass", samples, frames)
    checks = [sample for sample in samples if "differing" in sample]
    print(f"\nThe peer is {checks[0]['peer']}.")
    for check in checks:
        print(
            "Frame {frame}: {triangles:,} triangles in the frustum;"
            " {differing} of {pixels:,} ids differ.".format(**check)
        )
    differing = max(100 * check["differing"] / check["pixels"] for check in checks)
    return [
        Goal("id pass, llvmpipe against Dowel", gains, least=8),
        Goal("ids that differ from llvmpipe's, at worst", [differing], most=0.02, unit="%"),
    ]


def shaded(shop: Workshop) -> list[Goal]:
    frames = frames_of(shop)
    samples = records("peer_shaded", shop.film, shop.picture, shop.long_rounds, *frames)
    fresh = compare("A shaded frame, with nothing reused", samples, frames, "fresh: ")
    kept = compare("A shaded frame, keeping the set's shadow maps", samples, frames, "kept: ")
    checks = [sample for sample in samples if "levels" in sample]
    print(f"\nThe pictures are in {shop.picture}, Dowel's on the left.")
    for check in checks:
        print(
            "Frame {frame}: {maps} shadow maps, in which {wrong:,} of {texels:,} texels differ;"
            " the pictures differ by {levels:.1f} levels.".format(**check)
        )
    wrong = max(100 * check["wrong"] / check["texels"] for check in checks)
    levels = max(check["levels"] for check in checks)
    return [
        Goal("shaded frame with nothing reused, llvmpipe against Dowel", fresh, least=12),
        Goal("the same, keeping the set's shadow maps", kept, least=12),
        Goal("shadow texels that differ from llvmpipe's, at worst", [wrong], most=0.1, unit="%"),
        Goal("mean difference of the pictures, of 255, at worst", [levels], most=8, unit=""),
    ]
