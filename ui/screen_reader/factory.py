"""Makes the nodes that a screen reader asks for, and keeps them up to date as the windows are painted."""

from functools import cache

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QAccessibleInterface
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from ui.screen_reader import controls, fight, maps, players, round_form  # noqa: F401 (they register)
from ui.screen_reader.announcing import Announcer
from ui.screen_reader.interfaces import PartNode, StandIn, WidgetNode
from ui.screen_reader.reading import role_of
from ui.window.workspace import Workspace

_PAUSE_MS = 60


class Follower(QObject):
    def __init__(self) -> None:
        super().__init__(QApplication.instance())
        # Qt owns them. Python would delete one a second time if it dropped the last reference.
        self._nodes: list[WidgetNode | PartNode] = []
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.follow)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self.follow_soon)

    def keep(self, node: WidgetNode | PartNode) -> QAccessibleInterface:
        self._nodes.append(node)
        self.follow_soon()
        return node

    def follow_soon(self) -> None:
        if not self._pause.isActive():
            self._pause.start()

    def follow(self) -> None:
        self._nodes = [it for it in self._nodes if isValid(it)]
        if front := QApplication.activeWindow():
            front.installEventFilter(self)
        for node in [it for it in self._nodes if isinstance(it, WidgetNode)]:
            if (widget := node.living()) and widget.isVisible():
                widget.window().installEventFilter(self)
                node.renew()
                if isinstance(widget, Workspace):
                    (widget.findChild(Announcer) or Announcer(widget, self.follow_soon)).follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest:
            self.follow_soon()
        return False


@cache
def follower() -> Follower:
    return Follower()


def interface_of(asked: QObject) -> QAccessibleInterface | None:
    if isinstance(asked, StandIn):
        return follower().keep(PartNode(asked))
    if isinstance(asked, QWidget) and (role := role_of(asked)):
        return follower().keep(WidgetNode(asked, role))
    return None
