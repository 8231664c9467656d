"""The parts of a form that edits a model. Each holds one value as it was typed, valid or not."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QTextCursor, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QLineEdit, QPlainTextEdit, QWidget

from gm_assistant.rules.core import limits
from gm_assistant.text.problems import Place, Problem
from ui.theme.look import font, px
from ui.widgets.labels import label, literal, show_when_empty, tip
from ui.widgets.layout import Flow, column
from ui.widgets.painting import width

_MOST_LINES = 8


class Change(NamedTuple):
    place: Place = ()
    typed: bool = False  # as against chosen or clicked

    def under(self, key: str | int) -> "Change":
        return Change((key, *self.place), self.typed)


class Part(QWidget):
    changed = Signal()

    def get(self) -> Any:
        """None leaves the field out, so that it takes its default."""
        raise NotImplementedError

    def put(self, value: Any) -> None:
        """Without emitting `changed`."""
        raise NotImplementedError

    def blame(self, problems: list[Problem]) -> list[Problem]:
        """Show these problems, whose places are relative to this part. Returns those that it cannot show."""
        return problems

    def filled(self) -> bool:
        """Whether it holds anything but its default."""
        return bool(self.get())

    def last_change(self) -> Change:
        """What the last `changed` was for, with its place relative to this part."""
        return Change()

    def reveal(self, place: Place) -> None:
        """Give the keyboard to the field at this place, or to the nearest one that there is."""
        self.setFocus()


P = TypeVar("P", bound=Part)


def under(problems: Iterable[Problem], key: str | int) -> list[Problem]:
    return [Problem(it.place[1:], it.message) for it in problems if it.place[:1] == (key,)]


def deeper(problems: Iterable[Problem], place: Place) -> list[Problem]:
    return [Problem((*place, *it.place), it.message) for it in problems]


class Record(Part):
    """Named parts, which whoever adds them lays out. Fields that have no part are kept as they are."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: dict[str, Part] = {}
        self._others: dict[str, Any] = {}
        self._change = Change()

    def add(self, name: str, part: P) -> P:
        self.parts[name] = part
        part.changed.connect(partial(self._part_changed, name))
        return part

    def get(self) -> dict[str, Any] | None:
        values = self._others | {name: part.get() for name, part in self.parts.items()}
        return {name: value for name, value in values.items() if value is not None} or None

    def touched(self) -> bool:
        """Whether anything has been typed in it. An entry that was only added is no part of the sheet."""
        typed = (part for part in self.parts.values() if not isinstance(part, OneOf | Flag))
        return any(part.get() is not None for part in typed)

    def put(self, value: Mapping[str, Any] | None) -> None:
        value = value or {}
        self._others = {name: kept for name, kept in value.items() if name not in self.parts}
        for name, part in self.parts.items():
            part.put(value.get(name))

    def blame(self, problems: list[Problem]) -> list[Problem]:
        left = [it for it in problems if not it.place or it.place[0] not in self.parts]
        for name, part in self.parts.items():
            left += deeper(part.blame(under(problems, name)), (name,))
        return left

    def last_change(self) -> Change:
        return self._change

    def reveal(self, place: Place) -> None:
        if place and place[0] in self.parts:
            self.parts[str(place[0])].reveal(place[1:])
        elif self.parts:
            next(iter(self.parts.values())).reveal(())

    def _part_changed(self, name: str) -> None:
        self._change = self.parts[name].last_change().under(name)
        self.changed.emit()


class Titled(Part):
    """A control under its title, with what is wrong with it underneath."""

    def __init__(self, title: str, control: QWidget, wide: int = 0, hint: str = "") -> None:
        """`wide` of 0 stretches."""
        super().__init__()
        self.control = control
        self.problem: QLabel = label("", "small", "harm", wrap=True)
        self.problem.hide()
        control.setAccessibleName(title or hint)
        self.setToolTip(tip(hint))
        self.setFocusProxy(control)
        heading = [label(title, "small", "muted")] if title else []
        self.setLayout(column(*heading, control, self.problem, None, gap=2))
        if wide:
            self.setFixedWidth(max(px(wide), width(title, "small") + 2))

    def sizeHint(self) -> QSize:
        return super().sizeHint().expandedTo(QSize(self.minimumWidth(), 0))

    def blame(self, problems: list[Problem]) -> list[Problem]:
        if bool(problems) != bool(self.control.property("bad")):
            self.control.setProperty("bad", bool(problems))
            self.control.style().polish(self.control)
        self.problem.setText(problems[0].message if problems else "")
        self.problem.setVisible(bool(problems))
        return []


class Line(Titled):
    """A name, a number or a formula. `empty` is what leaving it empty means; a `prompt` only asks."""

    def __init__(
        self,
        title: str,
        wide: int = 0,
        *,
        empty: str = "",
        prompt: str = "",
        hint: str = "",
        role: str = "text",
    ) -> None:
        self.edit = QLineEdit()
        super().__init__(title, self.edit, wide, hint)
        self.edit.setMaxLength(limits.TEXT_LENGTH)
        show_when_empty(self.edit, empty or prompt, is_default=bool(empty))
        self.edit.setFont(font(role))
        if role == "figure":
            self.edit.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.edit.textEdited.connect(self.changed)

    def get(self) -> Any:
        return self.edit.text().strip() or None

    def put(self, value: Any) -> None:
        self.edit.setText("" if value is None else str(value))
        self.edit.setCursorPosition(0)

    def last_change(self) -> Change:
        return Change(typed=True)

    def reveal(self, place: Place) -> None:
        self.setFocus()
        self.edit.selectAll()


class Words(Line):
    """A list, typed with commas."""

    _put: list[str]

    def get(self) -> Any:
        if self.edit.text() == ", ".join(self._put):
            return self._put or None
        return [word.strip() for word in self.edit.text().split(",") if word.strip()] or None

    def put(self, value: Any) -> None:
        self._put = list(value or ())
        super().put(", ".join(self._put))


class Prose(Titled):
    def __init__(self, title: str, lines: int = 3, *, empty: str = "") -> None:
        self.edit = QPlainTextEdit()
        super().__init__(title, self.edit)
        self.edit.setAccessibleName(title or empty)
        self.edit.setPlaceholderText(empty)
        self.edit.setTabChangesFocus(True)
        self._least = lines
        self.edit.document().documentLayout().documentSizeChanged.connect(self._grow)
        self._grow()
        self.edit.textChanged.connect(self.changed)

    def get(self) -> Any:
        return self.edit.toPlainText() or None

    def put(self, value: Any) -> None:
        self.edit.blockSignals(True)
        self.edit.setPlainText(value or "")
        self.edit.blockSignals(False)

    def last_change(self) -> Change:
        return Change(typed=True)

    def reveal(self, place: Place) -> None:
        self.setFocus()
        self.edit.moveCursor(QTextCursor.MoveOperation.End)

    def _grow(self) -> None:
        lines = round(self.edit.document().size().height())  # a plain text document is measured in lines
        self.edit.setFixedHeight(px(16 * min(max(lines, self._least), _MOST_LINES) + 20))


class Combo(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling the page must not change a value on the way.
        event.ignore()


class OneOf(Titled):
    """`options` are labels by value. The first is the default."""

    def __init__(self, title: str, options: Mapping[Any, str]) -> None:
        self.box = Combo()
        self._values = list(options)
        super().__init__(title, self.box)
        self.box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.box.addItems(list(options.values()))
        self.box.setMinimumHeight(px(25))
        self.box.activated.connect(self.changed)

    def get(self) -> Any:
        return self._values[self.box.currentIndex()]

    def put(self, value: Any) -> None:
        self.box.setCurrentIndex(self._values.index(value) if value in self._values else 0)

    def filled(self) -> bool:
        return self.box.currentIndex() > 0


class Flag(Titled):
    def __init__(self, title: str, *, level: bool = False, hint: str = "") -> None:
        """`level` drops it to stand level with fields that have titles."""
        self.box = QCheckBox(literal(title))
        super().__init__(" " if level else "", self.box, hint=hint)
        self.box.setAccessibleName(title)
        self.box.setMinimumHeight(px(25))
        self.box.clicked.connect(self.changed)

    def get(self) -> Any:
        return self.box.isChecked()

    def put(self, value: Any) -> None:
        self.box.setChecked(bool(value))


class SomeOf(Part):
    """`options` are labels by value."""

    def __init__(self, options: Mapping[str, str]) -> None:
        super().__init__()
        self.boxes = {value: QCheckBox(literal(text)) for value, text in options.items()}
        self._order: list[str] = []
        for box in self.boxes.values():
            box.clicked.connect(self.changed)
        self.setLayout(Flow(*self.boxes.values()))

    def get(self) -> Any:
        return [it for it in dict.fromkeys([*self._order, *self.boxes]) if self.boxes[it].isChecked()] or None

    def put(self, value: Any) -> None:
        self._order = [it for it in value or () if it in self.boxes]
        for name, box in self.boxes.items():
            box.setChecked(name in self._order)
