"""Pens and labels for the map."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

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
    return QPolygonF([QPointF(*it) for it in points])


def tag(painter: QPainter, middle: QPoint, text: str, ink: str = "text", role: str = "small") -> None:
    """Words that can be read over any picture. The painter is in pixels."""
    rect = QRect(0, 0, min(width(text, role), px(320)) + px(8), px(16 if role == "small" else 24))
    rect.moveCenter(middle)
    box(painter, rect, tint("panel", 205), None, 3)
    write(painter, rect, text, role, ink, CENTRE)
