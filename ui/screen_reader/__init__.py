"""What a screen reader is told. Only this file is loaded until one asks."""

from functools import cache

from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible, QAccessibleInterface


@cache
def answer_screen_readers() -> None:
    """Call it before the first widget is made, since Qt keeps the interface that it gets first."""
    QAccessible.installFactory(_interface_of)


def _interface_of(kind: str, asked: QObject) -> QAccessibleInterface | None:
    """Qt calls it for each of an object's classes in turn, and uses its own if none is given."""
    if kind != type(asked).__name__ or not type(asked).__module__.startswith("ui."):
        return None
    from ui.screen_reader.factory import interface_of

    return interface_of(asked)
