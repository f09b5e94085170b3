"""Runs every test program, several at once, and ends with the line `N passed, N failed`.

Usage: run_tests.py [tests/MODULE/test_NAME.c | tests/MODULE/test_NAME.py]...

Run it from the project's root after building, as `make test` does. Each program reports in the
Test Anything Protocol: cmocka by itself, and a Python file through tap.py.
"""

import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

BUILD = Path(os.environ.get("BUILD", "build"))
SECONDS_BEFORE_GIVING_UP = 900


@dataclass
class Outcome:
    passed: int = 0
    failed: int = 0
    notes: list[str] = field(default_factory=list)
    seconds: float = 0


def is_built(target: Path) -> bool:
    """False too when a failed build left an older program behind."""
    command = ["make", "--question", f"BUILD={BUILD}", str(target)]
    environment = {**os.environ, "MAKEFLAGS": ""}
    return subprocess.run(command, env=environment, capture_output=True).returncode == 0


def judge(output: str, status: int) -> Outcome:
    lines = output.splitlines()
    planned = sum(int(line[3:]) for line in lines if re.fullmatch(r"1\.\.\d+", line))
    results = [line for line in lines if re.match(r"(not )?ok \d+", line)]
    skipped = [line for line in results if "# SKIP" in line]
    failed = sum(line.startswith("not ok") for line in results if line not in skipped)
    outcome = Outcome(len(results) - len(skipped) - failed, failed)
    if not results or len(results) != planned or (status != 0 and not failed):
        ending = f"signal {signal.Signals(-status).name}" if status < 0 else f"status {status}"
        lines.append(f"ended with {ending} after {len(results)} of {planned} tests")
        outcome.failed += 1
    outcome.notes = [line for line in lines if line not in results or line.startswith("not ok")]
    if not outcome.failed:
        outcome.notes = ["skipped:" + line.split("# SKIP")[1] for line in skipped]
    return outcome


def run(source: Path) -> Outcome:
    needed: Path | None
    if source.suffix == ".c":
        needed = BUILD / source.with_suffix("")
        command = [str(needed)]
    else:
        needed = BUILD / "dowel" if source.parent.name == "cli" else None
        command = [sys.executable, str(Path(__file__).with_name("tap.py")), str(source)]
    if needed and not is_built(needed):
        return Outcome(failed=1, notes=[f"{needed} does not build"])
    start = time.monotonic()
    try:
        process = subprocess.run(
            command,
            env={**os.environ, "CMOCKA_MESSAGE_OUTPUT": "TAP"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=SECONDS_BEFORE_GIVING_UP,
        )
    except subprocess.TimeoutExpired:
        return Outcome(failed=1, notes=[f"still running after {SECONDS_BEFORE_GIVING_UP} s"])
    outcome = judge(process.stdout.decode(errors="replace"), process.returncode)
    outcome.seconds = time.monotonic() - start
    return outcome


def main() -> int:
    # The long ones start first, so that short ones fill the other cores to the end.
    sources = [Path(name) for name in sys.argv[1:]] or [
        *sorted(Path("tests").glob("*/test_*.py")),
        *sorted(Path("tests").glob("*/test_*.c")),
    ]
    passed = failed = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for source, outcome in zip(sources, pool.map(run, sources)):
            heading = f"{'FAIL' if outcome.failed else 'ok':4} {source} ({outcome.passed})"
            heading += f", {outcome.seconds:.0f} s" if outcome.seconds >= 1 else ""
            print(heading, *outcome.notes, sep="\n     ", flush=True)
            passed += outcome.passed
            failed += outcome.failed
    print(f"{passed} passed, {failed} failed")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main())
