"""Writes the JSON Schema and the manual's reference, from what dump.c prints.

Usage: dump | generate.py [ROOT]
"""

import json
import sys
from pathlib import Path

from json_schema import schema_of, text_of
from reference import reference_of


def main() -> None:
    root, dump = Path(sys.argv[1] if len(sys.argv) > 1 else "."), json.load(sys.stdin)
    for name, text in [
        ("schema/film.schema.json", text_of(schema_of(dump)) + "\n"),
        ("docs/reference.md", reference_of(dump)),
    ]:
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
