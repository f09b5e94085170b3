"""Time by stage, from samples of the call stack while one thread renders the film."""

import re
from bisect import bisect_right
from collections import Counter

from figures import Goal, number, table
from film import SAMPLED, cold_pairs
from workshop import Broken, Workshop

# A sample goes to the first stage that has a file anywhere on its stack. So the rasterizer's work
# on a shadow map counts under shadow maps. The number is the stage's place in the table.
STAGES = [
    (10, "sound, and its encoding", r"src/(sound/|output/sequence/audio|output/codec/aac)"),
    (1, "meshes", r"src/(film/shape/|render/context/take)"),
    (2, "tracing soft light", r"src/render/gi/(surfels|path_|keyframe|traced_pieces)"),
    (3, "shadow maps", r"src/render/shadow/shadow(s|_map)"),
    (5, "coverage", r"src/render/raster/coverage"),
    (4, "set-up and binning", r"src/render/raster/"),
    (7, "post-processing", r"src/render/post/"),
    (6, "shading", r"src/render/(shade|material|shadow|gi|occlusion|ambient|scene)/"),
    (8, "colour conversion", r"src/output/codec/yuv"),
    (9, "encoding", r"libx264|src/output/codec/h264"),
    (11, "cards", r"src/(render/cards|core/text)/"),
    (12, "the rest: loading, poses, reuse, cache and files", r""),
]
CODE_IN_MAP = re.compile(r"^ \.text\S*\s+0x([0-9a-f]+)\s+0x[0-9a-f]+ (\S+)$", re.MULTILINE)


def stage_of(files: str) -> str:
    return next(name for _, name, pattern in STAGES if re.search(pattern, files))


def count_samples(output: str, linker_map: str) -> Counter[str]:
    spans = sorted((int(start, 16), file) for start, file in CODE_IN_MAP.findall(linker_map))
    if not spans:
        raise Broken("cannot read the linker's map: it must be GNU ld's")
    starts = [start for start, _ in spans]

    def file_of(call: str) -> str:
        if not call.startswith("0x"):
            return call
        return str(spans[bisect_right(starts, int(call, 16)) - 1][1])

    stacks = [line.split()[1:] for line in output.splitlines() if line.startswith("stack")]
    return Counter(stage_of(" ".join(map(file_of, stack))) for stack in stacks)


def stages(shop: Workshop) -> list[Goal]:
    run = cold_pairs(shop)[0][0].run
    counts = count_samples(run.output, SAMPLED.with_suffix(".map").read_text())
    count = sum(counts.values())
    if not count:
        raise Broken("no samples were taken")
    rows = []
    for _, name, _ in sorted(STAGES):
        seconds = run.cpu * counts[name] / count
        each = number(1000 * seconds / shop.facts["frames"])
        rows.append([name, number(seconds), each, f"{100 * counts[name] / count:.1f}%"])
    table("Time by stage", ["stage", "CPU s", "ms for each frame of the scene", "share"], rows)
    print(f"\nFrom {count:,} samples of the cold film on one thread.")
    return []
