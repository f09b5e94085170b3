"""The manual's links, and its lists of commands, options and modules."""

import re

from check_layout import MAY_USE
from harness import ROOT, DowelCase, manual_page

PATTERNS = "*.md", "docs/**/*.md", "examples/**/*.md", "proof/*.md"
PAGES = [page for each in PATTERNS for page in ROOT.glob(each) if "out" not in page.parts[-3:]]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```|^    [^\n]*", "", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def links(page):
    """Each link within the project, as its file and its anchor."""
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def rows(page, heading):
    """The cells of the table that has this first heading."""
    table = prose(manual_page(page)).split(f"\n| {heading} |")[1].split("\n\n")[0]
    return [re.split(r"(?<!\\)\|", row)[1:-1] for row in table.splitlines()[2:]]


class Docs(DowelCase):
    def commands(self):
        return re.findall(r"(?m)^  (\w+) ", self.dowel("--help").stdout)

    def test_every_link_leads_to_a_file_and_a_heading(self):
        broken = [
            f"{page.name}: {target.name}#{anchor}"
            for page in PAGES
            for target, anchor in links(page)
            if not target.exists() or (anchor and anchor not in anchors(target))
        ]
        self.assertEqual(broken, [])

    def test_every_page_is_linked_from_another(self):
        linked = {target for page in PAGES for target, _ in links(page) if target != page}
        self.assertEqual(set(ROOT.glob("docs/**/*.md")) - linked, set())

    def test_every_command_is_listed(self):
        listed = " ".join(row[0] for row in rows("commands.md", "command"))
        self.assertEqual(set(re.findall(r"`(\w+)", listed)), set(self.commands()))

    def test_each_option_is_listed_with_the_commands_that_take_it(self):
        commands, taken, listed = self.commands(), {}, {}
        for command in commands:
            text = self.dowel(command, "--help").stdout
            for option in re.findall(r"(?m)^  (?:-\w,|   ) (--[\w-]+)", text):
                taken.setdefault(option, set()).add(command)
        for options, _, takers in rows("commands.md", "option"):
            named = set(re.findall(r"`(\w+)`", takers))
            for option in re.findall(r"--[\w-]+", options):
                listed[option] = set(commands) - named if takers.startswith(" all") else named
        self.assertEqual(listed, taken)

    def test_the_table_of_modules_is_the_one_that_lint_enforces(self):
        table = rows("architecture.md", "`src/` folder")
        listed = {name.strip(" `/"): re.findall(r"\w+/\w+", uses) for name, _, uses in table}
        self.assertEqual(listed, MAY_USE)

    def test_every_module_is_one_that_lint_knows(self):
        modules = {path.parent.relative_to(ROOT / "src") for path in ROOT.glob("src/*/*/*.[ch]")}
        self.assertEqual(set(map(str, modules)), set(MAY_USE))
