"""Selecting a long sheet in the roster, timed until it is painted."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.measure import Row, in_turns, timed
from benchmarks.window import open_window, settle
from gm_assistant.services.campaign import Campaign
from ui.roster.screen import RosterScreen

_LISTS = {
    "irn": ("skills", "irns", "spells", "stats", "counters"),
    "anima": ("abilities", "cards", "counters"),
}
_WAIT_NOT_FELT_MS = 100


def _long_lists(system: str, size: int) -> dict[str, Any]:
    names = [f"Entry {number}" for number in range(size)]
    return {
        field: dict.fromkeys(names, 1) if field in ("stats", "counters") else [{"name": it} for it in names]
        for field in _LISTS[system]
    }


def _select(roster: RosterScreen, id: int, after: int) -> float:
    def show(id: int) -> None:
        roster.open(id)
        settle()

    show(after)
    return timed(partial(show, id))


def sheets(folder: Path) -> Iterator[Row]:
    for system in _LISTS:
        path = folder / f"sheets-{system}.gmcampaign"
        with Campaign.create(path, system, "Benchmark") as campaign:
            bare = campaign.system.presenter.quick_sheet("Bare", 10)
            long = [bare.but(**_long_lists(system, size)) for size in (10, 50, 200)]
            wide = [bare.but(extra={f"Column {n}": "text" for n in range(size)}) for size in (50, 1000)]
            first, *ids = campaign.roster.add_many([bare, *long, *wide])
        with closing(open_window(path)) as window:
            roster = window.workspace and window.workspace.shown
            assert isinstance(roster, RosterScreen)
            samples = in_turns(15, *(partial(_select, roster, id, first) for id in ids))
        ten, fifty, many, narrow, widest = map(median, samples)
        what = f"selecting a sheet ({system})"
        yield Row(f"{what}, 50 in each list", fifty, "a wait that is not felt", _WAIT_NOT_FELT_MS, 1)
        yield Row(f"{what}, 200 in each list", many, "ours with 10", ten, 20)
        yield Row(f"{what}, 1,000 unknown columns", widest, "ours with 50", narrow, 20)
