"""The code and the address on the players' window: over all of it, or in a corner."""

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gm_assistant.text.catalog import tr
from ui.phones.code import paint_code, short
from ui.players.strokes import say
from ui.theme.look import colour
from ui.widgets.painting import CENTRE, box


class Invitation(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.link, self.large = "", False
        self._window = window
        self.setAccessibleName(tr("phones.code"))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        window.installEventFilter(self)

    def show_link(self, link: str, *, large: bool) -> None:
        if (link, large) != (self.link, self.large):
            self.link, self.large = link, large
            self._place()
            self.update()
        self.raise_()
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, wide, high = QPainter(self), self.width(), self.height()
        line = high // 8
        if self.large:
            painter.fillRect(self.rect(), colour("window"))
            say(painter, QRect(0, 0, wide, line), tr("phones.join"), line // 2, align=CENTRE, bold=True)
            top, side = line, min(wide, high - 5 * line // 2)
        else:
            box(painter, self.rect(), colour("panel"), colour("line"), 6)
            top, side = line // 3, high - 4 * line // 3
        paint_code(painter, QRect((wide - side) // 2, top, side, side), self.link)
        below = QRect(4, top + side, wide - 8, high - top - side)
        say(painter, below, short(self.link), line * 3 // 5, "accent", CENTRE, bold=True)

    def _place(self) -> None:
        room = self._window.rect()
        if not self.large:
            high = room.height() * 3 // 10
            wide = high * 3 // 2
            room = QRect(room.width() - wide - 8, room.height() - high - 8, wide, high)
        self.setGeometry(room)
