"""`make distcheck`: builds the tarball and a clone afresh, and uses what each of them installs."""

import os
import shutil
import unittest

from harness import ROOT
from installed import InstalledCase


class Distcheck(InstalledCase):
    def install_from(self, tree, prefix):
        self.make(
            f"--jobs={os.cpu_count()}", "install", "BUILD=build", f"PREFIX={prefix}", folder=tree
        )

    def test_the_tarball_its_debian_package_and_a_clone_make_the_same_film(self):
        prefixes = [self.folder / name for name in ("tarball", "debian/usr", "clone")]
        tree = self.folder / "source"
        tree.mkdir()
        self.run_in(tree, "tar", "--strip-components=1", "-xf", self.package("dist"))
        self.install_from(tree, prefixes[0])
        package = self.package("deb", "BUILD=build", folder=tree)
        self.run_in(tree, "dpkg-deb", "--extract", package, prefixes[1].parent)
        shutil.rmtree(tree)

        self.run_in(self.folder, "git", "clone", "--quiet", ROOT.as_uri(), tree)
        self.install_from(tree, prefixes[2])
        shutil.rmtree(tree)

        films = {self.assert_makes_a_film(prefix).read_bytes() for prefix in prefixes}
        self.assertEqual(len(films), 1, "the films differ; is everything committed?")


if __name__ == "__main__":
    unittest.main()
