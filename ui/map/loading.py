"""Waiting for a map's picture without holding up the window."""

from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QImage

from gm_assistant.rules.core.geometry.layout import BattleMap
from gm_assistant.services.maps.atlas import Atlas
from gm_assistant.text.catalog import tr
from ui.map.pictures import Backdrop, decoding

_POLL_MS = 30


class Loading(QObject):
    arrived = Signal()

    def __init__(self, parent: QObject, atlas: Atlas) -> None:
        super().__init__(parent)
        self._atlas = atlas
        self._digest = ""
        self._future: Future[list[QImage]] | None = None
        self._backdrop: Backdrop | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def remark(self) -> str:
        if self._future is None or self._backdrop:
            return ""
        return tr("map_ui.reading_picture" if self._timer.isActive() else "map_ui.picture_lost")

    def backdrop(self, map: BattleMap) -> Backdrop | None:
        """The same object while it is the same picture. None until `arrived`."""
        digest, box = map.picture.digest if map.picture else "", (0, 0, map.width, map.height)
        if digest != self._digest:
            self._future = decoding(digest, partial(self._atlas.picture, map)) if digest else None
            self._digest, self._backdrop = digest, None
        if self._future and not self._future.done():
            self._timer.start()
        elif self._future and self._future.result() and not (self._backdrop and self._backdrop.box == box):
            self._backdrop = Backdrop(self._future.result(), box)
        return self._backdrop

    def _poll(self) -> None:
        if self._future is None or self._future.done():
            self._timer.stop()
            self.arrived.emit()
