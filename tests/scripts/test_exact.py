"""The verdict of `make exact` tells builds that disagree from a golden file that is stale."""

import unittest

from check_exact import Cell, judge

HASHES = ["frame 0 pose 01", "final 0 pixels 02", "sound mix 03"]
OTHERS = ["frame 0 pose 01", "final 0 pixels ff", "sound mix 03"]


class Verdict(unittest.TestCase):
    def complaints(self, second=HASHES, control=OTHERS, golden=HASHES):
        cells = [Cell("a", HASHES), Cell("b", second), Cell("control", control, is_control=True)]
        self.lines, passed = judge(cells, golden)
        complaints = [line for line in self.lines if line.startswith("FAILED")]
        self.assertEqual(passed, not complaints)
        return complaints

    def test_it_passes_when_only_the_control_differs(self):
        self.assertEqual(self.complaints(), [])

    def test_a_run_that_differs_is_named_with_its_hash(self):
        (complaint,) = self.complaints(second=OTHERS)
        self.assertIn("the builds disagree", complaint)
        self.assertRegex(self.lines[1], r"^b +1 of 3 differ: final 0 pixels$")

    def test_a_run_that_prints_too_little_differs(self):
        (complaint,) = self.complaints(second=HASHES[:2])
        self.assertIn("the builds disagree", complaint)

    def test_a_stale_file_fails_though_the_builds_agree(self):
        (complaint,) = self.complaints(golden=OTHERS)
        self.assertIn("make golden", complaint)
        self.assertIn("the builds agree with each other, in 2 runs", self.lines)

    def test_a_control_that_is_the_same_fails(self):
        (complaint,) = self.complaints(control=HASHES)
        self.assertIn("the control", complaint)
