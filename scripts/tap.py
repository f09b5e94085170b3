"""Runs one file of unittest tests, and reports in the Test Anything Protocol.

Usage: tap.py FILE
"""

import sys
import unittest
from pathlib import Path


class TapResult(unittest.TestResult):
    """A line for each test, however many of its subtests fail."""

    def startTest(self, test: unittest.TestCase) -> None:
        super().startTest(test)
        self.faults_before = self.fault_count()

    def stopTest(self, test: unittest.TestCase) -> None:
        super().stopTest(test)
        verdict = "ok" if self.fault_count() == self.faults_before else "not ok"
        reasons = [reason for skipped, reason in self.skipped if skipped is test]
        name = f"# SKIP {test.id()}: {reasons[0]}" if reasons else f"- {test.id()}"
        print(verdict, self.testsRun, name, flush=True)

    def fault_count(self) -> int:
        return len(self.errors) + len(self.failures) + len(self.unexpectedSuccesses)


def main() -> int:
    path = Path(sys.argv[1])
    suite = unittest.defaultTestLoader.discover(str(path.parent), pattern=path.name)
    print(f"1..{suite.countTestCases()}", flush=True)
    result = TapResult()
    suite.run(result)
    for test, traceback in result.errors + result.failures:
        print(f"# {test}", *traceback.splitlines(), sep="\n#   ")
    return 0 if result.wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main())
