"""The session's notices as a Qt signal, and other threads' requests run in Qt's loop."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication

from gm_assistant.services.session.notices import Changed, Notice
from gm_assistant.services.session.session import Session

_RETRY_MS = 50


def _is_asking() -> bool:
    """A dialog with `lets_play_go_on` asks nothing about the fight, and may stay open for minutes."""
    if QApplication.activeModalWidget() is None:
        return False
    modal = (it for it in QApplication.topLevelWidgets() if it.isModal() and it.isVisible())
    return not all(getattr(it, "lets_play_go_on", False) for it in modal)


class SessionLink(QObject):
    noticed = Signal(object)  # a `Notice`
    stored = Signal()  # a request has taken a step
    _woken = Signal()

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._fight_changed = False
        self._linked = True
        self.serving = False  # what changes now is not the GM's doing
        self._stop = session.listen(self._tell)
        self._retry = QTimer(self, interval=_RETRY_MS, singleShot=True)
        self._retry.timeout.connect(self._drain)
        self._woken.connect(self._drain, Qt.ConnectionType.QueuedConnection)
        session.inbox.wake_by(self._woken.emit)

    def unlink(self) -> None:
        """Requests wait for the next link."""
        self._linked = False
        self._session.inbox.wake_by(None)
        self._stop()

    def _tell(self, notice: Notice) -> None:
        self._fight_changed |= Changed.FIGHT in notice.changed
        self.noticed.emit(notice)

    def _drain(self) -> None:
        if not self._linked:
            return
        # Set first, so that a request that fails does not strand the rest.
        self._retry.start()
        if _is_asking():
            return  # what the dialog asks about must not change under it
        self._fight_changed, self.serving = False, True
        try:
            if self._session.drain():
                self._retry.stop()
        finally:
            self.serving = False
        if self._fight_changed:
            self.stored.emit()
