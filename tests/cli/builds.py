"""Other builds of Dowel and of its libraries, made by changing a few bytes of a copy."""

import os
import re
import subprocess
from pathlib import Path

from harness import DOWEL


def copy_with(original, pattern, replacement, target):
    changed, count = re.subn(pattern, replacement, Path(original).read_bytes())
    assert count, f"{original} has no {pattern}"
    target.parent.mkdir(exist_ok=True)
    target.write_bytes(changed)
    target.chmod(0o755)
    return target


def of_other_sources(folder):
    """Options for DowelCase.dowel() that run a program with another hash of its sources."""
    path = copy_with(DOWEL, rb"[0-9a-f]{64}\0", b"0" * 64 + b"\0", folder / "other/dowel")
    return {"executable": path}


def with_other_library(folder, name, pattern, replacement):
    """Options for DowelCase.dowel() that load a changed copy of a library."""
    libraries = subprocess.run(["ldd", DOWEL], capture_output=True, text=True).stdout
    file, path = re.search(rf"({name}\S+) => (\S+)", libraries).groups()
    copy_with(path, pattern, replacement, folder / "lib" / file)
    return {"env": {**os.environ, "LD_LIBRARY_PATH": str(folder / "lib")}}


def with_other_x264(folder):
    return with_other_library(folder, "libx264", rb"x264 - core", b"x264 - more")
