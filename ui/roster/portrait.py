"""A sheet's portrait: any picture, scaled down before it is stored."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QSize, Qt, Signal
from PySide6.QtGui import QImage, QImageReader, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractButton

from gm_assistant.formats.files import BadFile
from gm_assistant.rules.core import limits
from gm_assistant.text.catalog import tr
from ui.theme.look import colour, px
from ui.widgets.file_dialogs import PICTURES, Place, chosen, file_dialog, usual_folder
from ui.widgets.labels import tip
from ui.widgets.menus import MenuItem, menu_of
from ui.widgets.messages import tell
from ui.widgets.painting import CENTRE, box, picture, write

_MOST_MEGAPIXELS = 150


def read_picture(path: Path, most: int) -> QImage:
    """Scaled down to so many pixels a side. Raises `BadFile`."""
    if not path.exists():
        raise BadFile(tr("files.missing"))
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > _MOST_MEGAPIXELS * 10**6:
        measures = {"width": size.width(), "height": size.height(), "limit": _MOST_MEGAPIXELS}
        raise BadFile(tr("files.huge_picture", name=path.name, **measures))
    if max(size.width(), size.height()) > most:
        reader.setScaledSize(
            size.scaled(most, most, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        )
    # Most formats are unpacked whole before they are scaled, at up to 8 bytes a pixel.
    usual = QImageReader.allocationLimit()
    QImageReader.setAllocationLimit(_MOST_MEGAPIXELS * 8)
    try:
        image = reader.read()
    finally:
        QImageReader.setAllocationLimit(usual)
    if image.isNull():
        raise BadFile(tr("roster.not_a_picture", name=path.name))
    return image


def portrait_from(path: Path) -> bytes:
    """Raises `BadFile`."""
    image = read_picture(path, limits.PORTRAIT_PIXELS)
    stored = QBuffer()
    stored.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(stored, "PNG" if image.hasAlphaChannel() else "JPG", -1 if image.hasAlphaChannel() else 88)  # type: ignore[call-overload]
    return bytes(stored.data().data())


class Portrait(QAbstractButton):
    chosen = Signal(object)  # the image's bytes, or None

    def __init__(self) -> None:
        super().__init__()
        self.pixmap = QPixmap()
        self.setFixedSize(px(104), px(104))
        self.setAccessibleName(tr("roster.portrait"))
        self.setToolTip(tip(tr("roster.portrait_hint")))
        self.clicked.connect(self._offer)

    def show_image(self, image: bytes | None) -> None:
        self.pixmap = QPixmap()
        if image:
            self.pixmap.loadFromData(image)
        self.update()

    def take_file(self, path: Path) -> None:
        try:
            self.chosen.emit(portrait_from(path))
        except BadFile as error:
            tell(self, str(error))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        box(painter, self.rect(), colour("field"), colour("link" if self.hasFocus() else "line"))
        if self.pixmap.isNull():
            write(painter, self.rect(), "+ " + tr("roster.portrait"), "small", "muted", CENTRE)
        else:
            picture(painter, self.rect().adjusted(2, 2, -2, -2), self.pixmap)

    def _offer(self) -> None:
        if self.pixmap.isNull():
            self._browse()
            return
        remove = MenuItem(tr("roster.remove_entry"), "", lambda: self.chosen.emit(None))
        menu_of(self, [MenuItem(tr("fight.change"), "", self._browse), remove]).popup(
            self.mapToGlobal(self.rect().center())
        )

    def _browse(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in PICTURES)
        pictures = f"{tr('roster.pictures')} ({patterns})"
        folder = usual_folder(Place.PicturesLocation)
        if path := chosen(file_dialog(self, tr("roster.portrait"), [pictures], folder)):
            self.take_file(path)
