"""Readings as nodes of Qt's accessibility tree.

PySide cannot tell when Qt deletes an interface of its own, so none passes through Python here. Each part of a
painted widget gets a hidden child widget instead, and Qt walks, keeps and deletes those as it does any other.
"""

from itertools import combinations
from weakref import ref

from PySide6.QtCore import QPoint, QRect, QTimer
from PySide6.QtGui import QAccessible, QAccessibleEvent, QAccessibleStateChangeEvent
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QAccessibleWidget, QApplication, QWidget
from shiboken6 import isValid

from ui.screen_reader.reading import Reading, Role, plain, reading_of

_Text = QAccessible.Text
_PRESS = "Press"
_UNREAD = Reading(role=Role.Grouping)


class StandIn(QWidget):
    """Never shown. One that is left over waits, invisible to the reader, for a later part."""

    def __init__(self, parent: QWidget, painted: QWidget, place: int) -> None:
        super().__init__(parent)
        self.place = place
        self.painted = ref(painted)
        self.reading: Reading | None = None
        self.hide()
        if isinstance(parent, QAbstractScrollArea):
            self.stackUnder(parent.viewport())  # of those at a point, Qt finds the first


def stand_ins(widget: QWidget) -> list[StandIn]:
    return sorted((it for it in widget.children() if isinstance(it, StandIn)), key=lambda it: it.place)


def _stand_in_for(holder: QWidget, painted: QWidget, reading: Reading | None) -> None:
    parts, standing = reading.parts if reading else (), stand_ins(holder)
    standing += [StandIn(holder, painted, place) for place in range(len(standing), len(parts))]
    for place, stand_in in enumerate(standing):
        before, stand_in.reading = stand_in.reading, parts[place] if place < len(parts) else None
        _stand_in_for(stand_in, painted, stand_in.reading)
        _tell_of_change(stand_in, before, stand_in.reading)


def _sort_children(widget: QWidget) -> None:
    """Qt reads them as they are stacked. Where one lies over another, that order must stay."""
    rects: dict[QWidget, QRect] = {}
    for child in widget.children():
        if isinstance(child, StandIn):
            if child.reading and child.reading.rect:
                rects[child] = child.reading.rect
        elif isinstance(child, QWidget) and child.isVisible() and not child.isWindow():
            rects[child] = child.geometry()
    lines: list[list[QWidget]] = []
    for child in sorted(rects, key=lambda it: (rects[it].top(), rects[it].left())):
        if not lines or any(rects[child].top() >= rects[it].center().y() for it in lines[-1]):
            lines.append([])
        lines[-1].append(child)
    ordered = [child for line in lines for child in sorted(line, key=lambda it: rects[it].left())]
    shown = (rect for child, rect in rects.items() if not isinstance(child, StandIn))
    if ordered != list(rects) and not any(one.intersects(other) for one, other in combinations(shown, 2)):
        for child in ordered:
            child.raise_()


def _tell_of_change(widget: QWidget, before: Reading | None, now: Reading | None) -> None:
    """A screen reader remembers what it was told, until it hears of a change."""
    old, new, changed = before or _UNREAD, now or _UNREAD, QAccessible.State()
    changed.checked, changed.selected = old.checked != new.checked, old.selected != new.selected
    if changed.checked or changed.selected:
        QAccessible.updateAccessibility(QAccessibleStateChangeEvent(widget, changed))
    for differs, event in (
        (old.name != new.name, QAccessible.Event.NameChanged),
        (old.description != new.description, QAccessible.Event.DescriptionChanged),
        (now and not before, QAccessible.Event.ObjectShow),
        (before and not now, QAccessible.Event.ObjectHide),
    ):
        if differs:
            QAccessible.updateAccessibility(QAccessibleEvent(widget, event))


class _Node(QAccessibleWidget):
    """PySide keeps every interface until the app ends, so it must not keep a widget or a fight alive."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._widget = ref(widget)

    def reading(self) -> Reading | None:
        raise NotImplementedError

    def painted(self) -> QWidget | None:
        raise NotImplementedError

    def living(self) -> QWidget | None:
        widget = self._widget()
        return widget if widget is not None and isValid(widget) else None

    def text(self, kind: QAccessible.Text) -> str:
        reading = self.reading() or _UNREAD
        said = {
            _Text.Name: reading.name,
            _Text.Description: reading.description,
            _Text.Accelerator: reading.key,
        }
        text = said.get(kind) or super().text(kind)
        if kind == _Text.Description and text.startswith("<qt>"):  # Qt gives a tooltip with its markup
            text = plain(text)
            return "" if text == self.text(_Text.Name) else text
        return text

    def state(self) -> QAccessible.State:
        state, reading = super().state(), self.reading() or _UNREAD
        state.checkable = state.checked = reading.checked
        state.selectable = state.selected = reading.selected
        return state

    def actionNames(self) -> list[str]:
        return [_PRESS] * bool((self.reading() or _UNREAD).press) + super().actionNames()

    def keyBindingsForAction(self, name: str) -> list[str]:
        key = (self.reading() or _UNREAD).key
        return [key] if key and name == _PRESS else []

    def doAction(self, name: str) -> None:
        if name != _PRESS:
            super().doAction(name)
        elif widget := self.living():
            # A press may open a dialog or delete this node, so the reader gets its answer first.
            QTimer.singleShot(0, widget, lambda: self._press())

    def _press(self) -> None:
        painted, front = self.painted(), QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if not (
            painted and painted.isVisible() and painted.isEnabled() and front in (None, painted.window())
        ):
            return
        if (reading := self.reading()) and reading.press:
            reading.press()


class WidgetNode(_Node):
    def __init__(self, widget: QWidget, role: Role) -> None:
        super().__init__(widget)
        self._role = role
        self._told: Reading | None = None
        self._is_renewing = False

    def renew(self) -> None:
        widget = self.living()
        # Qt answers a change by asking about the widget again.
        if self._is_renewing or not widget or not (reading := self.reading()):
            return
        self._is_renewing = True
        try:
            _stand_in_for(widget, widget, reading)
            if reading.is_sorted:
                _sort_children(widget)
            before, self._told = self._told, reading._replace(press=None, parts=())
            _tell_of_change(widget, before or reading, reading)
        finally:
            self._is_renewing = False

    def painted(self) -> QWidget | None:
        return self.living()

    def reading(self) -> Reading | None:
        widget = self.living()
        return reading_of(widget) if widget and widget.isVisible() else None

    def state(self) -> QAccessible.State:
        state, widget = super().state(), self.living()
        if isinstance(widget, QAbstractButton) and widget.size().isEmpty():  # a form's spare one
            state.invisible = True
        return state

    def role(self) -> Role:
        return self._role

    def childCount(self) -> int:
        self.renew()
        return super().childCount()


class PartNode(_Node):
    def painted(self) -> QWidget | None:
        stand_in = self.living()
        return stand_in.painted() if isinstance(stand_in, StandIn) else None

    def reading(self) -> Reading | None:
        stand_in = self.living()
        return stand_in.reading if isinstance(stand_in, StandIn) else None

    def role(self) -> Role:
        return (self.reading() or _UNREAD).role

    def rect(self) -> QRect:
        painted, reading = self.painted(), self.reading()
        if not (painted and reading and isValid(painted) and painted.isVisible()):
            return QRect()
        return (reading.rect or painted.rect()).translated(painted.mapToGlobal(QPoint()))

    def state(self) -> QAccessible.State:
        state, painted, reading = super().state(), self.painted(), self.reading()
        if painted and reading and isValid(painted) and painted.isVisible():
            state.invisible = False
            state.offscreen = not painted.rect().intersects(reading.rect or painted.rect())
        return state
