"""A painted widget as plain data. A kind of widget registers a function that words it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QAccessible, QMouseEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QWidget

Role = QAccessible.Role


class Reading(NamedTuple):
    name: str = ""  # if it is empty, a widget's own accessible name stands
    role: Role = Role.StaticText  # of a part
    rect: QRect | None = None  # of a part, within its widget; None is all of the widget
    description: str = ""
    key: str = ""
    checked: bool = False
    selected: bool = False
    press: Callable[[], object] | None = None
    parts: Sequence["Reading"] = ()
    is_sorted: bool = False  # its child widgets are read from the top left, each part in its place among them


W = TypeVar("W", bound=QWidget)
_KINDS: dict[type, tuple[Role, Callable[[Any], Reading]]] = {}


def reads(
    kind: type[W], role: Role = Role.Grouping
) -> Callable[[Callable[[W], Reading]], Callable[[W], Reading]]:
    """The function is called only while its widget is shown."""

    def register(read: Callable[[W], Reading]) -> Callable[[W], Reading]:
        _KINDS[kind] = role, read
        return read

    return register


def role_of(widget: QWidget) -> Role | None:
    """None for a widget that Qt reads by itself."""
    return next((_KINDS[it][0] for it in type(widget).__mro__ if it in _KINDS), None)


def reading_of(widget: QWidget) -> Reading:
    return next(_KINDS[it][1] for it in type(widget).__mro__ if it in _KINDS)(widget)


def listed(*words: object) -> str:
    """Leaves out what is empty or false. A comma is a pause in speech."""
    return ", ".join(str(it).replace("\n", ", ") for it in words if it)


def plain(markup: str) -> str:
    return QTextDocumentFragment.fromHtml(markup).toPlainText()


def lines(*texts: str) -> list[Reading]:
    return [Reading(text) for text in texts if text]


def click(widget: QWidget, point: QPoint) -> None:
    left, none = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
    here, on_screen = QPointF(point), QPointF(widget.mapToGlobal(point))
    for kind, held in ((QEvent.Type.MouseButtonPress, left), (QEvent.Type.MouseButtonRelease, none)):
        event = QMouseEvent(kind, here, on_screen, left, held, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(widget, event)
