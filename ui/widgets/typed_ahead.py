"""Keys typed until a dialog has the focus. Qt drops those that reach a window behind a modal one."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QWindow
from PySide6.QtWidgets import QApplication, QDialog, QWidget
from shiboken6 import isValid


class _Catcher(QObject):
    def __init__(self) -> None:
        super().__init__()
        self.keys: list[QKeyEvent] = []

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if not isinstance(watched, QWidget):
            return False
        self.keys.append(event.clone())
        return True


class _Relay(QObject):
    """The window system goes on sending keys to the window behind until it has moved the focus."""

    def __init__(self, dialog: QDialog, behind: QWindow) -> None:
        super().__init__(dialog)
        self._dialog, self._behind = dialog, behind
        # Qt works out whether a window is blocked when its transient parent is set. Its widgets stay blocked.
        dialog.windowHandle().setTransientParent(None)  # type: ignore[arg-type]
        behind.setTransientParent(behind.transientParent())
        dialog.windowHandle().setTransientParent(behind)
        behind.installEventFilter(self)
        dialog.windowHandle().activeChanged.connect(self._stop)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not self._dialog.isVisible():
            return False
        QApplication.sendEvent(self._dialog.focusWidget() or self._dialog, event)
        return True

    def _stop(self) -> None:
        if self._dialog.windowHandle().isActive():
            self._behind.removeEventFilter(self)
            self._behind.setTransientParent(self._behind.transientParent())


def open_with_typed_keys(dialog: QDialog) -> None:
    application, catcher = QApplication.instance(), _Catcher()
    assert application
    dialog.ensurePolished()
    application.installEventFilter(catcher)
    try:
        application.processEvents()
    finally:
        application.removeEventFilter(catcher)
    if not isValid(dialog):
        return  # its screen was closed meanwhile
    dialog.open()
    if behind := dialog.windowHandle().transientParent():
        _Relay(dialog, behind)
    for key in catcher.keys:
        if isValid(dialog) and dialog.isVisible():
            QApplication.sendEvent(dialog.focusWidget() or dialog, key)
