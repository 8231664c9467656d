"""A list of names with a note beside each, and the search box that goes with it."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, QSize, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from ui.theme.look import colour, px
from ui.widgets.painting import RIGHT, box, width, write
from ui.widgets.rows import Rows

Index = QModelIndex | QPersistentModelIndex


class _Noted(QStringListModel):
    """A screen reader hears the note with the name."""

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == Qt.ItemDataRole.AccessibleTextRole and isinstance(view := QObject.parent(self), NameList):
            return ", ".join(filter(None, (super().data(index), view.note_of(index.row()))))
        return super().data(index, role)


class NameList(Rows):
    def __init__(self, name: str, on_current: Callable[[int], object] | None = None) -> None:
        super().__init__(name, model=_Noted)
        self.note_of: Callable[[int], str] = lambda row: ""
        self._on_current = on_current
        self._filling = False
        self.setItemDelegate(_NameDelegate(self))
        self.selectionModel().currentRowChanged.connect(self._moved)

    @property
    def row(self) -> int:
        return self.currentIndex().row()

    def fill(self, names: list[str], note_of: Callable[[int], str], current: int = -1) -> None:
        """Without calling `on_current`."""
        self._filling = True
        self.note_of = note_of
        self.names.setStringList(names)
        self.setCurrentIndex(self.names.index(current))
        self._filling = False

    def _moved(self, index: QModelIndex) -> None:
        if self._on_current and index.isValid() and not self._filling:
            self._on_current(index.row())


class _NameDelegate(QStyledItemDelegate):
    def __init__(self, view: NameList) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if option.state & QStyle.StateFlag.State_Selected:
            edge = colour("link" if option.state & QStyle.StateFlag.State_HasFocus else "accent")
            box(painter, option.rect, colour("accent_fill"), edge)
        inner = option.rect.adjusted(px(8), 0, -px(8), 0)
        name, note = index.data(), self._view.note_of(index.row())
        noted = min(width(note, "small"), max(inner.width() // 3, inner.width() - width(name) - px(8)))
        write(painter, inner.adjusted(0, 0, -noted - px(6), 0), name)
        write(painter, inner.adjusted(inner.width() - noted, 0, 0, 0), note, "small", "muted", RIGHT)


class SearchBox(QLineEdit):
    """Up and Down move in its list while the GM goes on typing."""

    def __init__(self, hint: str, results: QAbstractScrollArea) -> None:
        super().__init__()
        self.results = results
        self.setPlaceholderText(hint)
        self.setAccessibleName(hint)

    def sizeHint(self) -> QSize:
        return QSize(px(200), px(30))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.results.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
