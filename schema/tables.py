"""The format's tables of fields, as dump.c prints them."""

from collections.abc import Iterator
from typing import Any

Record = dict[str, Any]
MOST = 1_000_000


def rows_of(table: Record) -> list[Record]:
    return list(table["fields"]) + (rows_of(table["shared"]) if "shared" in table else [])


def variants_of(table: Record, field: Record) -> list[str]:
    """Those of the table's variants that have the row."""
    names = (table["variants"] or "").split()
    return [name for bit, name in enumerate(names) if (field["variants"] or -1) >> bit & 1]


def all_tables(dump: Record) -> list[Record]:
    """Each once, depth first from the top of a film."""

    def beneath(table: Record) -> Iterator[Record]:
        yield table
        for field in rows_of(table) + ([table["others"]] if "others" in table else []):
            for key in ("table", "or_table"):
                if key in field:
                    yield from beneath(field[key])

    found = (table for root in ("film", "csv", "branch") for table in beneath(dump[root]))
    return list({table["name"]: table for table in found}.values())


def plain(number: float) -> float:
    return int(number) if number == int(number) else number


def default_of(field: Record) -> Any:
    """As a film would write it, or None."""
    usual, kind = [plain(value) for value in field["usual"]], field["type"]
    if not usual:
        return "none" if kind == "limit" and not field["otherwise"] else None
    if kind in ("vector", "vector_curve"):
        return usual
    if kind in ("color", "color_curve"):
        return f"#{int(usual[0]):06x}"
    if kind == "flag":
        return bool(usual[0])
    if kind == "choice":
        return field["words"].split()[usual[0]]
    return usual[: field["count"]] if field["form"] == "tuple" else usual[0]
