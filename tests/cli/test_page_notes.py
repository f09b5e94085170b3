"""The review page loses no note, and doubles none."""

import json
import shutil
from pathlib import Path

import pytest

import counter
from counter import CHUNK, HOP
from reviewing import AWKWARD, PageCase, the

pytestmark = pytest.mark.unsanitized

# As release 0.1.0's page saved it. That page put the same text in the browser's storage.
RELEASED = Path(__file__).with_name("notes-0.1.0.json")
RELEASED_NOTES = [
    (note["frame"], note["text"]) for note in json.loads(RELEASED.read_text())["notes"]
]
STORED = "localStorage['dowel-notes:Counter']"
LISTED = """Array.from(document.querySelectorAll("#notes li"), (item) => [
    parseInt(item.textContent.replace("Frame", "")),
    item.querySelector("textarea")?.value ?? item.querySelector("p").textContent,
])"""
THREE = [(10, "one"), (20, "two"), (30, "three")]


class Notes(PageCase):
    def open_with(self, notes):
        self.open()
        for note in notes:
            self.add_note(*note)

    def store(self, text):
        self.browser.value(f"{STORED} = {json.dumps(text)}")
        self.reload()
        self.click("#tab-notes")

    def assert_notes(self, notes):
        self.assertEqual(list(map(tuple, self.browser.value(LISTED))), notes)

    def button(self, frame, name):
        return self.middle(f"#notes [aria-label='{name} the note at frame {frame}']")

    def retype(self, frame, text):
        """Leaves the edit open."""
        self.browser.drag(self.button(frame, "Edit"))
        self.browser.press("a", control=True)
        self.browser.paste(text)

    def edit(self, frame, text):
        self.retype(frame, text)
        self.browser.press("ENTER")

    def undo(self, times=1):
        for _ in range(times):
            self.click("#panel-notes button", "Undo")

    def download(self, button="#save-notes"):
        self.click(button)

        def arrived():
            return [path for path in self.browser.folder.glob("counter-*") if path.stat().st_size]

        self.browser.until(lambda: [p.suffix for p in arrived()] == [".json"], "the download")
        (path,) = arrived()
        text = path.read_text()
        path.unlink()
        return text

    def load(self, content):
        """Returns what the page says of it."""
        path = self.site / f"file{len([*self.site.glob('file*')])}.json"
        if isinstance(content, dict):
            content = json.dumps(content)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        self.browser.value(the("#notes-file")).send_keys(str(path))
        return self.browser.wait(f"{the('#notes-message', path.name)}?.textContent")

    def test_notes_outlast_a_reload_and_come_back_from_a_file(self):
        notes = [(-2, "on the card\nand a second line"), (CHUNK, AWKWARD)]
        self.open_with(reversed(notes))
        self.reload()
        self.assert_notes(notes)
        saved = json.loads(self.download())
        self.assertEqual((saved["format"], saved["title"]), (1, "Counter"))
        self.assertEqual([(note["frame"], note["text"]) for note in saved["notes"]], notes)
        for frame, _ in reversed(notes):
            self.browser.drag(self.button(frame, "Delete"))
        self.reload()
        self.assert_notes([])
        for message in ("2 new", "0 new"):
            self.assertIn(message, self.load(saved))
            self.assert_notes(notes)
        self.click("#notes button", "Frame -2")
        self.assert_shows(-2)

    def test_untitled_films_have_a_heading_and_do_not_share_notes(self):
        film = counter.film()
        del film["title"]
        self.open(film)
        self.assertEqual(self.text("h1"), "Untitled film")
        self.add_note(1, "mine")
        other = shutil.copytree(self.review(film), self.site / "other")
        self.browser.open((other / "index.html").as_uri())
        self.assert_notes([])
        self.visit()
        self.assert_notes([(1, "mine")])

    def test_an_abandoned_edit_does_not_take_the_next_note(self):
        self.open_with(THREE[:1])
        self.browser.drag(self.button(10, "Edit"))
        self.click("#tab-beats")
        self.add_note(20, "two")
        self.assert_notes(THREE[:2])

    def test_an_edit_spares_other_unfinished_text_and_can_be_cancelled(self):
        self.open_with(THREE[:2])
        self.browser.press("n", *"draft")
        self.retype(10, "first")
        self.retype(20, "second")
        fields = "Array.from(document.querySelectorAll('textarea'), (field) => field.value)"
        self.assertEqual(self.browser.value(fields), ["draft", "first", "second"])
        self.browser.press("ESCAPE")
        self.click("#notes button", "Cancel")
        self.assertEqual(self.browser.value(fields), ["draft"])
        self.assert_notes(THREE[:2])

    def test_an_edited_note_moves_only_when_asked(self):
        self.open_with(THREE[:1])
        self.retype(10, "edited")
        self.click("#step-forward")
        self.click("#panel-notes textarea:is(#notes *, :not(:placeholder-shown))")
        self.browser.press("ENTER")
        self.assert_notes([(10, "edited")])
        self.retype(10, "moved")
        self.click("#step-back")
        self.click("#notes button", "Move to frame 9")
        self.assert_notes([(9, "moved")])

    def test_an_edit_carries_on_after_a_reload(self):
        self.open_with(THREE[:1])
        self.retype(10, "edited")
        self.reload()
        self.click("#panel-notes textarea:is(#notes *, :not(:placeholder-shown))")
        self.browser.press("ENTER")
        self.assert_notes([(10, "edited")])

    def test_notes_that_read_alike_are_still_two(self):
        self.open_with([(10, "same"), (10, "other")])
        self.edit(10, "other")
        self.assert_notes([(10, "other")] * 2)
        self.browser.drag(self.button(10, "Delete"))
        self.assert_notes([(10, "other")])

    def test_a_double_click_acts_once(self):
        self.open_with([*THREE, (40, "four")])
        self.browser.drag(self.button(40, "Delete"))
        self.browser.double_click(*self.button(10, "Delete"))
        self.assert_notes(THREE[1:])
        self.browser.double_click(*self.button(30, "Edit"))
        self.browser.press("END", "s", "ENTER")
        self.assert_notes([THREE[1], (30, "threes")])

    def test_every_change_can_be_undone_and_redone_even_after_a_reload(self):
        self.open_with(THREE)
        self.edit(20, "edited")
        for frame in (30, 10):
            self.browser.drag(self.button(frame, "Delete"))
        self.undo(2)
        self.assert_notes([THREE[0], (20, "edited"), THREE[2]])
        self.load({"notes": [{"frame": 5, "text": "loaded"}, {"frame": 6, "text": "too"}]})
        last = [(5, "loaded"), (6, "too"), THREE[0], (20, "edited"), THREE[2]]
        self.reload()
        for notes in (last[2:], THREE, THREE[:2], THREE[:1], []):
            self.browser.press("z", control=True)
            self.assert_notes(notes)
        self.browser.press(*"zzzz", control=True, shift=True)
        self.click("#redo-note")
        self.assert_notes(last)

    def test_a_file_that_was_revised_by_hand_updates_its_notes(self):
        self.open_with(THREE[:2])
        file = json.loads(self.download())
        for frame, text in ((10, "revised"), (11, "revised again")):
            file["notes"][0].update(frame=frame, text=text)
            said = self.load(file)
            self.assert_notes([(frame, text), THREE[1]])
            self.assertIn("0 new, 1 changed", said)
        file["notes"].insert(0, {**file["notes"][1], "frame": 30, "text": "three"})
        for _ in range(2):  # the copied note has the other's id
            self.load(file)
            self.assert_notes([(11, "revised again"), *THREE[1:]])

    def test_of_two_versions_the_later_is_kept_and_of_two_rivals_both(self):
        self.open_with([(10, "first")])
        first = self.download()
        self.edit(10, "second")
        second = self.download()
        self.load(first)
        self.assert_notes([(10, "second")])
        self.store(first)
        self.load(second)
        self.assert_notes([(10, "second")])
        self.store(first)
        self.edit(10, "rival")
        self.assertIn("both versions", self.load(second))
        self.assertIn("0 new", self.load(second))
        self.assert_notes([(10, "rival"), (10, "second")])

    def test_the_notes_of_the_first_release_load_whole(self):
        self.open()
        self.store(RELEASED.read_text())
        self.assert_notes(RELEASED_NOTES)
        self.edit(HOP, "edited")
        edited = [(frame, "edited" if frame == HOP else text) for frame, text in RELEASED_NOTES]
        self.load(RELEASED.read_bytes())
        self.assert_notes(edited)
        self.store('{"notes": []}')
        self.load(RELEASED.read_bytes())
        self.assert_notes(RELEASED_NOTES)

    def test_the_notes_of_the_second_release_load_whole(self):
        stored = RELEASED.with_name("notes-0.2.0.json")
        self.open()
        self.click("#tab-notes")
        self.load(stored.read_bytes())
        self.assert_notes([(10, "Ears lead the turn"), (20, 'Late again:\n"é" 遅い')])
        self.assertEqual(json.loads(self.download()), json.loads(stored.read_text()))

    def test_a_damaged_file_is_refused_whole_with_the_reason(self):
        self.open_with(THREE[:1])
        good = {"frame": 1, "text": "good"}
        for content, reason in (
            (b"", "it is empty"),
            ('{"notes": [\n{"frame": 1 "text": ""}]}', "not JSON, at line 2"),
            (RELEASED.read_text()[:-20], "not JSON"),
            ('{"notes": [{"frame": 1, "text": "é"}]}'.encode("latin-1"), "not UTF-8"),
            ("null", 'no list called "notes"'),
            ({"format": 2, "notes": [good]}, "format"),
            ({"notes": [good, {"frame": "1", "text": ""}]}, 'note 2 needs a whole "frame"'),
            ({"notes": [good, None]}, "note 2 needs"),
        ):
            self.assertRegex(self.load(content), f"Cannot load.*{reason}.*No note was changed")
        self.assert_notes(THREE[:1])

    def test_damaged_storage_is_not_written_over(self):
        self.open()
        damaged = RELEASED.read_text()[:-20]
        self.store(damaged)
        self.add_note(10, "one")
        self.reload()
        self.assertIn("cannot be read", self.text("#panel-notes"))
        self.assertEqual(self.download("#save-damaged"), damaged)
        self.click("#discard-damaged")
        self.reload()
        self.assertNotIn("cannot be read", self.text("#panel-notes"))
        self.assert_notes(THREE[:1])

    def test_a_browser_that_refuses_to_store_notes_says_so(self):
        self.open_with(THREE[:1])
        self.browser.value("Storage.prototype.setItem = () => { throw new Error('full'); }; 0")
        for note in THREE[1:]:
            self.add_note(*note)
        self.assert_notes(THREE)
        self.assertIn("not keeping notes", self.text("#panel-notes"))

    def test_what_another_tab_changes_survives_an_edit_and_an_undo(self):
        self.host()
        self.open_with(THREE[:2])
        self.retype(10, "mine")
        driver = self.browser.driver
        mine = driver.current_window_handle
        driver.switch_to.new_window("tab")
        self.visit()
        self.click("#tab-notes")
        self.edit(10, "theirs")
        self.edit(20, "theirs too")
        driver.close()
        driver.switch_to.window(mine)
        self.browser.wait(f"!!{the('#notes p', 'theirs too')}")
        self.browser.press("ENTER")
        self.assert_notes([(10, "theirs"), (10, "mine"), (20, "theirs too")])
        self.undo(3)
        self.assertLessEqual({"theirs", "theirs too"}, set(self.texts("#notes p")))
