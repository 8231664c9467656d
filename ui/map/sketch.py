"""What a tool draws over the map while it is in use."""

from collections.abc import Sequence
from textwrap import wrap
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QTransform

from gm_assistant.rules.core.geometry.plane import Base, Point
from ui.map.strokes import pen, polygon, tint
from ui.theme.look import colour, px
from ui.widgets.painting import width, write

_LINE = 16
_LETTERS = 52
_MOST_LINES = 7


class Sketch(NamedTuple):
    line: Sequence[Point] = ()
    filled: bool = False  # the line is an outline
    band: float = 0  # the width of a brush, in the map's units
    slow: Sequence[Sequence[Point]] = ()  # stretches of the line
    rings: Sequence[Base] = ()
    handles: Sequence[Point] = ()
    title: str = ""
    detail: str = ""
    refusal: str = ""
    at: Point = (0, 0)  # what the words are about


class Laid:
    """A sketch in pixels. `bounds` is all that it paints on."""

    def __init__(self, sketch: Sketch, onto: QTransform, room: QRect) -> None:
        zoom = onto.m11()
        self._filled, self._band = sketch.filled, sketch.band * zoom
        self._ink = "harm" if sketch.refusal else "accent"
        self._line = onto.map(polygon(sketch.line))
        self._slow = [onto.map(polygon(it)) for it in sketch.slow]
        self._rings = [
            _square(onto.map(QPointF(*it.centre)), max(it.radius * zoom, 3)) for it in sketch.rings
        ]
        self._handles = [_square(onto.map(QPointF(*it)), px(3)) for it in sketch.handles]
        parts = (
            (sketch.title, "bold", "text"),
            (sketch.detail, "small", "muted"),
            (sketch.refusal, "small", "harm"),
        )
        self._words = [(line, role, ink) for text, role, ink in parts for line in _lines(text)][:_MOST_LINES]
        comes_down = len(sketch.line) > 1 and sketch.line[-2][1] < sketch.line[-1][1]
        self._note = self._place_note(onto.map(QPointF(*sketch.at)).toPoint(), room, comes_down)
        drawn = self._line.boundingRect().adjusted(-1, -1, 1, 1) if sketch.line else QRectF()
        for square in (*self._rings, *self._handles):
            drawn |= square
        edge = self._band / 2 + px(4)
        around = QRectF() if drawn.isNull() else drawn.adjusted(-edge, -edge, edge, edge) & QRectF(room)
        self.bounds = (around.toAlignedRect(), self._note)

    def _place_note(self, beside: QPoint, room: QRect, comes_down: bool) -> QRect:
        """On the side away from the line."""
        if not self._words:
            return QRect()
        wide = max(width(text, role) for text, role, _ in self._words) + px(14)
        high = px(_LINE) * len(self._words) + px(8)
        above, below = beside.y() - px(26) - high, beside.y() + px(34)
        y = below if above < 0 or (comes_down and below + high <= room.height()) else above
        x = max(0, min(beside.x() - wide // 2, room.width() - wide))
        return QRect(x, max(0, min(y, room.height() - high)), wide, high)

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        stroke = pen(tint(self._ink, 90), self._band) if self._band else pen(colour(self._ink), px(2))
        stroke.setCapStyle(Qt.PenCapStyle.RoundCap if self._band else Qt.PenCapStyle.FlatCap)
        stroke.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(stroke)
        painter.setBrush(tint(self._ink, 50))
        if self._filled:
            painter.drawPolygon(self._line)
        else:
            painter.drawPolyline(self._line)
        for stretch in self._slow:
            painter.setPen(pen(colour("good"), px(5)))
            painter.drawPolyline(stretch)
        painter.setPen(colour(self._ink))
        for ring in self._rings:
            painter.drawEllipse(ring)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for handle in self._handles:
            painter.fillRect(handle, colour("text"))
        if self._words:
            painter.setBrush(colour("field"))
            painter.drawRect(self._note.adjusted(0, 0, -1, -1))
        line = QRect(self._note.x() + px(7), self._note.y() + px(4), self._note.width(), px(_LINE))
        for text, role, ink in self._words:
            write(painter, line, text, role, ink)
            line.translate(0, px(_LINE))


def _lines(text: str) -> list[str]:
    return wrap(text, _LETTERS) if len(text) > _LETTERS else text.splitlines()


def _square(centre: QPointF, half: float) -> QRectF:
    return QRectF(centre.x() - half, centre.y() - half, 2 * half, 2 * half)
