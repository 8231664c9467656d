"""The journal: game nights and free pages, with their pictures."""

from typing import NamedTuple

from database import nights, pages
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.events import Refused, meaningless
from gm_assistant.services.fights.days import today
from gm_assistant.services.storage.store import Store
from gm_assistant.text.catalog import tr
from gm_assistant.text.collation import natural


class Page(NamedTuple):
    id: int
    title: str  # may be empty
    day: str | None  # of a game night
    deleted: bool

    @property
    def name(self) -> str:
        return self.title or (night_name(self.day) if self.day else tr("journal.untitled"))


def night_name(day: str) -> str:
    return tr("journal.night_of", day=day)


def too_long() -> Refused:
    return Refused([meaningless("journal.too_long", "", limit=limits.TEXT_LENGTH)])


class Journal:
    """Keeps nothing in memory, so any number may be made for one campaign."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def pages(self) -> list[Page]:
        """Game nights, the latest first, then the rest by name. A night with nothing on it is left out."""
        with self._store.reading() as sql:
            present = [Page(*row) for row in pages.listing(sql) if not row.deleted]
            days, noted = nights.days_played(sql) | {today()}, pages.nights_with_notes(sql)
        played = [it for it in present if it.day and (it.day in days or it.title or it.id in noted)]
        free = sorted((it for it in present if not it.day), key=lambda it: natural(it.name))
        return [*sorted(played, key=lambda it: it.day or "", reverse=True), *free]

    def deleted(self) -> list[Page]:
        with self._store.reading() as sql:
            return [Page(*row) for row in pages.listing(sql) if row.deleted]

    def page(self, id: int) -> Page:
        with self._store.reading() as sql:
            return Page(*pages.listed(sql, id))

    def text(self, id: int) -> str:
        """As stored: see `Names` for the links."""
        with self._store.reading() as sql:
            return pages.body(sql, id)

    def add(self, title: str, text: str = "") -> int:
        with self._store.writing() as sql:
            id = pages.add(sql, "", "")
            self.write(id, title, text)
        return id

    def tonight(self) -> int:
        with self._store.writing() as sql:
            return pages.night(sql, today())

    def write(self, id: int, title: str, text: str) -> None:
        # The limit is on what is typed; the targets of links come on top of that.
        if len(text) > 4 * limits.TEXT_LENGTH:
            raise too_long()
        with self._store.writing() as sql:
            pages.change(sql, id, title=" ".join(title.split())[: limits.NAME_LENGTH], body=text)

    def delete(self, id: int) -> None:
        """A game night's fights stay in the chronicle."""
        with self._store.writing() as sql:
            pages.change(sql, id, deleted=True)

    def restore(self, id: int) -> None:
        with self._store.writing() as sql:
            pages.change(sql, id, deleted=False)

    def add_picture(self, image: bytes) -> int:
        if len(image) > limits.PICTURE_BYTES:
            limit = limits.PICTURE_BYTES // 2**20
            raise Refused([meaningless("journal.picture_too_large", "", limit=limit)])
        with self._store.writing() as sql:
            return pages.add_picture(sql, image)

    def picture(self, id: int) -> bytes | None:
        with self._store.reading() as sql:
            return pages.picture(sql, id)
