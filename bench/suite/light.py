"""Dowel's rays beside Embree's, and `master` beside Cycles."""

import json
import sys

from figures import Goal, ratios, spread, table, total
from peer import frames_of
from workshop import ROOT, Workshop, records, run


def rays(shop: Workshop) -> list[Goal]:
    samples = records("peer_rays", shop.film, shop.rounds, *frames_of(shop)[::5])
    checks = [sample for sample in samples if "rays" in sample]
    count = sum(check["rays"] for check in checks)
    times = {name: total(samples, name).cpu for name in ("Dowel", "Embree")}
    rows = [[name, spread([count / 1e6 / each for each in cpu])] for name, cpu in times.items()]
    table("Diffuse rays", ["case", "million rays a CPU second"], rows)
    print("\nThe peer is Embree {peer}, with {triangles:,} triangles.".format(**checks[0]))
    differing = 100 * sum(check["differing"] for check in checks) / count
    return [
        Goal("rays a second, against Embree", ratios(times["Embree"], times["Dowel"]), least=0.6),
        Goal("rays whose hits differ from Embree's", [differing], most=0.01, unit="%"),
    ]


def cycles(shop: Workshop) -> list[Goal]:
    command = [sys.executable, "-B", ROOT / "tests/reference/race.py", shop.folder]
    output = run(command + (["--quick"] if shop.quick else [])).output
    rows = []
    gains: dict[str, list[float]] = {"blocks": [], "pixels": []}
    for race in map(json.loads, output.splitlines()):
        row = [race["scene"], spread([race["seconds"]])]
        for measure, found in gains.items():
            error, samples, seconds = race[measure]
            found.append(seconds / race["seconds"])
            row += [spread([100 * error], "%"), f"{samples:.0f}", spread(found[-1:], "×")]
        rows.append(row)
    columns = ["Cycles' samples", "its time"]
    heads = ["scene", "`master`, CPU s", "error in blocks", *columns, "error in pixels", *columns]
    table("`master` beside Cycles, at equal error", heads, rows)
    return [
        Goal("Cycles against `master`, at equal error in blocks", gains["blocks"], least=10),
        Goal("the same, at equal error in pixels", gains["pixels"], least=10),
    ]
