"""The Journal tab: game nights and free pages."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCursor, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from gm_assistant.formats.links import Link
from gm_assistant.formats.prose import Span, spans_in
from gm_assistant.rules.core import limits
from gm_assistant.services.journal import handouts
from gm_assistant.services.journal.names import pin_links
from gm_assistant.services.journal.pages import Journal, Page
from gm_assistant.services.journal.search import Hit
from gm_assistant.text.catalog import tr
from gm_assistant.text.collation import searchable
from gm_assistant.text.keyboard import on_other_layout
from ui.desk import Desk, Screen
from ui.journal.page import OpenPage
from ui.journal.pictures import offered
from ui.journal.taking_back import WITHDRAW_KEY, pick_to_take_back
from ui.theme.look import px
from ui.widgets.buttons import Button, Face
from ui.widgets.finder import Find, Finder
from ui.widgets.layout import Flow, Panel, column, empty_state, holder, row
from ui.widgets.lists import NameList, SearchBox
from ui.widgets.menus import MenuItem, menu_of
from ui.widgets.pages import Pages

_GROUP = "app.journal"


class JournalScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.journal = Journal(desk.campaign.store)
        self.found: list[Page] = []
        self._all: list[Page] = []
        self._deleted: list[int] = []
        self._has_new_name = False
        self.list = NameList(tr("app.journal"), self._row_chosen)
        self.search = SearchBox(tr("journal.filter"), self.list)
        self.search.textEdited.connect(self._filter)
        self.search.returnPressed.connect(self._open_found)
        self.open_page = page = OpenPage(desk)
        page.renamed.connect(self._renamed)
        page.turned.connect(self._show_buttons)
        page.reader.clicked.connect(self._clicked)
        self._turn = Button("", page.turn)
        self._export = Button("", partial(self.export, players=False))
        self._export_players = Button(tr("journal.players_recap"), partial(self.export, players=True))
        sizes = {"pixels": limits.PICTURE_PIXELS, "limit": limits.PICTURE_BYTES // 2**20}
        tools = Flow(
            self._turn,
            Button(tr("journal.link"), page.add_link, key="Ctrl+L"),
            Button(tr("journal.picture"), page.browse, hint=tr("journal.picture_hint", **sizes)),
            Button(tr("journal.show"), self.show_page, key="F5"),
            self._export,
            self._export_players,
        )
        self._pages = Pages()
        buttons = Flow(
            Button(tr("app.new"), self.new, key="Ctrl+N"),
            Button(tr("journal.tonight"), self.tonight, key="Ctrl+T"),
            self._pages.button(tr("app.delete"), self.delete),
            Button(tr("app.restore_deleted"), self.show_deleted),
        )
        side = Panel(self.search, (self.list, 1), buttons)
        side.setFixedWidth(px(300))
        self._pages.addWidget(
            empty_state(tr("journal.empty"), Button(tr("journal.new"), self.new, key="Ctrl+N", tone="main"))
        )
        self._pages.addWidget(holder(column((page, 1), tools, gap=8)))
        self.setLayout(row(side, (Panel(holder(self._pages)), 1)))
        self.setAcceptDrops(True)

    @property
    def id(self) -> int | None:
        return self.open_page.page.id if self.open_page.page else None

    def enter(self, what: object = None) -> None:
        """`what` is a page's id, or a hit of the search."""
        self._all = self.journal.pages()
        ids = [page.id for page in self._all]
        wanted = what.key.id if isinstance(what, Hit) else what
        if wanted is not None:
            self.search.clear()
        self.open(wanted if isinstance(wanted, int) else self.id if self.id in ids else next(iter(ids), None))
        if isinstance(what, Hit):
            self.open_page.read()
            self.open_page.point_at(what.words, what.line)
        else:
            (self.open_page.writer if self.open_page.writing and self.id else self.list).setFocus()

    def showing(self) -> int | None:
        return self.id

    def flush(self) -> bool:
        if not self.open_page.flush():
            return False
        # Not at each pause, or a link to Mar would be tied to Marta as her name is typed.
        pinning, self._has_new_name = self._has_new_name, False
        return not pinning or self.desk.store(partial(pin_links, self.desk.campaign))

    def menu_items(self) -> list[MenuItem]:
        page = self.open_page
        items: list[tuple[str, str, Callable[[], object]]] = [
            (tr("journal.new"), "Ctrl+N", self.new),
            (tr("journal.tonight_item"), "Ctrl+T", self.tonight),
            (tr("journal.filter"), "Ctrl+F", self.search.setFocus),
            (tr("journal.take_back"), "Ctrl+Z", self._take_back),
            (tr("app.restore_deleted"), "", self.show_deleted),
            (tr("journal.withdraw"), WITHDRAW_KEY, partial(pick_to_take_back, self)),
        ]
        if page.page:
            items += [
                (tr("journal.edit_item"), "F2", page.turn),
                (tr("journal.link_item"), "Ctrl+L", page.add_link),
                (tr("journal.picture_item"), "", page.browse),
                (tr("journal.show_item"), "F5", self.show_page),
                (tr("journal.pick_picture"), "Ctrl+F5", self._pick_picture),
                (tr("journal.export_page"), "Ctrl+P", partial(self.export, players=False)),
                (tr("journal.delete"), "", self.delete),
            ]
        if page.page and page.page.day:
            items.append((tr("journal.players_recap"), "", partial(self.export, players=True)))
        return [MenuItem(*item, _GROUP) for item in items]

    def types(self, key: str) -> bool:
        return super().types(key) or (self.open_page.writer.hasFocus() and key == "Ctrl+Shift+Z")

    def press(self, key: str) -> bool:
        writer = self.open_page.writer
        if key == "Del" and self.list.hasFocus():
            self.delete()
        elif key == "Esc" and writer.hasFocus() and not writer.offers.isVisible():
            self.open_page.read()
        elif key == "Ctrl+V" and self.id is not None:
            self.open_page.write()
            writer.insertFromMimeData(QApplication.clipboard().mimeData())
        else:
            return super().press(key)
        return True

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(offered(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        pictures = offered(event.mimeData())
        if self.id is None:
            self.new()
        if self.id is not None:
            self.open_page.add_pictures(pictures)

    def open(self, id: int | None) -> None:
        if self.flush():
            self.open_page.load(id)
            self._pages.setCurrentIndex(id is not None)
        self._filter()

    def new(self) -> None:
        if self._add(partial(self.journal.add, "")):
            self.open_page.title.setFocus()

    def tonight(self) -> None:
        self._add(self.journal.tonight)

    def delete(self) -> None:
        id = self.id
        if id is not None and self.flush() and self.desk.store(partial(self.journal.delete, id)):
            self._deleted.append(id)
            self.enter()
            self.list.setFocus()
            self.desk.said.emit(tr("app.deleted", name=self.journal.page(id).name), False)

    def show_deleted(self) -> None:
        finds = [Find(it.name, it.day or "", partial(self._restore, it.id)) for it in self.journal.deleted()]
        Finder(self, tr("app.restore_deleted"), finds, tr("app.nothing_deleted")).open()

    def show_page(self) -> None:
        if self.id is not None and self.flush():
            self._show(partial(handouts.show_page, self.desk.campaign.store, self.id))

    def show_picture(self, id: int) -> None:
        self._show(partial(handouts.show_picture, self.desk.campaign.store, id))

    def export(self, *, players: bool) -> None:
        from ui.journal.exporting import export

        if self.id is not None and self.flush():
            export(self.desk, self.id, players=players)

    def _add(self, make: Callable[[], int]) -> bool:
        added: list[int] = []
        if not self.flush() or not self.desk.store(lambda: added.append(make())):
            return False
        self.enter(added[-1])
        self.open_page.write()
        return True

    def _make_page(self, link: Link) -> None:
        if self._add(partial(self.journal.add, link.name)):
            self.desk.store(partial(pin_links, self.desk.campaign))

    def _renamed(self) -> None:
        self._has_new_name = True
        self._list_anew()

    def _show(self, show: Callable[[], object]) -> None:
        if self.desk.store(show):
            self._list_anew()
            self.desk.showed_handout.emit()

    def _pick_picture(self) -> None:
        self.flush()
        spans = spans_in(self.open_page.reader.blocks)
        captions = {span.picture: span.text for span in spans if span.picture is not None}
        finds = [
            Find(caption or tr("journal.picture_number", number=number), "", partial(self.show_picture, id))
            for number, (id, caption) in enumerate(captions.items(), 1)
        ]
        if len(finds) == 1:
            finds[0].run()
        else:
            Finder(self, tr("journal.pick_picture").rstrip("…"), finds, tr("journal.no_pictures")).open()

    def _clicked(self, span: Span) -> None:
        target = span.link and self.open_page.names.target(span.link)
        if span.picture is not None:
            self._offer(tr("journal.show_picture"), partial(self.show_picture, span.picture))
        elif span.link and not target:
            self._offer(tr("journal.make_page", name=span.link.name), partial(self._make_page, span.link))
        elif target and target.kind == "encounter":
            finished = self.desk.campaign.encounters[target.id].status == "finished"
            self.desk.went.emit("chronicle" if finished else "encounters", target.id)
        elif target:
            self.desk.went.emit("roster" if target.kind == "sheet" else "journal", target.id)

    def _offer(self, label: str, run: Callable[[], object]) -> None:
        menu = menu_of(self, [MenuItem(label, "", run)])
        menu.popup(QCursor.pos())
        menu.setActiveAction(menu.actions()[0])

    def _take_back(self) -> None:
        if self._deleted:
            self._restore(self._deleted.pop())

    def _restore(self, id: int) -> None:
        if self.flush() and self.desk.store(partial(self.journal.restore, id)):
            self.enter(id)

    def _list_anew(self) -> None:
        self._all = self.journal.pages()
        self._filter()

    def _filter(self) -> None:
        found = self._all
        for text in filter(str.strip, (self.search.text(), on_other_layout(self.search.text()))):
            words = searchable(text).split()
            if found := [it for it in self._all if all(word in searchable(it.name) for word in words)]:
                break
        self.found = found
        current = next((place for place, it in enumerate(found) if it.id == self.id), -1)
        days = [(it.day or "") if it.title else "" for it in found]
        self.list.fill([it.name for it in found], days.__getitem__, current)

    def _open_found(self) -> None:
        if self.found:
            self.open(self.found[max(0, self.list.row)].id)

    def _row_chosen(self, place: int) -> None:
        # Opening refills the list, which must wait until the click or key is done with it.
        if self.found[place].id != self.id:
            QTimer.singleShot(0, self, partial(self.open, self.found[place].id))

    def _show_buttons(self) -> None:
        page = self.open_page
        is_night = bool(page.page and page.page.day)
        self._turn.wear(Face(tr("journal.read" if page.writing else "journal.edit"), "F2", "main"))
        self._export.wear(Face(tr("journal.gm_recap" if is_night else "journal.export")))
        self._export_players.setVisible(is_night)
