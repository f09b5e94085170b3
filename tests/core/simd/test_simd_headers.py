"""An operation that is added to the lanes is added for every machine, and to their test."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def operations(path):
    return set(re.findall(r"\b((?:f8|i8|mask)_\w+)\(", (ROOT / path).read_text(encoding="utf-8")))


class Operations(unittest.TestCase):
    def test_every_plain_operation_is_in_each_header_and_is_compared(self):
        plain = operations("src/core/simd/simd_scalar.h")
        self.assertIn("f8_add", plain)
        for path in (
            "src/core/simd/simd_avx2.h",
            "src/core/simd/simd_neon.h",
            "tests/core/simd/operations_kernel.c",
        ):
            self.assertEqual(plain - operations(path), set(), f"missing from {path}")
