"""Work that the GM's key must not wait for."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer


class AfterPaint(QTimer):
    """Its delay is counted from when the loop is next free, so a slow key does not use it up."""

    def __init__(self, parent: QObject, delay_ms: int, work: Callable[[], object]) -> None:
        super().__init__(parent, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._delay_ms, self._work = delay_ms, work
        self._is_due = True
        self.timeout.connect(self._go_on)

    def ask(self) -> None:
        """Asking again before it has run changes nothing."""
        if not self.isActive():
            self._is_due = False
            self.start(0)

    def run_in(self, delay_ms: int) -> None:
        """Without waiting for a repaint."""
        self._is_due = True
        self.start(delay_ms)

    def _go_on(self) -> None:
        if self._is_due:
            self._work()
        else:
            self.run_in(self._delay_ms)
