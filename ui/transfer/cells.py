"""The file's cells in the preview: which column is which, and cells that can be corrected."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QStringListModel, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QHeaderView, QTableView, QWidget

from gm_assistant.formats.reading import CellAt, Remark, excerpt
from gm_assistant.formats.tables.columns import Columns
from gm_assistant.formats.tables.layout import LEFT_OUT, STRAY, TOP_ROWS, Table, keys_of
from gm_assistant.text.catalog import tr
from ui.theme.look import colour, font, px
from ui.widgets.labels import label, tip
from ui.widgets.layout import column, row
from ui.widgets.lists import Index
from ui.widgets.painting import width
from ui.widgets.parts import Combo

Role = Qt.ItemDataRole
ROOT = QModelIndex()
_MOST_IN_SIGHT = 40


def marked(remark: Remark, text: str) -> str:
    return f"{'✖' if remark.fault else '⚠'} {text}"


class _Cells(QAbstractTableModel):
    def __init__(self, table: Table, on_edit: Callable[[], None]) -> None:
        super().__init__()
        self.table = table
        self.remarks: dict[tuple[int, int], Remark] = {}
        self._on_edit = on_edit

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.table.grid.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.table.keys)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        numbered = role == Role.DisplayRole and orientation == Qt.Orientation.Vertical
        return self.table.grid.numbers[section] if numbered else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        at, header = (index.row(), index.column()), self.table.header
        text, remark = self.table.grid.cell(*at), self.remarks.get(at)
        if role == Role.EditRole:
            return str(text)
        if role == Role.DisplayRole:
            return marked(remark, excerpt(text)) if remark else excerpt(text)
        if role == Role.ToolTipRole:
            return tip(remark.message if remark else text[:1000])
        if role == Role.BackgroundRole and remark:
            return colour("life_low" if remark.fault else "warning")
        if role == Role.FontRole and at[0] == header:
            return font("bold")
        unread = not self.table.included or self.table.keys[at[1]] == LEFT_OUT or at[0] < (header or 0)
        return colour("faint") if role == Role.ForegroundRole and unread else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if value != self.table.grid.cell(index.row(), index.column()):
            self.table.grid.put(index.row(), index.column(), value)
            self._on_edit()
        return True


class CellsPane(QWidget):
    """`on_change` is called after each correction, for the tables to be read again."""

    def __init__(self, tables: Sequence[Table], columns: Columns, on_change: Callable[[], None]) -> None:
        super().__init__()
        self._tables, self._columns, self._on_change = tables, columns, on_change
        self._remarks: Sequence[Remark] = ()
        own = [it for it in columns.all if it is not columns.extra]
        self.keys = [columns.extra.key, LEFT_OUT, *(it.key for it in own), STRAY]
        titles = [tr("importing.keep_as_text"), tr("importing.left_out"), *map(columns.heading, own)]
        self._titles = QStringListModel([*titles, tr("importing.unheaded")], self)
        self.pickers: dict[int, QComboBox] = {}  # by column; each is made as it comes into sight

        self.page, self.header = QComboBox(), QComboBox()
        self.page.addItems([table.grid.title for table in tables])
        self.page.setCurrentIndex(next(at for at, table in enumerate(tables) if table.included))
        self.page.currentIndexChanged.connect(self._show_page)
        self.page.setAccessibleName(tr("importing.worksheet"))
        self.header.activated.connect(self._set_header)
        self.header.setAccessibleName(tr("importing.header_row"))
        self.included = QCheckBox(tr("importing.read_worksheet"))
        self.included.clicked.connect(self._set_included)

        self._model = _Cells(self._table, on_change)
        self.view = QTableView()
        self.view.setAccessibleName(tr("importing.cells"))
        self.view.setModel(self._model)
        self.view.setWordWrap(False)
        self.view.setTabKeyNavigation(False)
        self.view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.view.verticalHeader().setDefaultSectionSize(px(24))
        self.view.horizontalHeader().setFixedHeight(px(30))
        self.view.horizontalHeader().sectionResized.connect(self._place_pickers)
        self.view.horizontalScrollBar().valueChanged.connect(self._place_pickers)

        worksheet = [label(tr("importing.worksheet")), self.page, self.included] if len(tables) > 1 else []
        hint = label(tr("importing.cells"), ink="muted", wrap=True)
        bar = row((hint, 1), *worksheet, label(tr("importing.header_row")), self.header)
        self.setLayout(column(bar, self.view))
        self._show_page()

    @property
    def _table(self) -> Table:
        return self._tables[self.page.currentIndex()]

    def show_tables(self, tables: Sequence[Table]) -> None:
        """The same worksheets, read anew."""
        self._tables = tables
        self._show_page()

    def show_remarks(self, remarks: Sequence[Remark]) -> None:
        self._remarks = remarks
        here = [(it.cell, it) for it in remarks if it.cell and it.cell.table == self.page.currentIndex()]
        here.sort(key=lambda pair: pair[1].fault)
        self._model.remarks = {(cell.row, cell.column): remark for cell, remark in here}
        self.view.viewport().update()

    def go_to(self, cell: CellAt) -> None:
        self.page.setCurrentIndex(cell.table)
        self.view.setCurrentIndex(self._model.index(cell.row, cell.column))

    def _show_page(self) -> None:
        table = self._table
        self._model.beginResetModel()
        self._model.table = table
        self._model.endResetModel()
        self.included.setChecked(table.included)
        self.header.clear()
        self.header.addItem(tr("importing.no_header"))
        self.header.addItems([tr("importing.row", row=number) for number in table.grid.numbers[:TOP_ROWS]])
        self.header.setCurrentIndex(0 if table.header is None else table.header + 1)
        for picker in self.pickers.values():
            picker.hide()
            picker.deleteLater()
        self.pickers = {}
        self.view.horizontalHeader().sectionResized.disconnect(self._place_pickers)
        for at in range(len(table.keys)):
            shown = [
                width(excerpt(table.grid.cell(it, at), 28), "bold")
                for it in range(min(30, len(table.grid.rows)))
            ]
            widest = max(shown[table.header or 0 :] or shown) + px(26)
            self.view.setColumnWidth(at, max(self._room_for(at), widest))
        self.view.horizontalHeader().sectionResized.connect(self._place_pickers)
        self._place_pickers()
        self.show_remarks(self._remarks)

    def _room_for(self, at: int) -> int:
        """The picker's text, its padding and arrow, and the gap to the next column."""
        return width(self._titles.index(self.keys.index(self._table.keys[at])).data()) + px(46)

    def _picker(self, at: int) -> QComboBox:
        picker = Combo(self.view.horizontalHeader().viewport())
        picker.setModel(self._titles)
        picker.setCurrentIndex(self.keys.index(self._table.keys[at]))
        picker.setAccessibleName(self._table.heading(at))
        picker.setMaxVisibleItems(20)
        picker.setStyleSheet("combobox-popup: 0")  # a list that scrolls, not a menu as tall as the screen
        picker.view().setMinimumWidth(px(280))
        picker.activated.connect(partial(self._set_key, at))
        picker.show()
        return picker

    def _place_pickers(self) -> None:
        header = self.view.horizontalHeader()
        first = max(0, header.logicalIndexAt(0))
        for at in range(first, min(first + _MOST_IN_SIGHT, len(self._table.keys))):
            if at not in self.pickers:
                self.pickers[at] = self._picker(at)
        for at, picker in self.pickers.items():
            left = header.sectionPosition(at) - self.view.horizontalScrollBar().value()
            # The gap leaves room to drag the column's edge.
            picker.setGeometry(left + 1, px(2), header.sectionSize(at) - px(5), px(26))

    def _set_key(self, at: int, choice: int) -> None:
        keys, key = self._table.keys, self.keys[choice]
        chosen = self._columns.by_key.get(key)
        for other, taken in enumerate(keys):
            # A field has one column, so the one that held it goes back to being text.
            if other != at and taken == key and chosen and chosen.role in ("field", "pair"):
                keys[other] = self._columns.extra.key
                if other in self.pickers:
                    self.pickers[other].setCurrentIndex(0)
        keys[at] = key
        self.view.setColumnWidth(at, max(self.view.columnWidth(at), self._room_for(at)))
        self._on_change()

    def _set_header(self, choice: int) -> None:
        table = self._table
        table.header = choice - 1 if choice else None
        table.keys = keys_of(self._columns, table.grid, table.header)
        self._show_page()
        self._on_change()

    def _set_included(self, included: bool) -> None:
        self._table.included = included
        self._on_change()
