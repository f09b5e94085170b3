"""`make test`, with the real Makefile and conftest.py, on a tiny project."""

import pytest

from tree import ROOT, TreeCase

UNIT_TEST = """
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

static void first(void **state) { assert_null(*state); }
static void second(void **state) { (void)state; %s; }
int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(first), cmocka_unit_test(second)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
"""

PYTHON_TEST = """
import os, subprocess, unittest

class Case(unittest.TestCase):
    def test_one(self):
        for number in (1, 2):
            with self.subTest(number):
                %s
"""

IGNORE_STATUS = "os.system(os.environ['BUILD'] + '/dowel')"
FAULTY_PROGRAM = """
#include <stdlib.h>
int main(int one, char **words) { char *byte = malloc(1); %s; free(byte); return !words; }
"""
FAULTS = {"*byte = one": "", "byte[one] = 0": "heap-buffer-overflow"}


@pytest.mark.slow
class MakeTest(TreeCase):
    def setUp(self):
        super().setUp()
        for name in ("Makefile", "pyproject.toml", "tests/conftest.py"):
            self.write(name, (ROOT / name).read_text())
        self.write("package-lock.json", "")
        self.write("node_modules/installed", "")
        self.write("src/cli/commands/main.c", "int main(void) { return 0; }\n")
        self.write("tests/base/test_a.c", UNIT_TEST % "")
        self.write("tests/cli/test_b.py", PYTHON_TEST % "pass")

    def assert_ends(self, passed, failed, mention="", *settings, target="test", under=()):
        result = self.command(*under, "make", target, "JOBS=0", *settings)
        self.assertEqual(result.stdout.splitlines()[-1], f"{passed} passed, {failed} failed")
        self.assertEqual(result.returncode == 0, failed == 0)
        self.assertIn(mention, result.stdout)

    def test_both_kinds_of_test_are_counted(self):
        self.assert_ends(3, 0, "", "JOBS=2")

    def test_failures_are_counted_once_and_explained(self):
        self.write("tests/base/test_a.c", UNIT_TEST % "assert_int_equal(41, 42)")
        self.write("tests/cli/test_b.py", PYTHON_TEST % "self.fail('the reason')")
        self.assert_ends(1, 2, "the reason")

    def test_a_crash_or_an_early_exit_fails(self):
        for ending in ("abort()", "exit(0)"):
            self.write("tests/base/test_a.c", UNIT_TEST % ending)
            self.assert_ends(2, 1, "after 1 of 2 tests")

    def test_what_no_longer_builds_fails_though_its_old_program_is_there(self):
        self.assert_ends(3, 0)
        self.write("tests/base/test_a.c", "not C")
        self.assert_ends(1, 1, "test_a does not build")
        self.write("src/cli/commands/main.c", "not C")
        self.assert_ends(0, 2, "dowel does not build")

    def test_python_that_does_not_load_fails(self):
        self.write("tests/cli/test_b.py", "not Python at all")
        self.assert_ends(2, 1, "SyntaxError")

    def test_each_test_is_in_one_tier_and_a_named_file_runs_whole(self):
        for marker in ("slow", "judge"):
            marking = f"import pytest\npytestmark = pytest.mark.{marker}"
            self.write(f"tests/cli/test_{marker}.py", marking + PYTHON_TEST % "pass")
        self.assert_ends(3, 0)
        self.assert_ends(2, 0, target="judges")
        self.assert_ends(3, 0, "", "TESTS=tests/cli/test_slow.py tests/base/test_a.c")

    def test_a_test_that_waits_for_ever_fails(self):
        waiting = "with subprocess.Popen(['sleep', '1000']) as child: child.wait()"
        self.write("tests/cli/test_b.py", PYTHON_TEST % waiting)
        self.assert_ends(0, 1, "Timeout", "ARGS=--timeout=2", "TESTS=tests/cli/test_b.py")

    def test_programs_do_not_inherit_ignored_signals(self):
        killing = "for n in 1, 2, 3: assert subprocess.call(['sh', '-c', f'kill -{n} $$']) == -n"
        self.write("tests/cli/test_b.py", PYTHON_TEST % killing)
        ignoring = "sh", "-c", 'trap "" HUP INT QUIT && exec "$@"', "sh"
        self.assert_ends(3, 0, "", "JOBS=1", under=ignoring)

    def test_a_sanitizers_report_fails_a_test_that_ignores_the_status(self):
        (self.tree / "tests/base/test_a.c").unlink()
        self.write("tests/cli/test_b.py", PYTHON_TEST % IGNORE_STATUS)
        for fault, report in FAULTS.items():
            self.write("src/cli/commands/main.c", FAULTY_PROGRAM % fault)
            settings = "BUILD=watched", "CFLAGS=-fsanitize=address"
            self.assert_ends(int(not report), int(bool(report)), report, *settings)

    def test_a_skipped_test_is_shown_and_not_counted(self):
        skipping = (PYTHON_TEST % "pass").replace("    def", "    @unittest.skip('why')\n    def")
        self.write("tests/cli/test_b.py", skipping)
        self.assert_ends(2, 0, "why")
