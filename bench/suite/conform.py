"""What `conform` costs, against one `trace` of the same film."""

import json

from figures import Goal, number, ratios, spread, table
from workshop import DOWEL, PLAN, Run, Workshop, run, times_of


def pair(shop: Workshop) -> tuple[Run, Run]:
    """A trial's picture is too small for every beat to be found."""
    film, allowed = shop.copy_film(), (0, 1) if shop.quick else (0,)
    beats = {name: {"time": time} for name, time in PLAN["score"]["beats"].items()}
    score = film / "moved.yaml"
    score.write_text(json.dumps({"dowel": 1, "score": {"beats": beats}}))
    options: list[object] = [film, "--quiet", "--threads", 2]
    traced = run([DOWEL, "trace", *options], allowed=allowed)
    return traced, run([DOWEL, "conform", *options, "--score", score], allowed=allowed)


def conform(shop: Workshop) -> list[Goal]:
    pairs = [pair(shop) for _ in range(shop.rounds)]
    traces, conforms = [each[0] for each in pairs], [each[1] for each in pairs]
    cost = ratios(times_of(conforms).cpu, times_of(traces).cpu)
    rows = [
        [name, *times_of(runs).cells(), number(max(each.megabytes for each in runs)), against]
        for name, runs, against in (
            ("`trace`", traces, ""),
            ("`conform`, moving three beats", conforms, spread(cost, "×")),
        )
    ]
    table("Conforming", ["case", "CPU s", "wall s", "peak MB", "against `trace`"], rows)
    return [Goal("`conform` against one `trace`", cost, most=8)]
