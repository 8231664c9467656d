"""The Library tab: shelves and a search on the left, the open entry and who has it on the right."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QModelIndex, QTimer

from gm_assistant.rules.core.model import Model
from gm_assistant.services.library.catalogue import Library
from gm_assistant.services.library.revisions import Revision, name_of
from gm_assistant.services.library.sheet_history import Edit
from gm_assistant.text.catalog import tr
from gm_assistant.text.collation import searchable
from gm_assistant.text.keyboard import on_other_layout
from ui.desk import Desk, Screen
from ui.library import packs
from ui.library.editor import EntryEditor
from ui.library.shelves import shelves_of
from ui.theme.look import px
from ui.widgets.buttons import Button, Face
from ui.widgets.labels import label
from ui.widgets.layout import Flow, Panel, empty_state, holder, row, scrolling
from ui.widgets.lists import NameList, SearchBox
from ui.widgets.menus import MenuItem, menu_of
from ui.widgets.pages import Pages

_GROUP = "app.library"


class LibraryScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.library = Library(desk.campaign)
        self.shelves = shelves_of(desk)
        self.shelf = next(filter(self.library.entries, self.shelves), next(iter(self.shelves)))
        self.found: list[tuple[str, Model]] = []
        self._entries: dict[str, list[Model]] = {}
        self._words: dict[tuple[str, str], str] = {}
        self.list = NameList(tr("app.library"), self._row_chosen)
        self.search = SearchBox(tr("library.search"), self.list)
        self.search.textChanged.connect(self._searched)
        self.search.returnPressed.connect(self._open_found)
        self.shelf_buttons = {name: Button("", partial(self.show_shelf, name)) for name in self.shelves}
        self.nothing = label(tr("app.nothing_found"), "small", "muted", wrap=True)
        self.editor = EntryEditor(desk, self.library, self.shelves)
        self.editor.saved.connect(self._reread)
        self._more = Button(tr("app.more") + " ▾", self._show_more)
        self._pages = Pages()
        buttons = Flow(
            Button(tr("app.new"), self.new, key="Ctrl+N", tone="main"),
            self._pages.button(tr("app.duplicate"), self.duplicate),
            self._pages.button(tr("app.delete"), self.delete),
            self._more,
        )
        side = Panel(
            self.search, Flow(*self.shelf_buttons.values(), gap=4), (self.list, 1), self.nothing, buttons
        )
        side.setFixedWidth(px(320))
        for name, shelf in self.shelves.items():
            first = Button(shelf.new_name or tr("library.new"), self.new, key="Ctrl+N", tone="main")
            brought = Button(tr("roster.import"), partial(packs.import_file, desk))
            if name in desk.campaign.system.rule_shelves and desk.campaign.system.starts:
                brought = Button(tr("library.starts"), partial(packs.choose_start, desk))
            self._pages.addWidget(empty_state(shelf.about or tr("library.empty"), first, brought))
        self._pages.addWidget(scrolling(self.editor))
        self.setLayout(row(side, (Panel(holder(self._pages)), 1)))

    def enter(self, what: object = None) -> None:
        """`what` is a shelf and the name of an entry, or "" for its first."""
        shelf, name = what if isinstance(what, tuple) else self.showing()
        if isinstance(what, tuple):
            self.search.clear()
        self.shelf = shelf
        self._reread()
        entries = self._entries[shelf]
        self._load(shelf, next((it for it in entries if name_of(it) == name), next(iter(entries), None)))
        self.search.setFocus()

    def showing(self) -> tuple[str, str]:
        return (self.editor.shelf, name_of(self.editor.entry)) if self.editor.entry else (self.shelf, "")

    def flush(self) -> bool:
        return self.editor.flush()

    def menu_items(self) -> list[MenuItem]:
        return [
            MenuItem(tr("library.new"), "Ctrl+N", self.new, _GROUP),
            MenuItem(tr("library.find"), "Ctrl+F", self.search.setFocus, _GROUP),
            MenuItem(tr("library.duplicate"), "Ctrl+D", self.duplicate, _GROUP),
            MenuItem(tr("library.delete"), "Del", self.delete, _GROUP),
            MenuItem(tr("library.pass_on"), "Ctrl+Enter", self.editor.pass_on, _GROUP),
            *self._undo_items(),
        ]

    def types(self, key: str) -> bool:
        if key in ("Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z", "Ctrl+Enter"):
            return False
        return super().types(key) or (key == "Del" and self.editor.isAncestorOf(self.focusWidget()))

    def press(self, key: str) -> bool:
        return super().press("Ctrl+Y" if key == "Ctrl+Shift+Z" else key)

    def show_shelf(self, shelf: str) -> None:
        if self.flush():
            self.enter((shelf, ""))

    def new(self) -> None:
        shelf = self.shelves[self.shelf]
        self._add({**shelf.first, "name": shelf.new_name or tr("library.new")})

    def duplicate(self) -> None:
        if self.flush() and self.editor.entry:
            self._add(self.editor.entry.model_dump(mode="json"))

    def delete(self) -> None:
        if not self.flush() or (entry := self.editor.entry) is None:
            return
        shelf, place = self.editor.shelf, max(0, self.list.row)
        if self.desk.store(partial(self.library.delete, shelf, entry)):
            self._reread()
            self._load(*(self.found[min(place, len(self.found) - 1)] if self.found else (shelf, None)))
            self.list.setFocus()
            self.desk.said.emit(tr("library.deleted", name=name_of(entry)), False)

    def undo(self) -> None:
        history = self.desk.campaign.sheet_history
        if self.flush():
            self._turn(history.done, history.undo, "roster.undone", "library.nothing_to_undo")

    def redo(self) -> None:
        history = self.desk.campaign.sheet_history
        if self.flush():
            self._turn(history.undone, history.redo, "roster.redone", "library.nothing_to_redo")

    def _turn(self, edits: tuple[Edit, ...], turn: Callable[[], None], done: str, nothing: str) -> None:
        """Undo or redo, and show where."""
        if not edits:
            self.desk.said.emit(tr(nothing), True)
        elif self.desk.store(turn):
            edit = edits[-1]
            if isinstance(edit, Revision):
                self.enter(edit.shown or self._swapped(edit))
            else:
                self.desk.went.emit("roster", edit.sheet_id if self._is_listed(edit.sheet_id) else None)
            self.desk.said.emit(tr(done, what=edit.words()), False)

    def _swapped(self, edit: Revision) -> tuple[str, str] | None:
        for shelf, *versions in edit.swaps[:1]:
            names = (name_of(it) for it in versions if it)
            return shelf, next((name for name in names if self.library.entry(shelf, name)), "")
        return None

    def _is_listed(self, sheet_id: int | None) -> bool:
        return any(it.id == sheet_id for it in self.desk.campaign.roster.entries())

    def _undo_items(self) -> list[MenuItem]:
        return [
            MenuItem(tr("library.undo"), "Ctrl+Z", self.undo, _GROUP),
            MenuItem(tr("library.redo"), "Ctrl+Y", self.redo, _GROUP),
        ]

    def _show_more(self) -> None:
        items = [it._replace(group="") for it in (*self._undo_items(), *packs.file_items(self.desk))]
        menu_of(self, items).popup(self._more.mapToGlobal(self._more.rect().bottomLeft()))

    def _add(self, fields: dict[str, object]) -> None:
        added: list[Model] = []
        if self.flush() and self.desk.store(lambda: added.append(self.library.add(self.shelf, fields))):
            self.enter((self.shelf, name_of(added[-1])))
            self.editor.form.reveal(("name",))

    def _load(self, shelf: str, entry: Model | None) -> None:
        self.shelf = shelf
        self.editor.load(shelf, entry)
        self._pages.setCurrentIndex(len(self.shelves) if entry else list(self.shelves).index(shelf))
        self._fill()

    def _open(self, shelf: str, name: str) -> None:
        if self.flush() and (entry := next((it for it in self._entries[shelf] if name_of(it) == name), None)):
            self._load(shelf, entry)

    def _reread(self) -> None:
        self._entries, self._words = {name: self.library.entries(name) for name in self.shelves}, {}
        self._fill()

    def _matching(self, text: str) -> list[tuple[str, Model]]:
        """On any shelf, by name or by what the entry does; those found by name first."""
        words, found = searchable(text).split(), []
        for shelf, entries in self._entries.items():
            for entry in entries:
                key = shelf, name_of(entry)
                if key not in self._words:
                    self._words[key] = searchable(f"{key[1]} {self.shelves[shelf].describe(entry)}")
                if all(word in self._words[key] for word in words):
                    found.append((shelf, entry))
        return sorted(found, key=lambda it: not all(word in searchable(name_of(it[1])) for word in words))

    def _fill(self) -> None:
        if not self._entries:
            return
        text = self.search.text().strip()
        if text:
            self.found = self._matching(text) or self._matching(on_other_layout(text))
        else:
            self.found = [(self.shelf, it) for it in self._entries[self.shelf]]
        places = [(shelf, name_of(entry)) for shelf, entry in self.found]
        current = places.index(self.showing()) if self.showing() in places else -1
        self.list.fill([name for _, name in places], self._note_at, current)
        self.nothing.setVisible(bool(text) and not places)
        for name, button in self.shelf_buttons.items():
            title = f"{self.shelves[name].title} {len(self._entries[name]) or ''}".strip()
            button.wear(Face(title, tone="chosen" if name == self.shelf and not text else "plain"))

    def _searched(self) -> None:
        self._fill()
        if self.search.text().strip() and self.list.row > 0:
            self.list.setCurrentIndex(QModelIndex())  # so that Enter opens the best match

    def _note_at(self, place: int) -> str:
        shelf, entry = self.found[place]
        if self.library.draft(shelf, name_of(entry)) and (shelf, name_of(entry)) != self.showing():
            return tr("library.unfinished")
        return self.shelves[shelf].title if self.search.text().strip() else ""

    def _row_chosen(self, place: int) -> None:
        shelf, entry = self.found[place]
        if (shelf, name_of(entry)) != self.showing():
            QTimer.singleShot(0, self, partial(self._open, shelf, name_of(entry)))

    def _open_found(self) -> None:
        if self.found:
            shelf, entry = self.found[max(0, self.list.row)]
            self._open(shelf, name_of(entry))
            self.editor.form.parts["name"].setFocus()
