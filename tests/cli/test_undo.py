"""`dowel undo`, and the safety of a film's files while a command rewrites them."""

import codecs
import collections
import json
import re
import shutil
import signal
import subprocess
import unittest

import pytest
from harness import DOWEL, DowelCase
from sabotage import Victim, restore, snapshot, with_asan_options

RETIME = ["retime", "--from", "1", "--by", "0.5"]
LAST, UNFINISHED = ".dowel-undo", ".dowel-unfinished"
TEXTS = {
    "film.yaml": "dowel: 1\nsize: [32, 18]\nduration: 3  # é 犬\ninclude: [scene/peg.yaml]\n",
    "scene/peg.yaml": """\
rigs:
  peg: {joints: {root: {}}, parts: {body: {joint: root, size: [0.5, 0.5, 0.5]}}}
actors:
  peg:
    rig: peg
    keys:
      y: [[0, 0], [2, 1]]  # 🐕
      x: {csv: path.csv, time: t, value: x}
""",
    "scene/path.csv": "t,x,note\n0,0,é\n2,1,",
}


def encoded(encode):
    return {"scene": None, **{name: encode(text) for name, text in TEXTS.items()}}


def film_files(state):
    return {name: content for name, content in state.items() if ".dowel-" not in name}


class UndoCase(DowelCase):
    def setUp(self):
        super().setUp()
        self.old = encoded(str.encode)
        self.new = self.after(self.old, *RETIME)

    def after(self, state, *arguments, **options):
        restore(self.folder, state)
        self.dowel(*arguments, **options)
        return snapshot(self.folder)

    def half_changed(self):
        return {**self.old, "film.yaml": self.new["film.yaml"], UNFINISHED: self.new[LAST]}


class Undo(UndoCase):
    def test_it_restores_every_byte_once_and_says_what_it_undid(self):
        self.assertTrue(all(self.old[name] != self.new[name] for name in TEXTS))
        said = json.loads(self.dowel("undo", "--json").stdout)
        self.assertEqual(sorted(said["wrote"]), sorted(TEXTS))
        self.assertIn("retime", said["command"])
        self.assertEqual(snapshot(self.folder), self.old)
        self.assert_refused(["undo"], "no change to undo")

    def test_encodings_marks_and_line_ends_stay(self):
        for encode in (
            lambda text: text.replace("\n", "\r\n").encode(),
            lambda text: text.encode("utf-8-sig"),
            lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
            lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
            lambda text: text.encode().replace(",é".encode(), b",\xe9"),
        ):
            changed = self.after(encoded(encode), *RETIME)
            for name in TEXTS:
                self.assertEqual(changed[name], encode(self.new[name].decode()))
            self.assertEqual(self.after(changed, "undo"), encoded(encode))

    def test_a_dry_run_prints_a_patch(self):
        for state, command, wanted in (self.old, RETIME, self.new), (self.new, ["undo"], self.old):
            restore(self.folder, state)
            diff = self.dowel(*command, "--dry-run").stdout
            said = json.loads(self.dowel(*command, "--dry-run", "--json").stdout)
            self.assertEqual((said["wrote"], said["diff"]), ([], diff))
            self.assertEqual(snapshot(self.folder), state)
            subprocess.run(["patch", "-sp1"], input=diff.encode(), cwd=self.folder, check=True)
            self.assertEqual(film_files(snapshot(self.folder)), film_files(wanted))

    def test_a_command_that_changes_nothing_leaves_the_last_change(self):
        self.dowel_printing("retime", "--from", "1", "--by", "0")
        self.dowel("undo", "film.yaml")
        self.assertEqual(snapshot(self.folder), self.old)

    def test_the_film_may_be_moved_and_need_not_load(self):
        self.write("scene/more.yaml", "{}")
        self.write("film.yaml", TEXTS["film.yaml"].replace(".yaml]", ".yaml, scene/more.yaml]"))
        self.dowel(*RETIME)
        self.write("scene/more.yaml", "[")
        shutil.copytree(self.folder, self.folder / "moved", ignore=lambda *_: ["moved"])
        self.dowel("check", "moved", status=2)
        self.dowel("undo", "moved")
        self.assertEqual(
            (self.folder / "moved/scene/path.csv").read_bytes(), self.new["scene/path.csv"]
        )

    def test_an_edit_since_is_named_and_kept(self):
        state = {**self.new, "scene/path.csv": self.new["scene/path.csv"] + b"mine"}
        restore(self.folder, state)
        self.assert_refused(["undo"], "scene/path.csv has been edited")
        self.assertEqual(snapshot(self.folder), state)

    def test_no_command_uses_a_half_changed_film(self):
        restore(self.folder, self.half_changed())
        for command in RETIME, ["conform"], ["bake"], ["pose"], ["render"], ["trace"]:
            self.assert_refused(command, "run `dowel undo`")
        self.assertIn("dowel undo", self.dowel_printing("check", "--json"))

    def test_a_folder_that_cannot_be_written_stays_as_it_is(self):
        for state, command, words in (
            (self.old, RETIME, "Permission denied"),
            (self.new, ["undo"], "Permission denied"),
            (self.half_changed(), ["undo"], "Permission denied"),
            (self.half_changed(), ["pose"], "run `dowel undo`"),
        ):
            victim = Victim(self.folder, command)
            self.addCleanup(victim.close)
            restore(self.folder, state)
            self.folder.chmod(0o555)
            outcome = victim.run(state, "user")
            self.folder.chmod(0o755)
            self.assertEqual((outcome.status, outcome.state), (2, state))
            self.assertIn(words, outcome.said)

    def test_two_commands_at_once_do_not_mix(self):
        twice = self.after(self.new, *RETIME)
        for _ in range(5):
            restore(self.folder, self.old)
            options = {"cwd": self.folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
            runs = [subprocess.Popen([DOWEL, *RETIME], **options) for _ in range(2)]
            refused = [b"while this command ran" in run.communicate()[1] for run in runs]
            self.assertEqual([run.returncode for run in runs], [2 * each for each in refused])
            self.assertEqual(snapshot(self.folder), self.new if any(refused) else twice)

    def test_a_watch_waits_for_the_undo(self):
        restore(self.folder, {**self.old, UNFINISHED: self.new[LAST]})
        command = [DOWEL, "still", "--watch", "--at", "0", "--quality", "draft", "-o", "a.png"]
        with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE, text=True) as watch:
            try:
                self.assertIn("run `dowel undo`", watch.stderr.readline())
                self.assertIn("Watching", watch.stderr.readline())
                self.dowel("undo")
                self.assertTrue(any("Wrote a.png" in line for line in watch.stderr))
            finally:
                watch.terminate()


class FaultCase(UndoCase):
    def setUp(self):
        super().setUp()
        self.undoer = Victim(self.folder, ["undo"])
        self.addCleanup(self.undoer.close)

    def runs(self):
        """Each command, with the state that it starts from and the one that it makes."""
        yield RETIME, self.old, self.new
        yield RETIME, self.new, self.after(self.new, *RETIME)
        yield ["undo"], self.new, self.old
        yield ["undo"], self.half_changed(), self.old

    def assert_recoverable(self, state, start, end):
        """Every file is whole. The film is all old or all new, or else `undo` makes it old."""
        older = self.old if LAST not in end else start
        for name in TEXTS:
            self.assertIn(state[name], (start[name], end[name]))
        if UNFINISHED in state:
            outcome = self.undoer.run(state)
            self.assertEqual((outcome.status, outcome.state), (0, older))
        else:
            self.assertIn({k: v for k, v in state.items() if ".part" not in k}, (start, end))

    def assert_all_or_nothing(self, status, state, start, end):
        if UNFINISHED in start:
            self.assert_recoverable(state, start, end)
        else:
            self.assertEqual(state, start if status else end)


class Faults(FaultCase):
    def each_fault(self, fault, number=0, points=lambda whole: range(1, whole.steps + 1)):
        for command, start, end in self.runs():
            victim = Victim(self.folder, command)
            self.addCleanup(victim.close)
            for nth in points(victim.run(start)):
                yield victim.run(start, fault, nth, number), start, end

    def test_a_kill_at_each_step(self):
        for outcome, start, end in self.each_fault("signal", signal.SIGKILL):
            self.assertEqual(outcome.status, -signal.SIGKILL)
            self.assert_recoverable(outcome.state, start, end)

    def test_a_signal_at_each_step(self):
        for outcome, start, end in self.each_fault("signal", signal.SIGTERM):
            self.assertEqual(outcome.status, -signal.SIGTERM)
            self.assertIn(outcome.state, (start, end))

    def test_no_room_at_each_step(self):
        for outcome, start, end in self.each_fault("step"):
            self.assertEqual("No space left" in outcome.said, outcome.status == 2)
            self.assert_all_or_nothing(outcome.status, outcome.state, start, end)

    def test_a_file_that_cannot_grow(self):
        for outcome, start, end in self.each_fault("size", points=lambda _: (0, 50, 150, 400)):
            self.assert_all_or_nothing(outcome.status, outcome.state, start, end)


@pytest.mark.judge
@unittest.skipUnless(shutil.which("strace"), "needs strace")
class SystemCalls(FaultCase):
    CALLS = "/^(open|creat|write|rename|link|unlink|f(data)?sync|fchmod|fchown)"

    def trace(self, command, state, *options):
        restore(self.folder, state)
        tracer = ["strace", "-y", "-e", f"trace={self.CALLS}", *options, DOWEL, *command, "-q"]
        environment = with_asan_options("detect_leaks=0")
        result = subprocess.run(tracer, cwd=self.folder, env=environment, capture_output=True)
        return result.returncode, result.stderr.decode(errors="replace").splitlines()

    def each_call(self):
        for command, start, end in self.runs():
            status, lines = self.trace(command, start)
            self.assertEqual(status, 0, lines[-1])
            counts = collections.Counter()
            for line in lines[:-1]:
                call = line.split("(")[0]
                counts[call] += 1
                if not call.startswith("open") or "O_CREAT" in line:
                    yield command, start, end, call, counts[call]

    def test_a_kill_at_each(self):
        for command, start, end, call, nth in self.each_call():
            status, _ = self.trace(command, start, "-e", f"inject={call}:signal=KILL:when={nth}")
            self.assertEqual(status, -signal.SIGKILL)
            self.assert_recoverable(snapshot(self.folder), start, end)

    def test_a_disk_that_fills_at_each_and_stays_full(self):
        for command, start, end, call, nth in self.each_call():
            fault = f"inject={call}:error=ENOSPC:when={nth}+"
            status, lines = self.trace(command, start, "-e", fault)
            state = snapshot(self.folder)
            self.assertIn(status, (0, 2))
            only_printing = next(line for line in lines if "INJECTED" in line).startswith(
                "write(1<"
            )
            if UNFINISHED not in state:
                wanted = start if status and not only_printing else end
                self.assertEqual(film_files(state), film_files(wanted))
            self.assert_recoverable(state, start, end)

    def test_nothing_rests_on_what_a_power_cut_could_lose(self):
        """Files are synced before they get their names, and folders between the record's steps."""
        for command, start, _ in self.runs():
            synced, unsynced, record_unsynced = set(), set(), False
            for line in self.trace(command, start)[1]:
                paths = [self.folder.resolve() / name for name in re.findall(r'"(.*?)"', line)]
                if line.startswith("fsync"):
                    path = self.folder / re.search("<(.*?)>", line)[1]
                    synced.add(path)
                    unsynced.discard(path)
                    record_unsynced &= path != self.folder.resolve()
                elif line.startswith(("rename", "unlink")) and UNFINISHED in line:
                    self.assertFalse(unsynced, line)
                    record_unsynced = True
                elif line.startswith("rename"):
                    self.assertFalse(record_unsynced, line)
                    unsynced.add(paths[1].parent)
                if line.startswith("rename") and paths[0].suffix == ".part":
                    self.assertIn(paths[0], synced)
            self.assertFalse(unsynced or record_unsynced)
