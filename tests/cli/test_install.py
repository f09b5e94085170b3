"""`make install`, `uninstall`, `dist` and `deb`, from the build at hand. See also distcheck.py."""

import re
import shutil
import tarfile
import unittest

import pytest

from harness import DOWEL, ROOT
from installed import InstalledCase

pytestmark = pytest.mark.unsanitized

CHEAPLY = ("--size", "160x90", "--quality", "draft")


class Install(InstalledCase):
    def version(self):
        return self.dowel("--version").stdout.split()[1]

    def test_install_puts_each_thing_in_its_place_and_uninstall_takes_just_those(self):
        where = (f"DESTDIR={self.folder}/a stage", "PREFIX=/opt/my tools")
        prefix = self.folder / "a stage/opt/my tools"
        self.make("install", *where)
        for place, source in [
            ("bin/dowel", DOWEL),
            ("share/dowel/film.schema.json", ROOT / "schema/film.schema.json"),
            ("share/doc/dowel/LICENSE", ROOT / "LICENSE"),
            ("share/doc/dowel/OFL.txt", ROOT / "src/core/text/OFL.txt"),
            ("share/doc/dowel/docs/format.md", ROOT / "docs/format.md"),
        ]:
            self.assertEqual((prefix / place).read_bytes(), source.read_bytes(), place)
        for place, command in [
            ("man/man1/dowel.1", ["manual"]),
            ("bash-completion/completions/dowel", ["completion", "bash"]),
            ("zsh/site-functions/_dowel", ["completion", "zsh"]),
        ]:
            self.assertEqual((prefix / "share" / place).read_text(), self.dowel(*command).stdout)
        examples = prefix / "share/doc/dowel/examples"
        for film in ("crane", "threshold"):
            self.run_in(examples, prefix / "bin/dowel", "pose", film, "--at", "0")

        (examples / "crane/mine.yaml").write_text("")
        self.make("uninstall", *where)
        self.assertEqual(
            self.files(), ["a stage/opt/my tools/share/doc/dowel/examples/crane/mine.yaml"]
        )
        self.assertEqual([path.name for path in examples.iterdir()], ["crane"])
        self.assertTrue((prefix / "bin").is_dir())

    @pytest.mark.slow
    def test_the_tarball_holds_all_that_the_build_reads_and_makes_itself_again_without_git(self):
        tarball = self.package("dist", f"BUILD={self.folder}")
        name = f"dowel-{self.version()}"
        self.assertEqual(tarball.name, f"{name}.tar.gz")
        with tarfile.open(tarball) as archive:
            members = archive.getmembers()
        self.assertEqual(len({(m.uid, m.gid, m.uname, m.mtime) for m in members}), 1)
        self.assertEqual({m.mode for m in members}, {0o644, 0o755})
        names = {member.name.removeprefix(f"{name}/") for member in members}
        self.assertFalse({n for n in names if re.match(r"(\.git|build|out|node_modules)/", n)})
        needed = {str(path.relative_to(ROOT)) for path in ROOT.glob("src/**/*.[ch]")}
        self.assertEqual((needed | {"Makefile", "bootstrap", "LICENSE"}) - names, set())

        self.run_in(
            self.folder, "sh", "-c", 'umask 077 && tar --no-same-permissions -xf "$0"', tarball
        )
        tree = self.folder / name
        self.make("--dry-run", "install", folder=tree)
        (tree / "README.md").touch()
        (tree / "stray.txt").touch()
        again = self.package("dist", "BUILD=build", folder=tree)
        self.assertTrue(again.read_bytes() == tarball.read_bytes())

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "dpkg-dev is not installed")
    @pytest.mark.judge
    def test_the_debian_package_says_what_it_needs_and_its_program_works_alone(self):
        package = self.package("deb")
        self.assertEqual(
            self.run_in(ROOT, "dpkg-deb", "-f", package, "Version"), self.version() + "\n"
        )
        depends = self.run_in(ROOT, "dpkg-deb", "-f", package, "Depends")
        for library in "avcodec avformat flite yaml ebur128 utf8proc csv png c6".split():
            self.assertIn(f"lib{library}", depends)
        listing = self.run_in(ROOT, "dpkg-deb", "--contents", package).splitlines()
        self.assertEqual({line.split()[1] for line in listing}, {"root/root"})

        root = self.folder / "root"
        self.run_in(ROOT, "dpkg-deb", "--raw-extract", package, root)
        self.run_in(root, "md5sum", "--check", "--quiet", "DEBIAN/md5sums")
        terms = (root / "usr/share/doc/dowel/copyright").read_text()
        for words in ("common-licenses/GPL-2", "SIL OPEN FONT LICENSE", "Permission is hereby"):
            self.assertIn(words, terms)
        shutil.rmtree(root / "usr/share")
        self.assert_makes_a_film(root / "usr", *CHEAPLY)
