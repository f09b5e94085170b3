"""Runs one command many times in one folder, each time with a fault from saboteur.c."""

import functools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from harness import DOWEL, SANITIZED


def with_asan_options(options):
    return {**os.environ, "ASAN_OPTIONS": f"{os.environ.get('ASAN_OPTIONS', '')}:{options}"}


@functools.cache
def built_saboteur():
    """Its folder, which lasts as long as this process."""
    folder = tempfile.TemporaryDirectory()
    source = Path(__file__).with_name("saboteur.c")
    flags = ["-shared", "-fPIC", *["-DSANITIZED"] * SANITIZED]
    subprocess.run(["cc", *flags, "-o", f"{folder.name}/saboteur.so", source, "-ldl"], check=True)
    return folder


def snapshot(folder):
    """The bytes of each file, and None for each folder."""
    return {
        str(path.relative_to(folder)): None if path.is_dir() else path.read_bytes()
        for path in folder.rglob("*")
    }


def restore(folder, state):
    found = snapshot(folder)
    for name in sorted(found.keys() - state.keys(), reverse=True):
        (shutil.rmtree if found[name] is None else os.unlink)(folder / name)
    for name, content in sorted(state.items()):
        if content is None:
            (folder / name).mkdir(exist_ok=True)
        elif content != found.get(name):
            (folder / name).write_bytes(content)


class Outcome(NamedTuple):
    status: int  # negative for a signal
    said: str
    state: dict
    steps: int
    allocations: int


class Victim:
    def __init__(self, folder, arguments):
        self.folder = folder
        reader, writer = os.pipe()
        environment = with_asan_options("verify_asan_link_order=0")
        environment.update(LD_PRELOAD=f"{built_saboteur().name}/saboteur.so", ANSWERS=str(writer))
        self.process = subprocess.Popen(
            [DOWEL, *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            pass_fds=[writer],
            bufsize=0,
        )
        os.close(writer)
        os.set_blocking(self.process.stderr.fileno(), False)
        self.answers = open(reader)

    def run(self, state, fault="none", nth=0, signal=0):
        restore(self.folder, state)
        self.process.stdin.write(f"{fault} {nth} {int(signal)}\n".encode())
        status, *counts = map(int, self.answers.readline().split())
        said = (self.process.stderr.read() or b"").decode(errors="replace")
        return Outcome(os.waitstatus_to_exitcode(status), said, snapshot(self.folder), *counts)

    def close(self):
        self.process.communicate()
        self.answers.close()
