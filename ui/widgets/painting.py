"""Shapes that several painted widgets share."""

import re
from functools import lru_cache
from typing import cast

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QStaticText

from gm_assistant.text.keyboard import written
from ui.theme.look import colour, font, metrics, px, scale

LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
CENTRE = int(Qt.AlignmentFlag.AlignCenter)
_LAST_NUMBER = re.compile(r"( \d+ /)? \d+$")


@lru_cache(maxsize=4096)
def _width(text: str, role: str, scale: int) -> int:
    return metrics(role).horizontalAdvance(text) + 1


def width(text: str, role: str = "text") -> int:
    return _width(text, role, scale())


def elided(text: str, room: int, role: str = "text") -> str:
    """A number at the end stays whole: it tells `Bog Hound 1` from `Bog Hound 2`, and may be `7 / 12`."""
    if width(text, role) <= room:
        return text
    found, tail = _LAST_NUMBER.search(text, 1), ""
    if found and width(f"{text[0]}…{found[0]}", role) <= room:
        text, tail = text[: found.start()], found[0]
        room -= width(tail, role)
    return metrics(role).elidedText(text, Qt.TextElideMode.ElideRight, room) + tail


@lru_cache(maxsize=2048)
def _shaped(text: str, role: str, room: int, scale: int) -> tuple[QStaticText, int, int]:
    """Shaping is most of the cost of drawing text, and the same words come back at every step."""
    shown = elided(" ".join(text.splitlines()), room, role)
    shaped = QStaticText(shown)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    return shaped, width(shown, role) - 1, metrics(role).height()


def write(
    painter: QPainter, rect: QRect, text: str, role: str = "text", ink: str = "text", align: int = LEFT
) -> None:
    if not text:
        return
    left, top, room, high = cast(tuple[int, int, int, int], rect.getRect())
    shaped, wide, line = _shaped(text, role, room, scale())
    left += 0 if align == LEFT else (room - wide) // (2 if align == CENTRE else 1)
    painter.setFont(font(role))
    painter.setPen(colour(ink))
    painter.drawStaticText(left, top + (high - line) // 2, shaped)


def box(
    painter: QPainter, rect: QRect, fill: QColor | None, edge: QColor | None = None, radius: int = 5
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen if edge is None else edge)
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
    corner = px(radius)
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), corner, corner)


def cap_width(key: str) -> int:
    return width(written(key), "small") + px(9)


def key_cap(painter: QPainter, x: int, middle: int, key: str, ink: str = "muted") -> None:
    rect = QRect(x, middle - px(9), cap_width(key), px(18))
    box(painter, rect, None, colour("faint" if ink == "muted" else ink), 4)
    write(painter, rect, written(key), "small", ink, CENTRE)


def picture(painter: QPainter, square: QRect, pixmap: QPixmap) -> None:
    """Cropped to fill the square; from the top, where the face is."""
    side = min(pixmap.width(), pixmap.height())
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawPixmap(square, pixmap, QRect((pixmap.width() - side) // 2, 0, side, side))
