"""Showing a page or a picture to the players. They get a copy, so what is typed afterwards stays the GM's."""

from typing import NamedTuple

from database import pages
from gm_assistant.formats.prose import picture_mark, spans_in
from gm_assistant.services.fights.days import today
from gm_assistant.services.journal.pages import Journal, night_name
from gm_assistant.services.storage.store import Store
from gm_assistant.services.viewers.handout_view import MOST_HANDOUTS, SHOWN, TAKEN_BACK, public_blocks
from gm_assistant.text.catalog import tr

_OPENING_LETTERS = 60


class Readable(NamedTuple):
    shown: pages.Shown

    @property
    def name(self) -> str:
        return self.shown.title or self.opening or tr("journal.a_picture")

    @property
    def opening(self) -> str:
        words = " ".join(it.text for it in spans_in(public_blocks(self.shown.body))).split()
        return " ".join(words)[:_OPENING_LETTERS]


def show_page(store: Store, id: int) -> None:
    journal = Journal(store)
    page = journal.page(id)
    _show(store, pages.Shown(page.title or (night_name(page.day) if page.day else ""), journal.text(id)))


def show_picture(store: Store, id: int) -> None:
    _show(store, pages.Shown("", picture_mark(id)))


def take_down(store: Store) -> None:
    store.set(SHOWN, None)


def readable(store: Store) -> list[Readable]:
    """Those that players can still read on their phones, the latest first."""
    with store.reading() as sql:
        return [Readable(it) for it in pages.latest_handouts(sql, MOST_HANDOUTS)]


def take_back(store: Store, shown: pages.Shown) -> None:
    """As if it had never been shown: it leaves the players' window, their phones and the recaps."""
    with store.writing() as sql:
        number = store.setting(SHOWN)
        if number is not None and pages.handout(sql, number) == shown:
            take_down(store)
        pages.forget_handout(sql, shown)
        store.set(TAKEN_BACK, (store.setting(TAKEN_BACK) or 0) + 1)


def _show(store: Store, shown: pages.Shown) -> None:
    with store.writing() as sql:
        pages.night(sql, today())
        store.set(SHOWN, pages.add_handout(sql, today(), shown))
