"""After each kind of edit, a warm cache gives a cold one's bytes, and redoes only what changed."""

import copy
import json
import shutil
import struct
import subprocess

from edits import EDITS, FILES, FILM
from harness import DOWEL, DowelCase

DRAWN, HEARD, POSED = 1, 2, 8  # as in FieldUse
CHUNKS = "TABCE"


def edited(path, value):
    film = copy.deepcopy(FILM)
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("/"))
    place = film
    for key in parents:
        place = place.setdefault(key, {}) if isinstance(place, dict) else place[key]
    place[last] = value
    return film


def rows(table):
    for field in table["fields"]:
        yield field
        yield from rows(field["table"]) if "table" in field else ()
    yield from rows(table["shared"]) if "shared" in table else ()


def table(track, name, skip=0):
    """The numbers in one of an MP4 track's boxes, after their count."""
    start = track.index(name)
    (size,) = struct.unpack_from(">I", track, start - 4)
    return [
        number
        for (number,) in struct.iter_unpack(">I", track[start + 12 + skip : start + size - 4])
    ]


def packets_of(data, track):
    sizes, packets = iter(table(track, b"stsz", skip=4)), []
    runs = table(track, b"stsc")
    counts, count = dict(zip(runs[::3], runs[1::3])), 0
    for number, offset in enumerate(table(track, b"stco"), 1):
        count = counts.get(number, count)
        for _ in range(count):
            packets.append(data[offset : (offset := offset + next(sizes))])
    return packets


def streams(path):
    """Each chunk's packets, and the sound's, by their letters. ffprobe would be too slow."""
    data = path.read_bytes()
    _, video, audio, *_ = data[: data.index(b"mdat")].split(b"trak")
    frames = packets_of(data, video)
    starts = [number - 1 for number in table(video, b"stss")]
    chunks = [frames[start:end] for start, end in zip(starts, [*starts[1:], None])]
    return dict(zip(CHUNKS, chunks, strict=True), S=packets_of(data, audio))


class Coverage(DowelCase):
    def setUp(self):
        self.tables = json.loads(subprocess.check_output([DOWEL.parent / "schema/dump"]))

    def test_every_section_has_an_edit(self):
        sections = {field["name"] for field in self.tables["film"]["fields"]}
        self.assertEqual({path.split("/")[0] for path, _, _ in EDITS}, sections)

    def test_every_key_that_its_table_does_not_fingerprint_has_an_edit(self):
        fields = [*rows(self.tables["film"]), *rows(self.tables["csv"])]
        used = [field for field in fields if field["uses"] & (DRAWN | HEARD | POSED)]
        keys = {field["name"] for field in used if not field["stored"]}
        self.assertGreater(len(keys), 60)
        edited = {key for path, _, _ in EDITS for key in path.split("/")}
        inner = {key for _, value, _ in EDITS if isinstance(value, dict) for key in value}
        self.assertEqual(keys - edited - inner, set())


class Edits(DowelCase):
    def render_to(self, name, *arguments):
        result = self.dowel("render", "-o", name, "--json", "--threads", 1, *arguments)
        return json.loads(result.stdout)

    def check(self, film, redone, before):
        shutil.rmtree(self.folder / "out")
        shutil.copytree(self.folder / "first", self.folder / "out")
        self.write("film.yaml", film)
        warm = self.render_to("warm.mp4")
        after = streams(self.folder / "warm.mp4")
        changed = {letter for letter in before if after[letter] != before[letter]}
        self.assertLessEqual(set(filter(str.isupper, redone)), changed, "did not change")
        self.assertLessEqual(changed, set(redone.upper()), "changed")
        drawn = len(set(redone.upper()) - {"S"})
        self.assertEqual(
            (warm["chunks_drawn"], warm["chunks_reused"], warm["sound_reused"]),
            (drawn, len(CHUNKS) - drawn, "S" not in redone.upper()),
        )

    def check_against_cold(self):
        self.render_to("cold.mp4", "--no-cache")
        same = (self.folder / "warm.mp4").read_bytes() == (self.folder / "cold.mp4").read_bytes()
        self.assertTrue(same, "the warm film differs from the cold one")

    def test_an_edit_redoes_what_it_changes(self):
        for name, text in {**FILES, "film.yaml": FILM}.items():
            self.write(name, text)
        self.assertEqual(self.render_to("first.mp4")["chunks_drawn"], len(CHUNKS))
        shutil.copytree(self.folder / "out", self.folder / "first")
        before = streams(self.folder / "first.mp4")
        kinds = set()
        for path, value, redone in EDITS:
            with self.subTest(path=path, value=value):
                self.check(edited(path, value), redone, before)
                # A cold render is dear, so each section has one for each set of chunks it redoes.
                if (kind := (path.split("/")[0], redone)) not in kinds:
                    kinds.add(kind)
                    self.check_against_cold()
