"""Follows docs/tutorial.md: runs its commands, makes its edits, and checks what it quotes."""

import re
import subprocess

from harness import DOWEL, DowelCase, manual_page

# Drawing is cheapened. Nothing that the tutorial quotes from these commands depends on it.
SHELL = """dowel() {
    case $1 in render | still | review) set -- "$@" --size 256x144 --quality draft ;; esac
    "$DOWEL" "$@"
}
"""


class Tutorial(DowelCase):
    def edit(self, diff):
        def side(marks):
            return "".join(f"\n{line[1:]}" for line in diff.splitlines() if line[0] in marks) + "\n"

        film = self.here / "film.yaml"
        text = film.read_text()
        self.assertEqual(text.count(side(" -")), 1, diff)
        film.write_text(text.replace(side(" -"), side(" +")))

    def type_in(self, session):
        """`...` stands for any lines. Progress is never quoted. A status not shown must be 0."""
        steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)(?:\$ echo \$\?\n(\d)\n)?", session, re.M)
        self.assertTrue(steps, session)
        for command, quoted, status in steps:
            if command.startswith("cd "):
                self.here /= command.removeprefix("cd ")
                continue
            result = subprocess.run(
                ["sh", "-c", f"{SHELL}{command} 2>&1"],
                cwd=self.here,
                env={"DOWEL": DOWEL},
                stdout=subprocess.PIPE,
                encoding="utf-8",
            )
            shown = re.sub(r"(?m)^\w+ +\d+% .*\n", "", result.stdout)
            pattern = "(?:.*\n)*".join(map(re.escape, quoted.split("...\n")))
            self.assertTrue(re.fullmatch(pattern, shown), f"$ {command}\n{shown}")
            self.assertEqual(result.returncode, int(status or 0), f"$ {command}\n{shown}")

    def test_it_leads_to_a_reviewed_film_with_no_warning(self):
        self.here = self.folder
        page = manual_page("tutorial.md").read_text()
        for kind, block in re.findall(r"^```(\w*)\n(.*?)^```$", page, re.M | re.S):
            {"diff": self.edit, "console": self.type_in}[kind](block)
        self.assertTrue((self.here / "out/review/index.html").is_file())
        self.assertIn("  bow: 5.908\nduration: bow + 1.5\n", (self.here / "film.yaml").read_text())
        self.assertIn("bread is ready", (self.here / "film.yaml").read_text())
        self.assertEqual(self.dowel("check", self.here).stdout, "0 mistakes, 0 warnings\n")
