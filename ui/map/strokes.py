"""Pens and labels for the map."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF

from gm_assistant.rules.core.geometry.plane import Point
from ui.theme.look import colour, px
from ui.widgets.painting import CENTRE, box, width, write


def tint(role: str, alpha: int) -> QColor:
    made = QColor(colour(role))
    made.setAlpha(alpha)
    return made


def pen(ink: QColor, wide: float = 1, *, dashed: bool = False) -> QPen:
    """As wide on the screen at any zoom."""
    made = QPen(ink, wide, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
    made.setCosmetic(True)
    return made


def polygon(points: Iterable[Point]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])


def blank(wide: int, high: int, ratio: float, fill: QColor | None = None) -> QPixmap:
    """Sharp on a screen with so many pixels to each of ours."""
    pixmap = QPixmap(round(wide * ratio), round(high * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent if fill is None else fill)
    return pixmap


def tag_rect(text: str, role: str = "small") -> QRect:
    return QRect(0, 0, min(width(text, role), px(320)) + px(8), px(16 if role == "small" else 24))


def tag(painter: QPainter, middle: QPoint, text: str, ink: str = "text", role: str = "small") -> None:
    """Words that can be read over any picture. The painter is in pixels."""
    rect = tag_rect(text, role)
    rect.moveCenter(middle)
    box(painter, rect, tint("panel", 205), None, 3)
    write(painter, rect, text, role, ink, CENTRE)
