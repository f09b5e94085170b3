"""However the review page comes to a frame, the picture on the screen is that frame."""

import re

import counter
from counter import CHUNK, CUT, END_FRAMES, FRAMES, HOP, SLIDE, TITLE_FRAMES
from reviewing import PageCase, distance, the

RECORD_LAPS = """{
    const video = document.getElementById("film");
    window.laps = [[]];
    video.requestVideoFrameCallback(function note(_, { mediaTime }) {
        const frame = Math.floor(mediaTime * 24 + 0.25) - %d;
        if (frame < laps.at(-1).at(-1)) laps.push([]);
        laps.at(-1).push(frame);
        video.requestVideoFrameCallback(note);
    });
}"""


class Frames(PageCase):
    def assert_steps_across(self, edges, fps=24):
        for edge in edges:
            self.go(edge - 1)
            self.assert_shows(edge - 1, fps)
            self.browser.press("RIGHT")
            self.assert_shows(edge, fps)
            self.browser.press("LEFT")
            self.assert_shows(edge - 1, fps)

    def play_until(self, start, reached, stop):
        """Returns the frame at which it stopped."""
        self.browser.press(start)
        self.browser.until(lambda: reached(self.readout()), f"{start!r} to play")
        if self.browser.value(f"{the('#play')}.ariaLabel") == "Pause":
            self.browser.press(stop)
        self.settle()
        return self.readout()

    def test_steps_are_exact_across_the_cards_a_cut_and_a_chunk(self):
        self.open()
        self.assert_shows(0)
        self.assert_steps_across([0, CUT, CHUNK, FRAMES])

    def test_steps_are_exact_at_a_television_rate(self):
        self.open(counter.film("24000/1001"))
        self.assert_steps_across([0, 2 * CHUNK, FRAMES], 24000 / 1001)

    def test_a_step_never_names_another_frame_on_its_way(self):
        self.open()
        self.assert_shows(0)
        self.browser.value("window.named = []; review.on('shown', (frame) => named.push(frame))")
        for _ in range(48):
            self.browser.press("RIGHT")
            self.settle()
        self.assertEqual(self.browser.value("named"), list(range(1, 49)))

    def test_quick_steps_all_count_and_stop_at_the_ends(self):
        self.open(frame=CHUNK - 5)
        self.browser.press(*["RIGHT"] * 11, "LEFT")
        self.assert_shows(CHUNK + 5)
        self.browser.press("LEFT", shift=True)
        self.click("#step-back")
        self.assert_shows(CHUNK + 5 - 24 - 1)
        self.browser.press("END", *["RIGHT"] * (END_FRAMES + 2))
        self.assert_shows(FRAMES + END_FRAMES - 1)
        self.browser.press("HOME", *["LEFT"] * (TITLE_FRAMES + 2))
        self.assert_shows(-TITLE_FRAMES)

    def test_it_plays_either_way_and_stops_on_the_frame_that_it_names(self):
        self.open(frame=CUT - 4)
        self.assert_shows(self.play_until("l", lambda frame: frame > CUT, "k"))
        self.go(CHUNK + 3)
        stopped = self.play_until("j", lambda frame: frame < CHUNK, "k")
        self.assertLess(stopped, CHUNK)
        self.assert_shows(stopped)
        self.browser.press("RIGHT")
        self.assert_shows(stopped + 1)
        self.go(FRAMES - 4)
        self.browser.press(" ")
        self.assert_shows(FRAMES + END_FRAMES - 1)
        video = the("#film")
        self.assertTrue(
            self.browser.value(f"{video}.webkitAudioDecodedByteCount ?? {video}.mozHasAudio")
        )

    def test_a_slow_speed_is_slow_and_space_stops_it(self):
        self.open(frame=CUT - 1)
        self.browser.press("<", "<")
        self.assert_shows(self.play_until(" ", lambda frame: frame >= CUT, " "))
        video = the("#film")
        self.assertEqual(
            self.browser.value(f"[{video}.playbackRate, {video}.paused]"), [0.25, True]
        )

    def test_scrubbing_follows_the_pointer_at_any_zoom(self):
        self.open()
        x_of = self.timeline()
        left, top, width, _ = self.browser.box(the("#timeline"))
        y = top + 4

        def scrub(*places):
            self.browser.drag(*((x, y) for x in places))
            self.settle()
            self.assert_shows(frame := self.readout())
            return frame

        self.assertAlmostEqual(scrub(*map(x_of, range(100, 39, -6))), 40, delta=1)
        self.assertEqual(scrub(x_of(40), left + 1), -TITLE_FRAMES)
        self.assertEqual(scrub(x_of(40), left + width - 1), FRAMES + END_FRAMES - 1)
        self.go(60)
        self.browser.press("+", "+")
        self.assertAlmostEqual(scrub(x_of(60), x_of(100)), 70, delta=1)

    def test_the_address_holds_the_frame(self):
        self.open(frame=CHUNK)
        self.assert_shows(CHUNK)
        self.browser.press("LEFT")
        self.browser.wait(f"location.hash === '#frame={CHUNK - 1}'")
        self.browser.driver.refresh()
        self.assert_shows(CHUNK - 1)
        for text, frame in (("-1", -1), ("9999", FRAMES + END_FRAMES - 1), ("%3Cb%3E", 0)):
            self.browser.value(f"location.hash = 'frame={text}'")
            self.assert_shows(frame)

    def test_a_reload_keeps_a_frame_that_the_address_has_not_caught_up_with(self):
        self.open()
        self.browser.value("history.replaceState = () => {}; 0")
        self.go(CHUNK)
        self.reload()
        self.assert_shows(CHUNK)

    def assert_frames_beside_the_plot(self, onset):
        boxes = [
            self.browser.box(the(f"#frame-{name} canvas")) for name in ("before", "at", "after")
        ]
        named = [int(re.search(r"\d+", text)[0]) for text in self.texts("#beat-frames button")]
        self.assertTrue(named[0] < named[1] == onset < named[2], named)
        self.browser.wait("!document.querySelector('#beat-frames [aria-busy=true]')")
        self.assert_becomes(lambda: list(map(self.look().number, boxes)), named)
        return named

    def test_a_beat_goes_to_its_onset_and_shows_the_frames_round_it(self):
        self.open()
        for name, onset in (("hops", HOP), ("slides", SLIDE)):
            self.click("#beats button", name)
            self.assert_shows(onset)
            self.assertEqual(self.text("#beat-name"), name)
            before, _, _ = self.assert_frames_beside_the_plot(onset)
        self.assertRegex(self.text("#beat"), r"(?s)10 frames\W+late.*film\.yaml:1\b")
        self.click("#frame-before")
        self.assert_shows(before)
        self.browser.press("HOME", "]", "]", "[")
        self.assert_shows(HOP)
        self.assert_frames_beside_the_plot(HOP)

    def test_a_loop_stays_round_its_beat(self):
        self.open()
        self.click("#beats button", "hops")
        self.assert_shows(HOP)
        self.browser.value(RECORD_LAPS % TITLE_FRAMES)
        self.browser.press("o")
        # A busy machine can overrun the end of one lap, but not of every lap.
        self.browser.wait(
            f"laps.slice(0, -1).some((lap) => lap.at(-1) > {HOP} && lap.at(-1) < {HOP + 30})"
        )
        self.browser.press("k")
        first = self.browser.value("Math.min(...laps.flat())")
        self.assertGreater(first, HOP - 30)
        self.settle()
        self.assert_shows(self.readout())

    def test_it_works_from_a_host_that_ignores_ranges(self):
        self.host()
        self.open(frame=100)
        self.assert_shows(100)
        self.assert_steps_across([CHUNK])
        self.assert_frames_beside_the_plot(HOP)
        self.browser.press("1")
        self.browser.wait(f"{the('#overlay')}.dataset.frame === '{CHUNK - 1}'")

    def open_against_an_earlier_hop(self):
        """The earlier toy is up from 56 to 67, and this one from 60 to 71. The cards differ too."""
        cards = {**counter.CARDS, "title": {**counter.CARDS["title"], "duration": "20f"}}
        self.open(None, "--against", self.review(counter.film(hop=HOP - 4, cards=cards)))

    def test_the_earlier_film_keeps_in_step(self):
        self.open_against_an_earlier_hop()
        boxes = [self.browser.box(the(video)) for video in ("#earlier-film", "#film")]

        def pair():
            return list(map(self.look().number, boxes))

        for frame in (0, -1, CHUNK, CUT - 1):
            self.go(frame)
            self.assert_becomes(pair, [counter.picture_of(frame)] * 2)
        stopped = self.play_until("l", lambda frame: frame > CUT + 3, "k")
        self.assert_becomes(pair, [counter.picture_of(stopped)] * 2)

        def in_step_while_playing():
            earlier, now = pair()
            return type(earlier) is type(now) is int and now > HOP + 6 and abs(now - earlier) <= 1

        self.click("#moved button", "hops")
        self.browser.press("o")
        self.browser.until(in_step_while_playing, "both films to play in step")
        self.browser.press("k")

    def test_the_changed_frames_and_the_moved_beat_are_marked(self):
        self.open_against_an_earlier_hop()
        self.click("#tab-compare")
        self.assertEqual(self.texts("#changes button")[-2:], ["56 to 59", "68 to 71"])
        self.assertRegex(self.text("#moved tr", "hops"), r"\+0\.167 s\s+\+4 f")
        self.assertIn("same", self.text("#moved tr", "slides"))
        self.click("#changes button", "68")
        self.assert_shows(68)
        x_of = self.timeline()
        (y,) = [y for tip, y in self.tips(x_of(58)).items() if tip.startswith("Changed")]
        self.browser.hover(0, 0)
        screen = self.look()

        def marked(frame):
            pairs = ([screen.at(x_of(f), y + i) for f in (frame, 40)] for i in (-4, 0, 6))
            return any(distance(*colours) > 60 for colours in pairs)

        self.assertEqual(list(filter(marked, (53, 58, 63, 70, 75))), [58, 70])
