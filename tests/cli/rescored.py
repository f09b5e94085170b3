"""Conforms films to seeded scores, and judges each result with `proof`, `conform` and `undo`.

Each score makes every gap between beats, and the one before the first, up to 15% longer or shorter.

Usage: rescored.py [COUNT [FIRST [FILM]]]    COUNT scores for each film; 100 from seed 0 by default
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml

from harness import DOWEL, ROOT

MOST_CHANGE, LEAST_CONFORMED = 0.15, 0.95
FRAME = 1 / 24 + 0.0005
# For each film: its folder, what it has there, and its score.
FILMS = {
    "threshold": (ROOT, ["film.yaml", "scene", "shots", "audio"], "scene/score.yaml"),
    "nobody-home": (ROOT / "examples/nobody-home", ["*.yaml"], "score.yaml"),
}


def copy_film(film, folder):
    source, patterns, _ = FILMS[film]
    folder.mkdir(exist_ok=True)
    for path in (path for pattern in patterns for path in source.glob(pattern)):
        (shutil.copytree if path.is_dir() else shutil.copy)(path, folder / path.name)


def film_bytes(folder):
    paths = (path for ending in ("yaml", "csv") for path in folder.rglob(f"*.{ending}"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def draw_score(film, seed):
    source, _, score = FILMS[film]
    beats = yaml.safe_load((source / score).read_text())["score"]["beats"]
    chance = random.Random(f"{film} {seed}")
    times, old, new = {}, 0, 0
    for name, beat in sorted(beats.items(), key=lambda item: item[1]["time"]):
        new += (beat["time"] - old) * (1 + chance.uniform(-MOST_CHANGE, MOST_CHANGE))
        old, times[name] = beat["time"], round(new, 3)
    return times


def dowel(*arguments):
    command = [DOWEL, *map(str, arguments), "--quiet"]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def fault_of_result(folder, conform, times, before):
    """What is wrong with a film that `conform` has accepted, if anything is."""
    proof = folder.parent / "proof"
    result = dowel("proof", folder, "-o", proof, "--quality", "draft", "--threads", 1)
    if result.returncode:
        return f"the proof fails: {result.stdout}{result.stderr}"
    for beat in json.loads((proof / "timing.json").read_text())["beats"]:
        if beat["score"] != times[beat["name"]] or abs(beat["dt"]) > FRAME:
            return f"a beat has not landed: {beat}"
    after = film_bytes(folder)
    if dowel(*conform).returncode or film_bytes(folder) != after:
        return "conforming again changes it"
    if dowel("undo", folder).returncode or film_bytes(folder) != before:
        return "undo does not restore it"
    return None


def judge(film, seed):
    """Gives "conformed", "refused" or "wrong", and the reason for either of the last two."""
    times = draw_score(film, seed)
    with tempfile.TemporaryDirectory() as top:
        folder, score = Path(top) / "film", Path(top) / "score.yaml"
        copy_film(film, folder)
        beats = {name: {"time": time} for name, time in times.items()}
        score.write_text(json.dumps({"dowel": 1, "score": {"beats": beats}}))
        before = film_bytes(folder)
        conform = "conform", folder, "--score", score, "--threads", 1
        result = dowel(*conform)
        if result.returncode == 1 and film_bytes(folder) == before:
            return "refused", f"{times}\n{result.stderr}"
        if result.returncode:
            return "wrong", result.stderr
        fault = fault_of_result(folder, conform, times, before)
        return ("wrong", fault) if fault else ("conformed", "")


def main(count=100, first=0, *films):
    seeds, is_met = range(int(first), int(first) + int(count)), True
    for film in films or FILMS:
        tally = Counter()
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for seed, (outcome, why) in zip(seeds, pool.map(judge, [film] * len(seeds), seeds)):
                tally[outcome] += 1
                if why:
                    print(f"{film}, seed {seed}: {outcome}: {why}", flush=True)
        print(f"{film}: {dict(tally)}", flush=True)
        is_met &= tally["conformed"] >= LEAST_CONFORMED * len(seeds) and not tally["wrong"]
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
