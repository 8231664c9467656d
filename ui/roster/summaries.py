"""A list's entries as painted lines, with the form of the open one in its place."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLayoutItem, QScrollArea, QWidget

from ui.theme.look import colour, px
from ui.widgets.labels import tip
from ui.widgets.layout import Flow
from ui.widgets.painting import CENTRE, box, width, write

NAME_WIDTH = 130
_LINE, _GAP, _CROSS = 30, 3, 30


class Summary(NamedTuple):
    name: str
    text: str
    problem: str = ""


class _Grid(Flow):
    """Equal cells, found by arithmetic. Its one widget, the form, stands in the open cell."""

    def __init__(self, cell_width: int) -> None:
        super().__init__()
        self.cells = 0
        self.opened: int | None = None
        self._cell_width = px(cell_width)

    def cell(self, index: int, room: int) -> QRect:
        across, wide, extra = self._measures(room)
        line, place = divmod(index, across)
        open_line = line if self.opened is None else self.opened // across
        top = line * px(_LINE + _GAP) + extra * (line > open_line)
        return QRect(place * (wide + px(_GAP)), top, wide, px(_LINE) + extra * (index == self.opened))

    def within(self, rect: QRect, room: int) -> list[int]:
        across, _, extra = self._measures(room)
        first, last = max(0, rect.top() - extra) // px(_LINE + _GAP), rect.bottom() // px(_LINE + _GAP)
        near = range(first * across, min(self.cells, (last + 1) * across))
        return [index for index in near if self.cell(index, room).intersects(rect)]

    def heightForWidth(self, width: int) -> int:
        across, _, extra = self._measures(width)
        return -(-self.cells // across) * px(_LINE + _GAP) + extra

    def minimumSize(self) -> QSize:
        return QSize(super().minimumSize().width(), 0)

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        return [] if self.opened is None else [(self._items[0], self.cell(self.opened, width))]

    def _measures(self, room: int) -> tuple[int, int, int]:
        """Cells to a line, their width, and by how much the open one is taller."""
        wide = self._cell_width or room
        across = max(1, (room + px(_GAP)) // max(1, wide + px(_GAP)))
        if self.opened is None:
            return across, wide, 0
        form = self._items[0]
        high = form.heightForWidth(wide) if form.hasHeightForWidth() else form.sizeHint().height()
        return across, wide, max(0, high - px(_LINE))


class Summaries(QWidget):
    """Only the lines in sight are worded and painted, so a long list costs no more than a short one."""

    picked = Signal(int, bool)  # an entry, and whether the click was past its name
    crossed = Signal(int)

    def __init__(self, title: str, summary_of: Callable[[int], Summary], value_width: int = 0) -> None:
        """With a `value_width`, the entries are names and values that stand side by side."""
        super().__init__()
        self.current = 0
        self.summary_of = summary_of
        self._value_width = value_width
        self._grid = _Grid(value_width and NAME_WIDTH + value_width + _CROSS + 2 * _GAP)
        self.setLayout(self._grid)
        self.setAccessibleName(title)
        self.setMouseTracking(True)
        self._scroll = QTimer(self, singleShot=True, interval=0)
        self._scroll.timeout.connect(self._scroll_to_current)

    @property
    def closed(self) -> list[int]:
        return [index for index in range(self._grid.cells) if index != self._grid.opened]

    def hold(self, form: QWidget) -> None:
        self._grid.addWidget(form)

    def arrange(self, cells: int, opened: int | None) -> None:
        self._grid.cells, self._grid.opened = cells, opened
        self.current = max(0, min(self.current, cells - 1))
        # Tab stops at the list only while it has no form to stop at.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if cells and opened is None else Qt.FocusPolicy.NoFocus)
        self._grid.invalidate()
        self.updateGeometry()
        self.update()

    def point_at(self, index: int) -> None:
        self.current = max(0, min(index, self._grid.cells - 1))
        if self._grid.cells and self._grid.opened is None:
            self.setAccessibleDescription(" ".join(self.summary_of(self.current)))
        self._scroll.start()
        self.update()

    def cell(self, index: int) -> QRect:
        return self._grid.cell(index, self.width())

    def cross(self, index: int) -> QRect:
        cell = self.cell(index)
        return cell.adjusted(cell.width() - px(_CROSS), 0, 0, 0)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.point_at(self.current)
        super().focusInEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        index = self._index_at(at)
        if index is None or event.button() != Qt.MouseButton.LeftButton:
            return
        if self.cross(index).contains(at):
            self.crossed.emit(index)
        else:
            self.picked.emit(index, at.x() > self.cell(index).left() + px(NAME_WIDTH))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignored: the first click has moved another entry under the pointer."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = self._index_at(event.position().toPoint())
        lines = () if index is None else self.summary_of(index)
        self.setToolTip(tip("\n".join(line[:500] for line in lines if line)))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        for index in self._grid.within(event.rect(), self.width()):
            if index != self._grid.opened:
                self._paint(painter, index)

    def _paint(self, painter: QPainter, index: int) -> None:
        cell, cross, (name, text, problem) = self.cell(index), self.cross(index), self.summary_of(index)
        focused = self.hasFocus() and index == self.current
        box(painter, cell, colour("raised"), colour("link" if focused else "harm" if problem else "line"))
        inner = cell.adjusted(px(8), 0, -cross.width(), 0)
        if self._value_width:
            named, role, ink = px(NAME_WIDTH - 8), "text", "text"
        else:
            named, role, ink = min(max(width(name, "bold"), px(182)), inner.width() // 2), "bold", "muted"
            text = problem or text
        write(painter, inner.adjusted(0, 0, named - inner.width(), 0), name, role)
        write(painter, inner.adjusted(named + px(8), 0, 0, 0), text[:500], ink="harm" if problem else ink)
        write(painter, cross, "✕", ink="muted", align=CENTRE)

    def _index_at(self, at: QPoint) -> int | None:
        found = self._grid.within(QRect(at, QSize(1, 1)), self.width())
        return next((index for index in found if index != self._grid.opened), None)

    def _scroll_to_current(self) -> None:
        bring_into_view(self, lambda: self.cell(self.current))


def bring_into_view(widget: QWidget, part: Callable[[], QRect]) -> None:
    """Scroll the page that holds the widget until this part of it is in sight."""
    area = widget.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if isinstance(area, QScrollArea) and (page := area.widget()):
        # A new height climbs to the page by one posted event for each widget on the way.
        for _ in range(8):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        rect = part()
        middle = widget.mapTo(page, rect.center())
        area.ensureVisible(0, middle.y(), 0, rect.height() // 2 + px(8))
