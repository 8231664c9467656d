"""A list of entries to edit. They are kept as plain values, and only the open one has widgets."""

from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLayout, QWidget

from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Place, Problem
from ui.roster.summaries import Summaries, Summary
from ui.widgets.buttons import Button
from ui.widgets.keys import key_name
from ui.widgets.labels import label
from ui.widgets.layout import Panel, column, holder, row
from ui.widgets.parts import Change, Part, Record

Entry = dict[str, Any]
_MOVES = {"Up": -1, "Down": 1, "PgUp": -1, "PgDown": 1}
_LIST_MOVES = _MOVES | {"Left": -1, "Right": 1, "PgUp": -10, "PgDown": 10}


def chain_tabs(root: QWidget) -> None:
    """Tab goes through a form in the order in which it is laid out, forms added later too."""
    stops: list[QWidget] = []

    def walk(layout: QLayout) -> None:
        for place in range(layout.count()):
            item = layout.itemAt(place)
            widget = item.widget() if item else None
            if widget and widget.focusPolicy().value & 1:
                stops.append(widget)
            if inner := (widget.layout() if widget else item.layout() if item else None):
                walk(inner)

    if layout := root.layout():
        walk(layout)
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)


class Entries(Part):
    """`make` returns an empty form, already laid out. It is called once, when an entry is first opened."""

    rearranged = Signal()  # what Tab stops at has changed

    def __init__(self, title: str, make: Callable[[], Record], *, value_width: int = 0) -> None:
        """With a `value_width`, the entries are names and values that stand side by side."""
        super().__init__()
        self.entries: list[Entry] = []
        # One past the last entry is a new one, which joins them when something is typed in it.
        self.opened: int | None = None
        self._make = make
        self._compact = bool(value_width)
        self._made: tuple[Record, QWidget] | None = None
        self._problems: dict[int, list[Problem]] = {}
        self._change = Change()
        self.lines = Summaries(title, self._summary, value_width)
        self.lines.picked.connect(self._picked)
        self.lines.crossed.connect(self.remove)
        self.add_button = Button(
            tr("roster.add_entry"), self.append, tone="flat", hint=tr("roster.list_keys")
        )
        self.add_button.setAccessibleName(f"{title}: {tr('roster.add_entry')}")
        self.heading = row(label(title, "bold", "accent"), self.add_button, None)
        self.setLayout(column(self.heading, self.lines, gap=2))

    @property
    def form(self) -> Record:
        return self._form_and_frame()[0]

    def name_of(self, entry: Entry) -> str:
        return str(entry.get("name", ""))

    def describe(self, entry: Entry) -> str:
        """What its line says after the name. The entry is as it was typed, and may not be valid."""
        return ", ".join(str(value) for field, value in entry.items() if field != "name")

    def buttons(self) -> list[Button]:
        """Those beside the open entry."""
        return [Button("✕", self._remove_open, tone="flat", hint=tr("roster.remove_entry"))]

    def get(self) -> Any:
        return list(self.entries) or None

    def put(self, value: Any) -> None:
        self.entries, self._problems = list(value or ()), {}
        self.lines.current = 0
        self._show(None)

    def blame(self, problems: list[Problem]) -> list[Problem]:
        left, self._problems = [], defaultdict(list)
        for problem in problems:
            if problem.place and isinstance(index := problem.place[0], int):
                self._problems[index].append(Problem(problem.place[1:], problem.message))
            else:
                left.append(problem)
        self.lines.update()
        if self.opened is not None:
            unshown = self.form.blame(self._problems.get(self.opened, []))
            left += [Problem((self.opened, *it.place), it.message) for it in unshown]
        return left

    def last_change(self) -> Change:
        return self._change

    def reveal(self, place: Place) -> None:
        index = place[0] if place and isinstance(place[0], int) else 0
        if index < len(self.entries) and place[1:]:
            self.open(index, place[1:])
        else:
            self._point_at(index)

    def open(self, index: int, field: Place = ()) -> Record:
        form = self.form
        form.put(self.entries[index] if index < len(self.entries) else None)
        form.blame(self._problems.get(index, []))
        self._show(index)
        form.reveal(field)
        self.lines.point_at(index)
        return form

    def append(self, entry: Entry | None = None) -> None:
        """With no entry, opens an empty one."""
        if entry:
            self.replace(len(self.entries), entry)
        else:
            self.open(len(self.entries))

    def replace(self, index: int, entry: Entry) -> None:
        self.entries[index : index + 1] = [entry]
        self._point_at(index)
        self._tell(Change((index,)))

    def remove(self, index: int) -> None:
        removed = self.entries[index : index + 1]
        del self.entries[index : index + 1]
        self._point_at(index)
        if removed:
            self._problems = {}
            self._tell(Change((index,)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = key_name(event)
        if key == "Ctrl+Enter":
            self.append()
        elif not (self._press_in_list(key) if self.lines.hasFocus() else self._press_in_form(key)):
            super().keyPressEvent(event)

    def _press_in_list(self, key: str) -> bool:
        index = self.lines.current
        moves = _LIST_MOVES | {"Home": -index, "End": len(self.entries)}
        if key in moves:
            self.lines.point_at(index + moves[key])
        elif key in ("Enter", "Space"):
            self.open(index)
        elif key in ("Del", "Backspace"):
            self.remove(index)
        else:
            return False
        return True

    def _press_in_form(self, key: str) -> bool:
        """Keys that the focused field had no use for."""
        focus = QApplication.focusWidget()
        if self.opened is None or focus is None or not self.lines.isAncestorOf(focus):
            return False
        if key in ("Enter", "Esc"):
            self._point_at(self.opened)
        elif key not in _MOVES:
            return False
        elif 0 <= (index := self.opened + _MOVES[key]) < len(self.entries):
            self.open(index, tuple(name for name, it in self.form.parts.items() if it.isAncestorOf(focus)))
        return True

    def _form_and_frame(self) -> tuple[Record, QWidget]:
        if self._made is None:
            form = self._make()
            form.changed.connect(self._edited)
            line = row((form, 1), column(row(*self.buttons(), gap=0), None), gap=2)
            frame = holder(line) if self._compact else Panel(line, margin=6, fill="raised")
            frame.hide()
            self.lines.hold(frame)
            self._made = form, frame
        return self._made

    def _show(self, opened: int | None) -> None:
        self.opened = opened
        stop = self.lines.focusPolicy()
        self.lines.arrange(len(self.entries) + (opened == len(self.entries)), opened)
        if self._made:
            self._made[1].setVisible(opened is not None)
        if opened is not None or self.lines.focusPolicy() != stop:
            self.rearranged.emit()

    def _point_at(self, index: int) -> None:
        """Close the form, and leave the keyboard at this entry's line."""
        (self.lines if self.entries else self.add_button).setFocus()
        self._show(None)
        self.lines.point_at(index)

    def _picked(self, index: int, past_name: bool) -> None:
        self.open(index, ("value",) if self._compact and past_name else ())

    def _remove_open(self) -> None:
        if self.opened is not None:
            self.remove(self.opened)

    def _edited(self) -> None:
        index, form = self.opened, self.form
        if index is not None and (index < len(self.entries) or form.touched()):
            self.entries[index : index + 1] = [form.get() or {}]
            self._tell(form.last_change().under(index))

    def _tell(self, change: Change) -> None:
        self._change = change
        self.changed.emit()

    def _summary(self, index: int) -> Summary:
        entry, problems = self.entries[index], self._problems.get(index)
        return Summary(self.name_of(entry), self.describe(entry), problems[0].message if problems else "")
