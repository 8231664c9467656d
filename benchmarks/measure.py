"""Timing two things side by side, and the table that reports them."""

from collections.abc import Callable, Sequence
from time import perf_counter
from typing import NamedTuple

HEADER = "| Ours | Measured | Against | Measured | Ratio | At most | Held |\n|---|--:|---|--:|--:|--:|---|"


class Row(NamedTuple):
    what: str
    ours: float
    against: str
    theirs: float
    limit: float
    unit: str = "ms"

    def __str__(self) -> str:
        ratio = self.ours / self.theirs
        ours, theirs = (
            f"{value:.{2 if value < 10 else 1 if value < 100 else 0}f} {self.unit}"
            for value in (self.ours, self.theirs)
        )
        held = "yes" if ratio <= self.limit else "**no**"
        return (
            f"| {self.what} | {ours} | {self.against} | {theirs} | {ratio:.2f}× | {self.limit:g}× | {held} |"
        )


def timed(work: Callable[[], object]) -> float:
    """In milliseconds."""
    began = perf_counter()
    work()
    return (perf_counter() - began) * 1000


def in_turns(times: int, *sides: Callable[[], float], warm_up: int = 1) -> list[list[float]]:
    """Each side's samples. The sides take turns, so that a busy moment of the machine slows them alike."""
    rounds = [[side() for side in sides] for _ in range(warm_up + times)]
    return [list(samples) for samples in zip(*rounds[warm_up:], strict=True)]


def percentile(samples: Sequence[float], share: float) -> float:
    return sorted(samples)[min(len(samples) - 1, int(len(samples) * share))]
