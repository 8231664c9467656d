"""The preview's lists: who was read and what happens to each, and the problems."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QRect, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from gm_assistant.formats.reading import Found, Remark
from gm_assistant.services.transfer.importing import CHOICES, Choice
from gm_assistant.text.catalog import tr
from ui.theme.look import colour, px
from ui.transfer.cells import ROOT, Role, marked
from ui.widgets.labels import tip
from ui.widgets.lists import Index


class Arrivals(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.found: Sequence[Found] = ()
        self.taken: Sequence[bool] = ()
        self.existing: Choice = "skip"
        # By name and namesake number, so that a choice outlasts a correction that moves the rows.
        self._ids: list[tuple[str, int]] = []
        self._own: dict[tuple[str, int], Choice] = {}

    def fill(self, found: Sequence[Found], taken: Sequence[bool]) -> None:
        self.beginResetModel()
        self.found, self.taken, self._ids = found, taken, []
        seen: dict[str, int] = {}
        for name in (one.sheet.name for one in found):
            seen[name] = seen.get(name, 0) + 1
            self._ids.append((name, seen[name]))
        self.endResetModel()

    def choice(self, row: int) -> Choice:
        return self._own.get(self._ids[row], self.existing if self.taken[row] else "add")

    def choices(self) -> list[Choice]:
        return [self.choice(row) for row in range(len(self.found))]

    def step(self, rows: Sequence[int]) -> None:
        """Gives these rows the choice after that of the first."""
        offered: tuple[Choice, ...] = CHOICES if self.taken[rows[0]] else ("skip", "add")
        choice = offered[(offered.index(self.choice(rows[0])) + 1) % len(offered)]
        for row in rows:
            self._own[self._ids[row]] = "add" if choice == "update" and not self.taken[row] else choice
        self._changed()

    def set_existing(self, choice: Choice) -> None:
        self.existing = choice
        for id, taken in zip(self._ids, self.taken, strict=True):
            if taken:
                self._own.pop(id, None)
        self._changed()

    def _changed(self) -> None:
        self.dataChanged.emit(self.index(0, 0), self.index(len(self.found) - 1, 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.found)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 2

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row = index.row()
        choice, name = self.choice(row), self.found[row].sheet.name
        if role == Role.DisplayRole:
            kind = tr(f"roster.{self.found[row].sheet.kind}_short")
            word = "again" if choice == "add" and self.taken[row] else choice
            return tr(f"importing.choice_{word}") if index.column() else f"{name} · {kind}"
        if role == Role.ToolTipRole:
            return tip(tr("importing.choice_hint") if index.column() else name)
        if role == Role.ForegroundRole:
            return colour("faint" if choice == "skip" else "link" if index.column() else "text")
        return None


class Problems(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.remarks: list[Remark] = []

    def fill(self, remarks: Sequence[Remark]) -> None:
        self.beginResetModel()
        self.remarks = list(remarks)
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.remarks)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 1

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        remark = self.remarks[index.row()]
        if role == Role.DisplayRole:
            return marked(remark, str(remark))
        return colour("harm" if remark.fault else "text") if role == Role.ForegroundRole else None


def listing(model: QAbstractTableModel, name: str) -> QTableView:
    view = QTableView()
    view.setModel(model)
    view.setAccessibleName(name)
    view.horizontalHeader().hide()
    view.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    view.verticalHeader().hide()
    view.verticalHeader().setDefaultSectionSize(px(24))
    view.setShowGrid(False)
    view.setTabKeyNavigation(False)
    view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return view


def wrap_rows_in_sight(view: QTableView) -> None:
    """Only rows near the screen are measured, so that thousands of problems cost nothing."""
    first = max(0, view.rowAt(0))
    room = QRect(0, 0, view.viewport().width() - px(16), 0)
    for row in range(first, min(first + 60, view.model().rowCount())):
        text = view.model().index(row, 0).data()
        view.setRowHeight(
            row, view.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, text).height() + px(8)
        )
