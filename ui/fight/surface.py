"""A form that is described anew after every key, and reuses its widgets so that nothing flickers or waits."""

from collections.abc import Callable
from itertools import pairwise
from typing import TypeVar, cast

from PySide6.QtCore import QEvent, QMargins, QRect, QRegularExpression, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QEnterEvent,
    QFocusEvent,
    QPainter,
    QPaintEvent,
    QRegularExpressionValidator,
    QResizeEvent,
)
from PySide6.QtWidgets import QLineEdit, QWidget

from gm_assistant.rules.core import limits
from ui.fight.chart import LossChart
from ui.theme.look import font, px
from ui.widgets.buttons import Button, Face
from ui.widgets.labels import show_when_empty
from ui.widgets.painting import elided, width, write
from ui.widgets.paragraph import Paragraph

W = TypeVar("W", bound=QWidget)
_BY_TAB, _NO_FOCUS = Qt.FocusPolicy.TabFocus, Qt.FocusPolicy.NoFocus
_OVERHANG = QMargins(2, 0, 2, 0)  # in some fonts a letter reaches out of its box
_ALLOWED = {
    "die": r"[0-9]{0,6}",
    "dice": r"[0-9 ,]{0,600}",
    "signed_dice": r"[0-9 ,\-−]{0,600}",
    "number": r"[+\-−]?[0-9]{0,7}",
    "change": r"=?[+\-−]?[0-9]{0,7}",
}


class Field(QLineEdit):
    """`kind` is `text`, or else one of those for numbers, which leave the letters free to be keys."""

    def __init__(self, id: str, kind: str) -> None:
        super().__init__()
        self.id, self.kind = id, kind
        self.on_edit: Callable[[str], object] = lambda text: None
        self.setMaxLength(limits.TEXT_LENGTH)
        if kind in _ALLOWED:
            self.setValidator(QRegularExpressionValidator(QRegularExpression(_ALLOWED[kind]), self))
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFont(font("text"))
        self.textEdited.connect(self._edited)

    def _edited(self, text: str) -> None:
        self.on_edit(text)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if isinstance(surface := self.parent(), FormSurface):
            surface.field_focused.emit()


class _FormButton(Button):
    """The surface paints it. A step changes a dozen, and Qt takes far longer over a widget than a picture."""

    def __init__(self) -> None:
        super().__init__()
        self.setUpdatesEnabled(False)
        self.takes_tab = True

    def enterEvent(self, event: QEnterEvent) -> None:
        self._show_state()

    def leaveEvent(self, event: QEvent) -> None:
        self._show_state()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._show_state()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._show_state()

    def _show_state(self) -> None:
        if surface := self.parentWidget():
            surface.update(self.geometry())


_STAND_BY = (_FormButton, Field, Paragraph, LossChart)


class FormSurface(QWidget):
    """Between `begin` and `end`, things are put left to right and wrap like words."""

    resized = Signal()
    field_focused = Signal()
    rule_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.shown: dict[str, QWidget] = {}
        self._pool: dict[str, QWidget] = {}
        self._before: dict[str, QWidget] = {}
        self._texts: list[tuple[QRect, str, str, str]] = []
        self.texts = self._texts  # as last painted, each with its role and ink
        self._x = self._y = self._line = self._width = 0
        self._buttons: list[tuple[QRect, Face, _FormButton]] = []
        self._placed = self._buttons
        self._keyed: dict[str, int] = {}  # how many buttons have each key
        self._standing_by: dict[str, Qt.FocusPolicy] = {}  # each with how it takes the focus when in use
        self._stops: list[QWidget] = []

    @property
    def room(self) -> int:
        return self.width() - self._x

    @property
    def focused_field(self) -> Field | None:
        focus = self.focusWidget()
        return focus if isinstance(focus, Field) else None

    @property
    def top(self) -> int:
        return self._y

    def begin(self) -> None:
        self._before, self.shown, self._texts = self.shown, {}, []
        self._buttons, self._keyed = [], {}
        self._x = self._y = self._line = 0
        self._width = self.width()

    def end(self) -> None:
        self.new_line(0)
        for id, widget in self._before.items():
            if id not in self.shown:
                if widget.hasFocus():
                    self.setFocus()
                self._put_away(id, widget)
        if list(self.shown) != list(self._before):
            stops = [it for it in self.shown.values() if it.focusPolicy() & _BY_TAB]
            if stops != self._stops:
                self._stops = stops
                for first, second in pairwise([self, *stops]):
                    QWidget.setTabOrder(first, second)
        if self._texts != self.texts:
            for rect, *_ in set(self._texts).symmetric_difference(self.texts):
                self.update(rect + _OVERHANG)
            self.texts = self._texts
        before = {button: (rect, face) for rect, face, button in self._placed}
        for rect, face, button in self._buttons:
            if (was := before.pop(button, None)) != (rect, face):
                self.update(rect)
                if was and was[0] != rect:
                    self.update(was[0])
        for rect, _ in before.values():
            self.update(rect)
        self._placed = self._buttons
        self.setMinimumHeight(self._y)

    def _put_away(self, id: str, widget: QWidget) -> None:
        """With no size, and not hidden: to show it again, Qt would ask the display where the pointer is."""
        has_popup = isinstance(widget, Field) and widget.kind == "text"
        if has_popup or QAccessible.isActive() or not isinstance(widget, _STAND_BY):
            widget.hide()
            return
        if isinstance(widget, _FormButton):
            widget.on_click = None
        self._standing_by[id] = policy = widget.focusPolicy()
        if policy != _NO_FOCUS:
            widget.setFocusPolicy(_NO_FOCUS)
        widget.resize(0, 0)

    def hide_unused(self) -> None:
        """For a screen reader that starts in mid-fight, and would read what stands by."""
        while self._standing_by:
            id, policy = self._standing_by.popitem()
            self._pool[id].hide()
            self._pool[id].setFocusPolicy(policy)

    def new_line(self, gap: int = 6) -> None:
        if self._line:
            self._x, self._y, self._line = 0, self._y + self._line + px(gap), 0

    def take(self, wide: int, high: int, gap: int = 6) -> QRect:
        wide = min(wide, self._width)
        if wide > self._width - self._x:
            self.new_line()
        rect = QRect(self._x, self._y, wide, high)
        self._x, self._line = self._x + wide + px(gap), max(self._line, high)
        return rect

    def write(self, rect: QRect, text: str, role: str = "text", ink: str = "text") -> None:
        self._texts.append((rect, elided(text, rect.width(), role), role, ink))

    def text(self, text: str, role: str = "text", ink: str = "text", high: int = 30) -> None:
        self.write(self.take(width(text, role), px(high)), text, role, ink)

    def title(self, text: str) -> None:
        """In smaller letters rather than cut short."""
        fitting = (role for role in ("title", "large") if width(text, role) <= self.width())
        self.text(text, next(fitting, "bold"))

    def aside(self, text: str, role: str = "small") -> None:
        """Beside what came last, or else close under it."""
        if width(text, role) <= self.room:
            self.text(text, role, "muted")
        elif text:
            self.new_line(0)
            self.text(text, "small", "muted", 15)

    def caption(self, text: str, ink: str = "muted") -> None:
        self.new_line(10)
        self.text(text, "caption", ink, 16)
        self.new_line(3)

    def paragraph(self, id: str, markup: str, role: str = "text") -> None:
        self.new_line()
        label = self.kept(id, lambda: Paragraph(self.rule_clicked.emit, role))
        label.setText(markup)
        self.put(id, label, self.take(self.width(), label.heightForWidth(self.width())))
        self.new_line()

    def button(
        self, face: Face, on_click: Callable[[], object], *, wide: int = 0, tab: bool = False, gap: int = 6
    ) -> Button:
        """`tab` is for a button that no key of its own reaches."""
        # By its key, so that one widget stays the same button from step to step, and has little to change.
        key = "number" if face.key.isdecimal() else face.key
        self._keyed[key] = count = self._keyed.get(key, 0) + 1
        id = f"button:{key}:{count}"
        button = self.kept(id, _FormButton)
        button.wear(face)
        button.on_click = on_click
        size = button.sizeHint()
        rect = self.take(wide or size.width(), size.height(), gap)
        self._buttons.append((rect, face, button))
        self.put(id, button, rect)
        if tab != button.takes_tab:
            button.takes_tab = tab
            button.setFocusPolicy(_BY_TAB if tab else _NO_FOCUS)
        return button

    def field(
        self,
        id: str,
        kind: str,
        rect: QRect,
        text: str,
        on_edit: Callable[[str], object],
        name: str,
        hint: str,
        *,
        is_default: bool = False,
    ) -> Field:
        field = self.kept(f"{kind}:{id}", lambda: Field(id, kind))
        field.on_edit = on_edit
        if field.text() != text:
            field.setText(text)
        field.setAccessibleName(name)
        show_when_empty(field, hint, is_default=is_default)
        self.put(f"{kind}:{id}", field, rect)
        return field

    def focus(self, id: str) -> Field | None:
        for widget in self.shown.values():
            if isinstance(widget, Field) and widget.id == id:
                widget.setFocus()
                widget.selectAll()
                return widget
        return None

    def kept(self, id: str, make: Callable[[], W]) -> W:
        if id not in self._pool:
            self._pool[id] = make()
            self._pool[id].setParent(self)
        return cast(W, self._pool[id])

    def put(self, id: str, widget: QWidget, rect: QRect) -> None:
        self.shown[id] = widget
        widget.setGeometry(rect)
        if id in self._before:
            return
        if (policy := self._standing_by.pop(id, None)) is None:
            widget.show()
        elif policy != _NO_FOCUS:
            widget.setFocusPolicy(policy)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, region = QPainter(self), event.region()
        for rect, text, role, ink in self.texts:
            if region.intersects(rect + _OVERHANG):
                write(painter, rect, text, role, ink)
        ratio = self.devicePixelRatioF()
        for rect, _, button in self._placed:
            if region.intersects(rect):
                painter.drawPixmap(rect.topLeft(), button.picture(rect.width(), rect.height(), ratio))
