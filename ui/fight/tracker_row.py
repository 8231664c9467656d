"""One row of the tracker: what it says, and how it is painted."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from gm_assistant.text.catalog import tr
from gm_assistant.views.core.away import away_chips
from gm_assistant.views.core.presenter import Presenter
from gm_assistant.views.core.tracker import Chip, Meter, Row
from ui.fight.row_pieces import Words, paint_frame, paint_key, paint_life, paint_meters, paint_words
from ui.theme.look import px
from ui.widgets.painting import RIGHT, width, write
from ui.widgets.stamps import stamp

ROW_HEIGHT = 28
TALL_ROW = 39  # in a narrow pane: the name and the life, over the chips and the meters
ONE_LINE_FROM = 480
_LINE = 16
_LIFE, _SHORT_LIFE = 62, 30
_NARROW = 275  # below this there are no portraits
_LEAST_FOR_CHIPS = 64
_PLACES_KEPT = 64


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
    portrait: bytes | None = None


def chips_of(one: Any, row: Row) -> tuple[Chip, ...]:
    marks = [Chip(tr("fight.down"))] if not one.life and not row.says_down else []
    marks += away_chips(one)
    if one.gm_only:
        marks.append(Chip(tr("fight.gm_only"), "warning"))
    if row.stocks is not None:
        return (*marks, *row.chips, *row.stocks)
    return (*marks, *row.chips, *(Chip(f"{name} {value}") for name, value in one.counters.items()))


def look_of(
    row: Row, fight: Any, id: str, side: int, next: bool, selected: bool, target: bool, portrait: bytes | None
) -> Look:
    one, turn = fight.who[id], id == fight.turn
    chips = chips_of(one, row) + ((Chip(tr("fight.next")),) if next and not turn else ())
    life = Meter(one.life, one.sheet.life)
    return Look(
        one.number, one.name, one.side, side, life, row, chips, turn, next, selected, target, portrait
    )


class _Places(NamedTuple):
    x: int  # and y: of the name
    y: int
    rooms: tuple[int, int]  # the widths of the first line's words and the second's
    life: int
    life_width: int
    meters: int
    meter_widths: tuple[int, ...]


class Columns:
    def __init__(self, presenter: Presenter[Any], in_rounds: bool) -> None:
        """Between fights there is no initiative, and nothing is counted."""
        self._lead = tr(presenter.lead_title) if presenter.lead_title and in_rounds else ""
        self._meters = [
            (title, max(px(30), width(title, "small") + px(5)))
            for title in map(tr, presenter.meter_titles if in_rounds else ())
        ]
        self.tall = False
        self.has_portraits = False
        self.longest_name = 0
        self._places: dict[object, _Places] = {}

    def name_place(self, look: Look, wide: int) -> QRect:
        """From the top left of a row that is so wide."""
        x = self._name_at(wide) + max(0, width(look.row.lead, "bold") - px(24)) * bool(self._lead)
        if self.tall:
            x -= 0 if look.portrait else self._portrait_width(wide)  # too dear here to be left blank
            return QRect(x, px(2), self._life_at(wide) - x - px(4), px(_LINE))
        return QRect(x, (px(ROW_HEIGHT - _LINE) - 2) // 2, self._life_at(wide) - x - px(4), px(_LINE))

    @property
    def height(self) -> int:
        return px(TALL_ROW if self.tall else ROW_HEIGHT)

    @property
    def titles(self) -> list[str]:
        """Of the lead, which may have none, the life and each meter."""
        return [self._lead, tr("tools.life"), *(title for title, _ in self._meters)]

    def _name_at(self, wide: int) -> int:
        return px(38) + px(26) * bool(self._lead) + self._portrait_width(wide)

    def _portrait_width(self, wide: int) -> int:
        return self.height - px(2) if self.has_portraits and wide >= px(_NARROW) else 0

    def _life_at(self, wide: int) -> int:
        return (wide if self.tall else self._fitting(wide)[1]) - self._life_width(wide) - px(5)

    def _life_width(self, wide: int) -> int:
        """The life is one number where that saves a name."""
        fits = self._name_at(wide) + self.longest_name + px(_LIFE + 9) <= wide
        return px(_LIFE if fits or not self.tall else _SHORT_LIFE)

    def _fitting(self, wide: int) -> tuple[list[tuple[str, int]], int]:
        """The meters that are shown, and where they begin. The last ones give way to the chips."""
        meters = self._meters
        if not self.tall:
            return meters, wide - sum(it for _, it in meters) - px(2)
        x = wide - max(sum(it for _, it in meters), self._life_width(wide) + px(5) if meters else px(4))
        while len(meters) > 1 and x - self._name_at(wide) < px(_LEAST_FOR_CHIPS):
            meters, x = meters[:-1], x + meters[-1][1]
        return meters, x

    def in_words(self, look: Look, meanings: Mapping[str, str] | None = None) -> str:
        meters = zip(self.titles[1:], (look.life, *look.row.meters), strict=False)
        said = meanings or {}
        chips = [f"{it.text}: {said[it.text]}" if it.text in said else it.text for it in look.chips]
        lines = [f"{look.name} · {look.side}", look.row.note, *chips]
        return "\n".join(filter(None, [*lines, *(f"{title}: {it.left} / {it.full}" for title, it in meters)]))

    def paint_titles(self, painter: QPainter, rect: QRect) -> None:
        write(painter, QRect(px(38), 0, px(90), rect.height()), self._lead, "small", "muted")
        meters, x = self._fitting(rect.width())
        if not self.tall:
            life = QRect(self._life_at(rect.width()), 0, px(_LIFE), rect.height())
            write(painter, life, tr("tools.life"), "small", "muted")
        elif len(meters) == 1:  # alone over the life, its title would seem to name that
            both = f"{tr('tools.life')} / {meters[0][0]}"
            write(painter, rect.adjusted(0, 0, -px(5), 0), both, "small", "muted", RIGHT)
            return
        for title, wide in meters:
            write(painter, QRect(x, 0, wide, rect.height()), title, "small", "muted")
            x += wide

    def _places_for(self, look: Look, wide: int) -> _Places:
        wide_lead = max(px(24), width(look.row.lead, "bold"))
        key = (wide, self.tall, self.has_portraits, self.longest_name, wide_lead, bool(look.portrait))
        if key not in self._places:
            if len(self._places) > _PLACES_KEPT:
                self._places.clear()
            name, (meters, left) = self.name_place(look, wide), self._fitting(wide)
            rooms = (name.width(), left - name.x() - px(4) if self.tall else 0)
            life = (self._life_at(wide), self._life_width(wide))
            self._places[key] = _Places(name.x(), name.y(), rooms, *life, left, tuple(it for _, it in meters))
        return self._places[key]

    def paint(self, painter: QPainter, top: int, wide: int, look: Look, ratio: float) -> None:
        """From stamps, since a step changes little of a row."""
        at, put = self._places_for(look, wide), painter.drawPixmap
        top, high, line = top + 1, self.height - 2, px(_LINE)
        x, y, below = at.x, top + at.y, px(_LINE + 1) * self.tall
        fill, ink = "accent_fill" if look.turn else "raised", _ink(look)
        rim = "accent" if look.turn else "link" if look.selected else "muted" if look.next else ""
        put(0, top, stamp(wide, high, ratio, "panel", paint_frame, fill, rim, look.side_place))
        key = stamp(px(26), px(18), ratio, fill, paint_key, look.number, look.target)
        put(px(8), top + (high - px(18)) // 2, key)
        if self._lead and look.row.lead:
            put(px(38), top + 3, stamp(x - px(40), high - 6, ratio, fill, write, look.row.lead, "bold", ink))
        if look.portrait and wide >= px(_NARROW):
            from ui.fight.portraits import paint_portrait

            side = self.height - px(7)
            square = QRect(x - side - px(5), top + (high - side) // 2, side, side)
            paint_portrait(painter, square, look.portrait)
        words = Words(look.name, ink, look.turn, look.next, look.chips, look.row.note)
        put(x, y, stamp(max(at.rooms), below + line, ratio, fill, paint_words, words, below, *at.rooms))
        put(at.life, y, stamp(at.life_width, line, ratio, fill, paint_life, look.life))
        if meters := tuple(zip(look.row.meters, at.meter_widths, strict=False)):
            put(at.meters, y + below, stamp(wide - at.meters - 3, line, ratio, fill, paint_meters, meters))


def _ink(look: Look) -> str:
    return "faint" if not look.life.left else "muted" if look.row.spent and not look.turn else "text"
