"""Whether the review page is as smooth for a ten-minute film as for a short one."""

from __future__ import annotations

import json
import shutil
import sys
from contextlib import closing
from pathlib import Path
from statistics import mean, quantiles
from typing import TYPE_CHECKING, Callable

from figures import Goal, Record, ratios, spread, table
from workshop import DOWEL, ROOT, Broken, Workshop, run

sys.path.append(str(ROOT / "scripts"))

if TYPE_CHECKING:
    from browser import Chromium

SHORT_SECONDS, LONG_SECONDS = 30, 600
BEAT_SECONDS, LINE_SECONDS, SHOT_SECONDS = 3, 5, 6
FEET = 4
PLAYED_FRAMES, STEPS = 72, 60
TIMELINE = "document.getElementById('timeline')"
NEXT_PAINT = "new Promise(requestAnimationFrame)"
# Runs before the page's own scripts. `paints` gathers the time of each frame of the display.
WATCH = """
    window.paints = [];
    window.ready = new Promise((resolve) => requestAnimationFrame(function paint(now) {
        paints.push(now);
        if (document.querySelector("#film[aria-busy=false]")) resolve(performance.now());
        requestAnimationFrame(paint);
    }));
"""


def marching(seconds: int) -> Record:
    """A toy that marks time with four feet, talks, and nods on every beat, a tenth of them late."""
    beats = range(1, seconds - 1, BEAT_SECONDS)
    joints: Record = {"root": {}, "head": {"parent": "root", "offset": [0, 0.6, 0]}}
    parts: Record = {"head": {"joint": "head", "size": [0.2] * 3, "facets": 6}}
    nods = [[[t, 0, "linear"], [t + 0.1, 0.3], [t + 0.5, 0]] for t in beats]
    keys: Record = {"head.y": [key for nod in nods for key in nod]}
    names = [f"foot{index}" for index in range(FEET)]
    for index, name in enumerate(names):
        joints[name] = {"parent": "root", "offset": [0.3 * index - 0.45, 0, 0]}
        parts[name] = {"joint": name, "at": [0, 0.1, 0], "size": [0.1] * 3, "facets": [4, 1]}
        lifts = [t + index / FEET for t in range(seconds - 2)]
        steps = [[[t, 0], [t + 0.15, 0.1], [t + 0.3, 0]] for t in lifts]
        keys[f"{name}.y"] = [key for step in steps for key in step]
    rig = {
        "joints": joints,
        "parts": parts,
        "points": {name: {"joint": name, "at": [0, 0, 0]} for name in parts},
        "feet": {name: {"part": name, "point": name} for name in names},
    }
    measures: Record = {f"nod{t}": {"signal": "height", "rises": 0.1, "rest": 1} for t in beats}
    for before, name in zip(measures, list(measures)[1:]):
        measures[name]["after"] = before
    measures["nod1"]["rest"] = 0.5
    camera = {"at": [0, 0.5, 3], "target": [0, 0.5, 0]}
    return {
        "dowel": 1,
        "size": [128, 72],
        "duration": seconds,
        "rigs": {"toy": rig},
        "actors": {"toy": {"keys": keys}},
        "shots": [
            {"name": f"shot{t}", "from": t, "camera": camera}
            for t in range(0, seconds, SHOT_SECONDS)
        ],
        "lines": {
            f"line{t}": {"time": t, "text": "Left, right, and on we go."}
            for t in range(0, seconds, LINE_SECONDS)
        },
        "signals": {"height": {"top": "toy"}},
        "measures": measures,
        "score": {"beats": {f"nod{t}": {"time": t - 0.4 * (t % 10 == 0)} for t in beats}},
    }


def review(shop: Workshop, seconds: int, folder: Path) -> str:
    film = shop.folder / f"marching{seconds}"
    film.mkdir(exist_ok=True)
    (film / "film.yaml").write_text(json.dumps(marching(seconds)))
    run([DOWEL, "review", film, "--quality", "draft", "--quiet"], allowed=(1,))
    site = shutil.copytree(film / "out" / "review", folder / film.name)
    return f"{(site / 'index.html').as_uri()}#frame={12 * seconds}"


def play(browser: Chromium) -> None:
    browser.press(" ")
    browser.value(
        f"""new Promise((resolve) => {{
            const video = document.getElementById("film");
            const end = video.currentTime + {PLAYED_FRAMES} / 24;
            video.addEventListener("timeupdate", () => video.currentTime >= end && resolve());
        }})"""
    )
    browser.press(" ")


def zoom(browser: Chromium) -> None:
    """In from the whole film and out again, by a notch of the wheel for each frame."""
    left, top, width, _ = browser.box(TIMELINE)
    wheel = {"x": left + width / 2, "y": top + 10, "deltaX": 0}
    for step in range(STEPS):
        turn = -40 if step < STEPS / 2 else 40
        browser.devtools("Input.dispatchMouseEvent", type="mouseWheel", deltaY=turn, **wheel)
        browser.value(NEXT_PAINT)


def scrub(browser: Chromium) -> None:
    left, top, width, _ = browser.box(TIMELINE)
    places = [(left + width * (0.15 + 0.8 * step / STEPS), top + 10) for step in range(STEPS)]
    browser.drag(*places)
    browser.wait("!document.querySelector('#film[aria-busy=true]')")


ACTIONS: dict[str, Callable[[Chromium], None]] = {
    "playing": play,
    "zooming": zoom,
    "scrubbing": scrub,
}


def page_seconds(browser: Chromium) -> float:
    """The CPU time of the page's own thread: scripts, layout and drawing."""
    metrics = browser.devtools("Performance.getMetrics")["metrics"]
    return next(float(metric["value"]) for metric in metrics if metric["name"] == "TaskDuration")


def visit(browser: Chromium, address: str) -> dict[str, float]:
    """Milliseconds, by figure."""
    browser.open(address)
    figures = {"loading, to the first picture": browser.value("ready")}
    browser.value(
        "document.querySelectorAll('#overlays [aria-pressed=false]').forEach((b) => b.click())"
    )
    browser.press("0")
    browser.wait("document.getElementById('overlay').dataset.frame")
    for name, act in ACTIONS.items():
        before = page_seconds(browser)
        browser.value("paints.length = 0")
        act(browser)
        paints = browser.value("paints")
        gaps = [later - earlier for earlier, later in zip(paints, paints[1:])]
        figures[f"{name}, mean frame"] = mean(gaps)
        figures[f"{name}, 95th percentile"] = quantiles(gaps, n=20)[-1]
        figures[f"{name}, CPU in all"] = 1000 * (page_seconds(browser) - before)
    if errors := browser.errors():
        raise Broken(f"the page has errors: {errors}")
    return figures


def page(shop: Workshop) -> list[Goal]:
    try:  # the other parts do without Selenium
        from browser import Chromium
        from selenium.common.exceptions import WebDriverException
    except ImportError as error:
        raise Broken(str(error)) from error
    try:
        with closing(Chromium()) as browser:
            films = [
                review(shop, length, browser.folder) for length in (SHORT_SECONDS, LONG_SECONDS)
            ]
            browser.resize(1440, 900)
            browser.devtools("Page.enable")
            browser.devtools("Page.addScriptToEvaluateOnNewDocument", source=WATCH)
            browser.devtools("Performance.enable", timeDomain="threadTicks")
            visit(browser, films[0])  # to warm the browser up
            rounds = [[visit(browser, film) for film in films] for _ in range(shop.rounds)]
    except WebDriverException as failure:
        raise Broken(str(failure)) from failure
    rows, goals = [], []
    for name in rounds[0][0]:
        short, long = ([figures[name] for figures in side] for side in zip(*rounds))
        costs = ratios(long, short)
        rows.append([name, spread(short), spread(long), spread(costs, "×")])
        if most := (3 if name.startswith("loading") else 1.25 if "mean" in name else 0):
            goals.append(Goal(f"review page, 20× the length: {name}, wall time", costs, most=most))
    heads = ["figure", f"{SHORT_SECONDS} s film, ms", f"{LONG_SECONDS} s film, ms", "ratio"]
    table("The review page", heads, rows)
    return goals
