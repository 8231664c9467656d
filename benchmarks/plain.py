"""What the window is measured against: Qt and SQLModel with nothing of ours."""

from pathlib import Path

from PySide6.QtCore import QSortFilterProxyModel, QStringListModel, Qt
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QLineEdit, QTableView, QVBoxLayout, QWidget
from sqlalchemy import MetaData
from sqlmodel import Field, Session, SQLModel, create_engine


class Note(SQLModel, table=True):
    metadata = MetaData()
    id: int | None = Field(default=None, primary_key=True)
    text: str


class PlainTable(QTableView):
    def __init__(self, path: Path) -> None:
        super().__init__()
        engine = create_engine(f"sqlite:///{path}")
        Note.metadata.create_all(engine)
        self._session = Session(engine)
        cells = QStandardItemModel(20, 8, self)
        for row in range(20):
            for column in range(8):
                cells.setData(cells.index(row, column), f"Cell {row} {column}")
        self.setModel(cells)

    def commit_and_repaint(self) -> None:
        self._session.add(Note(text="A step"))
        self._session.commit()
        self.viewport().repaint()


class PlainSearch(QWidget):
    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self.found = QSortFilterProxyModel(self)
        self.found.setSourceModel(QStringListModel(names, self))
        self.found.setFilterCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        box, view, layout = QLineEdit(), QTableView(), QVBoxLayout(self)
        view.setModel(self.found)
        box.textChanged.connect(self.found.setFilterFixedString)
        layout.addWidget(box)
        layout.addWidget(view)
        box.setFocus()
