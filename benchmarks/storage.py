"""How large a campaign grows."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.fights import melee, record
from benchmarks.measure import Row


def size(folder: Path) -> Iterator[Row]:
    path = folder / "size.gmcampaign"
    record(path, melee(200), 10_000)
    yield Row(
        "campaign after 10,000 steps, 200 combatants", path.stat().st_size / 1e6, "the limit", 25, 1, "MB"
    )
