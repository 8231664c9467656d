"""The fight screen with a map: it takes the middle, and the form stands over the log beside it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter

from ui.desk import Desk
from ui.fight.columns import column_sizes
from ui.fight.resolver import Resolver
from ui.map.board import Board
from ui.map.stage import FightStage
from ui.theme.look import px

_FORM_SHARE = 0.75
_NARROWEST_TRACKER = 260
_FORM_MARGINS = 24
_LEAST_LOG = 84


class _Stack(QSplitter):
    resized = Signal()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.emit()


class MapPane:
    def __init__(self, desk: Desk, columns: QSplitter, resolver: Resolver) -> None:
        self.board = Board(FightStage(desk, resolver))
        self.shown = False
        self._desk, self._columns, self._resolver = desk, columns, resolver
        self._tracker, self._form, self._log = (it for place in range(3) if (it := columns.widget(place)))
        self._least = self._tracker.minimumWidth()
        self._stack = _Stack(Qt.Orientation.Vertical)
        self._stack.setHandleWidth(columns.handleWidth())
        self._stack.setChildrenCollapsible(False)
        self._stack.splitterMoved.connect(self._keep_share)
        self._stack.resized.connect(self._share_height, Qt.ConnectionType.QueuedConnection)
        self._form_share = _FORM_SHARE
        self._put_away()

    def follow(self) -> None:
        if self.shown != (self.board.stage.fight.map is not None):
            self.shown = not self.shown
            focus = self._columns.focusWidget()
            if self.shown:
                self._put_in()
            else:
                self._take_out()
            if focus and self._columns.isVisible():
                focus.setFocus()
        self.board.refresh()
        self._share_height()

    def _share_height(self) -> None:
        """The log gives way to a long form, so that the button that takes the step stays in sight."""
        if not self._stack.isVisible():
            return
        sizes = self._stack.sizes()
        whole, needed = sum(sizes), self._resolver.needed + px(_FORM_MARGINS)
        form = max(round(whole * self._form_share), min(needed, whole - px(_LEAST_LOG)))
        if form != sizes[0]:
            self._stack.setSizes([form, whole - form])

    def _keep_share(self) -> None:
        self._form_share = self._stack.sizes()[0] / sum(self._stack.sizes())

    def _put_in(self) -> None:
        for part in (self.board, self._stack):
            self._columns.addWidget(part)
            part.show()
        self._stack.addWidget(self._form)
        self._stack.addWidget(self._log)
        self._stack.setSizes([round(10_000 * it) for it in (self._form_share, 1 - self._form_share)])
        self._tracker.setMinimumWidth(px(_NARROWEST_TRACKER))
        self._columns.setSizes(column_sizes(self._desk.preferences, "map_columns"))

    def _put_away(self) -> None:
        """Any child of a splitter is one of its columns, so they wait elsewhere."""
        for part in (self.board, self._stack):
            part.setParent(self._tracker)
            part.hide()

    def _take_out(self) -> None:
        for part in (self._form, self._log):
            self._columns.addWidget(part)
        self._put_away()
        self._tracker.setMinimumWidth(self._least)
        self._columns.setSizes(column_sizes(self._desk.preferences, "columns"))
