"""Builds the core in many ways, and checks that each gives the hashes in tests/exact/golden.txt.

Usage: check_exact.py [BUILD_NAME]...

Run it from the project's root, as `make exact` does. docs/internals/testing.md has the matrix.
"""

import os
import platform
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(os.environ.get("BUILD", "build")) / "exact"
GOLDEN = Path("tests/exact/golden.txt")
ARM_LIBRARIES = FOLDER / "arm-libraries"


@dataclass(frozen=True)
class Machine:
    name: str
    vectors: str  # the kernels that Dowel must choose on it
    launcher: tuple[str, ...] = ()


def host_vectors() -> str:
    flags = set(Path("/proc/cpuinfo").read_text().split())
    return "AVX-512" if {"avx512f", "avx512dq", "avx512vl"} <= flags else "AVX2"


HOST = Machine("x86-64", host_vectors())
NO_FMA = Machine(
    "x86-64, glibc without FMA",
    HOST.vectors,
    ("env", "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4"),
)
OLD_CPU = Machine("qemu, x86-64 without AVX", "scalar", ("qemu-x86_64", "-cpu", "Nehalem"))
ARM = Machine(
    "qemu, aarch64",
    "NEON",
    ("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", "-E", f"LD_LIBRARY_PATH={ARM_LIBRARIES}"),
)


@dataclass(frozen=True)
class Build:
    name: str
    compiler: str
    flags: str
    runs: list[tuple[Machine, str]]  # with the arguments of tests/exact/hashes.c
    is_control: bool = False  # it fuses multiplications with additions, and so must differ

    @property
    def machine(self) -> Machine:
        return self.runs[0][0]

    def program(self, name: str) -> str:
        return str(FOLDER / self.name / "tests/exact" / name)


def on(machine: Machine, *ways: str) -> list[tuple[Machine, str]]:
    return [(machine, way) for way in ways]


EVERY_WAY = on(
    HOST,
    *(
        f"{kernels} {threads} {order}"
        for kernels in ("vector", "narrow", "scalar")
        for threads, order in ((1, "forward"), (2, "backward"), (7, "scattered"))
    ),
) + on(NO_FMA, "vector 3 forward")
BOTH_KERNELS = "vector 2 scattered", "scalar 3 backward"
ARM_CLANG = "clang --target=aarch64-linux-gnu"

BUILDS = [
    Build("gcc-O2", "gcc", "-O2", EVERY_WAY + on(OLD_CPU, "vector 2 forward")),
    Build("clang-O2", "clang", "-O2", EVERY_WAY),
    Build("gcc-O0", "gcc", "-O0", on(HOST, *BOTH_KERNELS)),
    Build("clang-O0", "clang", "-O0", on(HOST, *BOTH_KERNELS)),
    Build("arm-gcc", "aarch64-linux-gnu-gcc", "-O2", on(ARM, *BOTH_KERNELS)),
    Build("arm-clang", ARM_CLANG, "-O2", on(ARM, *BOTH_KERNELS)),
    Build("control", "clang", "-O1 -mfma", on(HOST, "vector 2 forward"), is_control=True),
]


@dataclass(frozen=True)
class Cell:
    name: str
    hashes: list[str]
    is_control: bool = False


class Failure(Exception):
    pass


def run(*command: str) -> subprocess.CompletedProcess[str]:
    environment = {**os.environ, "MAKEFLAGS": ""}
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    if result.returncode:
        heading = f"`{' '.join(command)}` ended with status {result.returncode}"
        raise Failure(f"{heading}\n{result.stdout}{result.stderr}")
    return result


def make(build: Build) -> None:
    settings = [f"BUILD={FOLDER / build.name}", f"CC={build.compiler}", f"CFLAGS={build.flags}"]
    if build.machine == ARM:
        run("scripts/arm_libraries", str(ARM_LIBRARIES))
        # The host's headers of these libraries serve any machine.
        settings.append("PACKAGES=yaml-0.1 libxxhash libutf8proc")
        settings.append(f"LDFLAGS=-L{ARM_LIBRARIES} -Wl,-rpath-link,{ARM_LIBRARIES}")
    if build.is_control:
        settings.append("EXACT=-ffp-contract=fast")
    programs = build.program("hashes"), build.program("lanes")
    run("make", "--silent", f"--jobs={os.cpu_count()}", "V=1", *settings, *programs)


def run_cell(build: Build, machine: Machine, way: str) -> Cell:
    name = f"{build.name:9}  {way:18}  {machine.name}"
    result = run(*machine.launcher, build.program("hashes"), *way.split())
    kernels = {"scalar": "scalar", "narrow": "AVX2"}.get(way.split()[0], machine.vectors)
    if result.stderr.splitlines()[-1:] != [kernels]:
        raise Failure(f"{name}: the kernels should be {kernels}, not {result.stderr}")
    return Cell(name, result.stdout.splitlines(), build.is_control)


def run_build(build: Build) -> list[Cell]:
    print(f"exact: {build.name}", flush=True)
    make(build)
    if not build.is_control:
        run(*build.machine.launcher, build.program("lanes"))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(lambda how: run_cell(build, *how), build.runs))


def differences(found: list[str], wanted: list[str]) -> str:
    """Names what differs, or is empty."""
    names = list(
        dict.fromkeys(
            line.rpartition(" ")[0]
            for line in wanted + found
            if (line in found) != (line in wanted)
        )
    )
    return f"{len(names)} of {len(wanted)} differ: {', '.join(names[:3])}" if names else ""


def judge(cells: list[Cell], golden: list[str]) -> tuple[list[str], bool]:
    """The lines of the verdict, and whether all is well."""
    first, *others = [cell for cell in cells if not cell.is_control]
    lines = [f"{cell.name:58}{differences(cell.hashes, first.hashes) or 'same'}" for cell in cells]
    odd = sum(bool(differences(cell.hashes, first.hashes)) for cell in others)
    blind = any(cell.is_control and not differences(cell.hashes, first.hashes) for cell in cells)
    stale = differences(first.hashes, golden)
    lines.append(
        f"FAILED: the builds disagree: {odd} of {len(others) + 1} runs differ from the first"
        if odd
        else f"the builds agree with each other, in {len(others) + 1} runs"
    )
    if blind:
        lines.append("FAILED: the control is the same, so the hashes miss fused arithmetic")
    lines.append(
        f"FAILED: against {GOLDEN}, {stale}. If the change is meant, run `make golden`"
        if stale
        else f"the first agrees with {GOLDEN}"
    )
    return lines, not (odd or blind or stale)


def main() -> int:
    names = sys.argv[1:] or [build.name for build in BUILDS]
    builds = [build for build in BUILDS if build.name in names]
    if len(builds) != len(set(names)) or all(build.is_control for build in builds):
        known = ", ".join(build.name for build in BUILDS)
        sys.exit(f"exact: the builds are {known}; the control needs another beside it")
    if platform.machine() != "x86_64":
        sys.exit("exact: the matrix needs an x86-64 host; `make test` checks this machine's build")
    try:
        cells = [cell for build in builds for cell in run_build(build)]
    except (Failure, FileNotFoundError) as failure:
        sys.exit(f"exact: FAILED: {failure}\n`./bootstrap exact` installs what the matrix needs")
    lines, passed = judge(cells, GOLDEN.read_text(encoding="utf-8").splitlines())
    print(*(f"exact: {line}" for line in lines), sep="\n")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
