"""Refuses object files that call a libm function whose result can differ between machines.

Usage: check_libm.py OBJECT...
"""

import os
import shlex
import subprocess
import sys

# IEEE 754 fixes every bit of these results.
EXACT = """
    ceil copysign fabs fdim floor fma fmax fmin fmod frexp ilogb ldexp llrint llround logb lrint
    lround modf nearbyint nextafter remainder rint round scalbn sqrt trunc
""".split()


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def symbols(*nm_arguments: str) -> set[str]:
    lines = output_of("nm", "--portability", *nm_arguments).splitlines()
    return {line.split()[0].split("@")[0] for line in lines}


def inexact_functions() -> set[str]:
    """Everything else that this system's libm defines, so that no list can fall out of date."""
    compiler = shlex.split(os.environ.get("CC", "cc"))
    libm = output_of(*compiler, "-print-file-name=libm.so.6").strip()
    exact = {name + suffix for name in EXACT for suffix in ("", "f")}
    return symbols("--dynamic", "--defined-only", libm) - exact


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    inexact = inexact_functions()
    calls = [
        (path, name) for path in sys.argv[1:] for name in sorted(symbols("-u", path) & inexact)
    ]
    for path, name in calls:
        print(f"{path}: libm's {name} differs between machines; use core/math/exact.h")
    return 1 if calls else 0


if __name__ == "__main__":
    sys.exit(main())
