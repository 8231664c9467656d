"""The roster: a searchable list, and the sheet of the one selected."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gm_assistant.rules.core.fight import fresh_names
from gm_assistant.rules.core.sheet import SHEET_KINDS
from gm_assistant.services.library.annals import Dated
from gm_assistant.services.library.roster import RosterEntry
from gm_assistant.services.library.sheet_history import Edit
from gm_assistant.text.catalog import tr
from ui.desk import Desk, Screen
from ui.roster.editor import SheetEditor
from ui.roster.past import HISTORY_KEY
from ui.transfer import menu as transfers
from ui.widgets.buttons import Button
from ui.widgets.finder import Find, Finder
from ui.widgets.labels import label
from ui.widgets.layout import Flow, Panel, empty_state, holder, list_and_page, scrolling
from ui.widgets.lists import NameList, SearchBox
from ui.widgets.menus import MenuItem, menu_of
from ui.widgets.pages import Pages
from ui.widgets.parts import OneOf

_FIRST_LIFE = 10


class RosterScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.found: list[RosterEntry] = []
        self.list = NameList(tr("app.roster"), self._row_chosen)
        self.search = SearchBox(tr("roster.search"), self.list)
        self.search.textChanged.connect(self._fill)
        self.search.returnPressed.connect(self._open_found)
        self.kind = OneOf("", {None: tr("roster.all"), **{it: tr(f"roster.{it}") for it in SHEET_KINDS}})
        self.kind.box.setAccessibleName(tr("roster.kind"))
        self.kind.changed.connect(self._fill)
        self.count = label("", "small", "muted", wrap=True)
        self.editor = SheetEditor(desk)
        self.editor.saved.connect(self._fill)
        self.editor.past.taking_back.connect(self._take_back)
        self._more = Button(tr("app.more") + " ▾", self._show_more)
        self._pages = Pages()
        buttons = Flow(
            Button(tr("app.new"), self.new, key="Ctrl+N", tone="main"),
            self._pages.button(tr("app.duplicate"), self.duplicate),
            self._pages.button(tr("app.delete"), self.delete),
            Button(tr("roster.import"), partial(transfers.import_file, desk)),
            self._more,
        )
        side = Panel(self.search, self.kind, (self.list, 1), self.count, buttons)
        first = Button(tr("roster.new"), self.new, key="Ctrl+N", tone="main")
        self._pages.addWidget(
            empty_state(
                tr("roster.empty"), first, Button(tr("roster.import"), partial(transfers.import_file, desk))
            )
        )
        self._pages.addWidget(scrolling(self.editor))
        self.setLayout(list_and_page(side, Panel(holder(self._pages))))

    def enter(self, what: object = None) -> None:
        present = {entry.id for entry in self.desk.campaign.roster.entries()}
        if isinstance(what, int):
            self._show_all()
        self._fill()
        kept = self.editor.id if self.editor.id in present else next((it.id for it in self.found), None)
        self.open(what if isinstance(what, int) else kept)
        self.search.setFocus()

    def showing(self) -> int | None:
        return self.editor.id

    def flush(self) -> bool:
        return self.editor.finish()

    def menu_items(self) -> list[MenuItem]:
        return [
            MenuItem(tr("roster.new"), "Ctrl+N", self.new, "menu.roster"),
            MenuItem(tr("roster.find"), "Ctrl+F", self.search.setFocus, "menu.roster"),
            MenuItem(tr("roster.duplicate"), "Ctrl+D", self.duplicate, "menu.roster"),
            MenuItem(tr("roster.delete"), "Del", self.delete, "menu.roster"),
            *self._more_items(),
        ]

    def types(self, key: str) -> bool:
        if key in ("Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z") or self.editor.past.list.hasFocus():
            return False
        if self.focusWidget() is self.search and key == "Ctrl+V":
            return not transfers.holds_cells(QApplication.clipboard().text())
        return super().types(key) or (key == "Del" and self.editor.isAncestorOf(self.focusWidget()))

    def press(self, key: str) -> bool:
        if key == "Del" and self.editor.past.list.hasFocus():
            self.editor.past.take_back()
            return True
        return super().press("Ctrl+Y" if key == "Ctrl+Shift+Z" else key)

    def open(self, id: int | None) -> None:
        if self.editor.finish():
            self.editor.load(id)
            self._pages.setCurrentIndex(id is not None)
        self._fill()

    def new(self) -> None:
        campaign = self.desk.campaign
        taken = {entry.name for entry in campaign.roster.entries()}
        (name,) = fresh_names(tr("roster.new_name"), 1, taken)
        # The last kind used is the likeliest; a campaign begins with its player characters.
        kind = self.kind.get() or (self.editor.record.parts["kind"].get() if self.editor.id else "pc")
        sheet = campaign.system.presenter.quick_sheet(name, _FIRST_LIFE).but(kind=kind, own_dice=kind == "pc")
        self._add(partial(campaign.roster.add, sheet))

    def duplicate(self) -> None:
        if self.editor.id is not None:
            self._add(partial(self.desk.campaign.roster.duplicate, self.editor.id))

    def delete(self) -> None:
        id, place = self.editor.id, max(0, self.list.row)
        roster, history = self.desk.campaign.roster, self.desk.campaign.sheet_history
        if id is not None and self.flush() and self.desk.store(partial(history.delete, id)):
            self._fill()
            self.open(self.found[min(place, len(self.found) - 1)].id if self.found else None)
            self.list.setFocus()
            self.desk.said.emit(tr("app.deleted", name=roster.get(id).name), False)

    def restore(self, id: int) -> None:
        if self.flush() and self.desk.store(partial(self.desk.campaign.sheet_history.restore, id)):
            self.enter(id)

    def undo(self) -> None:
        history = self.desk.campaign.sheet_history
        if not self.editor.flush():
            return
        if history.done:
            self._turn(history.done[-1], history.undo, "roster.undone")
        elif history.undone:
            self.desk.said.emit(tr("roster.nothing_to_undo"), True)
        else:
            # An import can be taken back even after the campaign was closed.
            transfers.take_back_import(self.desk, otherwise="roster.nothing_to_undo")

    def redo(self) -> None:
        history = self.desk.campaign.sheet_history
        if not self.editor.flush():
            return
        if history.undone:
            self._turn(history.undone[-1], history.redo, "roster.redone")
        else:
            self.desk.said.emit(tr("roster.nothing_to_redo"), True)

    def _turn(self, edit: Edit, turn: Callable[[], None], phrase: str) -> None:
        """Undo or redo, and show where."""
        if not self.desk.store(turn):
            return
        self.editor.reload()
        present = any(entry.id == edit.sheet_id for entry in self.desk.campaign.roster.entries())
        if present and edit.sheet_id == self.editor.id:
            self._fill()
        else:
            self.enter(edit.sheet_id if present else None)
        if edit.place and edit.sheet_id == self.editor.id:
            self.editor.reveal(edit.place)
        self.desk.said.emit(tr(phrase, what=edit.words()), False)

    def _take_back(self, entry: Dated) -> None:
        if self.flush() and self.desk.store(partial(self.desk.campaign.sheet_history.take_back, entry)):
            self.editor.reload()
            self._fill()
            self.desk.said.emit(tr("annals.taken_back", change=self.editor.past.text_of(entry)), False)

    def _show_deleted(self) -> None:
        deleted = self.desk.campaign.roster.deleted()
        finds = [
            Find(it.name, tr(f"roster.{it.kind}"), partial(self.restore, it.id), it.key) for it in deleted
        ]
        Finder(self, tr("app.restore_deleted"), finds, tr("app.nothing_deleted")).open()

    def _more_items(self) -> list[MenuItem]:
        shown = [self.editor.id] if self.editor.id else []
        return [
            MenuItem(tr("roster.undo"), "Ctrl+Z", self.undo, "menu.roster"),
            MenuItem(tr("roster.redo"), "Ctrl+Y", self.redo, "menu.roster"),
            MenuItem(tr("annals.show"), HISTORY_KEY, self.editor.past.toggle, "menu.roster"),
            MenuItem(tr("app.restore_deleted"), "", self._show_deleted, "menu.roster"),
            MenuItem(
                tr("roster.print_one"),
                "Ctrl+P",
                partial(transfers.print_sheets, self.desk, shown),
                "menu.roster",
            ),
            MenuItem(tr("roster.print_found"), "", self._print_found, "menu.roster"),
        ]

    def _print_found(self) -> None:
        transfers.print_sheets(self.desk, [entry.id for entry in self.found])

    def _show_more(self) -> None:
        items = [it._replace(group="") for it in (*self._more_items(), *transfers.roster_items(self.desk))]
        menu_of(self, items).popup(self._more.mapToGlobal(self._more.rect().bottomLeft()))

    def _add(self, add: Callable[[], int]) -> None:
        added: list[int] = []
        history = self.desk.campaign.sheet_history
        if self.flush() and self.desk.store(lambda: added.append(history.add(add))):
            self.enter(added[0])
            self.editor.reveal(("name",))

    def _show_all(self) -> None:
        self.search.clear()
        self.kind.put(None)

    def _fill(self) -> None:
        roster, id = self.desk.campaign.roster, self.editor.id
        found = self.found = roster.search(self.search.text(), self.kind.get())
        ids = [entry.id for entry in found]
        self.list.fill([entry.name for entry in found], self._kind_at, ids.index(id) if id in ids else -1)
        nothing = not found and roster.entries()
        self.count.setText(tr("app.nothing_found") if nothing else tr("roster.count", count=len(found)))

    def _kind_at(self, place: int) -> str:
        return tr(f"roster.{self.found[place].kind}_short")

    def _row_chosen(self, place: int) -> None:
        if self.found[place].id != self.editor.id:
            QTimer.singleShot(0, self, partial(self.open, self.found[place].id))

    def _open_found(self) -> None:
        if self.found:
            self.open(self.found[max(0, self.list.row)].id)
            self.editor.record.parts["name"].setFocus()
