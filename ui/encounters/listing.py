"""What the Encounters and Chronicle tabs share: a list of encounters, and the one selected."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from gm_assistant.services.fights.encounters import Encounter
from gm_assistant.text.catalog import tr
from ui.desk import Desk, Screen
from ui.encounters.about import About
from ui.widgets.finder import Find, Finder
from ui.widgets.layout import Item, Panel, holder, list_and_page
from ui.widgets.lists import NameList
from ui.widgets.menus import MenuItem
from ui.widgets.pages import Pages


class EncounterList(Screen):
    def __init__(self, desk: Desk, name: str) -> None:
        super().__init__(desk)
        self.found: list[Encounter] = []
        self.list = NameList(name, self._row_chosen)
        self.about = About(desk)
        self.about.saved.connect(self.fill)
        self._pages = Pages()
        self._deleted: list[int] = []

    def lay_out(self, side: tuple[Item, ...], empty: QWidget, page: QWidget) -> None:
        self._pages.addWidget(empty)
        self._pages.addWidget(page)
        self.setLayout(list_and_page(Panel(*side), Panel(holder(self._pages))))

    def listed(self) -> list[Encounter]:
        raise NotImplementedError

    def note(self, encounter: Encounter) -> str:
        raise NotImplementedError

    def show_encounter(self, encounter: Encounter) -> None:
        raise NotImplementedError

    def enter(self, what: object = None) -> None:
        ids = [encounter.id for encounter in self.listed()]
        self.open(next((id for id in (what, self.about.id, *ids) if id in ids), None))

    def showing(self) -> int | None:
        return self.about.id

    def flush(self) -> bool:
        return self.about.flush()

    def menu_items(self) -> list[MenuItem]:
        return [
            MenuItem(tr("encounters.delete"), "", self.delete, "menu.encounters"),
            MenuItem(tr("encounters.take_back"), "Ctrl+Z", self._take_back, "menu.encounters"),
            MenuItem(tr("app.restore_deleted"), "", self.show_deleted, "menu.encounters"),
        ]

    def press(self, key: str) -> bool:
        if key == "Del" and self.list.hasFocus():
            self.delete()
            return True
        return super().press(key)

    def open(self, id: int | None) -> None:
        if self.flush():
            self.about.load(id)
            self._pages.setCurrentIndex(id is not None)
            if id is not None:
                self.show_encounter(self.desk.campaign.encounters[id])
        self.fill()

    def fill(self) -> None:
        found = self.found = self.listed()
        current = next((place for place, it in enumerate(found) if it.id == self.about.id), -1)
        self.list.fill([it.name for it in found], lambda place: self.note(found[place]), current)

    def delete(self) -> None:
        id, encounters = self.about.id, self.desk.campaign.encounters
        if id is not None and self.flush() and self.desk.store(partial(encounters.delete, id)):
            self._deleted.append(id)
            self.enter()
            self.list.setFocus()
            self.desk.said.emit(tr("app.deleted", name=encounters[id].name), False)

    def show_deleted(self) -> None:
        finds = [
            Find(it.name, "", partial(self._restore, it.id)) for it in self.desk.campaign.encounters.deleted()
        ]
        Finder(self, tr("app.restore_deleted"), finds, tr("app.nothing_deleted")).open()

    def _take_back(self) -> None:
        if self._deleted:
            self._restore(self._deleted.pop())

    def _restore(self, id: int) -> None:
        encounters = self.desk.campaign.encounters
        if self.desk.store(partial(encounters.restore, id)):
            self.desk.went.emit("chronicle" if encounters[id].status == "finished" else "encounters", id)

    def _row_chosen(self, place: int) -> None:
        # Opening refills the list, which must wait until the click or key is done with it.
        if self.found[place].id != self.about.id:
            QTimer.singleShot(0, self, partial(self.open, self.found[place].id))
