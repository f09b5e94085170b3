"""What the parts of the benchmark share: the programs, and copies of the film to work on."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Sequence

from figures import Record, Times

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BUILD", ROOT / "build")).resolve()
DOWEL = BUILD / "dowel"
# The Threshold as first released, so that figures stay comparable when the film is recut.
WORKLOAD = ROOT / "tests" / "released" / "0.1.0" / "threshold"
PLAN: Record = json.loads((ROOT / "bench" / "plan.json").read_text())
QUICK_SIZE = "size: [320, 180]"
# Most processors stop at AVX2, so those are the kernels that are timed.
ENVIRONMENT = os.environ | {"DOWEL_NO_AVX512": "1"}


class Broken(Exception):
    """A figure could not be taken."""


@dataclass
class Run:
    cpu: float
    wall: float
    megabytes: float  # the peak of its resident memory
    output: str


def run(command: Sequence[object], allowed: Sequence[int] = (0,), widest: bool = False) -> Run:
    """With `widest`, Dowel may use AVX-512."""
    words = [str(word) for word in command]
    start = time.monotonic()
    try:
        child = subprocess.Popen(
            words, stdout=subprocess.PIPE, text=True, env=None if widest else ENVIRONMENT
        )
    except OSError as error:
        raise Broken(f"cannot run {words[0]}: {error.strerror}; `make bench` builds it") from error
    with child:
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    wall = time.monotonic() - start
    if child.returncode not in allowed:
        raise Broken(f"status {child.returncode} from: {' '.join(words)}")
    return Run(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss * 1024 / 1e6, output)


def times_of(runs: Sequence[Run]) -> Times:
    return Times([each.cpu for each in runs], [each.wall for each in runs])


def records(program: str, *arguments: object) -> list[Record]:
    output = run([BUILD / "bench" / program, *arguments]).output
    return [json.loads(line) for line in output.splitlines()]


def rewrite(path: Path, pattern: str, text: str) -> None:
    """Puts `text` in place of the one match of `pattern`."""
    rewritten, count = re.subn(pattern, lambda _: text, path.read_text(), flags=re.MULTILINE)
    if count != 1:
        raise Broken(f"{path.name} has {count} matches of {pattern}; the benchmark needs one")
    path.write_text(rewritten)


@dataclass(eq=False)
class Workshop:
    folder: Path
    rounds: int
    quick: bool
    picture: Path  # where the two renderers' frames go, side by side

    @property
    def long_rounds(self) -> int:
        """For what takes many seconds."""
        return max(self.rounds - 1, 1)

    def copy_film(self) -> Path:
        """A folder of its own, with no cache."""
        copy = Path(tempfile.mkdtemp(dir=self.folder))
        shutil.copytree(WORKLOAD, copy, dirs_exist_ok=True, ignore=shutil.ignore_patterns("out"))
        if self.quick:
            rewrite(copy / "film.yaml", r"^size:.*", QUICK_SIZE)
        return copy

    @cached_property
    def film(self) -> Path:
        """A copy that nothing changes."""
        return self.copy_film()

    @cached_property
    def outline(self) -> list[Record]:
        return records("shots", self.film)

    @property
    def facts(self) -> Record:
        return self.outline[0]

    @property
    def shots(self) -> list[Record]:
        return self.outline[1:]

    @property
    def moving_shots(self) -> list[Record]:
        """Longest first."""
        moving = [shot for shot in self.shots if shot["moves"]]
        return sorted(moving, key=lambda shot: int(shot["first"] - shot["end"]))
