"""The parts of a sheet that hold several entries: Skills, spells, counters."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Problem, problems_of
from ui.desk import Desk
from ui.widgets.buttons import Button
from ui.widgets.finder import Find, Finder
from ui.widgets.labels import label
from ui.widgets.layout import Flow, Panel, column, holder, row
from ui.widgets.parts import Line, Part, Record, deeper, under


def chain_tabs(root: QWidget) -> None:
    """Tab goes through a form in the order in which it is laid out, entries added later too."""
    stops: list[QWidget] = []

    def walk(layout: QLayout) -> None:
        for place in range(layout.count()):
            item = layout.itemAt(place)
            widget = item.widget() if item else None
            if inner := (widget.layout() if widget else item.layout() if item else None):
                walk(inner)
            elif widget and widget.focusPolicy().value & 1:
                stops.append(widget)

    if layout := root.layout():
        walk(layout)
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)


class Entries(Part):
    """A list of records. `make` returns an empty one, already laid out."""

    grew = Signal()

    def __init__(self, title: str, make: Callable[[], Record], *, compact: bool = False) -> None:
        """`compact` entries stand side by side."""
        super().__init__()
        self.records: list[Record] = []
        self._make = make
        self._compact = compact
        self._frames: list[QWidget] = []
        self._list = Flow() if compact else column()
        self.add_button = Button(tr("roster.add_entry"), self.append, tone="flat")
        self.add_button.setAccessibleName(f"{title}: {tr('roster.add_entry')}")
        self.heading = row(label(title, "bold", "accent"), self.add_button, None)
        self.setLayout(column(self.heading, self._list, gap=2))

    def get(self) -> Any:
        return [record.get() or {} for record in self.records if record.touched()] or None

    def put(self, value: Any) -> None:
        entries = list(value or ())
        while len(self.records) > len(entries):
            self._drop(self.records[-1])
        while len(self.records) < len(entries):
            self._grow()
        for record, entry in zip(self.records, entries, strict=True):
            record.put(entry)

    def blame(self, problems: list[Problem]) -> list[Problem]:
        left = [it for it in problems if not it.place]
        for place, record in enumerate(it for it in self.records if it.touched()):
            left += deeper(record.blame(under(problems, place)), (place,))
        for record in self.records:
            if not record.touched():
                record.blame([])
        return left

    def append(self, entry: dict[str, Any] | None = None) -> None:
        record = self._grow()
        record.put(entry)
        next(iter(record.parts.values())).setFocus()
        if entry:
            self.changed.emit()

    def buttons_for(self, record: Record) -> list[Button]:
        return [Button("✕", partial(self._remove, record), tone="flat", hint=tr("roster.remove_entry"))]

    def _grow(self) -> Record:
        record = self._make()
        record.changed.connect(self.changed)
        line = row((record, 1), column(row(*self.buttons_for(record), gap=0), None), gap=2)
        frame = holder(line) if self._compact else Panel(line, margin=6, fill="raised")
        self.records.append(record)
        self._frames.append(frame)
        self._list.addWidget(frame)
        frame.show()
        self.grew.emit()
        return record

    def _drop(self, record: Record) -> None:
        frame = self._frames.pop(self.records.index(record))
        self.records.remove(record)
        self._list.removeWidget(frame)
        frame.hide()
        frame.deleteLater()

    def _remove(self, record: Record) -> None:
        self.add_button.setFocus()
        self._drop(record)
        self.changed.emit()


class Shelved(Entries):
    """Entries that can be taken from one of the campaign's books, and put into it."""

    def __init__(
        self,
        title: str,
        make: Callable[[], Record],
        desk: Desk,
        shelf: str,
        book: str,
        describe: Callable[[Any], str],
    ) -> None:
        super().__init__(title, make)
        self._desk, self._shelf, self._book, self._describe = desk, shelf, book, describe
        self.book_button = Button(f"{book}…", self._open_book, tone="flat", hint=tr("roster.take_from_book"))
        self.heading.insertWidget(2, self.book_button)

    def buttons_for(self, record: Record) -> list[Button]:
        hint = tr("roster.put_in_book", book=self._book)
        return [
            Button("⇪", partial(self._shelve, record), tone="flat", hint=hint),
            *super().buttons_for(record),
        ]

    def _open_book(self) -> None:
        books = self._desk.campaign.books
        finds = [
            Find(
                entry.name,
                self._describe(entry),
                partial(self._take, entry.model_dump(mode="json", exclude_defaults=True)),
                discard=partial(self._desk.store, partial(books.remove, self._shelf, entry.name)),
            )
            for entry in books.entries(self._shelf)
        ]
        Finder(self, self._book, finds, tr("roster.empty_book")).open()

    def _take(self, entry: dict[str, Any]) -> None:
        namesake = next((it for it in self.records if (it.get() or {}).get("name") == entry["name"]), None)
        if namesake:
            namesake.put(entry)
            self.changed.emit()
        else:
            self.append(entry)

    def _shelve(self, record: Record) -> None:
        books = self._desk.campaign.books
        try:
            entry: Any = books.shelves[self._shelf].model_validate(record.get() or {})
        except ValidationError as error:
            self._desk.said.emit(problems_of(error)[0].message, True)
            return
        if self._desk.store(partial(books.put, self._shelf, entry)):
            self._desk.said.emit(tr("roster.shelved", name=entry.name, book=self._book), False)


class Pairs(Entries):
    """A table of names and values. One with a name lacking or repeated stays a list, and so is not valid."""

    def __init__(self, title: str, value_width: int = 56) -> None:
        super().__init__(title, partial(_pair, value_width), compact=True)
        self._numbers = value_width < 100

    def get(self) -> Any:
        pairs = super().get() or []
        table = {pair.get("name", ""): pair.get("value", "0" if self._numbers else "") for pair in pairs}
        return (table if len(table) == len(pairs) and "" not in table else pairs) or None

    def put(self, value: Any) -> None:
        if isinstance(value, dict):
            value = [{"name": name, "value": it} for name, it in value.items()]
        super().put(value)

    def blame(self, problems: list[Problem]) -> list[Problem]:
        names = [pair.get("name", "") for pair in super().get() or []]
        placed = [Problem((names.index(it.place[0]), "value"), it.message) for it in problems if it.place]
        for place, name in enumerate(names):
            if not name or name in names[:place]:
                message = tr("problem.repeated", name=name) if name else tr("problem.missing")
                placed.append(Problem((place, "name"), message))
        return super().blame(placed)


def _pair(value_width: int) -> Record:
    record = Record()
    name = record.add("name", Line("", 120, empty=tr("tools.name"), hint=tr("tools.name")))
    record.setLayout(row(name, record.add("value", Line("", value_width, hint=tr("roster.value"))), gap=3))
    return record
