"""Portraits at the size of a tracker's row, each decoded and scaled once."""

from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QBrush, QImage, QPainter

from ui.theme.look import px


@lru_cache(maxsize=128)
def _thumbnail(image: bytes, side: int, corner: int) -> QImage:
    """Cropped from the top, where the face is. A picture that cannot be read leaves a blank."""
    made = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    made.fill(Qt.GlobalColor.transparent)
    whole = QImage.fromData(image)
    if whole.isNull():
        return made
    least = min(whole.width(), whole.height())
    square = whole.copy((whole.width() - least) // 2, 0, least, least)
    with QPainter(made) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QBrush(square.scaledToWidth(side, Qt.TransformationMode.SmoothTransformation)))
        painter.drawRoundedRect(made.rect(), corner, corner)
    return made


def paint_portrait(painter: QPainter, square: QRect, image: bytes) -> None:
    side = round(square.width() * painter.device().devicePixelRatioF())
    painter.drawImage(square, _thumbnail(image, side, px(4)))
