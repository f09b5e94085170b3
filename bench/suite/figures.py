"""Samples to medians, and medians to Markdown."""

import math
from dataclasses import dataclass
from statistics import median
from typing import Any, Iterable, Sequence

Record = dict[str, Any]  # one line of a benchmark program's output


@dataclass
class Times:
    """Seconds, for each round."""

    cpu: list[float]
    wall: list[float]

    def cells(self, scale: float = 1) -> list[str]:
        return [spread([scale * value for value in clock]) for clock in (self.cpu, self.wall)]


def total(records: Iterable[Record], case: str, over: int = 1) -> Times:
    """Sums a case's samples round by round, and divides by `over`."""
    samples = [record for record in records if record.get("case") == case]
    rounds = sorted({sample["round"] for sample in samples})

    def sums(clock: str) -> list[float]:
        return [sum(s[clock] for s in samples if s["round"] == k) / over for k in rounds]

    return Times(sums("cpu"), sums("wall"))


def ratios(above: Sequence[float], below: Sequence[float]) -> list[float]:
    """Round by round. Where the rounds do not pair off, the side with fewer gives its median."""
    if len(above) < len(below):
        above = [median(above)] * len(below)
    elif len(below) < len(above):
        below = [median(below)] * len(above)
    return [a / b for a, b in zip(above, below)]


def number(value: float) -> str:
    """To three figures, or to the unit if it has more."""
    places = 2 - math.floor(math.log10(value)) if value > 0 else 0
    return f"{value:,.{max(places, 0)}f}"


def spread(values: Sequence[float], unit: str = "") -> str:
    """The median, and the range when there is one."""
    middle = number(median(values)) + unit
    if len(values) == 1:
        return middle
    return f"{middle} ({number(min(values))} to {number(max(values))})"


def table(title: str, heads: list[str], rows: Iterable[list[str]]) -> None:
    print(f"\n### {title}\n")
    print("| " + " | ".join(heads) + " |")
    print("|---" * len(heads) + "|")
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)


@dataclass
class Goal:
    """A figure, whose median must be at least or at most its target."""

    name: str
    values: list[float]
    least: float = 0
    most: float = math.inf
    unit: str = "×"

    @property
    def met(self) -> bool:
        return self.least <= median(self.values) <= self.most

    def cells(self) -> list[str]:
        target = f"at least {self.least:g}" if self.least else f"at most {self.most:g}"
        verdict = "met" if self.met else "**SHORT**"
        return [self.name, spread(self.values, self.unit), target + self.unit, verdict]
