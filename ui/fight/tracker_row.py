"""One row of the tracker: what it says, and how it is painted."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPen

from gm_assistant.text.catalog import tr
from gm_assistant.views.core.away import away_chips
from gm_assistant.views.core.presenter import Presenter
from gm_assistant.views.core.tracker import Chip, Meter, Row
from ui.fight.chips import CHIP_LINE, all_show, paint_chips
from ui.theme.look import colour, px, side_colour
from ui.widgets.painting import CENTRE, box, width, write

ROW_HEIGHT = 28
TALL_ROW = 46  # in a fight with room to spare, the chips get a line of their own
_LINES = 8
_LIFE = 62
_UP_TO_LIFE = 165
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
    marks = [Chip(tr("fight.down"))] if not one.life and not row.says_down else []
    marks += away_chips(one)
    if one.gm_only:
        marks.append(Chip(tr("fight.gm_only"), "warning"))
    if row.stocks is not None:
        return (*marks, *row.chips, *row.stocks)
    return (*marks, *row.chips, *(Chip(f"{name} {value}") for name, value in one.counters.items()))


def look_of(row: Row, fight: Any, id: str, side: int, next: bool, selected: bool, target: bool) -> Look:
    one, turn = fight.who[id], id == fight.turn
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
        self.names_first = False  # beside a map, the last meters give way to the names

    def _fitting(self, wide: int) -> tuple[list[tuple[str, int]], int]:
        """The meters that are shown, and the width from the life to the right edge."""
        meters, right = self._meters, self._right
        while self.names_first and len(meters) > 1 and wide - right < px(_UP_TO_LIFE):
            meters, right = meters[:-1], right - meters[-1][1]
        return meters, right

    def in_words(self, look: Look, meanings: Mapping[str, str] | None = None) -> str:
        meters = zip(
            (tr("tools.life"), *(it for it, _ in self._meters)), (look.life, *look.row.meters), strict=False
        )
        said = meanings or {}
        chips = [f"{it.text}: {said[it.text]}" if it.text in said else it.text for it in look.chips]
        lines = [f"{look.name} · {look.side}", look.row.note, *chips]
        return "\n".join(filter(None, [*lines, *(f"{title}: {it.left} / {it.full}" for title, it in meters)]))

    def height_for(self, look: Look, wide: int, least: int) -> int:
        """The least height at which every chip shows. The turn's marks change nothing, so rows keep still."""
        chips = look.chips[:-1] if look.next and not look.turn else look.chips
        if not chips:
            return least
        x = self._name_at(look)
        beside = wide - self._fitting(wide)[1] - x - width(f"▸ {look.name}", "bold") - px(10)
        if least < px(TALL_ROW) and all_show(chips, max(beside, px(45)), 1):
            return least
        fitting = (lines for lines in range(1, _LINES) if all_show(chips, wide - x - px(6), lines))
        return px(TALL_ROW) + px(CHIP_LINE) * (next(fitting, _LINES) - 1)

    def _name_at(self, look: Look) -> int:
        return px(38) + (max(px(24), width(look.row.lead, "bold")) + px(2) if self._lead else 0)

    def paint_titles(self, painter: QPainter, rect: QRect) -> None:
        write(painter, QRect(px(38), 0, px(90), rect.height()), self._lead, "small", "muted")
        meters, right = self._fitting(rect.width())
        x = rect.right() - right
        for title, wide in ((tr("tools.life"), px(_LIFE + 6)), *meters):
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
        meters, right = self._fitting(rect.width())
        x, end, tall = self._name_at(look), rect.right() - right, rect.height() > high
        if self._lead:
            write(painter, QRect(px(38), top, x - px(40), high), look.row.lead, "bold", ink)
        role, name = ("bold", f"▸ {look.name}") if look.turn else ("text", look.name)
        chips = look.chips
        if look.next and not look.turn and not tall and width(name, role) > end - x - px(54):
            chips = chips[:-1]  # the dashed rim says who is next, and the name needs the room
        named = min(width(name, role), end - x - px(54 if chips and not tall else 4))
        write(painter, QRect(x, top, named, high), name, role, ink)
        if tall:
            words = QRect(x, top + high - px(3), rect.right() - x - px(4), px(17))
        else:
            words = QRect(x + named + px(4), top + px(4), end - x - named - px(8), high - px(8))
        lines = 1 + max(0, rect.height() + 2 - px(TALL_ROW)) // px(CHIP_LINE)
        paint_chips(painter, words, chips, look.row.note, lines)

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
        for place, (meter, (_, wide)) in enumerate(zip(look.row.meters, meters, strict=False)):
            full, hollow = _PIPS[place % len(_PIPS)]
            pips = full * min(meter.left, 9) + hollow * min(meter.full - meter.left, 9)
            pips = pips if width(pips, "small") <= wide else f"{meter.left}/{meter.full}"
            write(painter, QRect(x, top, wide, high), pips, "small", "meter" if place else "accent")
            x += wide
