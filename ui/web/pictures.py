"""A picture as a phone gets it: small, with the fog blacked out, and without what its file said besides.

It uses no widget. Call it off the window's thread.
"""

from functools import lru_cache
from threading import Lock

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter

from gm_assistant.services.seats.pictures import Picture
from ui.map.masking import masked
from ui.map.pictures import decode

_QUALITY = 82
# Six phones ask for one picture at once, and only the first should pay for it.
_one_at_a_time = Lock()


def encoded(picture: Picture) -> tuple[str, bytes]:
    """Its media type and bytes. One that cannot be decoded is a black dot."""
    with _one_at_a_time:
        return _encoded(picture)


@lru_cache(maxsize=32)
def _encoded(picture: Picture) -> tuple[str, bytes]:
    if picture.box:
        image = masked(_small_map(picture.data, picture.longest_side), picture.box, picture.known)
    else:
        image = _small(picture.data, picture.longest_side)
    kind, buffer = "png" if image.hasAlphaChannel() else "jpeg", QBuffer()
    writer = QImageWriter(buffer, kind.encode())
    writer.setQuality(_QUALITY if kind == "jpeg" else -1)
    writer.write(image)
    return f"image/{kind}", bytes(buffer.data().data())


def _small(data: bytes, side: int) -> QImage:
    sizes = decode(data)
    if not sizes:
        dot = QImage(1, 1, QImage.Format.Format_RGB32)
        dot.fill(Qt.GlobalColor.black)
        return dot
    image = sizes[0]
    if max(image.width(), image.height()) > side:
        size = image.size().scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        image = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    # Qt would write the file's comments back, so only the pixels are copied.
    bare = QImage(image.size(), image.format())
    bare.fill(0)
    with QPainter(bare) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        painter.drawImage(bare.rect(), image)
    return bare


_small_map = lru_cache(maxsize=1)(_small)
