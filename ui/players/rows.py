"""One combatant in the players' window."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QFontMetrics, QPainter

from gm_assistant.services.viewers.player_view import PlayerMeter, PlayerRow
from ui.players.strokes import face_of, pixmap_of, say
from ui.theme.look import colour, side_colour
from ui.widgets.painting import CENTRE, RIGHT, box, picture

_LIFE = 140
_MOST_PIPS = 5
_PIP = 17
_TWO_LINES = 40


def weight_of(row: PlayerRow) -> int:
    """A hero's row is the taller, since it says more."""
    return 3 if row.foe else 5


def paint_row(painter: QPainter, rect: QRect, row: PlayerRow) -> None:
    box(painter, rect, colour("accent_fill" if row.now else "panel"), colour("accent" if row.now else "line"))
    painter.fillRect(rect.x() + 1, rect.y() + 3, 6, rect.height() - 6, side_colour(row.side))
    ink, inner = "faint" if row.down else "text", rect.adjusted(14, 3, -10, -3)
    if row.portrait:
        picture(painter, QRect(inner.x(), inner.y(), inner.height(), inner.height()), pixmap_of(row.portrait))
        inner.adjust(inner.height() + 10, 0, 0, 0)
    notes = " · ".join((*row.chips, *row.counters))
    if notes and inner.height() >= _TWO_LINES:
        below = min(26, inner.height() * 9 // 20)
        say(painter, inner.adjusted(0, inner.height() - below, 0, 0), notes, below * 4 // 5, "muted")
        inner.adjust(0, 0, 0, -below)
        notes = ""
    high = min(32, inner.height())
    wide = min(_LIFE, rect.width() * (4 if row.life_share is None else 3) // 10)
    life = QRect(inner.right() - wide, inner.y() + (inner.height() - high) // 2, wide, high)
    _paint_life(painter, life, row, ink)
    inner.setRight(life.left() - 10)
    for meter in reversed(row.meters):
        inner.setRight(_paint_meter(painter, inner, meter) - 12)
    named = inner.width() * 9 // 20 if notes else inner.width()
    name, size = ("▸ " if row.now else "") + row.name, min(30, inner.height() * 4 // 5)
    say(painter, QRect(inner.x(), inner.y(), named, inner.height()), name, size, ink, bold=row.now)
    if notes:
        say(painter, inner.adjusted(named + 6, 0, 0, 0), notes, 20, "muted", RIGHT)


def _paint_life(painter: QPainter, rect: QRect, row: PlayerRow, ink: str) -> None:
    if row.life_share is not None:
        box(painter, rect, colour("plain"))
        filled = QRect(rect.x(), rect.y(), round(rect.width() * row.life_share), rect.height())
        if row.life_share:
            box(painter, filled, colour("life" if row.life_share > 1 / 3 else "life_low"))
    say(painter, rect, row.life, min(22, rect.height() - 4), ink, CENTRE)


def _paint_meter(painter: QPainter, room: QRect, meter: PlayerMeter) -> int:
    """At the right of the room. Returns where it begins."""
    pips, left = max(meter.left, meter.full), room.right()
    if 0 < pips <= _MOST_PIPS:
        left -= pips * _PIP
        for place in range(pips):
            pip = QRect(left + place * _PIP + 3, room.center().y() - 6, _PIP - 3, _PIP - 3)
            box(painter, pip, colour("meter") if place < meter.left else None, colour("meter"), 7)
        words = meter.label
    else:
        words = f"{meter.label} {meter.left}"
    wide = QFontMetrics(face_of(17)).horizontalAdvance(words) + 4
    say(painter, QRect(left - wide, room.y(), wide, room.height()), words, 17, "muted")
    return left - wide
