"""A table of plain texts whose rows can be ticked, for choosing among changes before they are made."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from ui.theme.look import colour, px
from ui.widgets.keys import key_name
from ui.widgets.labels import tip
from ui.widgets.lists import Index

Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_MOST_WRAPPED = 200  # a longer table is not measured, and shows each row on one line


class _Rows(QAbstractTableModel):
    def __init__(self, parent: QTableView, headings: Sequence[str]) -> None:
        super().__init__(parent)
        self.headings = headings
        self.count = 0
        self.texts: Callable[[int], Sequence[str]] = lambda row: ()
        self.ticks: dict[int, bool] = {}

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        across = role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.headings[section] if across else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        row = index.row()
        if role in (Role.DisplayRole, Role.ToolTipRole):
            text = self.texts(row)[index.column()][:600]
            return text if role == Role.DisplayRole else tip(text)
        if role == Role.CheckStateRole and not index.column() and row in self.ticks:
            return Qt.CheckState.Checked if self.ticks[row] else Qt.CheckState.Unchecked
        muted = role == Role.ForegroundRole and index.column() and not self.ticks.get(row)
        return colour("muted") if muted else None


class Ticks(QTableView):
    """A click or Space turns a row's tick."""

    turned = Signal()

    def __init__(self, name: str, headings: Sequence[str]) -> None:
        super().__init__()
        self._rows = _Rows(self, headings)
        self.setModel(self._rows)
        self.setAccessibleName(name)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(px(26))
        self.verticalHeader().setDefaultSectionSize(px(26))
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(0, px(250))
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setVisible(any(headings))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.clicked.connect(self._turn)

    @property
    def ticked(self) -> list[int]:
        return [row for row, on in self._rows.ticks.items() if on]

    def texts(self) -> list[Sequence[str]]:
        return [self._rows.texts(row) for row in range(self._rows.count)]

    def fill(
        self, count: int, texts: Callable[[int], Sequence[str]], ticks: Iterable[tuple[int, bool]]
    ) -> None:
        """Only the rows in `ticks` have a box. `texts` is asked only for rows that are shown."""
        rows = self._rows
        rows.beginResetModel()
        rows.count, rows.texts, rows.ticks = count, texts, dict(ticks)
        rows.endResetModel()
        self._wrap()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = key_name(event)
        if key == "Space":
            self._turn(self.currentIndex())
        elif key == "Enter":
            self.activated.emit(self.currentIndex())
            event.ignore()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._wrap()

    def _wrap(self) -> None:
        if self._rows.count <= _MOST_WRAPPED:
            self.resizeRowsToContents()

    def _turn(self, index: QModelIndex) -> None:
        if index.row() in self._rows.ticks:
            self._rows.ticks[index.row()] ^= True
            self.viewport().update()
            self.turned.emit()
