"""Scores `dowel say` and espeak-ng's best formant voice with one recognizer, in one run.

Usage: compare.py DOWEL

Exits with 1 when Dowel's voice falls short of a bar.
"""

import json
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from score_voice import HERE, edit_distance

PEER = "espeak-ng -v en-us+klatt2"
MOST_ERROR_RATIO = 0.8


@dataclass
class Trial:
    title: str
    test: str
    lists: Path
    least_right: float | None = None  # per cent; without it, word errors are held to the peer's


TRIALS = [
    Trial("closed set, right", "closed", HERE, 100),
    Trial("rhymes, right", "rhyme", HERE, 80),
    Trial("sentences, word errors", "open", HERE),
    Trial("unseen sentences, word errors", "open", HERE / "unseen"),
]


def score(template: str, trial: Trial) -> float:
    """Per cent: of words wrong in an open test, and of items right in the others."""
    with tempfile.TemporaryDirectory() as folder:
        result = Path(folder) / "pairs.json"
        command = [sys.executable, str(HERE / "score_voice.py"), template, "--tests", trial.test]
        command += ["--lists", str(trial.lists), "--json", str(result)]
        scorer = subprocess.run(command, capture_output=True, text=True)
        if scorer.returncode:
            print(scorer.stderr.strip(), "(./bootstrap bench installs packages)", file=sys.stderr)
            sys.exit(2)
        pairs: list[list[str]] = json.loads(result.read_text())[trial.test]
    if trial.test != "open":
        return 100 * sum(said == heard for said, heard in pairs) / len(pairs)
    errors = sum(edit_distance(said.split(), heard.split()) for said, heard in pairs)
    return 100 * errors / sum(len(said.split()) for said, _ in pairs)


def verdict(trial: Trial, ours: float, peers: float) -> tuple[bool, str]:
    if trial.least_right is not None:
        return ours >= trial.least_right, f"at least {trial.least_right:g}%"
    ratio = f"{ours / peers:.2f}x, " if peers else ""
    return ours <= MOST_ERROR_RATIO * peers, f"{ratio}at most {MOST_ERROR_RATIO}x"


def main() -> int:
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    print(f"{'voice, by PocketSphinx':<30} {'dowel':>7} {'peer':>7}   (peer: {PEER})", flush=True)
    status = 0
    for trial in TRIALS:
        ours = score(shlex.quote(sys.argv[1]) + " say {text} -o {wav}", trial)
        peers = score(PEER + " -w {wav} {text}", trial)
        passed, bar = verdict(trial, ours, peers)
        outcome = "ok" if passed else "SHORT"
        print(f"{trial.title:<30} {ours:6.1f}% {peers:6.1f}%   {bar}: {outcome}", flush=True)
        status |= not passed
    return status


if __name__ == "__main__":
    sys.exit(main())
