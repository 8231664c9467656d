"""What a tool draws over the map while it is in use."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap

from gm_assistant.rules.core.geometry.plane import Point, box_of
from ui.map.notes import Stamp, forget_notes, stamp_note
from ui.map.strokes import blank, pen, polygon, tint
from ui.theme.look import colour, px

_WIDEST_KEPT_RING = 120  # pixels
_SMOOTH = QPainter.RenderHint.Antialiasing


class Sketch(NamedTuple):
    line: Sequence[Point] = ()
    filled: bool = False  # the line is an outline
    band: float = 0  # the width of a brush, in the map's units
    slow: Sequence[Sequence[Point]] = ()  # stretches of the line
    rings: Sequence[tuple[Point, float]] = ()  # each a centre and a radius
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
    """A sketch in pixels. One is made for every move of the mouse.

    It paints within the box round `bounds`, but for the width of a pen.
    """

    __slots__ = ("_ink", "_line", "_sheet", "_sketch", "_stamps", "_wide_rings", "bounds")

    def __init__(self, sketch: Sketch, sheet: Sheet) -> None:
        points, _, band, _, rings, handles, title, detail, refusal, (at_x, at_y), refused = sketch
        zoom, left, top, across, down, ratio = sheet
        self._sketch, self._sheet = sketch, sheet
        self._ink = ink = "harm" if refused else "accent"
        self._line = line = [(x * zoom + left, y * zoom + top) for x, y in points]
        self._stamps: list[Stamp] = []
        self._wide_rings: list[tuple[int, int, int]] = []
        stamps, drawn = self._stamps, line.copy()
        for (x, y), size in rings:
            x, y, radius = round(x * zoom + left), round(y * zoom + top), round(size * zoom)
            radius = radius if radius > 3 else 3
            drawn += (x - radius, y - radius), (x + radius, y + radius)
            if radius <= _WIDEST_KEPT_RING:
                stamps.append((x - radius - 2, y - radius - 2, _ring(radius, ink, ratio)))
            else:
                self._wide_rings.append((x, y, radius))
        for x, y in handles:
            drawn.append(at := (round(x * zoom + left), round(y * zoom + top)))
            stamps.append((at[0] - px(3), at[1] - px(3), _handle(ratio)))
        if band and drawn:
            x1, y1, x2, y2 = box_of(drawn, band * zoom / 2)
            drawn = [(x1, y1), (x2, y2)]
        if title or detail or refusal:
            comes_down = len(line) > 1 and line[-2][1] < line[-1][1]
            about = round(at_x * zoom + left), round(at_y * zoom + top)
            drawn += stamp_note(stamps, title, detail, refusal, ink, about, comes_down, across, down, ratio)
        self.bounds = drawn

    def paint(self, painter: QPainter) -> None:
        sketch, line, ink = self._sketch, self._line, self._ink
        zoom, left, top, _, _, _ = self._sheet
        painter.setRenderHint(_SMOOTH)
        painter.setPen(_stroke(ink, sketch.band * zoom))
        if sketch.filled:
            painter.setBrush(tint(ink, 50))
            painter.drawPolygon(polygon(line))
        elif sketch.band:
            painter.drawPolyline(polygon(line))
        else:
            for a, b in pairwise(line):  # Qt has a quick way with single lines
                painter.drawLine(QLineF(*a, *b))
        for stretch in sketch.slow:
            painter.setPen(pen(colour("good"), px(5)))
            painter.drawPolyline(polygon((x * zoom + left, y * zoom + top) for x, y in stretch))
        for x, y, radius in self._wide_rings:
            _paint_ring(painter, QPointF(x, y), radius, ink)
        for stamp in self._stamps:
            painter.drawPixmap(*stamp)


def forget_pictures() -> None:
    """The colours or the text's size have changed."""
    forget_notes()
    for kept in (_handle, _ring, _stroke):
        kept.cache_clear()


@lru_cache(maxsize=4)
def _handle(ratio: float) -> QPixmap:
    return blank(px(6), px(6), ratio, colour("text"))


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
