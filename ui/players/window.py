"""The players' window. It is given a `PlayerView` and nothing else, so it never holds a secret."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
)
from PySide6.QtWidgets import QWidget

from gm_assistant.services.viewers.player_view import PlayerRow, PlayerView
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.tracker import Heading
from ui.theme.look import colour, font, side_colour
from ui.widgets.keys import key_name
from ui.widgets.painting import CENTRE, LEFT, RIGHT, box, picture

# Everything is drawn on a page of this height, and scaled to the window.
_HEIGHT = 720
_MARGIN = 24
_TOP = 96
_ROWS = 12


@lru_cache(maxsize=64)
def _pixmap(image: bytes) -> QPixmap:
    pixmap = QPixmap()
    pixmap.loadFromData(image)
    return pixmap


def _say(
    painter: QPainter,
    rect: QRect,
    text: str,
    size: int,
    ink: str = "text",
    align: int = LEFT,
    bold: bool = False,
) -> None:
    """Text that is too long shrinks by up to a third before it is cut."""
    face = QFont(font("bold" if bold else "text"))
    face.setPixelSize(size)
    wide = QFontMetrics(face).horizontalAdvance(text)
    if wide > rect.width():
        face.setPixelSize(max(size * 2 // 3, size * rect.width() // wide - 1))
    painter.setFont(face)
    painter.setPen(colour(ink))
    shown = QFontMetrics(face).elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    painter.drawText(rect, align | Qt.TextFlag.TextSingleLine, shown)


def rows_that_fit(rows: Sequence[PlayerRow], room: int) -> list[PlayerRow]:
    """In their order: who acts now and next, the players' own side, and the foes around the turn."""
    now = next((place for place, row in enumerate(rows) if row.now), 0)
    first = max(0, now - 2)

    def need(place: int) -> tuple[bool, bool, bool, int]:
        row = rows[place]
        return not (row.now or row.next), row.foe, place < first, abs(place - first)

    return [rows[place] for place in sorted(sorted(range(len(rows)), key=need)[:room])]


class PlayerWindow(QWidget):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.view = PlayerView(Heading(""))
        # The GM's keys go on reaching the fight, even after this window was dragged to the TV.
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(480, 270)
        self.resize(960, 540)

    def show_view(self, view: PlayerView) -> None:
        self.view = view
        self.setWindowTitle(tr("players.title"))
        self.setAccessibleName(", ".join([view.heading.title, *(row.name for row in view.rows)]))
        self.update()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = key_name(event)
        if key == "F8":
            self.close()
        elif key == "F11" or (key == "Esc" and self.isFullScreen()):
            self.toggle_full_screen()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.toggle_full_screen()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, view = QPainter(self), self.view
        painter.fillRect(self.rect(), colour("window"))
        scale = min(self.height() / _HEIGHT, self.width() / 1100)
        painter.scale(scale, scale)
        page = QRect(0, 0, round(self.width() / scale), round(self.height() / scale))
        page.adjust(_MARGIN, 0, -_MARGIN, -_MARGIN)
        if not view.rows:
            _say(painter, page, view.heading.title, 48, "muted", CENTRE)
            return
        half = page.width() * 11 // 20
        _say(painter, QRect(page.x(), 12, half, 72), view.heading.title, 54, bold=True)
        _say(
            painter,
            QRect(page.x() + half, 12, page.width() - half, 72),
            view.heading.subtitle,
            40,
            "muted",
            RIGHT,
        )
        self._paint_order(painter, QRect(page.x(), _TOP, half, page.bottom() - _TOP))
        self._paint_news(painter, page.adjusted(half + _MARGIN, _TOP, 0, 0))

    def _paint_order(self, painter: QPainter, rect: QRect) -> None:
        rows = self.view.rows
        room = _ROWS if len(rows) <= _ROWS else _ROWS - 1
        high = min(84, rect.height() // min(len(rows), _ROWS))
        for place, row in enumerate(rows_that_fit(rows, room)):
            _paint_row(painter, QRect(rect.x(), rect.y() + place * high, rect.width(), high - 4), row)
        if len(rows) > room:
            more = tr("players.more", count=len(rows) - room)
            _say(painter, QRect(rect.x(), rect.y() + room * high, rect.width(), high), more, 26, "muted")

    def _paint_news(self, painter: QPainter, rect: QRect) -> None:
        view, x, y, wide = self.view, rect.x(), rect.y(), rect.width()
        for word, size, row in (
            ("now", 46, next((row for row in view.rows if row.now), None)),
            ("next", 32, next((row for row in view.rows if row.next), None)),
        ):
            if row:
                side = size * 2 + 4 if row.portrait else 0
                if row.portrait:
                    picture(painter, QRect(x + wide - side, y, side, side), _pixmap(row.portrait))
                _say(painter, QRect(x, y, wide, 28), tr(f"players.{word}"), 22, "muted")
                name = QRect(x, y + 28, wide - side, size + 14)
                _say(painter, name, row.name, size, "accent" if row.now else "text", bold=True)
                y += size + 58
        if view.casting:
            _say(painter, QRect(x, y, wide, 28), tr("players.casting"), 22, "muted")
            y += 32
        for casting in view.casting[:4]:
            left = tr("players.rounds", rounds=casting.rounds_left)
            box(painter, QRect(x, y, wide, 40), colour("magic"))
            _say(painter, QRect(x + 10, y, wide - 150, 40), f"{casting.caster}: {casting.name}", 24)
            _say(painter, QRect(x + wide - 140, y, 130, 40), left, 24, align=RIGHT, bold=True)
            y += 44
        face = QFont(font("text"))
        face.setPixelSize(28)
        painter.setFont(face)
        painter.setPen(colour("text"))
        lines, room = [line.text for line in view.last], QRect(x, y + 12, wide, rect.bottom() - y - 12)
        flags = Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap
        while len(lines) > 1 and not room.contains(painter.boundingRect(room, flags, "\n".join(lines))):
            lines.pop()
        painter.drawText(room, flags, "\n".join(lines))


def _paint_row(painter: QPainter, rect: QRect, row: PlayerRow) -> None:
    box(painter, rect, colour("accent_fill" if row.now else "panel"), colour("accent" if row.now else "line"))
    painter.fillRect(rect.x() + 1, rect.y() + 3, 6, rect.height() - 6, side_colour(row.side))
    size, ink = min(34, rect.height() * 3 // 5), "faint" if row.down else "text"
    inner = rect.adjusted(14, 3, -10, -3)
    if row.portrait:
        picture(painter, QRect(inner.x(), inner.y(), inner.height(), inner.height()), _pixmap(row.portrait))
        inner.adjust(inner.height() + 10, 0, 0, 0)
    life = QRect(inner.right() - 150, inner.center().y() - 15, 150, 32)
    if row.life_share is not None:
        box(painter, life, colour("plain"))
        filled = QRect(life.x(), life.y(), round(life.width() * row.life_share), life.height())
        if row.life_share:
            box(painter, filled, colour("life" if row.life_share > 1 / 3 else "life_low"))
    _say(painter, life, row.life, 22, ink, CENTRE)
    inner.setRight(life.left() - 8)
    chips = " · ".join(row.chips)
    name = ("▸ " if row.now else "") + row.name
    if chips and inner.height() >= 56:
        _say(painter, inner.adjusted(0, 0, 0, -24), name, min(size, 30), ink, bold=row.now)
        _say(painter, inner.adjusted(0, inner.height() - 26, 0, 0), chips, 20, "muted")
        return
    named = inner.width() * 11 // 20 if chips else inner.width()
    _say(painter, QRect(inner.x(), inner.y(), named, inner.height()), name, size, ink, bold=row.now)
    if chips:
        _say(painter, inner.adjusted(named + 6, 0, 0, 0), chips, 20, "muted", RIGHT)
