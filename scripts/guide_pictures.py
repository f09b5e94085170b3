"""Draws the pictures of docs/tutorial.md and docs/review.md into docs/images/.

Needs Chromium and ffmpeg.
"""

import os
import re
import subprocess
import time
from contextlib import closing
from pathlib import Path

from browser import Chromium

ROOT = Path(__file__).resolve().parents[1]
DOWEL = ROOT / os.environ.get("BUILD", "build") / "dowel"
IMAGES = ROOT / "docs" / "images"
SETTLING = 3  # seconds for the page to load its overlays and thumbnails


def side_of(diff: str, marks: str) -> str:
    return "".join(f"\n{line[1:]}" for line in diff.splitlines() if line[0] in marks) + "\n"


def draw_baker(folder: Path) -> None:
    """The tutorial's film, with its edits made."""
    subprocess.run([DOWEL, "new", "--quiet", folder], check=True)
    film = folder / "film.yaml"
    tutorial = (ROOT / "docs" / "tutorial.md").read_text()
    for diff in re.findall(r"^```diff\n(.*?)^```$", tutorial, re.M | re.S):
        film.write_text(film.read_text().replace(side_of(diff, " -"), side_of(diff, " +")))
    options = ["--at", "greet + 0.9", "--size", "800x450", "--quality", "master", "--quiet"]
    subprocess.run([DOWEL, "still", film, *options, "-o", IMAGES / "tutorial.jpg"], check=True)


def draw_review(browser: Chromium) -> None:
    """The film's review against a score that it misses, so that the page gives its advice."""
    score = Path("out/score.csv")  # relative, because the page shows it
    site = browser.folder / "review"
    (ROOT / score).parent.mkdir(exist_ok=True)
    (ROOT / score).write_text("name,time\nlooks_back,7.042\n")
    review = subprocess.run([DOWEL, "review", "--score", score, "--quiet", "-o", site], cwd=ROOT)
    if review.returncode != 1:
        raise SystemExit("the review did not report a missed beat")
    browser.resize(1440, 900)
    browser.open(f"{(site / 'index.html').as_uri()}#frame=186")
    browser.wait("document.querySelector('#film:not([aria-busy=true])')?.readyState >= 2")
    browser.press("1", "3")
    time.sleep(SETTLING)
    convert = ["ffmpeg", "-loglevel", "error", "-y", "-i", "-", "-q:v", "3", "-bitexact"]
    subprocess.run([*convert, IMAGES / "review.jpg"], input=browser.screenshot(), check=True)


if __name__ == "__main__":
    with closing(Chromium()) as chromium:
        draw_baker(chromium.folder / "bakery")
        draw_review(chromium)
