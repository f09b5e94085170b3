"""Dowel beside llvmpipe."""

from statistics import median

from figures import Goal, Record, Times, ratios, spread, table, total
from workshop import Workshop, records

SHOT_COUNT = 4
HEADS = ["case", "CPU ms", "wall ms", "CPU time against Dowel's"]


def frames_of(shop: Workshop) -> list[int]:
    """The middles of the longest shots whose camera moves, where Dowel can reuse no pixel."""
    shots = shop.moving_shots[:SHOT_COUNT]
    return sorted((shot["first"] + shot["end"]) // 2 for shot in shots)


def fastest(samples: list[Record], frames: list[int], variants: list[str]) -> Times:
    """The peer's time a frame, with whichever variant is best for each frame."""
    chosen = []
    for frame in frames:
        own = [sample for sample in samples if sample.get("place") == frame]
        best = min(variants, key=lambda variant: median(total(own, variant).cpu))
        chosen += [sample | {"case": "best"} for sample in own if sample["case"] == best]
    return total(chosen, "best", len(frames))


def compare(title: str, samples: list[Record], frames: list[int]) -> list[float]:
    """Prints the table, and returns how many times as fast Dowel is in each round."""
    ours = total(samples, "dowel", len(frames))
    variants = sorted({sample["case"] for sample in samples if "case" in sample} - {"dowel"})
    peers = {variant: total(samples, variant, len(frames)) for variant in variants}
    best = peers["the faster for each frame"] = fastest(samples, frames, variants)
    rows = [
        [f"llvmpipe, {name}", *times.cells(1000), spread(ratios(times.cpu, ours.cpu), "×")]
        for name, times in peers.items()
    ]
    table(title, HEADS, [["Dowel", *ours.cells(1000), ""], *rows])
    return ratios(best.cpu, ours.cpu)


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
        Goal("id pass, llvmpipe against Dowel", gains, least=4),
        Goal("ids that differ from llvmpipe's, at worst", [differing], most=0.02, unit="%"),
    ]
