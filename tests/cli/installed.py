"""What an installed Dowel must do for a user who is not root, far from the checkout."""

import json
import os
import subprocess

from harness import ROOT, DowelCase, probe

NOBODY = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]


class InstalledCase(DowelCase):
    def run_in(self, folder, *command, **options):
        """With none of the settings of a make that may be running these tests."""
        environment = {name: text for name, text in os.environ.items() if "MAKE" not in name}
        options = {"cwd": folder, "env": environment, "text": True, **options}
        result = subprocess.run(list(map(str, command)), capture_output=True, **options)
        self.assertEqual(result.returncode, 0, f"{command}: {result.stdout}{result.stderr}")
        return result.stdout

    def make(self, *arguments, folder=ROOT):
        return self.run_in(folder, "make", "--no-print-directory", *arguments)

    def package(self, target, *arguments, folder=ROOT):
        """The file that `make dist` or `make deb` says it wrote."""
        said = self.make(target, *arguments, folder=folder).splitlines()[-1]
        return folder / said.removeprefix("Wrote ")

    def assert_makes_a_film(self, prefix, *options):
        """Returns the MP4. `options` may make the picture cheaper."""
        home = self.folder / f"home-{len(list(self.folder.iterdir()))}"
        home.mkdir()
        home.chmod(0o777)
        self.folder.chmod(0o755)
        user = NOBODY if os.geteuid() == 0 else []
        environment = {"PATH": f"{prefix}/bin:/usr/bin:/bin", "HOME": str(home)}

        def run(*command):
            return self.run_in(home, *user, *command, env=environment)

        self.assertEqual(run("sh", "-c", "command -v dowel"), f"{prefix}/bin/dowel\n")
        run("dowel", "new", "hello")
        run("dowel", "render", "hello", *options)
        self.assertTrue(json.loads(run("dowel", "proof", "hello", "--json", *options))["ok"])
        run("dowel", "review", "hello", *options)
        film = home / "hello/out/film.mp4"
        self.assertNotEqual(film.stat().st_uid, 0)
        streams = {stream["codec_name"]: stream for stream in probe(film)["streams"]}
        self.assertEqual(streams["h264"]["nb_frames"], "120")
        self.assertIn("aac", streams)
        self.assertIn("<html", (home / "hello/out/review/index.html").read_text())
        return film
