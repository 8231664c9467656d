"""Showing a page or a picture to the players. They get a copy, so what is typed afterwards stays the GM's."""

from database import pages
from gm_assistant.formats.prose import picture_mark
from gm_assistant.services.fights.days import today
from gm_assistant.services.journal.pages import Journal, night_name
from gm_assistant.services.storage.store import Store
from gm_assistant.services.viewers.handout_view import SHOWN


def show_page(store: Store, id: int) -> None:
    journal = Journal(store)
    page = journal.page(id)
    _show(store, pages.Shown(page.title or (night_name(page.day) if page.day else ""), journal.text(id)))


def show_picture(store: Store, id: int) -> None:
    _show(store, pages.Shown("", picture_mark(id)))


def take_down(store: Store) -> None:
    store.set(SHOWN, None)


def _show(store: Store, shown: pages.Shown) -> None:
    with store.write() as sql:
        pages.night(sql, today())
        store.set(SHOWN, pages.add_handout(sql, today(), shown))
