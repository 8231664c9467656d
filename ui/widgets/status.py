"""A line for the status bar, from a widget that has no desk."""

from PySide6.QtCore import QEvent


class StatusLine(QEvent):
    """Of a type of its own, so that the window need not look at each of Qt's events in Python."""

    def __init__(self, text: str) -> None:
        super().__init__(QEvent.Type.User)
        self.text = text
