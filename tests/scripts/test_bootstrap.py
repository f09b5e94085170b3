"""bootstrap's logic, on a PATH that holds only mocks and a few harmless tools."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

BOOTSTRAP = Path(__file__).resolve().parents[2] / "bootstrap"
DEBIAN = "ID=debian"
UBUNTU = "ID=ubuntu\nID_LIKE=debian"
MINT = 'ID=linuxmint\nID_LIKE="ubuntu debian"'
FEDORA = "ID=fedora"


class Bootstrap(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.bin = Path(folder.name)
        self.script = BOOTSTRAP
        self.log = self.bin / "log"
        for tool in ("dirname", "env", "getconf", "grep"):
            (self.bin / tool).symlink_to(shutil.which(tool))
        self.spy("make")
        self.spy("apt-get")
        self.spy("sudo", 'exec "$@"')
        self.mock("id", "echo 0")

    def mock(self, name, body):
        (self.bin / name).write_text(f"#!/bin/sh\n{body}\n")
        (self.bin / name).chmod(0o755)

    def spy(self, name, body=""):
        self.mock(name, f'echo "{name} $*" >>"{self.log}"\n{body}')

    def bootstrap(self, *arguments, system=DEBIAN, missing="*", absent="exit 1"):
        """`missing` is a shell pattern for the packages that dpkg does not have."""
        installed = "echo install ok installed"
        self.mock("dpkg-query", f"case $3 in {missing}) {absent};; *) {installed};; esac")
        (self.bin / "os-release").write_text(system + "\n")
        self.log.write_text("")
        environment = {"PATH": str(self.bin), "OS_RELEASE": str(self.bin / "os-release")}
        result = subprocess.run(
            [self.script, *arguments], env=environment, cwd=self.bin, capture_output=True, text=True
        )
        self.calls = [line.split() for line in self.log.read_text().splitlines()]
        self.programs = [call[0] for call in self.calls]
        return result

    def installed(self):
        (call,) = [call for call in self.calls if call[:2] == ["apt-get", "install"]]
        return {word for word in call[2:] if not word.startswith("-")}

    def test_with_nothing_missing_it_only_makes_the_target(self):
        result = self.bootstrap("film", "CC=clang", missing="none")
        self.assertEqual(result.returncode, 0)
        self.assertEqual(self.programs, ["make"])
        self.assertEqual(self.calls[0][-2:], ["film", "CC=clang"])

    def test_it_names_and_installs_only_what_is_missing_and_then_makes(self):
        result = self.bootstrap("film", missing="libyaml-dev|flite1-dev|ffmpeg")
        self.assertIn("missing: libyaml-dev flite1-dev\n", result.stderr)
        self.assertEqual(self.calls[0], ["apt-get", "update"])
        self.assertEqual(self.installed(), {"libyaml-dev", "flite1-dev"})
        self.assertEqual(self.programs, ["apt-get", "apt-get", "make"])

    def test_a_removed_package_that_left_its_settings_is_missing(self):
        self.bootstrap("film", missing="gcc", absent="echo deinstall ok config-files")
        self.assertEqual(self.installed(), {"gcc"})

    def test_each_target_gets_only_what_it_needs(self):
        self.bootstrap("film")
        film = self.installed()
        self.assertLessEqual({"gcc", "libc6-dev", "make", "libavcodec-dev"}, film)
        self.bootstrap("test")
        test = self.installed()
        self.assertEqual(
            test - film,
            {"libcmocka-dev", "python3", "ffmpeg", "python3-jsonschema", "python3-yaml"}
            | {"python3-pytest", "python3-pytest-xdist", "python3-pytest-timeout", "python3-psutil"}
            | {"groff-base", "zsh", "locales", "patch", "python3-mido"},
        )
        self.bootstrap("judges")
        judges = self.installed()
        self.assertEqual(
            judges ^ test,
            {"blender", "python3-numpy", "npm", "praat", "dpkg-dev", "strace"}
            | {"chromium", "chromium-driver", "python3-selenium"}
            | {"parallel", "slurmctld", "slurmd", "slurm-client"}
            | {"pocketsphinx", "pocketsphinx-en-us", "sox"},
        )
        for target in ("sanitize", "sanitize-quick"):
            self.bootstrap(target)
            self.assertEqual(self.installed() ^ judges, {"clang", "libclang-rt-dev", "llvm"})
        self.bootstrap("lint")
        self.assertIn("clang-tidy", self.installed() - film)
        self.assertNotIn("chromium", self.installed())

    def test_firefox_is_installed_only_where_it_can_have_a_driver(self):
        # A copy, in a project that has no driver yet.
        self.script = shutil.copy(BOOTSTRAP, self.bin)
        self.assertIn("Firefox's tests will be skipped", self.bootstrap("judges").stderr)
        self.assertNotIn("firefox-esr", self.installed())
        self.spy("micromamba", "exit 1")
        self.assertIn("could not install geckodriver", self.bootstrap("judges").stderr)
        self.assertIn("firefox-esr", self.installed())
        self.assertEqual(self.programs[-2:], ["micromamba", "make"])
        self.assertEqual(self.calls[-2][-2:], ["conda-forge", "geckodriver"])
        self.bootstrap("test")
        self.assertNotIn("micromamba", self.programs)
        self.mock("geckodriver", "true")
        self.bootstrap("judges")
        self.assertIn("firefox-esr", self.installed())
        self.assertNotIn("micromamba", self.programs)

    def test_ubuntu_is_not_given_the_snap(self):
        for system in (UBUNTU, MINT):
            result = self.bootstrap("judges", system=system)
            self.assertFalse([name for name in self.installed() if "chrom" in name])
            self.assertIn("snap install chromium", result.stderr)
            self.assertEqual(self.programs[-1], "make")

    def test_a_user_installs_through_sudo_but_builds_without_it(self):
        self.mock("id", "echo 1000")
        self.bootstrap("film")
        self.assertEqual(self.programs, ["sudo", "apt-get", "sudo", "apt-get", "make"])
        self.assertNotIn("make", [call[1] for call in self.calls])

    def test_a_user_without_sudo_is_told_what_to_run(self):
        self.mock("id", "echo 1000")
        (self.bin / "sudo").unlink()
        result = self.bootstrap("film", missing="libyaml-dev")
        self.assertEqual((result.returncode, self.calls), (2, []))
        self.assertIn("apt-get install libyaml-dev", result.stderr)

    def test_a_failed_install_stops_it_but_a_failed_update_does_not(self):
        self.spy("apt-get", '[ "$1" = update ]')
        self.assertEqual(self.bootstrap("film").returncode, 2)
        self.assertNotIn("make", self.programs)
        self.spy("apt-get", '[ "$1" = install ]')
        self.assertEqual(self.bootstrap("film").returncode, 0)
        self.assertIn("make", self.programs)

    def test_another_system_gets_a_list_until_it_has_everything(self):
        self.mock("pkg-config", "true")
        self.mock("cc", "! grep -q flite")
        result = self.bootstrap("film", system=FEDORA)
        self.assertEqual((result.returncode, self.calls), (2, []))
        self.assertIn("names: flite1-dev\n", result.stderr)
        self.mock("cc", "true")
        self.assertEqual(self.bootstrap("film", system=FEDORA).returncode, 0)
        self.assertEqual(self.programs, ["make"])

    def test_the_status_is_that_of_make(self):
        self.spy("make", "exit 7")
        self.assertEqual(self.bootstrap("test", missing="none").returncode, 7)
