"""Every film under examples/ checks, renders and proves, and a broken one fails its proof."""

import json
import shutil

import pytest

from harness import ROOT, DowelCase, decode_frames, decode_sound

pytestmark = pytest.mark.unsanitized

EXAMPLES = ROOT / "examples"
FILMS = sorted(path.parent for path in EXAMPLES.rglob("film.yaml"))
SHORT = EXAMPLES / "nobody-home"
DRAFT = ["--quality", "draft", "--no-cache"]


class Examples(DowelCase):
    def failures(self, film, status):
        result = self.dowel(
            "proof", film, "--size", "320x180", *DRAFT, "--json", "-o", "proof", status=status
        )
        claims = json.loads(result.stdout)["claims"]
        return [f"{claim['topic']}: {claim['claim']}" for claim in claims if claim["ok"] is False]

    def test_each_is_listed(self):
        self.assertIn(SHORT, FILMS)
        for film in FILMS:
            self.assertIn(f"({film.name}/film.yaml)", (EXAMPLES / "README.md").read_text())

    def test_each_checks_without_a_warning(self):
        for film in FILMS:
            with self.subTest(film.name):
                self.assertEqual(
                    json.loads(self.dowel("check", film, "--json").stdout)["findings"], []
                )

    @pytest.mark.slow
    def test_each_renders(self):
        for film in FILMS:
            with self.subTest(film.name):
                path = self.folder / f"{film.name}.mp4"
                result = self.dowel("render", film, "--size", "96x54", *DRAFT, "--json", "-o", path)
                frames = decode_frames(path, "gray")
                self.assertEqual(len(frames), json.loads(result.stdout)["frames"])
                middle = frames[len(frames) // 2]
                self.assertGreater(max(middle) - min(middle), 50, "there is something to see")
                self.assertNotEqual(middle, frames[0])
                if film == SHORT:
                    self.assertGreater(max(decode_sound(path)), 8000, "the line is heard")

    @pytest.mark.slow
    def test_each_passes_its_proof(self):
        for film in FILMS:
            with self.subTest(film.name):
                self.assertEqual(self.failures(film, 0), [])

    @pytest.mark.slow
    def test_the_short_film_fails_when_it_is_broken(self):
        film = shutil.copytree(SHORT, self.folder / "film", ignore=shutil.ignore_patterns("out"))
        for name, sound, broken in (
            ("acting.yaml", "[4.55, 1], [4.7, 0.35]", "[4.85, 1], [5.0, 0.35]"),  # a late head
            ("acting.yaml", "[1.7, -0.17,", "[1.7, -0.3,"),  # a new path,
            ("baked.yaml", 'baked: "', 'baked: "mine '),  # with legs that are kept as they were
            ("film.yaml", "time: 5.9,", "time: 7.6,"),  # the line after its answer
        ):
            text = (film / name).read_text()
            self.assertIn(sound, text)
            (film / name).write_text(text.replace(sound, broken))
        failures = "\n".join(self.failures(film, 1))
        self.assertIn("Timing: pops_out", failures)
        self.assertIn("heron: T4, walking, largest slip", failures)
        self.assertIn("answer, answered by hides", failures)
