"""The pieces of a tracker row. Each is a stamp, and so depends on nothing but what it is given."""

from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPen

from gm_assistant.views.core.tracker import Chip, Meter
from ui.fight.chips import paint_chips, span_of
from ui.theme.look import colour, px, side_colour
from ui.widgets.painting import CENTRE, box, width, write

_PIPS = (("●", "○"), ("◆", "◇"), ("■", "□"), ("▲", "△"))


class Words(NamedTuple):
    name: str
    ink: str
    turn: bool
    next: bool
    chips: tuple[Chip, ...]
    note: str


def paint_frame(painter: QPainter, rect: QRect, fill: str, rim: str, side: int) -> None:
    """A muted rim is dashed, and says who is next."""
    box(painter, rect, colour(fill), None if rim in ("", "muted") else colour(rim), 4)
    if rim == "muted":
        painter.setPen(QPen(colour(rim), 1, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(rect.adjusted(1, 1, -1, -1), px(4), px(4))
    painter.fillRect(1, 2, px(3), rect.height() - 4, side_colour(side))


def paint_key(painter: QPainter, rect: QRect, number: int, target: bool) -> None:
    box(painter, rect, colour("harm") if target else None, colour("faint"), 4)
    write(painter, rect, str(number), "small", "panel" if target else "muted", CENTRE)


def paint_words(painter: QPainter, rect: QRect, words: Words, below: int, first: int, second: int) -> None:
    """The name has first call on the `first` line's width, and leaves the chips enough to be counted.

    A tall row has a `second` line, so far `below`.
    """
    chips, room, high = words.chips, first, rect.height() - below
    role, name = ("bold", f"▸ {words.name}") if words.turn else ("text", words.name)
    if not below:
        if words.next and not words.turn and width(name) + span_of(chips) > room:
            chips = chips[:-1]  # the dashed rim says who is next
        room -= px(22) * bool(chips)
    if width(name, role) > room:
        role, name = "text", words.name  # the fill and the rim say whose turn it is
    named = min(width(name, role), room)
    write(painter, QRect(0, 0, named, high), name, role, words.ink)
    beside = QRect(named + px(5), 0, first - named - px(5), high)
    if below:
        paint_chips(painter, QRect(0, below, second, high), beside, chips, words.note)
    else:
        paint_chips(painter, beside, QRect(), chips, words.note)


def paint_life(painter: QPainter, bar: QRect, life: Meter) -> None:
    box(painter, bar, colour("plain"), None, 3)
    if life.left:
        filled = max(px(3), bar.width() * life.left // life.full)
        fill = colour("life" if life.left * 3 > life.full else "life_low")
        box(painter, QRect(0, 0, filled, bar.height()), fill, None, 3)
    said = f"{life.left} / {life.full}"
    write(
        painter, bar, said if width(said, "small") <= bar.width() else str(life.left), "small", align=CENTRE
    )


def paint_meters(painter: QPainter, rect: QRect, meters: tuple[tuple[Meter, int], ...]) -> None:
    """Each comes with its width."""
    left = 0
    for place, (meter, room) in enumerate(meters):
        full, hollow = _PIPS[place % len(_PIPS)]
        pips = full * min(meter.left, 9) + hollow * min(meter.full - meter.left, 9)
        pips = pips if width(pips, "small") <= room else f"{meter.left}/{meter.full}"
        write(painter, QRect(left, 0, room, rect.height()), pips, "small", "meter" if place else "accent")
        left += room
