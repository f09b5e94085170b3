"""Holds src/ to the layout that docs/internals/architecture.md describes.

It checks the layering of includes, the size of each folder, and that no two types share a name.

Usage: check_layout.py [SRC]
"""

import os
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

# What each module may include, and so also whatever those may include.
MAY_USE: dict[str, list[str]] = {
    "core/base": [],
    "core/math": ["core/base"],
    "core/simd": ["core/math"],
    "core/text": ["core/math"],
    "film/shape": ["core/math"],
    "film/model": ["film/shape"],
    "film/format": ["film/model"],
    "film/score": ["core/base"],
    "film/speech": ["film/model"],
    "film/pose": ["film/format"],
    "load/source": ["core/base"],
    "load/yaml": ["load/source"],
    "load/tables": ["load/yaml"],
    "load/voxels": ["load/yaml", "film/shape"],
    "load/diagnostics": ["load/yaml", "film/model"],
    "load/fields": ["load/diagnostics", "load/tables", "film/format", "film/score"],
    "load/sections": [
        "load/fields",
        "load/voxels",
        "film/speech",
        "film/pose",
        "core/text",
        "sound/file",
    ],
    "load/markers": ["load/fields"],
    "load/project": ["load/sections", "load/markers"],
    "render/raster": ["core/simd"],
    "render/scene": ["render/raster", "film/model"],
    "render/material": ["render/scene"],
    "render/context": ["render/material", "film/pose"],
    "render/shadow": ["render/context"],
    "render/trace": ["render/scene"],
    "render/gi": ["render/context", "render/trace"],
    "render/occlusion": ["render/gi"],
    "render/ambient": ["render/occlusion"],
    "render/shade": ["render/scene"],
    "render/post": ["render/context", "render/shade"],
    "render/frame": ["render/shadow", "render/ambient", "render/post"],
    "render/cards": ["film/format", "core/text"],
    "sound/decode": ["core/base"],
    "sound/file": ["sound/decode", "film/model"],
    "sound/dsp": ["film/pose"],
    "sound/voice": ["sound/dsp", "film/speech"],
    "sound/foley": ["sound/dsp"],
    "sound/mix": ["sound/voice", "sound/foley", "sound/file"],
    "sound/mastering": ["sound/dsp"],
    "output/codec": ["core/simd"],
    "output/sequence": [
        "output/codec",
        "render/frame",
        "render/cards",
        "sound/mix",
        "sound/mastering",
    ],
    "output/gltf": ["output/codec", "render/material", "film/pose"],
    "output/timeline": ["output/sequence", "film/score"],
    "measure/trace": ["render/frame"],
    "measure/timing": ["measure/trace", "film/score"],
    "measure/motion": ["film/pose"],
    "measure/audio": ["sound/mix", "sound/mastering"],
    "measure/proof": ["measure/timing", "measure/motion", "measure/audio"],
    "author/keying": ["film/model"],
    "author/legs": ["author/keying", "film/pose"],
    "author/actions": ["author/legs"],
    "author/bake": ["author/actions", "load/project"],
    "author/rewrite": ["load/source"],
    "author/retime": ["author/rewrite", "author/bake", "measure/proof"],
    "author/mocap": ["load/source", "core/math"],
    "author/voxels": ["load/voxels"],
    "author/probe": ["film/pose"],
    "author/lint": ["author/probe", "load/project", "measure/trace"],
    "review/canvas": ["film/pose", "core/text", "output/codec"],
    "review/sheets": ["review/canvas", "measure/proof", "output/sequence", "author/probe"],
    "review/site": ["measure/proof", "output/sequence"],
    "cli/support": ["author/retime", "author/voxels", "review/sheets", "review/site"],
    "cli/commands": [
        "cli/support",
        "author/lint",
        "author/mocap",
        "output/gltf",
        "output/timeline",
    ],
}

# No module whose name starts with the first may reach one that starts with the second.
WALLS = [
    (("render/", "sound/", "output/", "measure/"), ("author/",)),
    (("measure/trace",), ("film/score",)),
    (("author/bake", "author/lint"), ("review/", "output/")),
]

# A pattern for a library's headers, and the only modules that may include them.
HOMES = {
    r"cglm/.*": "core/math",
    r".*intrin\.h|arm_neon\.h": "core/simd",
    r"utf8proc\.h": "core/base",
    r"(stb/)?stb_truetype\.h": "core/text",
    r"yaml\.h": "load/yaml",
    r"csv\.h": "load/tables",
    r"flite/.*": "film/speech",
    r"ebur128\.h": "sound/mastering",
    r"(stb/)?stb_image_write\.h|png\.h": "output/codec",
    r"lib(av|sw)\w+/.*": "sound/decode output/codec",
}

MOST_FILES = 40  # in a folder
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')
INTRINSIC = re.compile(r"\b(_mm\d*_\w+|__m(128|256|512)\w*|__builtin_ia32_\w+)")
TYPE = re.compile(r"(?:\}|typedef .*[ }*]) ?(\w+)(?:\[\w+\]|\(.*\))?;")


@cache
def reach(module: str) -> frozenset[str]:
    return frozenset({module}.union(*(reach(used) for used in MAY_USE[module])))


def module_of(path: str) -> str:
    return "/".join(path.split("/")[:2])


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
        named = home.replace(" ", "/ and ")
        return None if module in home.split() else f"only {named}/ may include {header}"
    if os.path.normpath(header) != header or header.startswith(("..", "/")):
        return f"write {header} as a plain path from src/"
    used = module_of(header)
    if used == module or used not in MAY_USE:
        return None
    if used not in reach(module):
        return f"{module}/ may not use {used}/"
    if (source / header).is_file() and exposes_library(source / header):
        return f"{header} brings a library with it, so it is for {used}/ alone"
    return None


def faults_of_file(source: Path, path: Path) -> Iterator[str]:
    module = module_of(path.relative_to(source).as_posix())
    if module not in MAY_USE:
        yield f"{path}: {module} is not a module in {Path(__file__).name}"
        return
    for number, line in enumerate(lines_of(path), start=1):
        include = INCLUDE.match(line)
        fault = fault_of_include(source, module, include[1]) if include else None
        if module != "core/simd" and INTRINSIC.search(line):
            fault = "only core/simd/ may use intrinsics"
        if fault:
            yield f"{path}:{number}: {fault}"


def breached_walls() -> Iterator[str]:
    for inside, outside in WALLS:
        for module in MAY_USE:
            for used in sorted(reach(module)):
                if module.startswith(inside) and used.startswith(outside):
                    yield f"MAY_USE lets {module}/ reach {used}/, through a wall"


def shared_type_names(paths: list[Path]) -> Iterator[str]:
    """The instruction sets each define the vector types, and one of them is compiled."""
    first: dict[str, Path] = {}
    for path in paths:
        for number, line in enumerate(lines_of(path), start=1):
            match = None if path.name.startswith("simd_") else TYPE.match(line)
            if match and first.setdefault(match[1], path) != path:
                yield f"{path}:{number}: {first[match[1]]} has a type called {match[1]} too"


def crowded_folders(paths: list[Path]) -> Iterator[str]:
    for folder in sorted({path.parent for path in paths}):
        if (count := len(list(folder.iterdir()))) > MOST_FILES:
            yield f"{folder}: {count} files; split it to keep within {MOST_FILES}"


def main() -> int:
    source = Path(sys.argv[1] if len(sys.argv) > 1 else "src")
    paths = sorted(source.rglob("*.[ch]"))
    faults = [fault for path in paths for fault in faults_of_file(source, path)]
    faults += [*breached_walls(), *shared_type_names(paths), *crowded_folders(paths)]
    if not paths:
        faults.append(f"{source}: no C files")
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
