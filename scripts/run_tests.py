"""Runs every test program, several at once, and ends with the line `N passed, N failed`.

Usage: run_tests.py [BUILD=FOLDER | tests/MODULE/test_NAME.c | tests/MODULE/test_NAME.py]...

Run it from the project's root after building, as `make test` does. Each program reports in the
Test Anything Protocol: cmocka by itself, and a Python file through tap.py. BUILD= chooses the build
for the tests after it.
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

SECONDS_BEFORE_GIVING_UP = 900
SANITIZER_STATUS = 70  # their usual 1 is what Dowel gives for a failed check


@dataclass
class Job:
    source: Path
    build: Path


@dataclass
class Outcome:
    passed: int = 0
    failed: int = 0
    notes: list[str] = field(default_factory=list)
    seconds: float = 0


def is_built(target: Path, build: Path) -> bool:
    """False too when a failed build left an older program behind."""
    command = ["make", "--question", f"BUILD={build}", str(target)]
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


def run_watched(command: list[str], build: Path) -> Outcome:
    """A sanitizer's report is a failure, even from a process whose status no test looks at."""
    with tempfile.TemporaryDirectory() as logs:
        os.chmod(logs, 0o1777)  # some tests run as another user
        options = f"exitcode={SANITIZER_STATUS}:log_path={logs}/report"
        process = subprocess.run(
            command,
            env={
                **os.environ,
                "BUILD": str(build),
                "CMOCKA_MESSAGE_OUTPUT": "TAP",
                "ASAN_OPTIONS": options,
                "UBSAN_OPTIONS": f"{options}:print_stacktrace=1",
            },
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=SECONDS_BEFORE_GIVING_UP,
        )
        texts = [path.read_text(errors="replace") for path in Path(logs).iterdir()]
    outcome = judge(process.stdout.decode(errors="replace"), process.returncode)
    if reports := [text for text in texts if re.search("ERROR: |runtime error: ", text)]:
        outcome.failed = outcome.failed or 1
        outcome.notes += [f"the first of {len(reports)} reports:", *reports[0].splitlines()]
    return outcome


def run(job: Job) -> Outcome:
    source, build = job.source, job.build
    needed: Path | None
    if source.suffix == ".c":
        needed = build / source.with_suffix("")
        command = [str(needed)]
    else:
        needed = build / "dowel" if source.parent.name == "cli" else None
        command = [sys.executable, str(Path(__file__).with_name("tap.py")), str(source)]
    if needed and not is_built(needed, build):
        return Outcome(failed=1, notes=[f"{needed} does not build"])
    start = time.monotonic()
    try:
        outcome = run_watched(command, build)
    except subprocess.TimeoutExpired:
        return Outcome(failed=1, notes=[f"still running after {SECONDS_BEFORE_GIVING_UP} s"])
    outcome.seconds = time.monotonic() - start
    return outcome


def choose_jobs(arguments: list[str], build: Path) -> list[Job]:
    jobs = []
    for argument in arguments:
        if argument.startswith("BUILD="):
            build = Path(argument.removeprefix("BUILD="))
        else:
            jobs.append(Job(Path(argument), build))
    # The long ones start first, so that short ones fill the other cores to the end.
    return jobs or [
        Job(source, build)
        for kind in ("py", "c")
        for source in sorted(Path("tests").rglob(f"test_*.{kind}"))
    ]


def main() -> int:
    usual = Path(os.environ.get("BUILD", "build"))
    jobs = choose_jobs(sys.argv[1:], usual)
    passed = failed = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for job, outcome in zip(jobs, pool.map(run, jobs)):
            heading = f"{'FAIL' if outcome.failed else 'ok':4} {job.source} ({outcome.passed})"
            heading += f" in {job.build}" if job.build != usual else ""
            heading += f", {outcome.seconds:.0f} s" if outcome.seconds >= 1 else ""
            print(heading, *outcome.notes, sep="\n     ", flush=True)
            passed += outcome.passed
            failed += outcome.failed
    print(f"{passed} passed, {failed} failed")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main())
