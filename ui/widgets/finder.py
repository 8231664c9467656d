"""Pick one thing of many by typing a few of its letters."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple, Protocol

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QWidget
from shiboken6 import isValid

from gm_assistant.text.catalog import tr
from gm_assistant.text.collation import searchable
from gm_assistant.text.keyboard import on_other_layout
from ui.theme.look import px
from ui.widgets.buttons import Button
from ui.widgets.labels import label
from ui.widgets.layout import column, row
from ui.widgets.lists import NameList, SearchBox


class Find(NamedTuple):
    name: str
    note: str
    run: Callable[[], object]
    words: str = ""  # folded text that also finds it; its first line counts as another name
    discard: Callable[[], object] | None = None
    subject: object = None  # what a `Further` need not find again
    excerpt: Callable[[], str] | None = None  # asked for only if its row is seen


class Further(Protocol):
    """More than can be listed ahead. It may need a few turns of the event loop to get ready."""

    ready: bool

    def read_on(self) -> None: ...
    def find(self, text: str, but: Container[object]) -> list[Find]: ...


def _distance(words: list[str], name: str, other_names: str) -> tuple[bool, ...]:
    names = f" {name} {other_names}"
    return (
        name != " ".join(words),
        not name.startswith(words[0]),
        not all(f" {word}" in names for word in words),
    )


class Finder(QDialog):
    lets_play_go_on = True

    def __init__(
        self,
        parent: QWidget,
        title: str,
        finds: Sequence[Find],
        empty: str = "",
        further: Further | None = None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._all = [(searchable(find.name), find) for find in finds]
        self.shown: list[Find] = []
        self._list = NameList(title)
        self._list.clicked.connect(self._take)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._search = SearchBox(tr("app.type_to_find"), self._list)
        self._search.textChanged.connect(self._filter)
        self._search.returnPressed.connect(self._take)
        self._empty = empty
        self._nothing = label("", ink="muted", wrap=True)
        buttons = [Button(tr("app.close"), self.reject, key="Esc")]
        if any(find.discard for find in finds):
            buttons.insert(0, Button(tr("app.discard_entry"), self._discard))
        self.setLayout(column(self._search, self._nothing, self._list, row(None, *buttons), margin=10))
        self.resize(px(760 if further else 620), px(440))
        self.further = further
        self._reading = QTimer(self, interval=0)
        self._reading.timeout.connect(self._read_on)
        self.finished.connect(self._reading.stop)
        if further and not further.ready:
            self._reading.start()
        self._filter()
        self._search.setFocus()

    def _filter(self) -> None:
        for text in (self._search.text(), on_other_layout(self._search.text())):
            words = searchable(text).split()
            found = self._all
            for word in words:
                found = [it for it in found if word in it[0] or word in it[1].words]
            if self.further and words:
                more = self.further.find(text, {find.subject for _, find in found})
                found += [(searchable(find.name), find) for find in more]
            if found:
                break
        if words:
            found.sort(key=lambda it: _distance(words, it[0], it[1].words.partition("\n")[0]))
        self.shown = [find for _, find in found]
        self._list.fill([find.name for find in self.shown], self._note, 0)
        self._nothing.setText(self._empty if self._empty and not self._all else tr("app.nothing_found"))
        if unready := bool(words) and self._reading.isActive():
            self._nothing.setText(tr("journal.still_reading"))
        self._nothing.setVisible(unready or not found)

    def _note(self, row: int) -> str:
        find = self.shown[row]
        return " · ".join(filter(None, (find.note, find.excerpt and find.excerpt())))

    def _read_on(self) -> None:
        assert self.further
        self._reading.stop()  # for good, if the campaign cannot be read
        self.further.read_on()
        if not self.further.ready:
            self._reading.start()
        elif self._list.row <= 0:
            self._filter()
        else:
            self._nothing.hide()

    def _take(self) -> None:
        while self._list.row < 0 and self._reading.isActive():
            self._read_on()
        if self._list.row >= 0:
            find = self.shown[self._list.row]
            # It may open a dialog, whose event loop must not delete us in the middle of this key press.
            self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
            self.accept()
            find.run()
            if isValid(self):
                self.deleteLater()

    def _discard(self) -> None:
        if self._list.row >= 0 and (find := self.shown[self._list.row]).discard:
            find.discard()
            self._all = [it for it in self._all if it[1] is not find]
            self._filter()
