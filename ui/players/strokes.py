"""Text and pictures on the players' page."""

from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPixmap

from ui.theme.look import colour, font
from ui.widgets.painting import LEFT


@lru_cache(maxsize=64)
def pixmap_of(image: bytes) -> QPixmap:
    pixmap = QPixmap()
    pixmap.loadFromData(image)
    return pixmap


def face_of(size: int, bold: bool = False) -> QFont:
    face = QFont(font("bold" if bold else "text"))
    face.setPixelSize(size)
    return face


def say(
    painter: QPainter,
    rect: QRect,
    text: str,
    size: int,
    ink: str = "text",
    align: int = LEFT,
    bold: bool = False,
) -> None:
    """Text that is too long shrinks by up to a third before it is cut."""
    face = face_of(size, bold)
    wide = QFontMetrics(face).horizontalAdvance(text)
    if wide > rect.width():
        face.setPixelSize(max(size * 2 // 3, size * rect.width() // max(1, wide) - 1))
    painter.setFont(face)
    painter.setPen(colour(ink))
    shown = QFontMetrics(face).elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    painter.drawText(rect, align | Qt.TextFlag.TextSingleLine, shown)
