"""The hash of the sources, which tells one build's cache entries and shares from another's."""

import re
import shutil

from tree import ROOT, TreeCase


class SourceHash(TreeCase):
    def setUp(self):
        super().setUp()
        for folder in ("src", "tests/exact", "packaging"):
            shutil.copytree(ROOT / folder, self.tree / folder)
        shutil.copy(ROOT / "Makefile", self.tree)

    def commands(self, *arguments):
        result = self.command("make", "--dry-run", *arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def hash(self, *arguments):
        (found,) = re.findall(r"SOURCE_HASH=([0-9a-f]{64})", self.commands(*arguments))
        return found

    def edit(self, name):
        with open(self.tree / name, "ab") as file:
            file.write(b"\n")

    def test_it_follows_every_kind_of_source_and_not_the_compiler(self):
        hashes = [self.hash()]
        self.assertEqual(self.hash("CC=clang", "CFLAGS=-O0", "BUILD=elsewhere"), hashes[0])
        font = next(self.tree.glob("src/core/text/*.ttf"))
        for name in ("src/core/math/exact.c", "src/core/math/vec.h", font, "Makefile"):
            self.edit(name)
            hashes.append(self.hash())
        self.assertEqual(len(set(hashes)), 5)

    def test_an_edit_rebuilds_its_own_object_and_one_more(self):
        for module in self.tree.glob("src/*/*/"):
            (self.tree / "build" / module.relative_to(self.tree)).mkdir(parents=True)
        self.command("make", "--touch")
        compiled = re.findall(r"-c -o \S+ (\S+)", self.commands("--what-if=src/core/math/exact.c"))
        self.assertEqual(sorted(compiled), ["src/core/math/exact.c", "src/output/sequence/build.c"])
