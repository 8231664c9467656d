"""A picture from a file or the clipboard, as the journal stores it."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMimeData, Qt
from PySide6.QtGui import QImage, QPainter

from gm_assistant.formats.files import BadFile
from gm_assistant.rules.core import limits
from gm_assistant.text.catalog import tr
from ui.roster.portrait import read_picture
from ui.widgets.file_dialogs import PICTURES

# A drawing or a screenshot stays sharp; a photograph would be several times larger than it need be.
_LARGEST_PNG = 2**20


def offered(data: QMimeData) -> list[Path | QImage]:
    """The pictures in what is pasted or dropped. An address is never fetched."""
    files = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    if files:
        return [path for path in files if path.suffix.lower() in PICTURES]
    # A spreadsheet offers its cells as a picture too.
    is_text = data.hasText() and not data.hasUrls() and not data.text().startswith(("http:", "https:"))
    return [QImage(data.imageData())] if data.hasImage() and not is_text else []


def stored_form(source: Path | QImage) -> bytes:
    """Raises `BadFile`."""
    most = limits.PICTURE_PIXELS
    image = read_picture(source, most) if isinstance(source, Path) else source
    if image.isNull():
        raise BadFile(tr("roster.not_a_picture", name=tr("journal.pasted")))
    if max(image.width(), image.height()) > most:
        keep, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        image = image.scaled(most, most, keep, smooth)
    # A fresh image has none of the file's comments, which could tell the players what it shows.
    clean = _on(image, Qt.GlobalColor.transparent)
    if len(png := _encoded(clean, "PNG", -1)) <= _LARGEST_PNG:
        return png
    return _encoded(_on(image, Qt.GlobalColor.white), "JPG", 88)


def _on(image: QImage, ground: Qt.GlobalColor) -> QImage:
    made = QImage(image.size(), QImage.Format.Format_ARGB32)
    made.fill(ground)
    with QPainter(made) as painter:
        painter.drawImage(made.rect(), image)
    return made


def _encoded(image: QImage, kind: str, quality: int) -> bytes:
    file = QBuffer()
    file.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(file, kind, quality)  # type: ignore[call-overload]
    return bytes(file.data().data())
