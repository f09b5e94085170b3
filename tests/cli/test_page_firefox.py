"""The review page's tests again, in Firefox: those in which browsers differ, or with FIREFOX=all
every test that can run there."""

import os

import pytest

import test_page_controls
import test_page_frames
import test_page_notes

pytestmark = pytest.mark.unsanitized


def in_firefox(case, *phrases):
    """A copy of a class, with the tests whose names hold these phrases."""
    names = [name for name in vars(case) if name.startswith("test_")]
    for phrase in phrases:
        (chosen,) = [name for name in names if phrase in name]
        names.remove(chosen)
    left_out = [] if os.environ.get("FIREFOX") == "all" else names
    return type(case.__name__, (case,), {"BROWSER": "Firefox", **dict.fromkeys(left_out)})


Frames = in_firefox(
    test_page_frames.Frames,
    "never_names_another_frame",
    "television_rate",
    "plays_either_way",
    "ignores_ranges",
    "earlier_film",
)
Notes = in_firefox(
    test_page_notes.Notes,
    "outlast_a_reload",
    "edit_carries_on",
    "double_click",
    "first_release",
    "damaged_file",
)
Controls = in_firefox(test_page_controls.Controls, "no_menu", "frame_box", "cut_off", "a_tap")
