"""Ctrl+K's look through all that the GM has written, and the way to each thing found."""

from collections.abc import Callable, Container
from functools import partial

from gm_assistant.rules.core.events import Refused
from gm_assistant.services.journal.search import Hit, Search
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import reasons_text
from ui.desk import Desk, Screen
from ui.widgets.finder import Find

_MOST = 60
_SLICE_SECONDS = 0.008
_FIRST_SECONDS = 0.1


class Writings:
    """A `Further` for the finder. `go` shows a screen, and returns it unless the GM had to stay."""

    def __init__(self, desk: Desk, search: Search, go: Callable[[str, object], Screen | None]) -> None:
        self._campaign, self._search, self._go = desk.campaign, search, go
        self.ready = search.catch_up(_FIRST_SECONDS)

    def read_on(self) -> None:
        self.ready = self._search.catch_up(_SLICE_SECONDS)

    def find(self, text: str, but: Container[object]) -> list[Find]:
        return [
            Find(
                hit.title,
                tr(f"journal.kind_{hit.key.kind}"),
                partial(self._visit, hit),
                excerpt=partial(_excerpt, hit),
            )
            for hit in self._search.among_indexed(text, _MOST, but)
        ]

    def _visit(self, hit: Hit) -> None:
        kind, id = hit.key.kind, hit.key.id
        if kind in ("page", "night"):
            self._go("journal", hit)
        elif kind == "sheet":
            self._visit_sheet(hit)
        elif kind == "book":
            self._go("library", (hit.key.shelf, hit.key.name))
        elif kind == "encounter":
            self._go("chronicle" if self._campaign.encounters[id].status == "finished" else "encounters", id)
        else:
            self._visit_log(self._search.in_full(hit))

    def _visit_sheet(self, hit: Hit) -> None:
        from ui.roster.screen import RosterScreen

        if isinstance(screen := self._go("roster", hit.key.id), RosterScreen) and hit.place:
            screen.editor.reveal(hit.place)

    def _visit_log(self, hit: Hit) -> None:
        """On its game night's page, since opening a fight would make it the present one."""
        if (night := self._search.night_of(hit)) is not None:
            self._go("journal", hit._replace(key=hit.key._replace(id=night)))
        else:
            status = self._campaign.encounters[hit.key.id].status
            self._go({"finished": "chronicle", "party": "party"}.get(status, "encounters"), hit.key.id)


def writings_of(desk: Desk, go: Callable[[str, object], Screen | None]) -> Writings | None:
    """The index is made at the first Ctrl+K, and lasts as long as the desk."""
    try:
        desk.search = desk.search or Search(desk.campaign)
    except Refused as refused:
        desk.said.emit(reasons_text(refused.reasons), True)
        return None
    return Writings(desk, desk.search, go)


def _excerpt(hit: Hit) -> str:
    return hit.excerpt
