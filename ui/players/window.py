"""The players' window. It is given a `PlayerView` and nothing else, so it never holds a secret."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QWidget

from gm_assistant.services.viewers.player_view import PlayerRow, PlayerView
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.tracker import Heading
from ui.players.rows import paint_row, weight_of
from ui.players.sides import MOST_ROWS, paint_side
from ui.players.strokes import face_of, pixmap_of, say
from ui.theme.look import colour
from ui.widgets.keys import key_name
from ui.widgets.painting import CENTRE, RIGHT, box, picture

# Everything is drawn on a page of this height, and scaled to the window.
_HEIGHT = 720
_MARGIN = 24
_TOP = 96
_ROWS = 12
_TALLEST = 84
_WRAPPED = Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap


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
        self.map: QWidget | None = None  # it lies over the left of the window, or over all of it
        # The GM's keys go on reaching the fight, even after this window was dragged to the TV.
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(480, 270)
        self.resize(960, 540)

    def show_view(self, view: PlayerView) -> None:
        self.view = view
        self.setWindowTitle(tr("players.title"))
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
        if self.map:
            page.setLeft(round(self.map.width() / scale) + _MARGIN // 2)
            self._paint_beside_map(painter, page.adjusted(0, 0, _MARGIN // 2, 0))
            return
        if not view.rows:
            say(painter, page, view.heading.title, 48, "muted", CENTRE)
            return
        sides = [[row for row in view.rows if row.side == place] for place in range(len(view.scores))]
        if len(sides) == 2 and max(map(len, sides)) <= MOST_ROWS:
            self._paint_game(painter, page, sides)
            return
        half = page.width() * 3 // 5
        say(painter, QRect(page.x(), 12, half, 72), view.heading.title, 54, bold=True)
        say(
            painter,
            QRect(page.x() + half, 12, page.width() - half, 72),
            view.heading.subtitle,
            40,
            "muted",
            RIGHT,
        )
        self._paint_order(painter, QRect(page.x(), _TOP, half, page.bottom() - _TOP), view.rows)
        self._paint_news(painter, page.adjusted(half + _MARGIN, _TOP, 0, 0))

    def _paint_game(self, painter: QPainter, page: QRect, sides: list[list[PlayerRow]]) -> None:
        """Two equal sides face each other, over the last dice."""
        say(
            painter,
            QRect(page.x(), 6, page.width(), 54),
            self.view.heading.title,
            40,
            align=CENTRE,
            bold=True,
        )
        wide, top = (page.width() - _MARGIN) // 2, 64
        high = min(page.height() - top - 150, 66 + 64 * max(map(len, sides)))
        for place, (score, rows) in enumerate(zip(self.view.scores, sides, strict=True)):
            paint_side(
                painter, QRect(page.x() + place * (wide + _MARGIN), top, wide, high), place, score, rows
            )
        self._paint_results(painter, page.adjusted(0, top + high + 6, 0, 0))

    def _paint_beside_map(self, painter: QPainter, page: QRect) -> None:
        if page.width() <= 0 or not self.view.rows:
            return
        say(painter, QRect(page.x(), 4, page.width(), 52), self.view.heading.title, 36, bold=True)
        if self.view.scores:
            self._paint_game_beside_map(painter, page.adjusted(0, 56, 0, 0))
            return
        # A foe's row has room for one line, and its token has its states.
        rows = [row._replace(chips=()) if row.foe else _in_words(row) for row in self.view.rows]
        order = QRect(page.x(), 60, page.width(), min(page.height() * 3 // 4, 13 * sum(map(weight_of, rows))))
        self._paint_order(painter, order, rows)
        self._paint_results(painter, page.adjusted(0, order.bottom() + 6, 0, 0))

    def _paint_game_beside_map(self, painter: QPainter, page: QRect) -> None:
        for score in self.view.scores:
            line, lit = QRect(page.x(), page.y(), page.width(), 26), score.to_act or score.wins
            words = " · ".join(filter(None, (f"{score.points} / {score.of_points}", score.side, score.note)))
            say(painter, line, "▸ " * score.to_act + words, 20, "accent" if lit else "muted", bold=lit)
            page.adjust(0, line.height(), 0, 0)
        rows = [_in_words(row) for row in self.view.rows]
        order = QRect(page.x(), page.y() + 4, page.width(), min(page.height() - 80, 52 * len(rows)))
        self._paint_order(painter, order, rows)
        self._paint_results(painter, page.adjusted(0, order.height() + 10, 0, 0))

    def _paint_order(self, painter: QPainter, rect: QRect, rows: Sequence[PlayerRow]) -> None:
        room = _ROWS if len(rows) <= _ROWS else _ROWS - 1
        shown, top = rows_that_fit(rows, room), rect.y()
        more = 40 if len(rows) > room else 0
        weights = sum(map(weight_of, shown))
        for row in shown:
            high = min(_TALLEST, (rect.height() - more) * weight_of(row) // weights)
            paint_row(painter, QRect(rect.x(), top, rect.width(), high - 4), row)
            top += high
        if more:
            words = tr("players.more", count=len(rows) - room)
            say(painter, QRect(rect.x(), top, rect.width(), more), words, 26, "muted")

    def _paint_news(self, painter: QPainter, rect: QRect) -> None:
        view, x, y, wide = self.view, rect.x(), rect.y(), rect.width()
        for word, size, row in (
            ("now", 46, next((row for row in view.rows if row.now), None)),
            ("next", 32, next((row for row in view.rows if row.next), None)),
        ):
            if row:
                side = size * 2 + 4 if row.portrait else 0
                if row.portrait:
                    picture(painter, QRect(x + wide - side, y, side, side), pixmap_of(row.portrait))
                say(painter, QRect(x, y, wide, 28), tr(f"players.{word}"), 22, "muted")
                name = QRect(x, y + 28, wide - side, size + 14)
                say(painter, name, row.name, size, "accent" if row.now else "text", bold=True)
                y += size + 58
        if view.casting:
            say(painter, QRect(x, y, wide, 28), tr("players.casting"), 22, "muted")
            y += 32
        for casting in view.casting[:4]:
            left = tr("players.rounds", rounds=casting.rounds_left)
            box(painter, QRect(x, y, wide, 40), colour("magic"))
            say(painter, QRect(x + 10, y, wide - 150, 40), f"{casting.caster}: {casting.name}", 24)
            say(painter, QRect(x + wide - 140, y, 130, 40), left, 24, align=RIGHT, bold=True)
            y += 44
        self._paint_results(painter, QRect(x, y + 6, wide, rect.bottom() - y - 6))

    def _paint_results(self, painter: QPainter, room: QRect) -> None:
        """The newest on top and largest, and then as many as fit whole."""
        for place, result in enumerate(self.view.results):
            size, ink = (20, "muted") if place else (26, "text")
            lines, dice = [line.text for line in result.lines], "\n".join(result.dice)
            dice_high = _height(painter, room, dice, size - 4)
            while (
                len(lines) > 1 and _height(painter, room, "\n".join(lines), size) + dice_high > room.height()
            ):
                lines.pop()
            text = "\n".join(lines)
            if place and _height(painter, room, text, size) + dice_high + 8 > room.height():
                return
            painter.fillRect(room.x(), room.y(), room.width(), 1, colour("line"))
            room.adjust(0, 6, 0, 0)
            for words, its_size, its_ink in ((text, size, ink), (dice, size - 4, "meter")):
                high = _height(painter, room, words, its_size)
                painter.setPen(colour(its_ink))
                painter.drawText(room, _WRAPPED, words)
                room.adjust(0, high, 0, 0)
            room.adjust(0, 6, 0, 0)


def _in_words(row: PlayerRow) -> PlayerRow:
    """Beside a map there is no room for pips, so the meters are written out under the name."""
    return row._replace(meters=(), chips=(*(f"{it.label} {it.left}" for it in row.meters), *row.chips))


def _height(painter: QPainter, room: QRect, text: str, size: int) -> int:
    """It leaves the painter's font at that size."""
    painter.setFont(face_of(size))
    return painter.boundingRect(room, _WRAPPED, text).height() if text else 0
