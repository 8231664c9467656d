"""The app's one SVG icon, in the formats that Windows and macOS want."""

import struct

from PySide6.QtCore import QBuffer, QIODevice, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from contents import ROOT

SVG = ROOT / "ui" / "theme" / "icon.svg"

_ICO_SIZES = (16, 24, 32, 48, 64, 128, 256)
_ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def ico() -> bytes:
    """Qt's own writers put one size in a file, which the system would scale badly."""
    images = [_png(size) for size in _ICO_SIZES]
    head, offset = struct.pack("<3H", 0, 1, len(images)), 6 + 16 * len(images)
    for size, image in zip(_ICO_SIZES, images, strict=True):
        head += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(image), offset)
        offset += len(image)
    return head + b"".join(images)


def icns() -> bytes:
    return _chunk(b"icns", b"".join(_chunk(kind, _png(size)) for kind, size in _ICNS_SIZES.items()))


def _chunk(kind: bytes, body: bytes) -> bytes:
    return kind + struct.pack(">I", 8 + len(body)) + body


def _png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    file = QBuffer()
    file.open(QIODevice.OpenModeFlag.WriteOnly)
    QImageWriter(file, b"png").write(image)
    return bytes(file.data().data())
