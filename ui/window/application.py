"""macOS names the file to open in an event, where other systems put it on the command line."""

from collections.abc import Collection
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from ui.theme import look
from ui.window.main import MainWindow

_RETRY_MS = 200


class FileRequests(QObject):
    """A request waits for the window, and for any dialog that the GM is answering."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._window: MainWindow | None = None
        self._ignored: Collection[str] = ()
        self._waiting: list[str] = []

    def lead_to(self, window: MainWindow, ignored: Collection[str] = ()) -> None:
        self._window, self._ignored = window, ignored
        QTimer.singleShot(0, self, self._open)

    def take(self, event: QFileOpenEvent) -> None:
        self._waiting.append(event.file())
        QTimer.singleShot(0, self, self._open)

    def _open(self) -> None:
        files = [file for file in self._waiting if file and file not in self._ignored]
        if self._window is None or not files:
            return
        if QApplication.activeModalWidget():
            QTimer.singleShot(_RETRY_MS, self, self._open)
            return
        self._waiting = []
        self._window.open_campaign(Path(files[-1]))


class Application(QApplication):
    """Not an event filter, which would pass every event of every widget through Python."""

    def __init__(self, words: list[str]) -> None:
        # `setStyle` would build a second style, and load its many enums.
        super().__init__([*words, "-style", look.STYLE])
        self.setProperty(look.STYLED, True)
        self.files = FileRequests(self)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.files.take(event)
            return True
        return super().event(event)
