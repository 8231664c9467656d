"""How a combatant looks on the map."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPainterPath, QPixmap

from gm_assistant.rules.core.geometry.plane import Point
from ui.map.strokes import blank, pen, tag, tag_rect
from ui.theme.look import colour, font, px, side_colour
from ui.widgets.painting import CENTRE, elided, picture

_LEAST_RADIUS = 8  # so that its number can be read
_ROOM_FOR_WORDS = 22
_MOST_DOTS = 4


class Look(NamedTuple):
    sign: str  # its number, or the start of its name
    side: int
    life: float | None  # how full its bar is
    portrait: bytes | None = None
    states: tuple[str, ...] = ()
    down: bool = False
    turn: bool = False
    faint: bool = False  # hidden, or not on the map yet
    note: str = ""  # such as how far it has gone
    selected: bool = False
    target: bool = False
    name: str = ""  # for a screen reader, where no tooltip gives it


class Standing(NamedTuple):
    at: Point
    radius: float
    look: Look


def radius_shown(radius: float, zoom: float) -> int:
    return min(max(px(_LEAST_RADIUS), round(radius * zoom)), 400)


@lru_cache(maxsize=64)
def _portrait(image: bytes) -> QPixmap:
    pixmap = QPixmap()
    pixmap.loadFromData(image)
    return pixmap


class Pictures(NamedTuple):
    """The first two have the base's centre in their middle. No trimmings may cover a neighbour's face."""

    trimmings: QPixmap
    face: QPixmap
    caption: QPixmap | None  # it goes wherever there is room


def token_pictures(look: Look, radius: int, ratio: float) -> Pictures:
    roomy = radius >= px(_ROOM_FOR_WORDS)
    told = (look.note if roomy or look.turn or look.selected else "", *(look.states if roomy else ()))
    words = elided(" · ".join(filter(None, told)), max(px(110), 3 * radius), "small")
    half, down = radius + px(8), radius + px(11)  # a portrait's number stands over its rim
    opacity = 0.55 if look.down else 0.75 if look.faint else 1
    caption = _caption(words, opacity, ratio) if words else None
    pictures = Pictures(blank(2 * half, 2 * down, ratio), blank(2 * half, 2 * half, ratio), caption)
    with QPainter(pictures.trimmings) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(half, down)
        _paint_rings(painter, look, radius)
        painter.setOpacity(opacity)
        if look.life is not None and not look.down:
            bar = QRectF(-radius, radius + px(4), 2 * radius, px(4))
            painter.fillRect(bar, colour("field"))
            bar.setWidth(bar.width() * min(look.life, 1))
            painter.fillRect(bar, colour("good" if look.life > 1 / 3 else "harm"))
        # Also beside a caption, since a crowd may leave no room for that.
        painter.setPen(colour("field"))
        painter.setBrush(colour("meter"))
        for place in range(min(len(look.states), _MOST_DOTS)):
            painter.drawEllipse(QPointF(radius - place * px(5), -radius - px(2)), px(2.6), px(2.6))
    with QPainter(pictures.face) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(half, half)
        painter.setOpacity(opacity)
        _paint_base(painter, look, radius)
    return pictures


def _caption(words: str, opacity: float, ratio: float) -> QPixmap:
    room = tag_rect(words)
    pixmap = blank(room.width(), room.height(), ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(opacity)
        tag(painter, room.center(), words)
    return pixmap


def _paint_rings(painter: QPainter, look: Look, radius: int) -> None:
    """The turn is a ring and a pointer, a target has cross hairs, and the selection is dashed."""
    far = radius + px(3)
    if look.turn or look.selected:
        painter.setPen(pen(colour("accent" if look.turn else "text"), px(2), dashed=not look.turn))
        painter.drawEllipse(QPointF(), far, far)
    if look.turn:
        painter.setBrush(colour("accent"))
        painter.drawPolygon([QPoint(0, -far - 1), QPoint(-px(3), -far - px(6)), QPoint(px(3), -far - px(6))])
    if look.target:
        painter.setPen(pen(colour("harm"), px(3)))
        for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            painter.drawLine(QPointF(x, y) * radius * 0.7, QPointF(x, y) * (radius * 0.7 + px(6)))


def _paint_base(painter: QPainter, look: Look, radius: int) -> None:
    square, rim = QRect(-radius, -radius, 2 * radius, 2 * radius), max(2, radius // 7)
    painter.setPen(pen(side_colour(look.side), rim, dashed=look.faint))
    painter.setBrush(colour("field"))
    painter.drawEllipse(QPointF(), radius - rim / 2, radius - rim / 2)
    if look.portrait and radius >= px(12):
        disc = QPainterPath()
        disc.addEllipse(QPointF(), radius - rim, radius - rim)
        painter.setClipPath(disc)
        picture(painter, square, _portrait(look.portrait))
        painter.setClipping(False)
        tag(painter, QPoint(-radius * 2 // 3, -radius * 2 // 3), look.sign)
    else:
        face = QFont(font("bold"))
        face.setPixelSize(
            max(px(9), radius * (12 if len(look.sign) < 2 else 9 if len(look.sign) < 3 else 7) // 10)
        )
        painter.setFont(face)
        painter.setPen(colour("text"))
        painter.drawText(square, CENTRE | Qt.TextFlag.TextDontClip, look.sign)
    if look.down:
        painter.setPen(pen(colour("harm"), rim))
        painter.drawLine(QPointF(-0.7, 0.7) * radius, QPointF(0.7, -0.7) * radius)
