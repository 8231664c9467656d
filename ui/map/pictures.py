"""A map's picture: decoded off the window's thread, and kept in several sizes. It uses no widget."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.geometry.plane import Box

LONGEST_SIDE = 6_000
_SMALLEST_SIDE = 700
_KEPT = 2
_DEEPEST_PIXEL = 8  # in bytes

worker = ThreadPoolExecutor(1, "map pictures")
_decoded: dict[str, Future[list[QImage]]] = {}


class Backdrop(NamedTuple):
    """A picture in falling sizes, and the part of the map that it covers."""

    sizes: Sequence[QImage]
    box: Box

    def paint(self, painter: QPainter) -> None:
        """The painter is in the map's units."""
        target = rect_of(self.box)
        needed = painter.deviceTransform().mapRect(target).width()
        image = next((it for it in reversed(self.sizes) if it.width() >= needed), self.sizes[0])
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(target, image)


def rect_of(box: Box) -> QRectF:
    return QRectF(box[0], box[1], box[2] - box[0], box[3] - box[1])


def decode(data: bytes | None) -> list[QImage]:
    """Each half the size of the one before. Empty if it cannot be decoded."""
    buffer = QBuffer()
    buffer.setData(QByteArray(data or b""))
    reader = QImageReader(buffer)
    if max(reader.size().width(), reader.size().height()) > LONGEST_SIDE:
        size = reader.size().scaled(LONGEST_SIDE, LONGEST_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(size.expandedTo(QSize(1, 1)))
    # Qt reads a PNG whole before it scales it, and its limit is for the whole program.
    usual = QImageReader.allocationLimit()
    QImageReader.setAllocationLimit(limits.MAP_PICTURE_PIXELS * _DEEPEST_PIXEL // 2**20 + 1)
    try:
        image = reader.read()
    finally:
        QImageReader.setAllocationLimit(usual)
    if image.isNull():
        return []
    clear = image.hasAlphaChannel()
    image.convertTo(QImage.Format.Format_ARGB32_Premultiplied if clear else QImage.Format.Format_RGB32)
    sizes = [image]
    while max(image.width(), image.height()) > 2 * _SMALLEST_SIDE:
        half = (image.size() / 2).expandedTo(QSize(1, 1))
        image = image.scaled(half, mode=Qt.TransformationMode.SmoothTransformation)
        sizes.append(image)
    return sizes


def decoding(digest: str, read: Callable[[], bytes | None]) -> Future[list[QImage]]:
    """`read` is called here, and only for a picture that is not among the last few."""
    future = _decoded.pop(digest, None)
    if future is None or (future.done() and not future.result()):
        future = worker.submit(decode, read())
    _decoded[digest] = future
    for old in list(_decoded)[:-_KEPT]:
        del _decoded[old]
    return future
