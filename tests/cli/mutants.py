"""Breaks sound films, changes others harmlessly, and counts the verdicts that are right.

Usage: mutants.py [COUNT [FIRST]]    COUNT of each, from that seed; 500 from 0 by default
       mutants.py broken|harmless SEED FOLDER    writes that one film, to look at
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import sound_films
from harness import DOWEL
from mutations import BREAKAGES, HARMLESS

LEAST_CAUGHT, MOST_FALSE_ALARMS = 0.98, 0.01
# How often each film is drawn. The long ones cost the most to prove.
WEIGHTS = {"The Threshold": 2, "Nobody Home": 2, "the starter": 2, "a walk": 4}


def make(broken, seed, folder):
    """Writes a mutant. Returns its description, and the reason that it should fail for."""
    table = BREAKAGES if broken else HARMLESS
    chance = random.Random(f"{broken} {seed}")
    name = sorted(table)[seed % len(table)]
    mutate, only = table[name]
    names = [each for each in WEIGHTS if not only or each in only]
    film = {
        "The Threshold": sound_films.threshold,
        "Nobody Home": sound_films.nobody_home,
        "the starter": sound_films.starter,
        "a walk": lambda: sound_films.walk(chance),
    }[chance.choices(names, [WEIGHTS[each] for each in names])[0]]()
    reason = mutate(film, chance, folder)
    film.write(folder)
    return (name, film.name), reason


def findings(folder):
    """The exit status, and a line for each failure and each piece of advice."""
    command = [DOWEL, "proof", folder, "--json", "--quiet", "--quality", "draft", "--threads", "1"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    if result.returncode not in (0, 1):
        return result.returncode, result.stderr.splitlines()
    failed = [claim for claim in json.loads(result.stdout)["claims"] if claim["ok"] is False]
    lines = [f"{claim['check']}: {claim['claim']}: {claim['found']}" for claim in failed]
    for beat in json.loads((Path(folder) / "proof/timing.json").read_text())["beats"]:
        if advice := beat.get("advice"):
            lines.append(f"{beat['name']}: {advice['says']}: {advice['remedy']}")
    return result.returncode, lines


def judge(broken, seed):
    """The mutant's kind and film, and what is wrong with its verdict, if anything is."""
    with tempfile.TemporaryDirectory() as folder:
        about, reason = make(broken, seed, folder)
        status, lines = findings(folder)
    right = status == 1 and any(re.match(reason, line) for line in lines) if broken else status == 0
    wanted = f"wanted /{reason}/, " if broken else ""
    report = f"seed {seed}, {about[0]} on {about[1]}: {wanted}got status {status}"
    return about, None if right else "\n    ".join([report, *lines])


def run(broken, seeds):
    """Prints each wrong verdict and a tally, and returns the share that is wrong."""
    kinds, films, wrong = Counter(), Counter(), Counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for (name, film), fault in pool.map(lambda seed: judge(broken, seed), seeds):
            kinds[name] += 1
            films[film] += 1
            if fault:
                wrong[name] += 1
                print(fault, flush=True)
    print(", ".join(f"{name} {count - wrong[name]}/{count}" for name, count in kinds.items()))
    print(", ".join(f"{count} of {film}" for film, count in films.items()))
    right, what = len(seeds) - wrong.total(), "fail for the right reason" if broken else "pass"
    print(f"{right} of {len(seeds)} {'broken' if broken else 'harmless'} films {what}", flush=True)
    return wrong.total() / len(seeds)


def main(arguments):
    if arguments[:1] in (["broken"], ["harmless"]):
        Path(arguments[2]).mkdir(parents=True, exist_ok=True)
        print(*make(arguments[0] == "broken", int(arguments[1]), arguments[2]))
        return 0
    count, first = [*map(int, arguments), *(500, 0)[len(arguments) :]]
    seeds = range(first, first + count)
    missed, false_alarms = run(True, seeds), run(False, seeds)
    return 0 if 1 - missed >= LEAST_CAUGHT and false_alarms <= MOST_FALSE_ALARMS else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
