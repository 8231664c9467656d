"""One row of the tracker: what it says, and how it is painted."""

import re
from typing import Any, NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPen

from gm_assistant.text.catalog import tr
from gm_assistant.views.core.away import away_chips
from gm_assistant.views.core.presenter import Presenter
from gm_assistant.views.core.tracker import Chip, Meter, Row
from ui.theme.look import colour, px, side_colour
from ui.widgets.painting import CENTRE, box, elided, width, write

ROW_HEIGHT = 28
TALL_ROW = 46  # in a fight with room to spare, the chips get a line of their own
_NUMBERED = re.compile(r"(.*?):?( [+−]?[0-9]+)[^0-9]*")
_LIFE = 62
_PIPS = (("●", "○"), ("◆", "◇"), ("■", "□"), ("▲", "△"))


class Look(NamedTuple):
    number: int
    name: str
    side: str
    side_place: int
    life: Meter
    row: Row
    chips: tuple[Chip, ...]
    turn: bool
    next: bool
    selected: bool
    target: bool


def chips_of(one: Any, row: Row) -> tuple[Chip, ...]:
    marks = [Chip(tr("fight.down"))] if not one.life else []
    marks += away_chips(one)
    if one.gm_only:
        marks.append(Chip(tr("fight.gm_only"), "warning"))
    return (*marks, *row.chips, *(Chip(f"{name} {value}") for name, value in one.counters.items()))


def look_of(
    presenter: Presenter[Any], fight: Any, id: str, side: int, next: bool, selected: bool, target: bool
) -> Look:
    one, row = fight.who[id], presenter.row(fight, id)
    turn = id == fight.turn
    chips = chips_of(one, row) + ((Chip(tr("fight.next")),) if next and not turn else ())
    life = Meter(one.life, one.sheet.life)
    return Look(one.number, one.name, one.side, side, life, row, chips, turn, next, selected, target)


class Columns:
    def __init__(self, presenter: Presenter[Any], in_rounds: bool) -> None:
        """Between fights there is no initiative, and nothing is counted."""
        self._lead = tr(presenter.lead_title) if presenter.lead_title and in_rounds else ""
        self._meters = [
            (title, max(px(30), width(title, "small") + px(5)))
            for title in map(tr, presenter.meter_titles if in_rounds else ())
        ]
        self._right = px(_LIFE + 8) + sum(wide for _, wide in self._meters)

    def in_words(self, look: Look) -> str:
        meters = zip(
            (tr("tools.life"), *(it for it, _ in self._meters)), (look.life, *look.row.meters), strict=False
        )
        lines = [f"{look.name} · {look.side}", look.row.note, *(chip.text for chip in look.chips)]
        return "\n".join(filter(None, [*lines, *(f"{title}: {it.left} / {it.full}" for title, it in meters)]))

    def paint_titles(self, painter: QPainter, rect: QRect) -> None:
        write(painter, QRect(px(38), 0, px(90), rect.height()), self._lead, "small", "muted")
        x = rect.right() - self._right
        for title, wide in ((tr("tools.life"), px(_LIFE + 6)), *self._meters):
            write(painter, QRect(x, 0, wide, rect.height()), title, "small", "muted")
            x += wide

    def paint(self, painter: QPainter, rect: QRect, look: Look) -> None:
        rect = rect.adjusted(0, 1, 0, -1)
        top, high = rect.top(), min(rect.height(), px(ROW_HEIGHT) - 2)
        edge = colour("accent") if look.turn else colour("link") if look.selected else None
        box(painter, rect, colour("accent_fill" if look.turn else "raised"), edge, 4)
        if look.next and edge is None:
            painter.setPen(QPen(colour("muted"), 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(rect.adjusted(1, 1, -1, -1), px(4), px(4))
        painter.fillRect(rect.left() + 1, top + 2, px(3), rect.height() - 4, side_colour(look.side_place))
        ink = "faint" if not look.life.left else "muted" if look.row.spent and not look.turn else "text"

        key = QRect(px(8), top + px(4), px(26), high - px(8))
        box(painter, key, colour("harm") if look.target else None, colour("faint"), 4)
        write(painter, key, str(look.number), "small", "panel" if look.target else "muted", CENTRE)
        x = px(38)
        if self._lead:
            wide = max(px(24), width(look.row.lead, "bold"))
            write(painter, QRect(x, top, wide, high), look.row.lead, "bold", ink)
            x += wide + px(2)
        end = rect.right() - self._right
        role, name = ("bold", f"▸ {look.name}") if look.turn else ("text", look.name)
        tall = rect.height() > high
        named = min(width(name, role), end - x - px(54 if look.chips and not tall else 4))
        write(painter, QRect(x, top, named, high), name, role, ink)
        if tall:
            _paint_words(painter, QRect(x, top + high - px(3), rect.right() - x - px(4), px(17)), look)
        else:
            _paint_words(
                painter, QRect(x + named + px(4), top + px(4), end - x - named - px(8), high - px(8)), look
            )

        bar = QRect(end, top + px(4), px(_LIFE), high - px(8))
        box(painter, bar, colour("plain"), None, 3)
        if look.life.left:
            filled = max(px(3), bar.width() * look.life.left // look.life.full)
            fill = colour("life" if look.life.left * 3 > look.life.full else "life_low")
            box(painter, QRect(bar.x(), bar.y(), filled, bar.height()), fill, None, 3)
        life = f"{look.life.left} / {look.life.full}"
        write(
            painter,
            bar,
            life if width(life, "small") <= bar.width() else str(look.life.left),
            "small",
            align=CENTRE,
        )
        x = end + px(_LIFE + 6)
        for place, (meter, (_, wide)) in enumerate(zip(look.row.meters, self._meters, strict=False)):
            full, hollow = _PIPS[place % len(_PIPS)]
            pips = full * min(meter.left, 9) + hollow * min(meter.full - meter.left, 9)
            pips = pips if width(pips, "small") <= wide else f"{meter.left}/{meter.full}"
            write(painter, QRect(x, top, wide, high), pips, "small", "meter" if place else "accent")
            x += wide


def _paint_words(painter: QPainter, rect: QRect, look: Look) -> None:
    """Chips come before the note, and those that do not fit are counted."""
    gap, x, end = px(4), rect.x(), rect.right()
    sizes = [width(chip.text, "small") + px(10) for chip in look.chips]
    noted = width(look.row.note, "small")
    if look.row.note and x + noted + sum(sizes) + gap * len(sizes) <= end:
        write(painter, QRect(x, rect.y(), noted, rect.height()), look.row.note, "small", "muted")
        x += noted + gap
    for place, (chip, wide) in enumerate(zip(look.chips, sizes, strict=True)):
        more = len(sizes) - place - 1
        room = end - x - (px(20) if more else 0)
        if wide > room and room < px(44):
            write(painter, QRect(x, rect.y(), px(24), rect.height()), f"+{more + 1}", "small", "muted")
            return
        pill = QRect(x, rect.y(), min(wide, room), rect.height())
        box(painter, pill, colour(chip.tone), None, 8)
        text = chip.text if wide <= room else _shortened(chip.text, room - px(10))
        write(painter, pill.adjusted(px(5), 0, -px(4), 0), text, "small")
        x += pill.width() + gap


def _shortened(text: str, room: int) -> str:
    """The number is what the GM looks for, so it stays."""
    name, number = found.groups() if (found := _NUMBERED.fullmatch(text)) else (text, "")
    return elided(name, room - width(number, "small"), "small") + number
