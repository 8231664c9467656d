"""The fight screen with a map: it takes the middle, and the form stands over the log beside it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter

from ui.desk import Desk
from ui.fight.columns import column_sizes
from ui.fight.resolver import Resolver
from ui.map.board import Board
from ui.map.stage import FightStage
from ui.theme.look import px

_FORM_AND_LOG = [3000, 1000]
_NARROWEST_TRACKER = 260
_FORM_MARGINS = 24
_LEAST_LOG = 110


class MapPane:
    def __init__(self, desk: Desk, columns: QSplitter, resolver: Resolver) -> None:
        self.board = Board(FightStage(desk, resolver))
        self.shown = False
        self._desk, self._columns, self._resolver = desk, columns, resolver
        self._tracker, self._form, self._log = (it for place in range(3) if (it := columns.widget(place)))
        self._least = self._tracker.minimumWidth()
        self._stack = QSplitter(Qt.Orientation.Vertical)
        self._stack.setHandleWidth(columns.handleWidth())
        self._stack.setChildrenCollapsible(False)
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
        # The log gives way, so that the button that takes the step stays in sight.
        needed, (form, log) = self._resolver.needed + px(_FORM_MARGINS), self._stack.sizes() or (0, 0)
        if self._stack.isVisible() and needed > form and log > px(_LEAST_LOG):
            form, log = min(needed, form + log - px(_LEAST_LOG)), form + log
            self._stack.setSizes([form, log - form])

    def _put_in(self) -> None:
        for part in (self.board, self._stack):
            self._columns.addWidget(part)
            part.show()
        self._stack.addWidget(self._form)
        self._stack.addWidget(self._log)
        self._stack.setSizes(_FORM_AND_LOG)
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
