"""Holds the includes under src/ to the layering that docs/architecture.md describes.

Usage: check_includes.py [SRC]
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# What each module may include, and so also whatever those may include.
MAY_USE: dict[str, list[str]] = {
    "base": [],
    "math": ["base"],
    "film": ["math"],
    "score": ["base"],
    "load": ["film", "score", "speech", "text"],
    "speech": ["film"],
    "text": ["math"],
    "shape": ["math"],
    "pose": ["film", "shape", "speech"],
    "raster": ["math"],
    "shade": ["raster", "film"],
    "render": ["pose", "shade", "text"],
    "trace": ["render"],
    "sound": ["pose"],
    "proof": ["trace", "sound", "score"],
    "media": ["math"],
    "gltf": ["pose", "shade", "media"],
    "reel": ["render", "sound", "media"],
    "review": ["proof", "reel"],
    "author": ["load", "review"],
    "check": ["author"],
    "cli": ["author", "check", "gltf"],
}

# A pattern for a library's headers, and the only module that may include them.
HOMES = {
    r"cglm/.*": "math",
    r".*intrin\.h|arm_neon\.h": "math",
    r"yaml\.h": "load",
    r"flite/.*": "speech",
    r"ebur128\.h": "proof",
    r"(stb/)?stb_truetype\.h": "text",
    r"(stb/)?stb_image_write\.h": "media",
    r"lib(av|sw)\w+/.*": "media",
}

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')
INTRINSIC = re.compile(r"\b(_mm\d*_\w+|__m(128|256|512)\w*|__builtin_ia32_\w+)")


def reach(module: str) -> set[str]:
    return {module}.union(*(reach(used) for used in MAY_USE[module]))


def home_of(header: str) -> str | None:
    return next((home for pattern, home in HOMES.items() if re.fullmatch(pattern, header)), None)


def lines_of(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def exposes_library(header: Path) -> bool:
    matches = (INCLUDE.match(line) for line in lines_of(header))
    return any(match and home_of(match[1]) for match in matches)


def fault_of_include(source: Path, module: str, header: str) -> str | None:
    home = home_of(header)
    if home:
        return None if home == module else f"only {home}/ may include {header}"
    if os.path.normpath(header) != header or header.startswith(("..", "/")):
        return f"write {header} as a plain path from src/"
    used = header.split("/")[0]
    if used == module or used not in MAY_USE:
        return None
    if used not in reach(module):
        return f"{module}/ may not use {used}/"
    if (source / header).is_file() and exposes_library(source / header):
        return f"{header} brings a library with it, so it is for {used}/ alone"
    return None


def faults_of_file(source: Path, path: Path) -> Iterator[str]:
    module = path.relative_to(source).parts[0]
    if module not in MAY_USE:
        yield f"{path}: {module} is not a module in {Path(__file__).name}"
        return
    for number, line in enumerate(lines_of(path), start=1):
        include = INCLUDE.match(line)
        fault = fault_of_include(source, module, include[1]) if include else None
        if module != "math" and INTRINSIC.search(line):
            fault = "only math/ may use intrinsics"
        if fault:
            yield f"{path}:{number}: {fault}"


def main() -> int:
    source = Path(sys.argv[1] if len(sys.argv) > 1 else "src")
    paths = sorted(source.rglob("*.[ch]"))
    faults = [fault for path in paths for fault in faults_of_file(source, path)]
    if not paths:
        faults.append(f"{source}: no C files")
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
