"""Keys typed while a dialog was being made. Qt drops those that reach a window behind a modal one."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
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
    for key in catcher.keys:
        if isValid(dialog) and dialog.isVisible():
            QApplication.sendEvent(dialog.focusWidget() or dialog, key)
