"""The part of a map's picture that the players may be given. It uses no widget, so any thread may call it."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QTransform

from gm_assistant.rules.core.geometry.plane import Box
from ui.map.pictures import Backdrop, rect_of


def cut_out(backdrop: Backdrop, box: Box, size: QSize) -> QImage:
    """That part of the map, in so many pixels. Nothing is covered yet."""
    image = _black(size)
    with QPainter(image) as painter:
        painter.setTransform(_onto(box, size))
        backdrop.paint(painter)
    return image


def masked(image: QImage, box: Box, known: Iterable[Box] | None) -> QImage:
    """`image` shows `box`. Outside a `MapView`'s `known`, its pixels are left out."""
    if known is None:
        return image
    onto, shown = _onto(box, image.size()), _black(image.size())
    with QPainter(shown) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QBrush(image))
        painter.drawRects([onto.mapRect(rect_of(it)) for it in known])
    return shown


def _black(size: QSize) -> QImage:
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.black)
    return image


def _onto(box: Box, size: QSize) -> QTransform:
    across, down = size.width() / (box[2] - box[0]), size.height() / (box[3] - box[1])
    return QTransform.fromScale(across, down).translate(-box[0], -box[1])
