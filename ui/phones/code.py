"""The link as a QR code."""

from functools import lru_cache

import segno
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gm_assistant.text.catalog import tr


def short(link: str) -> str:
    """As it is typed into a browser."""
    return link.removeprefix("http://").rstrip("/")


@lru_cache(maxsize=4)
def _modules(link: str) -> QImage:
    """Black on white in either theme, and with its blank margin: a camera needs both."""
    rows = [bytes(0 if dark else 255 for dark in row) for row in segno.make_qr(link).matrix_iter(border=4)]
    return QImage(b"".join(rows), len(rows), len(rows), len(rows), QImage.Format.Format_Grayscale8).copy()


def paint_code(painter: QPainter, square: QRect, link: str) -> None:
    """Each module is a whole number of the screen's pixels, so that all are equal."""
    modules, ratio = _modules(link), painter.device().devicePixelRatioF()
    side = max(1, int(square.width() * ratio) // modules.width()) * modules.width() / ratio
    inset = int((square.width() - side) / 2)
    painter.fillRect(square, Qt.GlobalColor.white)
    painter.drawImage(QRectF(square.x() + inset, square.y() + inset, side, side), modules)


class Code(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.link = ""
        self.setAccessibleName(tr("phones.code"))
        self.setMinimumSize(140, 140)

    def show_link(self, link: str) -> None:
        if link != self.link:
            self.link = link
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(self.width(), self.height())
        square = QRect((self.width() - side) // 2, (self.height() - side) // 2, side, side)
        paint_code(QPainter(self), square, self.link)
