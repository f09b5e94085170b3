"""Title and end cards, judged in the decoded MP4 and in stills."""

import json
from fractions import Fraction

import pytest

import films
from harness import SAMPLE_RATE, DowelCase, decode_frames, decode_sound, mean_difference, probe

pytestmark = pytest.mark.unsanitized

WHITE_ON_BLACK = {"color": "#ffffff", "background": "#000000"}
PROSE = "Pack my box with five dozen liquor jugs, and then some more. "


def with_cards(film, title="10f", end="5f"):
    cards = {
        "title": {"duration": title, "lines": "in wood", "background": "#203050"},
        "end": {"duration": end, "heading": "Fin", "background": "#502020"},
    }
    return {**film, "title": "A Toy", "cards": cards}


def linear(level):
    value = level / 255
    return value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4


class InTheFilm(DowelCase):
    def count(self, film, *arguments):
        return int(probe(self.render(film, *arguments))["streams"][0]["nb_frames"])

    def test_each_declared_card_adds_three_seconds(self):
        film = films.film(768, size=(16, 16))
        self.assertEqual(self.count({**film, "cards": {"title": None, "end": {}}}), 912)
        self.assertEqual(self.count({**film, "cards": {"title": {}, "end": {}}}, "--no-cards"), 768)
        self.assertEqual(self.count({**films.film(5), "cards": {"end": {}}}), 77)
        self.assertEqual(self.count({**films.film(5), "title": "Not a card", "cards": {}}), 5)

    def test_no_cards_and_any_range_give_the_file_of_a_film_without_them(self):
        film = {**films.busy(20, (64, 36)), "title": "A Toy"}
        plain = self.render(film).read_bytes()
        for options in (["--no-cards"], ["--from", 0], ["--to", "20f"]):
            self.assertTrue(self.render(with_cards(film), *options).read_bytes() == plain, options)

    def test_the_scene_decodes_the_same_between_cards(self):
        film = films.busy(60, (64, 36))
        plain = decode_frames(self.render(film))
        path = self.render(with_cards(film, "50f", "7f"))
        frames = decode_frames(path)
        self.assertEqual(len(frames), 117)
        self.assertTrue(frames[50:110] == plain)
        packets = probe(path, "-select_streams", "v", "-show_packets")["packets"]
        keys = [index for index, packet in enumerate(packets) if "K" in packet["flags"]]
        self.assertEqual(keys, [0, 48, 50, 98, 110])

    def test_each_card_is_in_its_place_and_matches_its_still(self):
        frames = decode_frames(self.render(with_cards(films.film(2, size=(320, 180)))))
        for card, frame in (("title", 5), ("end", 14)):
            self.dowel("still", "--card", card, "-o", "card.png")
            (still,) = decode_frames(self.folder / "card.png")
            self.assertLess(mean_difference(still, frames[frame]), 2)

    def test_a_line_fades_under_the_end_card_and_the_tracks_end_together(self):
        fps = Fraction(24000, 1001)
        film = films.film(12, str(fps), lines={"cut": {"time": 0, "text": "All along the wall"}})
        path = self.render(with_cards(film))
        for stream in probe(path)["streams"]:
            self.assertEqual(stream["duration_ts"] * Fraction(stream["time_base"]), 27 / fps)
        samples, start, end = decode_sound(path), 10 * 2002, 22 * 2002
        self.assertGreater(max(samples[end - SAMPLE_RATE // 10 : end]), 1000)
        spread = 2048  # an AAC window
        self.assertEqual(set(samples[: start - spread]), {0})
        self.assertGreater(max(samples[end : end + spread]), 1000)
        self.assertLess(max(map(abs, samples[27 * 2002 - 100 : 27 * 2002])), 30)

    def test_the_bytes_do_not_depend_on_threads_or_kernels(self):
        film = with_cards(films.busy(6, (96, 54)), "50f", "50f")
        choices = (["--threads", 1], ["--threads", 2], ["--threads", 7], ["--scalar"])
        self.assertEqual(len({self.render(film, *each).read_bytes() for each in choices}), 1)

    def test_a_fade_is_steady_and_its_ground_has_no_bands(self):
        width, height = 320, 180
        card = {"duration": "48f", "fade": ["24f", "12f"], "heading": "O", "background": "#404860"}
        film = {**films.film(1, size=(width, height)), "cards": {"title": card}}
        levels = []
        for frame in decode_frames(self.render(film), "gray")[:48]:
            rows = (frame[y * width : (y + 1) * width] for y in range(height))
            ground = set(b"".join(row[:128] + row[-128:] for row in rows))
            self.assertEqual(len(ground), 1)
            levels += ground
        self.assertEqual((levels[0], levels[-1]), (0, 0))
        self.assertEqual(levels[:24], sorted(levels[:24]))
        self.assertEqual(levels[36:], sorted(levels[36:], reverse=True))
        self.assertEqual(set(levels[24:36]), {max(levels)})
        self.assertLessEqual(max(b - a for a, b in zip(levels, levels[1:])), 6)

    def test_hash_and_mix_keep_to_scene_time(self):
        def outputs(film):
            self.write("film.yaml", film)
            self.dowel("mix", "-o", "mix.wav")
            return self.dowel("hash").stdout, (self.folder / "mix.wav").read_bytes()

        film = films.busy(20, (32, 18))
        self.assertTrue(outputs(with_cards(film)) == outputs(film))

    def test_render_says_how_many_frames_are_cards(self):
        self.write("film.yaml", with_cards(films.film(9)))
        said = json.loads(self.dowel("render", "--json").stdout)
        keys = ("frames", "title_frames", "end_frames", "duration")
        self.assertEqual([said[key] for key in keys], [24, 10, 5, 1])


@pytest.mark.slow
class Lettering(DowelCase):
    def draw(self, card, size=(320, 180), **sections):
        """The rows of the green channel of a title card."""
        cards = {"title": {**WHITE_ON_BLACK, **card}}
        self.write("film.yaml", {**films.film(1, size=size), **sections, "cards": cards})
        self.dowel("still", "--card", "title", "-o", "card.png")
        green = decode_frames(self.folder / "card.png")[0][1::3]
        return [green[y * size[0] : (y + 1) * size[0]] for y in range(size[1])]

    def margins(self, rows):
        """Left, right, top and bottom, in pixels."""
        inked = [y for y, row in enumerate(rows) if any(row)]
        left = min(len(row) - len(row.lstrip(b"\0")) for row in rows)
        right = min(len(row) - len(row.rstrip(b"\0")) for row in rows)
        return left, right, inked[0], len(rows) - 1 - inked[-1]

    def test_the_heading_is_the_films_title_unless_it_is_given(self):
        own = self.draw({"heading": "Toy"}, title="Another")
        self.assertTrue(any(map(any, own)))
        self.assertEqual(self.draw({}, title="Toy"), own)
        self.assertFalse(any(map(any, self.draw({"heading": ""}, title="Toy"))))

    def test_text_is_centred_and_a_little_above_the_middle(self):
        left, right, top, bottom = self.margins(self.draw({"heading": "  HOH "}, (641, 360)))
        self.assertAlmostEqual(left, right, delta=1)
        self.assertTrue(0 < bottom - top < 0.1 * 360, (top, bottom))

    def test_long_text_stays_inside_the_margins_of_any_picture(self):
        cards = [
            {"heading": PROSE * 3, "lines": [PROSE * 8] * 6},
            {"heading": "W" * 300},
            {"lines": ["credit"] * 60},
        ]
        for size in ((480, 270), (180, 320), (600, 100)):
            for card in cards:
                with self.subTest(size=size, card=str(card)[:20]):
                    left, right, top, bottom = self.margins(self.draw(card, size))
                    self.assertGreaterEqual(min(left, right), 0.09 * size[0])
                    self.assertGreaterEqual(min(top, bottom), 0.09 * size[1])

    def test_the_most_text_can_be_set_in_the_smallest_picture(self):
        card = {"heading": "e" + "\u0301" * 9999, "lines": "a\n" * 10000}
        for size in ((1, 1), (2, 2), (64, 2)):
            self.assertEqual(len(self.draw(card, size)), size[1])

    def test_edges_are_blended_in_linear_light(self):
        """Then light on dark and dark on light add up to white in every pixel."""
        light = b"".join(self.draw({"heading": "Soft"}))
        dark = b"".join(self.draw({"heading": "Soft", "color": "#000000", "background": "#ffffff"}))
        self.assertGreater(len(set(light)), 50)
        for pair in set(zip(light, dark)):
            self.assertAlmostEqual(sum(map(linear, pair)), 1, delta=0.01)

    def test_colours_are_shown_as_written(self):
        card = {"heading": "H", "lines": "H", "background": "#102030", "color": "#e0c0a0"}
        for line_color, wanted in (({}, "e0c0a0"), ({"line_color": "#40f080"}, "40f080")):
            self.draw({**card, **line_color}, (720, 720))
            (picture,) = decode_frames(self.folder / "card.png")
            pixels = [picture[at : at + 3].hex() for at in range(0, len(picture), 3)]
            self.assertEqual(pixels[0], "102030")
            self.assertIn("e0c0a0", pixels[: 720 * 360])
            self.assertIn(wanted, pixels[720 * 380 :])

    def test_the_rule_can_be_left_out(self):
        def bands(rows):
            return sum(any(row) and not any(above) for above, row in zip(rows, rows[1:]))

        card = {"heading": "HE", "lines": "HE"}
        self.assertEqual(bands(self.draw(card)), 3)
        self.assertEqual(bands(self.draw({**card, "rule": False})), 2)

    def test_odd_characters_are_text(self):
        texts = ["%s%n", "<b>&", "\\n", "'\"", "Żółć", "Ωδή", "Ёлка", "Việt", "“…—°”", "null"]
        pictures = {b"".join(self.draw({"heading": text})) for text in ["", *texts]}
        self.assertEqual(len(pictures), len(texts) + 1)
        self.assertEqual(
            self.draw({"lines": "a\tb\r\nc\u00add"}), self.draw({"lines": ["a b", "cd"]})
        )


class Figure(DowelCase):
    draw, margins = Lettering.draw, Lettering.margins

    def mast(self, height=1, **part):
        """Two joints, one above the other, in a box that is twice as tall."""
        joints = {"foot": {}, "top": {"parent": "foot", "offset": [0, height, 0]}}
        box = {"at": [0, 0.5, 0], "size": [0.3, 1, 0.001], "facets": [4, 1], **part}
        return {"rigs": {"m": {"joints": joints, "parts": {"box": box}}}, "actors": {"m": {}}}

    def bright_rows(self, rows):
        return [y for y, row in enumerate(rows) if max(row) > 220]

    def test_its_bone_spans_its_joints_and_lies_over_its_body(self):
        rows = self.draw({"figure": "m"}, size=(800, 800), **self.mast())
        left, right, top, bottom = self.margins(rows)
        tall, bone = 800 - top - bottom, self.bright_rows(rows)
        self.assertAlmostEqual(left, right, delta=2)
        self.assertAlmostEqual(tall, 0.74 * 800, delta=15)
        self.assertEqual(len(bone), bone[-1] - bone[0] + 1)
        self.assertAlmostEqual(len(bone) / tall, 0.5, delta=0.03)
        self.assertTrue(20 < rows[400][370] < 120, "the body is faint")

    def test_a_hidden_part_is_left_out(self):
        rows = self.draw({"figure": "m"}, size=(800, 800), **self.mast(hidden=True))
        self.assertGreater(self.margins(rows)[0], 390)

    def test_the_text_moves_below_it(self):
        card = {"figure": "m", "heading": "WWWWWWWW", "lines": "and more"}
        rows = self.draw(card, **self.mast())
        wide = [y for y, row in enumerate(rows) if any(row[:135])]
        self.assertGreater(wide[0], 0.62 * 180)
        self.assertGreater(self.margins(rows)[3], 5)

    def test_a_rig_of_one_joint_and_a_picture_of_one_pixel_are_drawn(self):
        bare = {"rigs": {"m": {}}, "actors": {"m": {}}}
        self.assertTrue(self.bright_rows(self.draw({"figure": "m"}, **bare)))
        self.assertEqual(len(self.draw({"figure": "m"}, size=(1, 1), **self.mast())), 1)

    def test_a_changed_rig_is_not_served_from_the_cache(self):
        def card(height):
            film = {**films.film(1, size=(64, 64)), **self.mast(height)}
            return decode_frames(self.render({**film, "cards": {"end": {"figure": "m"}}}))[40]

        self.assertNotEqual(card(1), card(0.2))


class Mistakes(DowelCase):
    def test_a_missing_character_is_named_with_its_place(self):
        end = "  end:\n    lines:\n      - ok\n      - a 猫\n"
        self.write("film.yaml", f"dowel: 1\ntitle: Cut 🎬\ncards:\n  title:\n{end}")
        mentions = "film.yaml:2:8: ", "'🎬' (U+1F3AC)", "film.yaml:8:9: ", "'猫' (U+732B)"
        self.assert_refused(["render"], *mentions)

    def test_a_title_that_no_card_shows_may_have_any_character(self):
        self.write("film.yaml", "dowel: 1\ntitle: 猫\ncards: {title: {heading: Cat}, end: {}}\n")
        self.dowel("check")

    def test_bad_values_are_refused(self):
        cases = {
            "{titel: {}}": "did you mean 'title'",
            "{end: {line: a}}": "did you mean 'lines'",
            "{end: {figure: nobody}}": "nobody",
            "{end: Fin}": "must be a map",
            "{end: {duration: 0.01}}": "at least one frame",
            "{end: {duration: 100000}}": "at most",
            "{end: {fade: 2}}": "the fades take 4 s together, and the card lasts only 3 s",
            "{end: {fade: [1, -1]}}": "less than 0",
            "{end: {fade: [1]}}": "[in, out]",
            "{end: {lines: [[a]]}}": "expected text",
            "{end: {color: red}}": "#rrggbb",
            "{end: {lines: [%s]}}" % ("word," * 5000): "at most 20000 bytes",
        }
        for cards, mention in cases.items():
            with self.subTest(cards[:40]):
                self.write("film.yaml", f"dowel: 1\ncards: {cards}\n")
                self.assert_refused(["render"], "film.yaml:2:", mention)

    def test_still_refuses_a_card_that_it_cannot_draw(self):
        self.write("film.yaml", "dowel: 1\ncards: {title: {}}\n")
        still = ["still", "-o", "card.png", "--card"]
        self.assert_refused([*still, "end"], "no end card")
        self.assert_refused([*still, "middle"], "title or end")
        self.assert_refused([*still, "title", "--at", 1], "not both")
        self.assert_refused([*still, "title", "--pass", "id"], "only the color pass")
