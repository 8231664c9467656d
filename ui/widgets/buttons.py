"""The app's button: its text is never markup, and it shows its key."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from gm_assistant.text.keyboard import is_mac, written
from ui.theme.look import colour, px, scale
from ui.widgets.labels import tip
from ui.widgets.painting import CENTRE, box, cap_width, key_cap, width, write
from ui.widgets.stamps import stamp

Tone = Literal["plain", "chosen", "main", "flat", "tab"]
_WIDEST_LABEL = 260
STACKED_HEIGHT = 38


class Face(NamedTuple):
    label: str
    key: str = ""
    tone: Tone = "plain"
    barred: bool = False  # not allowed by the rules, but still there to be forced
    note: str = ""
    figure: str = ""  # a large number, which makes the button a card
    hint: str = ""
    stacked: str = ""  # the role of a label that stands over its key and note, to save width
    small: bool = False  # in small print, for a bar that lacks room


def _under(face: Face) -> str:
    return " · ".join(filter(None, (written(face.key), face.note)))


def _hint(face: Face) -> str:
    return face.hint or (face.label if width(face.label) > px(_WIDEST_LABEL) else "")


def _padding(face: Face) -> int:
    return px(5 if face.small else 7 if face.figure else 9)


def _print(face: Face) -> tuple[str, int]:
    """The label's role, and the height of its line."""
    return ("small", 24) if face.small else ("text", 30)


def size_of(face: Face) -> QSize:
    return _size(face, scale(), is_mac())


@lru_cache(maxsize=1024)
def _size(face: Face, scale: int, mac: bool) -> QSize:
    if face.stacked:
        wide = min(max(width(face.label, face.stacked), width(_under(face), "small")), px(_WIDEST_LABEL))
        return QSize(max(wide + px(12), px(40)), px(STACKED_HEIGHT))
    cap = cap_width(face.key) + px(6) if face.key else 0
    role, line = _print(face)
    named, notes = min(width(face.label, role), px(_WIDEST_LABEL)), face.note.split("\n") if face.note else []
    # A narrow card has its key beside the figure.
    lines = (named, width(face.figure, "figure") + cap) if face.figure else (named + cap,)
    wide = max([*lines, *(width(it, "small") for it in notes)]) + 2 * _padding(face)
    return QSize(wide, px(line + 14 * len(notes) + 24 * bool(face.figure)))


class Button(QAbstractButton):
    def __init__(
        self,
        label: str = "",
        on_click: Callable[[], object] | None = None,
        *,
        key: str = "",
        tone: Tone = "plain",
        hint: str = "",
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self.on_click = on_click
        self.face = Face("")
        self._size, self._tip = QSize(), ""
        self.wear(Face(label, key, tone, hint=hint))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._clicked)

    def wear(self, face: Face) -> None:
        if self.face.small:
            face = face._replace(small=True)
        self._put_on(face)

    def set_small(self, small: bool) -> None:
        """It holds for the faces that it wears later too."""
        self._put_on(self.face._replace(small=small))

    def _put_on(self, face: Face) -> None:
        before, self.face = self.face, face
        if face == before:
            return
        if (face.label, face.hint) != (before.label, before.hint):
            self.setAccessibleName(face.label if any(map(str.isalnum, face.label)) else face.hint)
        size = size_of(face)
        if size is not self._size and size != self._size:
            self._size = size
            self.updateGeometry()
        self._write_tip()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._write_tip()

    def _write_tip(self) -> None:
        """One that is squeezed tells there what it cannot show."""
        face = self.face
        words = _hint(face)
        if self.width() < self._size.width() and self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            words = "\n".join(dict.fromkeys(filter(None, (face.label, face.note, words))))
        if words != self._tip:
            self._tip = words
            self.setToolTip(tip(words))

    def sizeHint(self) -> QSize:
        return self._size

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).drawPixmap(0, 0, self.picture(self.width(), self.height(), self.devicePixelRatioF()))

    def picture(self, wide: int, high: int, ratio: float) -> QPixmap:
        enabled = self.isEnabled()
        state = (enabled, enabled and self.underMouse(), self.hasFocus(), is_mac())
        return stamp(wide, high, ratio, "", _paint, self.face, *state)

    def _clicked(self) -> None:
        if self.on_click:
            self.on_click()


def _paint(
    painter: QPainter, rect: QRect, face: Face, enabled: bool, lit: bool, focused: bool, mac: bool
) -> None:
    """`mac` is for the stamp's sake: keys are written otherwise there."""
    ink = "faint" if face.barred or not enabled else "text"
    if face.tone == "main" and ink == "text":
        box(painter, rect, colour("accent").lighter(110 if lit else 100))
        ink = "on_accent"
    elif face.tone == "chosen":
        box(painter, rect, colour("accent_fill"), colour("accent"))
        # The bar marks the choice for those who cannot tell the colours apart.
        painter.fillRect(px(6), rect.height() - px(3), rect.width() - px(12), px(2), colour("accent"))
    elif face.tone == "tab":
        painter.fillRect(px(6), rect.height() - px(2), rect.width() - px(12), px(2), colour("accent"))
    elif face.tone != "flat":
        box(painter, rect, colour("hover" if lit else "raised"), colour("line"))
    elif lit:
        box(painter, rect, colour("hover"))
    elif enabled:
        ink = "muted"
    if focused:
        box(painter, rect.adjusted(1, 1, -1, -1), None, colour("link"))
    if face.stacked:
        _paint_stacked(painter, rect, face, ink)
        return
    x, cap_ink = _padding(face), "muted" if ink == "text" else ink
    room = rect.width() - 2 * x
    cap = cap_width(face.key) + px(6) if face.key else 0
    lowered = bool(face.figure) and width(face.label) + cap > room
    role, high = _print(face)
    named = min(width(face.label, role), room if lowered else room - cap)
    write(painter, QRect(x, 0, named, px(high)), face.label, role, ink)
    if face.key and lowered:
        key_cap(painter, x + room - cap_width(face.key), px(38), face.key, cap_ink)
    elif face.key:
        key_cap(painter, x + named + px(6), px(high / 2), face.key, cap_ink)
    if face.figure:
        write(painter, QRect(x, px(26), room, px(24)), face.figure, "figure", ink)
    for line, note in enumerate(reversed(face.note.split("\n"))):
        if note:
            write(
                painter,
                QRect(x, rect.height() - px(20 + 14 * line), room, px(16)),
                note,
                "small",
                "muted",
            )


def _paint_stacked(painter: QPainter, rect: QRect, face: Face, ink: str) -> None:
    top = QRect(px(3), px(2), rect.width() - px(6), px(16) if face.key else rect.height() - px(4))
    write(painter, top, face.label, face.stacked, ink, CENTRE)
    write(
        painter, top.translated(0, px(16)), _under(face), "small", "muted" if ink == "text" else ink, CENTRE
    )
