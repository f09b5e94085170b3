"""The man page and the completions, judged by groff and the shells against what --help says."""

import os
import pty
import re
import select
import shutil
import subprocess
import unittest

from harness import DowelCase

CASES = [
    ("dowel rend", "render"),
    ("dowel help rend", "render"),
    ("dowel render --qual", "--quality"),
    ("dowel check --qual", None),
    ("dowel render --quality dr", "draft"),
    ("dowel render --quality=ma", "master"),
    ("dowel still --card ti", "title"),
    ("dowel still --pass de", "depth"),
    ("dowel still --overlay time,jo", "time,joints"),
    ("dowel render --threads sto", None),
    ("dowel render sto", "story.yaml"),
    ("dowel render my", "my film"),
    ("dowel render -o story.m", "story.mp4"),
    ("dowel mix --stems my", "my film"),
    ("dowel mix --stems st", "stems"),
    ("dowel join a.share b.sh", "b.share"),
    ("dowel completion z", "zsh"),
    ("dowel figure pe", "person"),
    ("dowel new my", "my film"),
    ("dowel say sto", None),
]

# After Tab, Ctrl-T prints the line as it stands, and empties it.
BASH = r"""source ./script; bind -x '"\C-t": echo "<""<$READLINE_LINE>>"; READLINE_LINE='"""
ZSH = r"""autoload -U compinit; fpath=($PWD $fpath); compinit -u -D; bindkey -e
show() { print -r -- "<""<$BUFFER>>"; BUFFER= }; zle -N show; bindkey '^T' show"""


class Manual(DowelCase):
    def helps(self):
        commands = re.findall(r"^  (\w+) ", self.dowel("--help").stdout, re.MULTILINE)
        return {command: self.dowel(command, "--help").stdout for command in commands}

    @unittest.skipUnless(shutil.which("groff"), "groff is not installed")
    def test_the_man_page_is_well_formed_and_holds_every_line_of_every_help(self):
        command = ["groff", "-man", "-Tutf8", "-ww", "-P-cbou", "-rLL=2000n"]
        page = subprocess.run(
            command, input=self.dowel("manual").stdout, capture_output=True, encoding="utf-8"
        )
        self.assertEqual((page.returncode, page.stderr), (0, ""))
        text = " ".join(page.stdout.split())
        for help in self.helps().values():
            for line in help.replace("Usage: ", "").replace("Options:", "").splitlines():
                self.assertIn(" ".join(line.split()), text)

    def test_bash_offers_just_the_options_that_each_help_lists(self):
        self.write("script", self.dowel("completion", "bash").stdout)
        for command, help in self.helps().items():
            script = f"""source ./script; COMP_WORDS=(dowel {command} -); COMP_CWORD=2
                _dowel dowel - {command}; echo "${{COMPREPLY[@]}}" """
            offered = subprocess.check_output(["bash", "-c", script], cwd=self.folder, text=True)
            listed = re.findall(r"^  (?:-\w,|   ) (--[\w-]+)", help, re.MULTILINE)
            self.assertEqual(offered.split(), listed)

    def assert_tab_completes(self, shell, setup):
        for name in ("story.yaml", "story.mp4", "b.share", "my film/film.yaml", "stems/a"):
            self.write(name, "")
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder), "TERM": "dumb"}
        terminal = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        process = subprocess.Popen(
            shell, cwd=self.folder, env=environment, start_new_session=True, **terminal
        )
        os.close(theirs)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)

        def type_keys(keys):
            os.write(ours, keys.encode())
            shown = b""
            while not (found := re.search(rb"<<(.*)>>", shown)):
                self.assertTrue(select.select([ours], [], [], 60)[0], shown)
                shown += os.read(ours, 4096)
            return found[1].decode().replace("\\", "").rstrip(" /=,")

        self.write("setup", setup)
        type_keys("""source ./setup; echo "<""<ready>>"\n""")
        for line, word in CASES:
            with self.subTest(line):
                start = re.match(r".*[ =]", line)[0]
                expected = start + word if word else line
                self.assertEqual(type_keys(line + "\t\x14"), expected)

    def test_tab_in_bash(self):
        self.write("script", self.dowel("completion", "bash").stdout)
        self.assert_tab_completes(["bash", "--norc", "-i"], BASH)

    @unittest.skipUnless(shutil.which("zsh"), "zsh is not installed")
    def test_tab_in_zsh(self):
        self.write("_dowel", self.dowel("completion", "zsh").stdout)
        self.assert_tab_completes(["zsh", "-f", "-i"], ZSH)

    def test_bad_usage(self):
        self.assert_refused(["completion"], "bash|zsh is needed")
        self.assert_refused(["completion", "fish"], 'not for "fish"')
        self.assert_refused(["manual", "render"], 'unexpected "render"')
