"""What a tool draws over the map while it is in use."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter
from textwrap import wrap
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRect, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap

from gm_assistant.rules.core.geometry.plane import Base, Point, box_of
from ui.map.strokes import blank, pen, polygon, tint
from ui.theme.look import colour, px
from ui.widgets.painting import width, write

_LINE = 16
_LETTERS = 52
_MOST_LINES = 7
_WIDEST_KEPT_RING = 120  # pixels
# A length changes with every frame, but each half of it soon comes back.
_AT_DECIMALS = re.compile(r"(?<=\d\.)(?=\d)")
_SMOOTH = QPainter.RenderHint.Antialiasing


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
    refused: bool = False


NO_SKETCH = Sketch()


class Sheet(NamedTuple):
    """What a sketch is laid on, in pixels."""

    zoom: float = 1
    left: float = 0  # where the map's own corner is
    top: float = 0
    width: int = 0
    height: int = 0
    ratio: float = 1  # of the screen's pixels to these


class Laid:
    """A sketch in pixels. `bounds` is all that it paints on."""

    def __init__(self, sketch: Sketch, sheet: Sheet) -> None:
        zoom, left, top, wide, high, ratio = sheet
        self._sketch, self._sheet, self._refused = sketch, sheet, sketch.refused
        self._line = self._in_pixels(sketch.line)
        self._rings = [
            (round(x * zoom + left), round(y * zoom + top), max(round(radius * zoom), 3))
            for (x, y), radius in sketch.rings
        ]
        self._handles = self._in_pixels(sketch.handles) if sketch.handles else []
        words = (
            _written(sketch.title, "bold", "text", ratio)
            + _written(sketch.detail, "small", "muted", ratio)
            + _written(sketch.refusal, "small", "harm", ratio)
        )
        self._words = words[:_MOST_LINES]
        self.bounds = self._note = self._place_note() if words else QRect()
        drawn = self._line + self._handles
        for x, y, radius in self._rings:
            drawn += (x - radius, y - radius), (x + radius, y + radius)
        if drawn:
            x1, y1, x2, y2 = box_of(drawn, sketch.band * zoom / 2 + px(5))
            x, y = int(max(x1, 0)), int(max(y1, 0))
            if x < wide and y < high and x2 > 0 and y2 > 0:
                self.bounds = self._note | QRect(x, y, int(min(x2, wide)) - x, int(min(y2, high)) - y)

    def _in_pixels(self, points: Sequence[Point]) -> list[Point]:
        zoom, left, top, _, _, _ = self._sheet
        return [(x * zoom + left, y * zoom + top) for x, y in points]

    def _place_note(self) -> QRect:
        """On the side away from the line."""
        (at_x, at_y), line = self._sketch.at, self._line
        zoom, left, top, across, down, _ = self._sheet
        x, y = round(at_x * zoom + left), round(at_y * zoom + top)
        wide, high = max(self._words, key=_WIDE).wide + px(14), px(_LINE) * len(self._words) + px(8)
        above, below = y - px(26) - high, y + px(34)
        comes_down = len(line) > 1 and line[-2][1] < line[-1][1]
        y = below if above < 0 or (comes_down and below + high <= down) else above
        return QRect(max(0, min(x - wide // 2, across - wide)), max(0, min(y, down - high)), wide, high)

    def paint(self, painter: QPainter) -> None:
        sketch, ink = self._sketch, "harm" if self._refused else "accent"
        painter.setRenderHint(_SMOOTH)
        painter.setPen(_stroke(ink, sketch.band * self._sheet.zoom))
        if sketch.filled:
            painter.setBrush(tint(ink, 50))
            painter.drawPolygon(polygon(self._line))
        elif sketch.band:
            painter.drawPolyline(polygon(self._line))
        else:
            for a, b in pairwise(self._line):  # Qt has a quick way with single lines
                painter.drawLine(QLineF(*a, *b))
        for stretch in sketch.slow:
            painter.setPen(pen(colour("good"), px(5)))
            painter.drawPolyline(polygon(self._in_pixels(stretch)))
        for x, y, radius in self._rings:
            if radius <= _WIDEST_KEPT_RING:
                painter.drawPixmap(x - radius - 2, y - radius - 2, _ring(radius, ink, self._sheet.ratio))
            else:
                _paint_ring(painter, QPointF(x, y), radius, ink)
        for at_x, at_y in self._handles:
            painter.fillRect(QRect(round(at_x) - px(3), round(at_y) - px(3), px(6), px(6)), colour("text"))
        if self._words:
            self._paint_note(painter, ink)

    def _paint_note(self, painter: QPainter, ink: str) -> None:
        note, rim = self._note, 2 if self._refused else 1
        painter.fillRect(note, colour(ink))
        painter.fillRect(note.adjusted(rim, rim, -rim, -rim), colour("field"))
        left, y = note.x() + px(7), note.y() + px(4)
        for line in self._words:
            for x, picture in line.pieces:
                painter.drawPixmap(left + x, y, picture)
            y += px(_LINE)


def forget_pictures() -> None:
    """The colours or the text's size have changed."""
    for kept in (_written, _piece, _ring, _stroke):
        kept.cache_clear()


class _Line(NamedTuple):
    wide: int
    pieces: list[tuple[int, QPixmap]]  # each with where it begins


_WIDE = attrgetter("wide")


@lru_cache(maxsize=256)
def _written(text: str, role: str, ink: str, ratio: float) -> list[_Line]:
    lines = []
    for line in _wrapped(text):
        x, pieces = 0, []
        for words in _AT_DECIMALS.split(line):
            wide, picture = _piece(words, role, ink, ratio)
            pieces.append((x, picture))
            x += wide - 1
        lines.append(_Line(x + 1, pieces))
    return lines


def _wrapped(text: str) -> list[str]:
    lines = text.splitlines()
    return lines if len(text) <= _LETTERS else [part for line in lines for part in wrap(line, _LETTERS)]


@lru_cache(maxsize=1024)
def _piece(text: str, role: str, ink: str, ratio: float) -> tuple[int, QPixmap]:
    """Shaping text would be most of the cost of a frame."""
    rect = QRect(0, 0, width(text, role), px(_LINE))
    pixmap = blank(rect.width(), rect.height(), ratio, colour("field"))
    with QPainter(pixmap) as painter:
        write(painter, rect, text, role, ink)
    return rect.width(), pixmap


@lru_cache(maxsize=16)
def _ring(radius: int, ink: str, ratio: float) -> QPixmap:
    pixmap = blank(2 * radius + 4, 2 * radius + 4, ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(_SMOOTH)
        _paint_ring(painter, QPointF(radius + 2, radius + 2), radius, ink)
    return pixmap


def _paint_ring(painter: QPainter, centre: QPointF, radius: int, ink: str) -> None:
    """Where a base may not go, it is crossed out."""
    painter.setBrush(tint(ink, 50))
    for role, wide in (("field", 3.5), (ink, 1.5)):
        painter.setPen(pen(colour(role), wide))
        painter.drawEllipse(centre, radius, radius)
        for way in (QPointF(0.7, 0.7), QPointF(0.7, -0.7)) if ink == "harm" else ():
            painter.drawLine(centre - way * radius, centre + way * radius)


@lru_cache(maxsize=16)
def _stroke(ink: str, band: float) -> QPen:
    """A refused path is broken as well as red."""
    stroke = pen(tint(ink, 90), band) if band else pen(colour(ink), px(2))
    if ink == "harm":
        stroke.setWidthF(px(3))
        stroke.setDashPattern([2, 1.5])
    stroke.setCapStyle(Qt.PenCapStyle.RoundCap if band else Qt.PenCapStyle.FlatCap)
    stroke.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    return stroke
