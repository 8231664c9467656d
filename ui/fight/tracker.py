"""Everyone in the fight, in order, with what each has left."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from gm_assistant.text.catalog import tr
from gm_assistant.views.core.presenter import Presenter
from gm_assistant.views.core.tracker import Row
from ui.fight.tracker_row import ONE_LINE_FROM, ROW_HEIGHT, Columns, Look, look_of
from ui.theme.look import colour, px
from ui.widgets.labels import tip
from ui.widgets.painting import width
from ui.widgets.rows import Rows


class Tracker(Rows):
    picked = Signal(str)
    selected = Signal(str)
    dropped = Signal(str, str)
    menu_asked = Signal(str, QPoint)

    def __init__(
        self, presenter: Presenter[Any], portrait_of: Callable[[int], bytes | None], *, in_rounds: bool
    ) -> None:
        super().__init__(tr("fight.tracker"), ROW_HEIGHT)
        self.ids: list[str] = []
        self.columns = Columns(presenter, in_rounds)
        self.titles = Titles(self)
        self._presenter = presenter
        self._fight: Any = None
        self._portrait_of = portrait_of
        self._portraits: dict[str, bytes | None] = {}
        self._rows: dict[str, Row] = {}  # of the present fight; most outlast a step
        self._looks: dict[str, tuple[object, Look]] = {}  # of those rows, each with its marks
        self._sides: list[str] = []
        self._next = self._actor = self._over = ""
        self._targets: Collection[str] = ()
        self._painted: dict[int, Look] = {}
        self._pressed: tuple[str, QPoint] | None = None
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # So that Qt scrolls the rows that are there, and paints nothing behind them.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_fight(self, fight: Any, actor: str, targets: Collection[str]) -> None:
        moved = fight is not self._fight
        follow = moved or actor != self._actor
        if moved:
            ids = list(self._presenter.order(fight))
            self._rows = self._rows_that_hold(fight)
            self._looks = {id: kept for id, kept in self._looks.items() if id in self._rows}
            self._fight, self._sides = fight, fight.sides()
            self._next = next(iter(self._presenter.upcoming(fight)), "")
            if ids != self.ids:
                self.ids, self._painted = ids, {}
                self.names.setStringList([fight.who[id].name for id in ids])
                if self._portraits.keys() != fight.who.keys():
                    self.columns.longest_name = max((width(it.name) for it in fight.who.values()), default=0)
                    self.read_portraits()
        self._actor, self._targets = actor, targets
        if follow and actor in fight.who:
            place = self.ids.index(actor)
            top, high = self.verticalOffset(), self.columns.height
            if not top <= place * high <= top + self.viewport().height() - 2 * high:
                is_above = place * high < top
                self.scrollTo(self.names.index(place if is_above else min(place + 1, len(self.ids) - 1)))
                if self.verticalOffset() > place * high:  # there is room for one row only
                    self.scrollTo(self.names.index(place))
        self._repaint_changed()

    def read_portraits(self) -> None:
        """When someone joins or leaves, or the GM comes back from the roster."""
        everyone = self._fight.who.values() if self._fight else ()
        found = {
            one.id: None if one.sheet_id is None else self._portrait_of(one.sheet_id) for one in everyone
        }
        if found != self._portraits:
            self._portraits, self._painted = found, {}
            self.columns.has_portraits = any(found.values())
            self.viewport().update()
            self.titles.update()

    def _rows_that_hold(self, fight: Any) -> dict[str, Row]:
        before, setting = self._fight, self._presenter.row_setting
        if before is None or setting(before) != setting(fight):
            return {}
        return {id: row for id, row in self._rows.items() if fight.who.get(id) is before.who[id]}

    def look(self, place: int) -> Look:
        id = self.ids[place]
        one, row = self._fight.who[id], self._rows.get(id)
        if row is None:
            row = self._rows[id] = self._presenter.row(self._fight, id)
        marks = (id == self._next, id in (self._actor, self._over), id in self._targets)
        side, portrait = self._sides.index(one.side), self._portraits.get(id)
        rest = (marks, side, portrait, id == self._fight.turn)
        kept = self._looks.get(id)
        if kept is None or kept[0] != rest:
            kept = self._looks[id] = (rest, look_of(row, self._fight, id, side, *marks, portrait))
        return kept[1]

    def paintEvent(self, event: QPaintEvent) -> None:
        """The table only scrolls: its own painting costs more than the rows'."""
        viewport, region = self.viewport(), event.region()
        painter, wide, high = QPainter(viewport), viewport.width(), self.columns.height
        top, ratio = -self.verticalOffset(), self.devicePixelRatioF()
        painter.fillRect(event.rect(), colour("panel"))
        for place in self._in_sight():
            if region.intersects(QRect(0, top + place * high, wide, high)):
                look = self._painted[place] = self._painted.get(place) or self.look(place)
                self.columns.paint(painter, top + place * high, wide, look, ratio)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        id = self._at(event.position().toPoint())
        if id and event.button() == Qt.MouseButton.RightButton:
            self.menu_asked.emit(id, event.globalPosition().toPoint())
        elif id:
            self._pressed = (id, event.position().toPoint())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if self._pressed and (at - self._pressed[1]).manhattanLength() > QApplication.startDragDistance():
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self._over = self._at(at)
            self._repaint_changed()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed, self._over = self._pressed, None, ""
        self.viewport().unsetCursor()
        self._repaint_changed()
        id = self._at(event.position().toPoint())
        if pressed and id == pressed[0]:
            self.picked.emit(id)
        elif pressed and id:
            self.dropped.emit(pressed[0], id)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if id := self._at(event.position().toPoint()):
            self.selected.emit(id)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (id := self._at(event.pos())):
            QToolTip.showText(event.globalPos(), tip(self.in_words(id)), self)
            return True
        return super().viewportEvent(event)

    def in_words(self, id: str) -> str:
        return self.columns.in_words(self.look(self.ids.index(id)), self.meanings(id))

    def meanings(self, id: str) -> Mapping[str, str]:
        return self._presenter.chip_meanings(self._fight, id)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Only the pane's width changes the height of the rows."""
        self.columns.tall = self.width() < px(ONE_LINE_FROM)
        if self.columns.height != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setDefaultSectionSize(self.columns.height)
        super().resizeEvent(event)

    def _at(self, point: QPoint) -> str:
        place = self.rowAt(point.y())
        return self.ids[place] if 0 <= place < len(self.ids) else ""

    def _in_sight(self) -> range:
        top, high = self.verticalOffset(), self.columns.height
        return range(top // high, min(len(self.ids), (top + self.viewport().height()) // high + 1))

    def _repaint_changed(self) -> None:
        before, self._painted = self._painted, {place: self.look(place) for place in self._in_sight()}
        viewport, top, high = self.viewport(), -self.verticalOffset(), self.columns.height
        for place, look in self._painted.items():
            if (was := before.get(place)) is not look and was != look:
                viewport.update(0, top + place * high, viewport.width(), high)


class Titles(QWidget):
    def __init__(self, tracker: Tracker) -> None:
        super().__init__()
        self.tracker = tracker
        self.setFixedHeight(px(16))
        tracker.verticalScrollBar().rangeChanged.connect(self._range_changed)

    def sizeHint(self) -> QSize:
        return QSize(px(300), px(16))

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = QRect(0, 0, self.tracker.viewport().width(), self.height())
        self.tracker.columns.paint_titles(QPainter(self), rect)

    def _range_changed(self) -> None:
        self.update()
