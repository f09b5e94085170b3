"""Judges each seeded scene of scenes.py with `proof` and with scene_checks.py."""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter, namedtuple
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import scene_checks as checks
import scenes
from harness import DOWEL, json_lines

LEAST_HELD, WORKERS = 0.97, 2
HELD, REFUSED, ALOUD, SILENT = "held", "refused", "failing the proof aloud", "wrong in silence"
# A crash or a refusal with no line; and the checks' faults when there is no proof to compare.
BROKEN, UNPROVED = "broken", "failing the checks"


def dowel(*arguments):
    command = [DOWEL, *map(str, arguments), "--threads", "1"]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


Verdict = namedtuple("Verdict", "outcome title reason figures")


def judge_in(folder, scene, proves):
    scene.write(folder)
    pose = dowel("pose", folder, "--json", "--quiet")
    if pose.returncode:
        is_located = pose.returncode == 2 and re.search(r"film\.yaml:\d+", pose.stderr)
        reason = " ".join(pose.stderr.replace(f"{folder}/", "").split())
        return REFUSED if is_located else BROKEN, reason or f"status {pose.returncode}", {}
    take = checks.Take(scene, json_lines(pose.stdout))
    figures = {check: checks.worst(check, take) for check in checks.CHECKS}
    faults = [checks.describe(k, *v) for k, v in figures.items() if checks.is_fault(k, v[0])]
    if not proves:
        return UNPROVED if faults else HELD, "; ".join(faults), figures
    proof = dowel("proof", folder, "--size", "64x36", "--quality", "draft", "--no-cache")
    if proof.returncode not in (0, 1):
        return BROKEN, f"the proof gives {proof.returncode}: {proof.stderr.strip()}", figures
    if proof.returncode:
        faults += [line.strip() for line in proof.stdout.splitlines() if "FAILS" in line]
    return ALOUD if proof.returncode else SILENT if faults else HELD, "; ".join(faults), figures


def judge(seed, proves=True, keep=None):
    scene = scenes.draw(seed)
    with tempfile.TemporaryDirectory() as top:
        outcome, reason, figures = judge_in(Path(keep or top) / str(seed), scene, proves)
    return Verdict(outcome, scene.title, reason, figures)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=300)
    parser.add_argument("first", nargs="?", type=int, default=0)
    parser.add_argument("--keep", metavar="FOLDER", help="keep each film in FOLDER/SEED")
    parser.add_argument("--no-proof", action="store_true", help="skip `dowel proof`")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.count)
    wrong = [UNPROVED] if options.no_proof else [ALOUD, SILENT]
    tally, worst = Counter(dict.fromkeys([HELD, REFUSED, *wrong], 0)), {}
    with ProcessPoolExecutor(WORKERS) as pool:
        verdicts = pool.map(partial(judge, proves=not options.no_proof, keep=options.keep), seeds)
        for seed, (outcome, title, reason, figures) in zip(seeds, verdicts):
            tally[outcome] += 1
            if outcome != HELD:
                print(f"seed {seed} ({title}): {outcome}: {reason}", flush=True)
            for check, (figure, where) in figures.items():
                worst.setdefault(check, []).append((figure, f"seed {seed}, {where}"))
    print(", ".join(f"{count} {outcome}" for outcome, count in tally.items()))
    for check, figures in worst.items():
        print("worst", checks.describe(check, *max(figures)))
    is_met = (
        tally[HELD] >= LEAST_HELD * len(seeds)
        and not tally[SILENT] + tally[BROKEN] + tally[UNPROVED]
    )
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
