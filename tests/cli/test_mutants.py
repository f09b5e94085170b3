"""One mutant of each kind gets the right verdict. `make mutants` tries 500 of each sort."""

import unittest

import pytest

try:
    import mutants
except ImportError:
    mutants = None

pytestmark = [pytest.mark.slow, pytest.mark.unsanitized]


@unittest.skipUnless(mutants, "python3-yaml is not installed")
class Mutants(unittest.TestCase):
    def assert_right(self, broken, kinds):
        for seed in range(len(kinds)):
            about, fault = mutants.judge(broken, seed)
            with self.subTest(about):
                self.assertIsNone(fault, fault)

    def test_each_breakage_fails_for_its_reason(self):
        self.assertGreaterEqual(len(mutants.BREAKAGES), 12)
        self.assert_right(True, mutants.BREAKAGES)

    def test_each_harmless_change_passes(self):
        self.assertGreaterEqual(len(mutants.HARMLESS), 8)
        self.assert_right(False, mutants.HARMLESS)
