"""Files as people save them: each gives the clean file's film, or the place, cause and fix."""

import json
import subprocess
import sys

from harness import DOWEL, DowelCase, json_lines
from sabotage import with_asan_options
from walker import walker_film

HEAD = "dowel: 1\nfps: 4\nsize: [16, 16]\nduration: 1\n"
BODY = """\
materials:
  pine:
    kind: paint
    color: "#ffaa00"
  oak: {kind: paint, color: "#ffaa00", gloss: 0.5}
rigs:
  toy:
    joints:
      base: {}
      arm: {parent: base, offset: [0.5, -1, 0]}
    parts:
      ball: {joint: base, size: [1, 1, 1], material: pine}
      hand: {joint: arm, size: [1, 1, 1], material: oak}
actors:
  toy:
    scale: 1.5
    keys:
      x: [[0, -0.5], [0.5, 1]]
shots:
  - name: wide
    camera: {at: [0, 0, 9], target: [0, 0, 0]}
"""
HOMES = {"film.yaml": HEAD, "more.yaml": ""}  # where the body may stand, and what comes before it

ENCODINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16LE": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "no final newline": lambda text: text.rstrip("\n").encode(),
}

# In a text, ^ stands just before the place that the message must point at.
UNREADABLE = [
    ("# one\r\n# caf^é\n", "latin-1", "Latin-1"),
    ("# one\r# ^“two”\n", "cp1252", "Windows code page"),
    ("#^ one\n", "utf-16-le", "UTF-16 with no byte-order mark"),
    ("^# one\n", "utf-16-be", "UTF-16 with no byte-order mark"),
    ("\ufeff# é\n# 😀^\ud83d.\n", "utf-16-le", "UTF-16 text is broken"),
]

# What to replace in the body, and with what.
SAME = [
    ("#ffaa00", "#FFAA00"),
    ("#ffaa00", "#fA0"),
    ("-1", "\u22121"),
    ("-0.5", "\u22120.5"),
    ("[0, 0, 9]", "[0,0,9]"),
    ("[[0, -0.5], [0.5, 1]]", "[[0,-0.5], [0.5,1]]"),
    ("scale: 1.5", "scale:\t1.5 # “big”,\u00a0and\ttall"),
    ("base", '"null"'),
    ("base", "'~'"),
    ("base", "!!str null"),
    ("base", "nULL"),
    ("base", "Null"),
    ("pine", "NULL"),
    ("base: {}", "base: Null"),
    ("base: {}", "base: NULL"),
    ("base: {}", "base: !!map {}"),
    *(("pine", name) for name in "no on 1 1e3 сосна 松 صنوبر می\u200cرود 🌲 l’if".split()),
]

TAB = ("tab", "type spaces")
CURLY = ("curly quote", "type a straight one")
NBSP = ("non-breaking space (U+00A0)", "type a plain space")
UNSEEN = ("zero-width space (U+200B)", "delete it")
DASH = ("dash (U+2013)", "type a plain hyphen")
COLOR = ("comment", 'in quotes, as "#ffaa00"')
COLON = ("colon needs a space",)
COMMA = ("0,5 looks like a decimal comma", "write 0.5")
REFUSED = [
    ("  pine:", "^\tpine:", TAB),
    ("    kind: paint", "^\t\tkind: paint", TAB),
    ('    color: "', '  ^\tcolor: "', TAB),
    ("  pine:", "  ^“pine”:", CURLY),
    ("material: pine", "material: ^‘pine’", CURLY),
    ("name: wide", "name: ^“wide”", CURLY),
    ("name: wide", "name: ^“wide: one”", CURLY),
    ("kind: paint", "kind: ^„paint“", CURLY),
    ('"#ffaa00"', "^“#ffaa00”", CURLY),
    ("scale: 1.5", "scale: ^“1.5”", CURLY),
    ("shots:", "include: [^“a.yaml”]\nshots:", CURLY),
    ("    kind: paint", "^\u00a0\u00a0\u00a0\u00a0kind: paint", NBSP),
    ("  pine:", "^\u00a0 pine:", NBSP),
    ("scale: 1.5", "^scale:\u00a01.5", NBSP),
    ("[0.5, -1", "[0.5,^\u00a0-1", NBSP),
    ("scale: 1.5", "scale: ^1.5\u00a0", NBSP),
    ("name: wide", "name: ^wide\u00a0# the first", NBSP),
    ("shots:", "^\u00a0\nshots:", NBSP),
    ("  pine:", "  ^pi\u200bne:", UNSEEN),
    ("material: pine", "material: ^pine\u200b", UNSEEN),
    ("name: wide", "name: ^wide\u200b", UNSEEN),
    ("shots:", "^\ufeffshots:", ("byte-order mark", "delete it")),
    ("-1", "^–1", DASH),
    ("- name", "^– name", DASH),
    ("scale: 1.5", "^scale：1.5", ("full-width colon", "type a plain colon")),
    ("material: pine", "material: ^null", ("YAML reads null as nothing", 'write "null"')),
    ("base: {}\n      arm: {parent: base", "~: {}\n      arm: {parent: ^~", ('write "~"',)),
    ("material: pine", "material: ^Null", ("YAML reads Null as nothing",)),
    ("material: pine", "material: ^NULL", ("YAML reads NULL as nothing",)),
    ("base: {}", "base: ^!joint {}", ("tag",)),
    ("at: [0, 0, 9]", "at: ^!vec [0, 0, 9]", ("tag",)),
    ("shots:", "shots: ^!list", ("tag",)),
    ("base: {}", "*^: {}", ("alias", "in quotes")),
    ("name: wide", "name: ^!include wide", ("tag", "in quotes")),
    ('color: "#ffaa00"', "color:^ #ffaa00", COLOR),
    ('color: "#ffaa00"', "color:^ #fa0", ("in quotes", "comment")),
    ('"#ffaa00", gloss', "^#ffaa00, gloss", COLOR),
    ('"#ffaa00", gloss: 0.5', "^#ffaa00", COLOR),
    ("shots:", "sky: {top: [[0, ^#ffaa00]]}\nshots:", COLOR),
    ("scale: 1.5", "scale: ^1,5", ("decimal point", "write 1.5")),
    ("[0.5, -1, 0]", "[^0,5, -1]", COMMA),
    ("[0.5, -1, 0]", "[^0,5, -1, 0]", COMMA),
    ("[0.5, -1, 0]", "[^0,5; -1; 0]", COMMA),
    ("[0.5, -1, 0]", "[^0,05,1]", ("write 0.05",)),
    ("[0.5, 1]]", "[^0,5, 1]]", COMMA),
    ("[0.5, 1]]", "[^0,5, 1,5]]", COMMA),
    ("[0, -0.5]", "[0, ^\u22120,5]", COMMA[:1]),
    ("gloss: 0.5", "gloss: ^0,5", COMMA),
    ("scale: 1.5", "^scale:1.5", COLON),
    ("gloss: 0.5", "^gloss:0.5", COLON),
    ("offset: [", "^offset:[", COLON),
    ("name: wide", "^name:wide", COLON),
    ("x: [[0, -0.5], [0.5, 1]]", "^x:1", COLON),
    ("materials:", "^```yaml\nmaterials:", ("Markdown fence", "delete the line")),
    ("shots:", "^---\nshots:", ("second YAML document", "`include`")),
    ("name: wide", "name: é^\x1a", ("control character U+001A", "delete it")),
    ("name: wide", 'name: "\\u^d83d."', ("half of one",)),
    ("- name: wide\n", '- {name: "\\ud83d\\ude00", ^form: 0}\n  - from: 0.5\n', ("'form'",)),
]

TABLES = {
    "clean": "t,x\n0,-1.5\n0.5,2.25\n",
    "semicolons": "t;x\n0;-1.5\n0.5;2.25\n",
    "decimal commas": "t;x;note, if any\n0;-1,5;a, b\n0,5;2,250;\n",
    "tabs": "n\tt\tx\n\t0\t-1.5\n\t0.5\t2.25\n",
    "tabs and decimal commas": "t\tx\n0\t-1,5\n0,5\t2,250\n",
    "quotes": '"note","t","x"\n"a ""b"",\n1,2","0","-1.5"\n5" nail,0.5, "2.25" \n',
    "quoted decimal commas": 't,x\n0,"-1,5"\n"0,5","2,25"\n',
    "blank rows": "\n;\nt;x\n\n0;-1.5\n ; \n0.5;2.25\n;\n\n",
    "title": "Path, take 2\nx\n24,25\n\nt;x\n0;-1,5\n0,5;2,25\n",
    "sep=": "sep=|\nt|x\n0|-1.5\n0.5|2.25\n",
    "capitals": "Path\nT,X\n0,-1.5\n0.5,2.25\n",
    "an exact name before another case": "T,X,x,t\n7,7,-1.5,0\n8,8,2.25,0.5\n",
    "an exact header before another case": "T,X\nt,x\n0,-1.5\n0.5,2.25\n",
    "an unused name twice": "n,t,n,x\n1,0,1,-1.5\n2,0.5,2,2.25\n",
    "unused stray quotes": 't,x,n\n0,-1.5,"big" step\n0.5,2.25,"open\n',
    "unused zero bytes": "n,t,x\n\0,0,-1.5\na\0b,0.5,2.25\n",
    "unused decimal points": "t;x;version\n0;-1,5;1.2\n0,5;2,25;1.2\n",
    "minus and exponent": "t;x\n0;\u22121,5\n5,0E-01;2,25\n",
}
REFUSED_TABLES = [
    ('Title\n\nt;x;é\n0;1;"a\nb"\n"1";^far\n', "a number, not 'far'"),
    ("sep=;\né;t;x\né;0;^–1\n", "type a plain hyphen"),
    ("t,x\n^0,1,5\n", "this row has 3 cells"),
    ("t\tx\n0\t^1,250\n", "write 1.250, or drop the comma for thousands"),
    ("t;x\n0;1.250\n^0,5;1\n", "write 0.5"),
    ("t;x\n0;^1.250,5\n", "no marks between thousands"),
    ('t,x\n0,^"1,250.5"\n', "no marks between thousands"),
    ("t;x\n0;^1\u00a0250,5\n", "no marks between thousands"),
    ("t,x,^x\n0,1,5\n", "the column 'x' is named twice, as columns 2 and 3"),
    ("T,x,^T\n0,1,5\n", "the column 't' is named twice"),
    ("t,x\n0,^1\x002\n", "a number, not '1?2'"),
    ('t,x\n0,^"1\n', "a number, not '\"1'"),
]
CSV_FILM = HEAD + "rigs: {toy: {}}\n"
CSV_FILM += "actors: {toy: {keys: {x: {csv: p.csv, time: t, value: x, ease: linear}}}}\n"
SCORE = "dowel: 1\nscore:\n  beats:\n    départ: {time: 0.25}\n"


def place_of_caret(text):
    rows = text[: text.index("^")].removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    rows = rows.split("\n")
    return f"{len(rows)}:{len(rows[-1]) + 1}"


class SavedCase(DowelCase):
    def save(self, name, text, encode=str.encode):
        (self.folder / name).write_bytes(encode(text.replace("^", "")))

    def save_body(self, home, body, encode=str.encode):
        self.save("film.yaml", HEAD + "include: [more.yaml]\n")
        self.save(home, HOMES[home] + body, encode)

    def assert_points(self, arguments, name, text, *mentions):
        place = f"{name}:{place_of_caret(text)}: "
        said = self.dowel(*arguments, status=2).stderr
        there = [line for line in said.splitlines() if line.startswith(place)]
        self.assertTrue(there, f"nothing at {place}\n{said}")
        for mention in mentions:
            self.assertIn(mention, there[0])

    def pictures(self):
        """The hash of each frame's pixels."""
        rows = self.dowel(
            "hash", "--quality", "draft", "--threads", 1, "--to", "2f"
        ).stdout.splitlines()
        return [row.split()[-1] for row in rows[:-1]]


class Films(SavedCase):
    def clean_pictures(self):
        self.save_body("film.yaml", BODY)
        return self.pictures()

    def test_the_comparison_sees_a_colour_and_a_sign(self):
        clean = self.clean_pictures()
        for old, new in (("#ffaa00", "#f0a000"), ("-1", "1")):
            self.save_body("film.yaml", BODY.replace(old, new))
            self.assertNotEqual(self.pictures(), clean)

    def test_encodings_keep_the_film_and_the_places_of_mistakes(self):
        clean = self.clean_pictures()
        broken = BODY.replace("ball: {joint: base", "бал😀: {joint: ^bass")
        for home, head in HOMES.items():
            for name, encode in ENCODINGS.items():
                with self.subTest(home=home, encoding=name):
                    self.save_body(home, BODY, encode)
                    self.assertEqual(self.pictures(), clean)
                    self.save_body(home, broken, encode)
                    self.assert_points(["pose"], home, head + broken, "unknown joint 'bass'")

    def test_other_encodings_are_refused_in_every_kind_of_file(self):
        for name, film, command in (
            ("film.yaml", "", ["pose"]),
            ("more.yaml", HEAD + "include: [more.yaml]", ["pose"]),
            ("p.csv", CSV_FILM, ["pose"]),
            ("s.yaml", HEAD, ["trace", "--score", "s.yaml"]),
        ):
            self.save("film.yaml", film)
            for text, encoding, cause in UNREADABLE:
                with self.subTest(name=name, encoding=encoding):
                    self.save(name, text, lambda text: text.encode(encoding, "surrogatepass"))
                    self.assert_points(command, name, text, cause, "save the file as", "UTF-8")

    def test_other_spellings_give_the_same_film(self):
        clean = self.clean_pictures()
        for old, new in SAME:
            with self.subTest(new):
                self.assertIn(old, BODY)
                self.save_body("film.yaml", BODY.replace(old, new))
                self.assertEqual(self.pictures(), clean)

    def test_anchors_and_merge_keys_give_the_same_film(self):
        clean = self.clean_pictures()
        body = BODY.replace("  pine:", "  pine: &pine").replace("ball: {", "ball: &ball {")
        body = body.replace('{kind: paint, color: "#ffaa00",', "{<<: [*pine, {color: '#000'}],")
        body = body.replace("arm, size: [1, 1, 1],", "arm, <<: *ball,")
        self.save_body("more.yaml", "%YAML 1.1\n---\n" + body + "...\n")
        self.assertEqual(self.pictures(), clean)

    def test_slips_are_refused_with_their_place_cause_and_fix(self):
        for old, new, mentions in REFUSED:
            with self.subTest(new):
                body = BODY.replace(old, new, 1)
                for encoding in "UTF-16LE", "CR":
                    self.save_body("more.yaml", body, ENCODINGS[encoding])
                    self.assert_points(["pose"], "more.yaml", body, *mentions)

    def test_text_cut_short_by_a_number_sign_gets_a_warning(self):
        self.save("film.yaml", HEAD + "title: Take #2\n")
        self.assertIn("film.yaml:5:12: warning: YAML ends the text", self.dowel("pose").stderr)
        self.save("film.yaml", HEAD + "title: Take # 2\n")
        self.assertEqual(self.dowel("pose").stderr, "")

    def test_other_bad_yaml_is_not_blamed_on_a_title(self):
        text = HEAD + "title: “Oui\u00a0!” – 12:30 # a:b\n^]\n"
        self.save("film.yaml", text)
        self.assert_points(["pose"], "film.yaml", text, ": bad YAML: ")

    def actor_named(self, spelling):
        film = "rigs: {toy: {}}\nactors:\n  ? %s\n  : {rig: toy}"
        self.save("film.yaml", HEAD + film % spelling)
        (joint,) = json_lines(self.dowel("pose", "--at", 0, "--json").stdout)[0]["joints"]
        return joint.removesuffix(".root")

    def test_escaped_pairs_are_joined_in_double_quotes_alone(self):
        pair = "\\ud83d\\ude00"
        for name in ("😀", 'a"😀𐐷\\😀é', pair + "😀"):
            self.assertEqual(self.actor_named(json.dumps(name)), name)
        self.assertEqual(self.actor_named('"\\uD83D\\uDE00"'), "😀")
        self.assertEqual(self.actor_named(f"'\"{pair}\"'"), f'"{pair}"')
        self.assertEqual(self.actor_named(f"a\\{pair}"), f"a\\{pair}")
        self.assertEqual(self.actor_named(f"|- # \\\n    {pair}"), pair)

    def test_json_is_read_however_it_is_laid_out(self):
        actors = {"😀": {"rig": "toy", "at": [0, 5, 1]}}
        film = {"dowel": 1, "duration": 1, "rigs": {"toy": {}}, "actors": actors}
        for layout in ({}, {"indent": "\t"}, {"separators": (",", ":")}):
            self.save("film.yaml", json.dumps(film, **layout))
            (pose,) = json_lines(self.dowel("pose", "--at", 0, "--json").stdout)
            self.assertEqual(pose["joints"], {"😀.root": [0, 5, 1]})

    def test_a_title_and_a_line_keep_their_punctuation(self):
        title, line = "“Oui\u00a0!” – 1,5", "“Don’t” – go"
        lines = f"lines:\n  one:\n    time: 0\n    text: {line}\n"
        self.save("film.yaml", HEAD.replace("n: 1", "n: 2") + f"title: {title}\n" + lines)
        self.dowel("render", "--quality", "draft", "-o", "film.mp4")
        written = (self.folder / "film.mp4").read_bytes()
        self.assertIn(title.encode(), written)
        self.assertIn(line.encode(), written)

    def baked_places(self, name):
        film = walker_film() | {"fps": 8}
        film["actors"]["walker"]["rig"] = "walker"
        self.write("film.yaml", json.dumps(film).replace('"walker"', json.dumps(name)))
        self.dowel("bake")
        joints = json_lines(self.dowel("pose", "--at", 2, "--json").stdout)[0]["joints"]
        return joints[f"{name}.ankle_left"]

    def test_bake_writes_names_that_read_back(self):
        clean = self.baked_places("walker")
        for name in ("no", "on", "null", "~", "1", "歩く😀", "“a”\u00a0b", "a:b"):
            with self.subTest(name):
                self.assertEqual(self.baked_places(name), clean)


class Accents(SavedCase):
    SPELLINGS = "zo\u00e9", "zoe\u0301"

    def joints(self):
        return json_lines(self.dowel("pose", "--at", 0, "--json").stdout)[0]["joints"]

    def test_a_name_composed_two_ways_is_one_actor(self):
        for one, other in self.SPELLINGS, self.SPELLINGS[::-1]:
            film = "rigs: {cart: {}}\ninclude: [more.yaml]\nactors: {%s: {rig: cart}}" % one
            self.save("film.yaml", HEAD + film)
            self.save("more.yaml", "actors: {%s: {rig: cart, keys: {x: 1}}}" % other)
            self.assertEqual(self.joints(), {"zo\u00e9.root": [1, 0, 0]})
            self.save("more.yaml", "actors: {%s: {rig: van}}" % other)
            self.assertIn("'rig' is given twice", self.dowel("check", status=2).stderr)

    def test_names_on_the_command_line_match(self):
        for one, other in self.SPELLINGS, self.SPELLINGS[::-1]:
            score = "score: {beats: {%s: {time: 0.25}}}" % one
            self.save("film.yaml", HEAD + BODY.replace("toy", one) + score)
            self.assertIn("frame 1,", self.dowel("pose", "--at", other).stdout)
            self.dowel("probe", other, "--quality", "draft")
            self.dowel("sheet", "--on", other, "--from", other, "--count", 1, "--quality", "draft")

    def test_a_header_matches_and_a_path_is_kept_as_written(self):
        for x, name in enumerate(self.SPELLINGS):
            curve = "{csv: %s.csv, time: t, value: %s}" % (name, self.SPELLINGS[1 - x].upper())
            self.save(f"{name}.csv", f"t,{name}\n0,{x}\n")
            self.save(f"{name}.yaml", "actors: {toy: {keys: {x: %s, y: %d}}}" % (curve, x))
        for x, name in enumerate(self.SPELLINGS):
            self.save("film.yaml", HEAD + "rigs: {toy: {}}\ninclude: [%s.yaml]" % name)
            self.assertEqual(self.joints(), {"toy.root": [x, x, 0]})

    def test_joints_of_a_bvh_file_that_differ_in_composition_are_repeats(self):
        joint = "%s %s {\nOFFSET 0 1 0\nCHANNELS 1 Zrotation\n"
        bvh = joint % ("HIERARCHY ROOT", self.SPELLINGS[1]) + joint % ("JOINT", self.SPELLINGS[0])
        self.save("a.bvh", bvh + "}}\nMOTION\nFrames: 2\nFrame Time: 0.5\n0 0\n5 5\n")
        self.dowel("import", "a.bvh", "-o", ".")
        self.assertEqual(set(self.joints()), {"figure.zo\u00e9", "figure.zo\u00e9_2"})

    def test_a_line_sounds_the_same(self):
        sounds = set()
        for text in "Vi\u1ec7t \u0141\u00f3d\u017a", "Vie\u0323\u0302t \u0141o\u0301dz\u0301":
            self.dowel("say", text, "-o", "a.wav")
            sounds.add((self.folder / "a.wav").read_bytes())
        self.assertEqual(len(sounds), 1)


class Scores(SavedCase):
    def test_a_score_is_read_as_a_film_is(self):
        self.save("film.yaml", HEAD + BODY + "measures: {départ: {signal: {top: toy}, moves: 99}}")
        command = ["trace", "--score", "s.yaml", "-o", "out"]
        broken = SCORE.replace("0.25", "^0,25")
        for name, encode in ENCODINGS.items():
            with self.subTest(name):
                self.save("s.yaml", SCORE, encode)
                self.dowel(*command, status=1)
                (beat,) = json.loads((self.folder / "out/timing.json").read_bytes())["beats"]
                self.assertEqual((beat["name"], beat["score"]), ("départ", 0.25))
                self.save("s.yaml", broken, encode)
                self.assert_points(command, "s.yaml", broken, "write 0.25")


class Tables(SavedCase):
    def setUp(self):
        super().setUp()
        self.save("film.yaml", CSV_FILM)

    def test_every_dialect_gives_the_same_path(self):
        cases = [(name, table, str.encode) for name, table in TABLES.items()]
        cases += [(name, TABLES["sep="], encode) for name, encode in ENCODINGS.items()]
        degrees = "t;x;angle (°)\r\n0;-1,5;1°\r\n0,5;2,25;2°\r\n"
        cases += [("an unused column in a code page", degrees, lambda text: text.encode("cp1252"))]
        for name, table, encode in cases:
            with self.subTest(name):
                self.save("p.csv", table, encode)
                poses = json_lines(self.dowel("pose", "--json").stdout)
                places = [pose["joints"]["toy.root"][0] for pose in poses]
                self.assertEqual(places, [-1.5, 0.375, 2.25, 2.25])

    def test_a_used_name_in_a_code_page_is_refused_with_the_fix(self):
        self.save("film.yaml", CSV_FILM.replace("value: x", "value: x°"))
        self.save("p.csv", "t,x°\n0,1\n", lambda text: text.encode("cp1252"))
        self.assert_points(["pose"], "p.csv", "t,^x°", "save the file as", "UTF-8")

    def test_doubtful_cells_are_refused_at_their_place(self):
        for table, mention in REFUSED_TABLES:
            with self.subTest(table):
                self.save("p.csv", table, ENCODINGS["UTF-16LE"])
                self.assert_points(["pose"], "p.csv", table, mention)


class Surroundings(SavedCase):
    def outputs(self, film, output, **options):
        """All that is printed, and every file written."""
        (self.folder / output).mkdir()
        printed = [self.dowel("pose", film, "--json", **options).stdout]
        for command, name, *more in (
            ("render", "a.mp4", "--no-cache", "--quality", "draft"),
            ("still", "a.png", "--at", "0.5", "--pass", "id"),
            ("export", "a.glb"),
            ("mix", "a.wav"),
            ("trace", "."),
        ):
            self.dowel(command, film, "-o", f"{output}/{name}", *more, **options)
        return printed + [path.read_bytes() for path in sorted((self.folder / output).iterdir())]

    def write_film(self, name):
        self.write(f"{name}/{name}.yaml", HEAD + f"include: [{json.dumps(name + '/' + name)}]")
        curve = json.dumps({"csv": name + ".csv", "time": "t", "value": "x"})
        self.write(f"{name}/{name}/{name}", BODY.replace("[[0, -0.5], [0.5, 1]]", curve))
        self.write(f"{name}/{name}/{name}.csv", TABLES["clean"])
        return f"{name}/{name}.yaml"

    def test_a_wav_in_a_pipe_has_the_samples_of_one_in_a_file(self):
        self.save("film.yaml", HEAD + "lines: {oh: {time: 0, text: Oh}}")
        for command in ["mix"], ["say", "Oh"]:
            self.dowel(*command, "-o", "a.wav")
            piped = subprocess.check_output(
                [DOWEL, *command, "-qo", "/dev/stdout"], cwd=self.folder
            )
            saved = (self.folder / "a.wav").read_bytes()
            self.assertEqual((piped[8:40], piped[44:]), (saved[8:40], saved[44:]))
            self.assertEqual(int.from_bytes(saved[40:44], "little"), len(saved) - 44)

    def test_a_german_locale_changes_no_byte(self):
        subprocess.run(
            ["localedef", "-i", "de_DE", "-f", "ISO-8859-1", self.folder / "de_DE"], check=True
        )
        # glibc's newlocale() leaks its copy of LOCPATH.
        german = with_asan_options("detect_leaks=0")
        german |= {"LOCPATH": str(self.folder), "LC_ALL": "de_DE"}
        ask = "import locale; locale.setlocale(locale.LC_ALL, ''); print(locale.str(0.5))"
        self.assertEqual(subprocess.check_output([sys.executable, "-c", ask], env=german), b"0,5\n")
        film = self.write_film("plain")
        self.assertEqual(self.outputs(film, "de", env=german), self.outputs(film, "c"))

    def test_any_character_may_be_in_any_path(self):
        odd = 'Zoë\'s “film” "№ 1": 100%d 映画 😀'
        plain = self.outputs(self.write_film("plain"), "out")
        self.assertEqual(len(plain), 8)
        self.assertEqual(self.outputs(self.write_film(odd), odd + " out"), plain)
