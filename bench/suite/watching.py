"""A draft under `--watch` after one changed key, against a cold one."""

import subprocess
import time
from pathlib import Path

from figures import Goal, ratios, spread, table
from film import change_key
from workshop import DOWEL, ENVIRONMENT, PLAN, Broken, Workshop, run

# With each, the most that a warm run may take of a cold one's wall time.
COMMANDS = {"still": 0.3, "review": 0.2}


def words_of(command: str, film: Path) -> list[str]:
    own = ["--at", PLAN["edit"]["time"], "-o", film / "still.png"] if command == "still" else []
    return [
        str(word) for word in (DOWEL, command, film, "--quality", "draft", "--threads", 2, *own)
    ]


def await_line(watch: subprocess.Popen[str], word: str) -> float:
    assert watch.stderr
    for line in watch.stderr:
        if word in line:
            return time.monotonic()
    raise Broken("the watch ended")


def time_saves(shop: Workshop, command: str) -> tuple[list[float], list[float]]:
    """Seconds from each save until it is noticed, and from then to the end of its run."""
    film, noticing, running = shop.copy_film(), [], []
    with subprocess.Popen(
        [*words_of(command, film), "--watch"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        env=ENVIRONMENT,
    ) as watch:
        try:
            await_line(watch, "Watching")
            for index in range(shop.rounds):
                saved = time.monotonic()
                change_key(film, index)
                noticed = await_line(watch, "changed")
                noticing.append(noticed - saved)
                running.append(await_line(watch, "Watching") - noticed)
        finally:
            watch.terminate()
    return noticing, running


def watching(shop: Workshop) -> list[Goal]:
    rows, goals = [], []
    for command, most in COMMANDS.items():
        cold = [
            run([*words_of(command, shop.copy_film()), "--quiet"], allowed=(0, 1)).wall
            for _ in range(shop.rounds)
        ]
        noticing, running = time_saves(shop, command)
        shares = ratios(running, cold)
        rows.append([f"`{command}`", *map(spread, (cold, noticing, running)), spread(shares, "×")])
        goals.append(Goal(f"a draft `{command}` under `--watch`, wall time", shares, most=most))
    heads = ["draft", "cold, wall s", "noticing a save", "the run after it", "run against cold"]
    table("Watching", heads, rows)
    return goals
