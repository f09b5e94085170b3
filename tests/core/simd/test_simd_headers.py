"""An operation that is added to the lanes is added for every machine, and to their test."""

import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
# Left empty, so that any machine can preprocess each file, and sees that file's words alone.
HEADERS = ["immintrin.h", "arm_neon.h", "core/simd/operations.h", "core/simd/simd.h"]


def output_of(*command):
    return subprocess.check_output(command, cwd=ROOT, text=True)


@pytest.fixture(scope="module")
def operations(tmp_path_factory):
    """The functions that the plain C header defines."""
    compiled = tmp_path_factory.mktemp("simd") / "scalar.o"
    flags = "-DSIMD_INLINE= -DLANES=8 -include stdint.h -include stdbool.h -x c -c".split()
    output_of("cc", *flags, "src/core/simd/simd_scalar.h", "-w", "-o", compiled)
    symbols = output_of("nm", "--defined-only", compiled).split()
    return {name for name in symbols if name.startswith(("f8_", "i8_", "mask_"))}


@pytest.mark.parametrize(
    "path",
    [
        "src/core/simd/simd_avx2.h",
        "src/core/simd/simd_neon.h",
        "tests/core/simd/operations_kernel.c",
    ],
)
def test_every_plain_operation_is_in(path, operations, tmp_path):
    for header in HEADERS:
        (tmp_path / header).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / header).touch()
    marks = [f"-D{name}(...)=@{name}@ __VA_ARGS__" for name in operations]
    text = output_of("cc", "-E", "-w", f"-I{tmp_path}", *marks, path)
    assert "f8_add" in operations
    assert {name for name in operations if f"@{name}@" not in text} == set()
