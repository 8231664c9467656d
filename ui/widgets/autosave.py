"""When what is being typed is stored."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

PAUSE_MS = 400
# With the write itself, a kill then costs less than a second of typing.
LONGEST_MS = 700


class Autosave(QObject):
    """Calls `save` at the first pause in the typing, and also when no pause comes."""

    def __init__(self, parent: QObject, save: Callable[[], object]) -> None:
        super().__init__(parent)
        self._save = save
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._longest = QTimer(self, singleShot=True, interval=LONGEST_MS)
        for timer in (self._pause, self._longest):
            timer.timeout.connect(self._due)

    def typed(self) -> None:
        self._pause.start()
        if not self._longest.isActive():
            self._longest.start()

    def stop(self) -> None:
        self._pause.stop()
        self._longest.stop()

    def _due(self) -> None:
        self.stop()
        self._save()
