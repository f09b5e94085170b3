"""The review page's controls keep up with the playhead, and say what they cannot do."""

import json

import pytest

import counter
from counter import CHUNK, END_FRAMES, FRAMES, HOP, SKID, SLIDE
from reviewing import PageCase, the

pytestmark = pytest.mark.unsanitized

CLIPPED = """[...document.querySelectorAll("#help, #help *, #beat, #beat *")]
    .filter((each) => getComputedStyle(each).overflowY !== "visible")
    .filter((each) => each.scrollHeight > each.clientHeight + 1)
    .map((each) => each.id || each.tagName)"""


class Controls(PageCase):
    def chosen(self):
        return self.text("#beat-name")

    def tab(self):
        return self.text("[role=tab][aria-selected=true]")

    def change_data(self, script):
        """Runs a script on the film's data, which it knows as `film`, as the page receives it."""
        data = self.site / "data/film.js"
        data.write_text(f"{data.read_text()}\n((film) => {{ {script} }})(review.film);")
        self.reload()

    def test_the_chosen_beat_follows_the_playhead(self):
        self.open()
        self.assertEqual(self.chosen(), "slides")
        self.go(HOP - 2)
        self.assertEqual(self.chosen(), "hops")
        self.browser.press(" ")
        self.assert_shows(FRAMES + END_FRAMES - 1)
        self.assertEqual(self.chosen(), "slides")
        # The plot begins nearer to the other beat, and must not change under the pointer.
        left, top, width, _ = self.browser.box(the("#beat-plot"))
        self.browser.drag((left + width / 2, top + 50), (left + 1, top + 50))
        self.settle()
        self.assertEqual((self.readout(), self.chosen()), (HOP + 2, "slides"))

    def test_the_loop_follows_the_playhead(self):
        def loop():
            return self.browser.value("review.player.loop")

        self.open()
        self.go(HOP - 2)
        self.browser.press("o", "k")
        self.assertEqual(loop(), [HOP - 18, HOP + 18])
        self.go(HOP + 17)
        self.assertEqual((loop(), self.chosen()), ([HOP - 18, HOP + 18], "hops"))
        self.go(SLIDE)
        self.assertEqual((loop(), self.chosen()), ([SLIDE - 28, SLIDE + 18], "slides"))

    def test_a_new_miss_comes_up_by_itself_and_an_old_one_does_not(self):
        self.open()
        self.click("#beats button", "slides")
        self.click("#tab-rig")
        self.reload(counter.film(hop=HOP - 12))
        self.assertEqual((self.tab(), self.chosen()), ("Beats", "hops"))
        self.assert_shows(HOP - 12)
        self.go(SLIDE)
        self.reload()
        self.assertEqual((self.chosen(), self.readout()), ("slides", SLIDE))

    def test_a_new_miss_leaves_an_unfinished_note_at_its_frame(self):
        self.open()
        self.go(SLIDE)
        self.browser.press("n", *"draft")
        self.reload(counter.film(hop=HOP - 12))
        self.assertEqual((self.tab(), self.readout()), ("Notes", SLIDE))
        self.click("#tab-beats")
        self.assertEqual(self.chosen(), "hops")

    def test_a_comparison_opens_on_compare(self):
        against = counter.film(), "--against", self.review(counter.film())
        self.open(*against)
        self.assertEqual(self.tab(), "Compare")
        self.reload(counter.film())
        self.assertEqual(self.tab(), "Beats")
        self.reload(*against)
        self.assertEqual(self.tab(), "Compare")
        self.click("#tab-rig")
        self.reload()
        self.assertEqual(self.tab(), "Rig")

    def test_no_list_of_keys_is_cut_off_on_a_laptop(self):
        self.browser.resize(1280, 800)
        self.open(None, "--against", self.review(counter.film()))
        self.change_data("film.beats[1].keys = Array(8).fill(film.beats[1].keys[0])")
        self.click("#tab-beats")
        self.browser.press("?")
        self.assertEqual(len(self.texts("#beat-keys li")), 8)
        self.assertEqual(self.browser.value(CLIPPED), [])

    def test_the_controls_fit_one_row_on_a_laptop(self):
        self.browser.resize(1280, 800)
        self.open()
        self.assertEqual(self.middle("#play")[1], self.middle("#show-parts")[1])

    def test_backticks_mark_code_except_in_a_name(self):
        film = json.loads(json.dumps(counter.film()).replace('"toy"', '"`t`oy"'))
        film["score"]["beats"]["un`ruled"] = {"time": 0.5}
        self.open(film)
        self.change_data("film.beats[0].keys = [{...film.beats[2].keys[0], what: 'a `b`'}]")
        self.click("#beats button", "un`ruled")
        self.assertLessEqual({"measures", "b"}, set(self.texts("#beat code")))
        self.browser.hover(self.timeline()(12), self.browser.box(the("#timeline"))[1] + 77)
        self.assertRegex(self.text("#timeline-tip"), "^un`ruled\n[^`]*measures[^`]*$")
        self.click("#tab-proof")
        self.assertIn("overlap", self.texts("#panel-proof code"))
        text = self.browser.value("document.body.textContent")
        self.assertIn("`t`oy", self.text("#panel-proof"))
        self.assertNotIn("`", text.replace("`t`oy", "").replace("un`ruled", ""))

    def test_no_menu_keeps_the_keys_that_step_the_film(self):
        self.open()
        self.click("#tab-rig")
        for frame, menu in enumerate(("#joint", "#point", "#part", "#speed"), 1):
            self.browser.value(f"{the(menu)}.focus()")
            self.browser.press("DOWN")
            chosen = self.browser.value(f"{the(menu)}.value")
            self.browser.press("RIGHT", "RIGHT", "LEFT")
            self.settle()
            self.assertNotIn(chosen, ("", "1"))
            self.assertEqual(self.browser.value(f"{the(menu)}.value"), chosen)
            self.assertEqual(self.readout(), frame)
        self.click("label", "Joint")
        self.browser.press("END")
        self.assert_shows(FRAMES - 1)

    def test_an_overlay_that_failed_to_load_is_asked_for_again(self):
        self.host()
        self.open(frame=CHUNK)
        block = self.site / "data/1.js"
        hidden = block.rename(block.with_suffix(".away"))
        self.browser.press("1")
        self.browser.wait(f"!!{the('#problem:not([hidden])', 'data/1.js')}")
        hidden.rename(block)
        self.browser.wait(f"{the('#overlay')}.dataset.frame === '{CHUNK}'")
        self.assertEqual(self.texts("#problem:not([hidden])"), [])
        self.assertEqual([error for error in self.browser.errors() if "404" not in error], [])

    def test_the_frame_box_takes_frames_seconds_and_beats_and_explains_the_rest(self):
        def said():
            return "".join(self.texts("#frame-message:not([hidden])"))

        self.open()
        places = {"100f": 100, "2.5": 60, " 2 s": 48, "-0.25": -6, "7.6f": 8, "slides": SLIDE}
        for text, frame in places.items():
            self.go(text)
            self.assertEqual((self.readout(), said()), (frame, ""))
        self.go("<b>soon")
        self.assertRegex(said(), "<b>soon.*180f.*7.5")
        self.browser.press("ESCAPE")
        self.assertEqual((self.readout(), said()), (SLIDE, ""))
        self.go(9999)
        self.assertIn(f"to {FRAMES + END_FRAMES - 1}", said())
        self.browser.value("location.hash = 'frame=1.5'")
        self.assert_becomes(lambda: (self.readout(), said()), (36, ""))

    def test_slip_figures_need_no_mouse(self):
        self.open()
        self.go(SKID)
        self.browser.press(*["DOWN"] * 5)
        self.assertRegex(self.text("#timeline-tip:not([hidden])"), "slip 20.00 mm, ✗ over")
        self.browser.press("RIGHT")
        self.assertRegex(self.text("#timeline-tip:not([hidden])"), "slip 0.00 mm, within")
        self.browser.press("HOME", "f")
        self.assert_shows(SKID)
        self.assertRegex(self.text("#panel-rig:not([hidden]) #feet tr", "toy.foot"), "✗ 20.00")

    def test_a_tap_on_the_timeline_shows_its_figures(self):
        self.open()
        _, top, _, height = self.browser.box(the("#timeline"))
        self.browser.tap(self.timeline()(10), top + height - 12)
        self.assertRegex("".join(self.texts("#timeline-tip:not([hidden])")), "toy.foot\nslip 0.00")
