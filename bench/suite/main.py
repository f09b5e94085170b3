"""Benchmarks Dowel on The Threshold, and prints the figures as Markdown.

Exits with 1 when a figure falls short of its target, and with 2 when one cannot be taken.
"""

import argparse
import os
import platform
import re
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable

import baking
import cast
import conform
import film
import frames
import growth
import light
import loading
import page
import peer
import stages
import watching
from figures import Goal, table
from workshop import DOWEL, ROOT, Broken, Workshop, run


def voice(_: Workshop) -> list[Goal]:
    scores = run([sys.executable, "-B", ROOT / "bench/voice/compare.py", DOWEL], allowed=(0, 1))
    print(f"\n### The voice\n\n```\n{scores.output}```")
    bars = scores.output.splitlines()[1:]
    if not bars:
        raise Broken("the voice was not scored")
    missed = sum(not bar.endswith(": ok") for bar in bars)
    return [Goal("bars that the voice misses", [missed], most=0, unit="")]


PARTS: dict[str, Callable[[Workshop], list[Goal]]] = {
    "ids": peer.ids,
    "shaded": peer.shaded,
    "frames": frames.frames,
    "rays": light.rays,
    "cycles": light.cycles,
    "floor": film.floor,
    "film": film.film,
    "watching": watching.watching,
    "conform": conform.conform,
    "baking": baking.baking,
    "stages": stages.stages,
    "growth": growth.growth,
    "length": growth.length,
    "memory": growth.memory,
    "cast": cast.cast,
    "loading": loading.loading,
    "voice": voice,
    "page": page.page,
    "full-length": growth.full_length,
}
USUAL_PARTS = [part for part in PARTS if part != "full-length"]


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=", ".join(PARTS) + " (all but the last)"
    )
    parser.add_argument("--rounds", type=int, metavar="N", help="how often to time each case (3)")
    parser.add_argument("--quick", action="store_true", help="a trial: 320x180, in one round")
    parser.add_argument(
        "--picture",
        type=Path,
        default=ROOT / "out" / "peer.jpg",
        metavar="F.jpg",
        help="where to show Dowel's frames beside llvmpipe's (out/peer.jpg)",
    )
    arguments = parser.parse_args()
    for part in arguments.parts:
        if part not in PARTS:
            parser.error(f"there is no part called {part}; the parts are {', '.join(PARTS)}")
    if arguments.rounds is None:
        arguments.rounds = 1 if arguments.quick else 3
    if not 1 <= arguments.rounds <= 99:
        parser.error("--rounds takes a number from 1 to 99")
    return arguments


def describe(shop: Workshop) -> None:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    print(
        "The Threshold: {pieces} pieces, {frames} frames at {width}×{height}.".format(**shop.facts),
        f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}.",
        "Each figure is a median, with its range in brackets.",
    )
    if shop.quick:
        print("This is a trial: the targets are not meant for this size.")


def main() -> int:
    arguments = read_arguments()
    goals: list[Goal] = []
    broken = False
    with tempfile.TemporaryDirectory(prefix="dowel-bench-") as folder:
        shop = Workshop(Path(folder), arguments.rounds, arguments.quick, arguments.picture)
        describe(shop)
        for part in arguments.parts or USUAL_PARTS:
            start = time.monotonic()
            try:
                goals += PARTS[part](shop)
            except Broken as error:
                print(f"bench: {part}: {error}", file=sys.stderr)
                broken = True
            sys.stdout.flush()
            print(f"bench: {part} took {time.monotonic() - start:.0f} s", file=sys.stderr)
    if goals:
        heads = ["figure, in CPU time unless it says otherwise", "measured", "target", "verdict"]
        table("Targets", heads, [goal.cells() for goal in goals])
    return 2 if broken else int(not all(goal.met for goal in goals))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Broken as failure:
        print(f"bench: {failure}", file=sys.stderr)
        sys.exit(2)
