"""Every command that writes, under every fault: see docs/output.md.

A few moments of each run are tried. FAULT_POINTS=N in the environment tries N of them.
"""

import functools
import json
import os
import re
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

import films
from harness import DOWEL, SANITIZED, DowelCase
from sabotage import Victim, restore, snapshot
from test_new import WALK
from walker import walker_film

POINTS = int(os.environ.get("FAULT_POINTS", 3))
DRAFT = "--quality draft --threads 2"
ROWS = {
    "render": f"render {DRAFT} --no-cache -o a/b/film.mp4",
    "frames": f"render {DRAFT} --pass id -o a/b/#.png",
    "share": f"render {DRAFT} --no-cache --chunk 1/1 -o a/b/share",
    "join": "join --threads 2 --no-cache share -o a/b/film.mp4",
    "still": f"still {DRAFT} --at 0 --pass id -o a/b/still.png",
    "card": "still --card title -o a/b/card.jpg",
    "sheet": f"sheet {DRAFT} --count 2 --size 32x18 -o a/b/sheet.jpg",
    "probe": f"probe {DRAFT} peg -o a/b/probe.jpg",
    "trace": f"trace {DRAFT} -o a/b",
    "proof": f"proof {DRAFT} -o a/b",
    "review": f"review {DRAFT} --no-cache -o a/b",
    "mix": "mix -o a/mix.wav --stems a/b",
    "say": "say Oh -o a/b/say.wav",
    "export": "export --quality draft -o a/b/film.glb",
    "timeline": "export -o a/b/cut.edl",
    "bake": "bake",
    "new": "new a/b",
    "import": "import walk.bvh -o a/b",
}
ONLY_PRINT = {"pose", "check", "figure", "hash", "manual", "completion"}
REWRITE_THE_FILM = {"retime", "conform", "undo"}  # see test_undo.py
REPLACE_NOTHING = {"new", "import"}


def tiny_film(version):
    peg = {"joints": {"root": {}}, "parts": {f"v{version}": {"joint": "root", "size": [0.5] * 3}}}
    return films.film(
        2 + version,
        size=(32, 18),
        rigs={"peg": peg},
        actors={"peg": {"rig": "peg", "keys": {"x": [[0, 0], ["1f", version]]}}},
        lines={"oh": {"time": 0, "text": ["Oh", "Ah"][version]}},
        cards={"title": {"heading": "AB"[version], "duration": "1f"}},
    )


def is_stray(name):
    return Path(name).name.startswith(".dowel-")


class Row:
    """A command, the folders that it starts from, and what it makes of them unharmed."""

    def __init__(self, name):
        self.name, self.arguments = name, ROWS[name].split()
        self.temporary = tempfile.TemporaryDirectory()
        self.folder = Path(self.temporary.name)
        self.victim = Victim(self.folder, self.arguments)
        unittest.addModuleCleanup(self.temporary.cleanup)
        unittest.addModuleCleanup(self.victim.close)
        self.fresh = self.earlier = self.inputs(1)
        if name not in REPLACE_NOTHING:
            self.earlier = {**self.victim.run(self.inputs(0)).state, **self.fresh}
        self.whole = self.victim.run(self.earlier)
        assert self.whole.status in (0, 1), self.whole.said
        self.outputs = {k: v for k, v in self.whole.state.items() if v and k not in self.fresh}
        assert self.outputs, name

    def inputs(self, version):
        film = tiny_film(version)
        if self.name == "bake":
            film = walker_film()
            film["actors"]["walker"]["keys"]["yaw"][1][1] -= version
        state = {"film.yaml": json.dumps(film).encode(), "walk.bvh": WALK.encode()}
        if self.name == "join":
            restore(self.folder, state)
            share = [DOWEL, *ROWS["share"].split(), "-q", "-o", "share"]
            subprocess.run(share, cwd=self.folder, check=True)
            state = snapshot(self.folder)
        return state


row_named = functools.cache(Row)


def spread(count):
    """From 1 to `count`, with the last."""
    return sorted({1 + (count - 1) * (i + 1) // POINTS for i in range(POINTS)})


def for_each_row(test):
    @functools.wraps(test)
    def run(self):
        for name in ROWS:
            with self.subTest(name):
                test(self, row_named(name))

    return run


class Faults(DowelCase):
    def assert_state(self, outcome, *allowed):
        if outcome.state not in allowed:
            names = {*outcome.state, *allowed[0]}
            changed = [n for n in names if outcome.state.get(n, 0) != allowed[0].get(n, 0)]
            self.fail(f"status {outcome.status} changed {sorted(changed)}: {outcome.said}")

    def assert_stopped(self, outcome, status, pattern, *allowed):
        self.assertEqual(outcome.status, status, outcome.said)
        self.assertRegex(outcome.said, pattern)
        self.assert_state(outcome, *allowed)

    def test_every_command_has_a_row_or_writes_nothing(self):
        commands = set(re.findall(r"^  (\w+) ", self.dowel("--help").stdout, re.MULTILINE))
        commands -= REWRITE_THE_FILM
        self.assertEqual(commands, ONLY_PRINT | {row.split()[0] for row in ROWS.values()})
        for command in ONLY_PRINT:
            self.assertNotIn("--output", self.dowel(command, "--help").stdout)

    @for_each_row
    def test_a_disk_that_fills_at_the_first_byte_the_middle_or_the_last(self, row):
        largest = max(map(len, row.outputs.values()))
        for state, room in (row.fresh, 0), (row.earlier, largest // 2), (row.earlier, largest - 1):
            outcome = row.victim.run(state, "size", room)
            self.assert_stopped(outcome, 2, r"cannot write [\w./]+: File too large", state)

    @for_each_row
    def test_no_room_to_make_close_or_rename_a_file(self, row):
        tries = [(row.fresh, 2), *((row.earlier, step) for step in spread(row.whole.steps))]
        for state, step in tries:
            outcome = row.victim.run(state, "step", step)
            self.assert_stopped(outcome, 2, r"cannot write [\w./]+: No space left", state)

    @for_each_row
    def test_a_folder_that_cannot_be_written_is_reported_before_any_work(self, row):
        restore(row.folder, row.fresh)
        row.folder.chmod(0o555)
        outcome = row.victim.run(row.fresh, "user")
        row.folder.chmod(0o755)
        self.assert_stopped(outcome, 2, r"cannot write [\w./]+: Permission denied", row.fresh)
        self.assertNotRegex(outcome.said, r"\w+ing \d|%")

    @unittest.skipIf(SANITIZED, "a sanitizer's allocator cannot be made to fail at the Nth call")
    @for_each_row
    def test_a_failed_allocation_outside_ffmpeg(self, row):
        for nth in spread(row.whole.allocations * 9 // 10):
            outcome = row.victim.run(row.earlier, "allocation", nth)
            if outcome.status == row.whole.status:  # the C library can do without some buffers
                self.assert_state(outcome, row.whole.state)
            else:  # pthread_create() reports its own failed allocation as EAGAIN
                said = "out of memory|cannot start thread"
                self.assert_stopped(outcome, 2, said, row.earlier, row.whole.state)

    @unittest.skipIf(SANITIZED, "a sanitizer's allocator cannot be made to fail at the Nth call")
    def test_a_failed_allocation_that_ffmpeg_reports(self):
        for row in map(row_named, ("render", "mix", "proof")):
            outcome = row.victim.run(row.earlier, "ffmpeg", 1)
            self.assert_stopped(outcome, 2, "out of memory", row.earlier)

    @for_each_row
    def test_a_thread_that_cannot_start(self, row):
        outcome = row.victim.run(row.earlier, "thread", 1)
        if "--threads" in row.arguments:
            self.assert_stopped(outcome, 2, "cannot start thread 2 of 2", row.earlier)
        else:
            self.assertEqual(outcome.status, 0)
            self.assert_state(outcome, row.whole.state)

    @for_each_row
    def test_a_closed_pipe(self, row):
        outcome = row.victim.run(row.earlier, "pipe", 2)
        self.assertEqual(outcome.status, -signal.SIGPIPE)
        self.assert_state(outcome, row.earlier, row.whole.state)

    @for_each_row
    def test_a_signal_leaves_all_old_or_all_new(self, row):
        outcome = row.victim.run(row.fresh, "signal", 2, signal.SIGINT)
        self.assert_stopped(outcome, -signal.SIGINT, "interrupted", row.fresh)
        for index, step in enumerate(spread(row.whole.steps - 1)):
            number = (signal.SIGHUP, signal.SIGTERM)[index % 2]
            outcome = row.victim.run(row.earlier, "signal", step, number)
            self.assert_stopped(outcome, -number, "interrupted", row.earlier, row.whole.state)

    @for_each_row
    def test_what_a_killed_run_leaves_is_whole_and_is_swept_by_the_next(self, row):
        for step in spread(row.whole.steps)[1::2]:
            killed = row.victim.run(row.earlier, "signal", step, signal.SIGKILL)
            self.assertEqual(killed.status, -signal.SIGKILL)
            self.assertTrue(any(map(is_stray, killed.state)))
            for name in row.outputs:
                self.assertIn(killed.state.get(name), (row.earlier.get(name), row.outputs[name]))
            if row.name not in REPLACE_NOTHING or not killed.state.keys() & row.outputs.keys():
                self.assert_state(row.victim.run(killed.state), row.whole.state)

    def test_a_full_or_missing_temporary_folder_changes_nothing(self):
        row = row_named("proof")
        for fault in "tmp-full", "tmp-none":
            outcome = row.victim.run(row.fresh, fault)
            self.assertEqual(outcome.status, row.whole.status)
            self.assert_state(outcome, row.whole.state)

    def test_a_full_cache_is_a_warning_and_a_full_disk_a_failure(self):
        row = row_named("render")
        words = [word for word in row.arguments if word != "--no-cache"]
        # Threads race to make the cache's folders, and so would take more steps or fewer.
        victim = Victim(self.folder, [*words, "--threads", "1"])
        self.addCleanup(victim.close)
        statuses = set()
        for step in range(1, victim.run(row.fresh).steps + 1, 1 if POINTS > 3 else 3):
            outcome = victim.run(row.fresh, "step", step)
            statuses.add(outcome.status)
            self.assertIn("No space left", outcome.said)
            self.assertEqual("not all in the cache" in outcome.said, outcome.status == 0)
            self.assertFalse(any(map(is_stray, outcome.state)))
            kept = {k: v for k, v in outcome.state.items() if not k.startswith("out")}
            self.assertTrue(kept == (row.fresh if outcome.status else row.whole.state), step)
        self.assertEqual(statuses, {0, 2})

    def test_subtitles_are_removed_only_together_with_their_film(self):
        row = row_named("render")
        silent = {**row.earlier, "film.yaml": json.dumps(films.film(2, size=(32, 18))).encode()}
        whole = row.victim.run(silent)
        self.assertEqual(silent.keys() - whole.state.keys(), {"a/b/film.vtt"})
        self.assert_stopped(row.victim.run(silent, "step", whole.steps), 2, "No space", silent)
