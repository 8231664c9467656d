"""Rows, columns and panels."""

from typing import Self

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from ui.theme.look import colour, px
from ui.widgets.labels import label
from ui.widgets.painting import box

# None is empty space that stretches; a pair gives a stretch factor.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def _filled(layout: QBoxLayout, items: tuple[Item, ...], gap: int, margin: int) -> QBoxLayout:
    layout.setSpacing(px(gap))
    layout.setContentsMargins(*[px(margin)] * 4)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, stretch)
        else:
            layout.addLayout(part, stretch)
    return layout


def row(*items: Item, gap: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margin)


def column(*items: Item, gap: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margin)


def holder(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def give_viewport(area: QAbstractScrollArea) -> None:
    """Asked for a widget that Qt made, PySide loads every widget class to learn which it is."""
    viewport = QWidget()
    viewport.setBackgroundRole(QPalette.ColorRole.Base)
    viewport.setAutoFillBackground(True)
    if isinstance(area, QTextBrowser):
        # Its layout would go on measuring for the viewport that is deleted.
        area.document().documentLayout().setPaintDevice(viewport)
        viewport.setMouseTracking(True)
    area.setViewport(viewport)


class Panel(QWidget):
    def __init__(self, *items: Item, gap: int = 6, margin: int = 10, fill: str = "panel") -> None:
        super().__init__()
        self._fill = fill
        self.setLayout(column(*items, gap=gap, margin=margin))

    def on_the_backdrop(self) -> Self:
        """It paints its own corners, so that Qt need not paint each widget behind it."""
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        return self

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, corner = QPainter(self), px(6)
        if self.rect().adjusted(corner, corner, -corner, -corner).contains(event.rect()):
            painter.fillRect(event.rect(), colour(self._fill))
        else:
            if self.testAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent):
                painter.fillRect(event.rect(), colour("window"))
            box(painter, self.rect(), colour(self._fill), colour("line"), 6)


class Backdrop(QWidget):
    """What the panels stand on."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.setLayout(column(content))

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(event.rect(), colour("window"))


def list_and_page(side: QWidget, page: QWidget) -> QBoxLayout:
    """On a narrow screen the list gives way, so that the page need not scroll sideways."""
    side.setMinimumWidth(px(240))
    side.setMaximumWidth(px(320))
    return row((side, 4), (page, 9))


def empty_state(text: str, *buttons: QWidget) -> QWidget:
    """What a screen with nothing on it says to do next."""
    words = label(text, "large", "muted", wrap=True)
    words.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return holder(column(None, words, row(None, *buttons, None), None, gap=14, margin=30))


class Flow(QLayout):
    """Left to right, going on to the next line when there is no room."""

    def __init__(self, *widgets: QWidget, gap: int = 6) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap = px(gap)
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((rect.bottom() + 1 for _, rect in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.minimumSize())
        return size

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        places = []
        x = y = tallest = 0
        for item in self._items:
            if item.isEmpty():
                continue
            wide = min(item.sizeHint().width(), width)
            high = item.heightForWidth(wide) if item.hasHeightForWidth() else item.sizeHint().height()
            if x and x + wide > width:
                x, y, tallest = 0, y + tallest + self._gap, 0
            places.append((item, QRect(x, y, wide, high)))
            x, tallest = x + wide + self._gap, max(tallest, high)
        return places
