"""Drawing the lines of the form that begins a round, and finding the cell under a click."""

from typing import NamedTuple, Protocol

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip

from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.irn.state import IrnCombatant
from gm_assistant.services.session.entry import Entry
from gm_assistant.text.catalog import tr
from gm_assistant.views.irn.declarations import IrnDeclarations
from ui.theme.look import colour, px
from ui.widgets.labels import tip
from ui.widgets.painting import CENTRE, LEFT, box, width, write
from ui.widgets.rows import Rows
from ui.widgets.stamps import stamp

ROW = 28

_FIXED = {"surprise": 66, "die": 44, "bonus": 36, "total": 40}
_NARROW = 400


class _Cell(NamedTuple):
    text: str
    role: str
    ink: str
    fill: str = ""
    rim: str = "line"
    align: int = CENTRE


def _paint_cell(painter: QPainter, rect: QRect, cell: _Cell) -> None:
    box(painter, rect, colour(cell.fill) if cell.fill else None, colour(cell.rim), 3)
    inner = rect if cell.align == CENTRE else rect.adjusted(px(4), 0, -px(2), 0)
    write(painter, inner, cell.text, cell.role, cell.ink, cell.align)


def cells_of(rect: QRect, longest_name: int) -> dict[str, QRect]:
    """The names have first call on the room. In a narrow pane the bonus gives way to them."""
    fixed = {name: px(wide) for name, wide in _FIXED.items()}
    if rect.width() < px(_NARROW):
        fixed |= {"surprise": px(56), "die": px(38), "bonus": 0}
    free = rect.width() - sum(fixed.values()) - px(6)
    named = min(longest_name + px(6), max(free * 3 // 5, free - px(96)))
    widths = {"name": named, "way": free - named, **fixed}
    cells, x = {}, rect.x() + px(6)
    for name, wide in widths.items():
        cells[name], x = QRect(x, rect.y() + px(3), wide - px(3), rect.height() - px(6)), x + wide
    return cells


def typed_cell(entry: Entry) -> str:
    return "die" if entry.total is None else "total"


def aimed_text(said: IrnDeclarations, one: IrnCombatant, *, by_number: bool = False) -> str:
    who, halves = said.fight.who, {"whole": "", "half": " ½", "none": " 0"}
    names = [
        (f"[{who[id].number}]" if by_number else who[id].name) + halves[share]
        for id, share in said.targets[one.id].items()
        if id in who
    ]
    return ", ".join(names) or tr("map_play.the_point" if one.id in said.points else "irn_round.no_targets")


class _Form(Protocol):
    said: IrnDeclarations
    standing: list[IrnCombatant]
    place: int
    longest_name: int
    lines: dict[str, tuple[Roll, Entry]]

    def click_cell(self, place: int, cell: str, event: QMouseEvent) -> None: ...


class Lines(Rows):
    def __init__(self, form: _Form) -> None:
        super().__init__(tr("irn_play.begin_round"), ROW)
        self._form = form
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if (index := self.indexAt(at)).isValid():
            cells = cells_of(self.visualRect(index), self._form.longest_name).items()
            cell = next((name for name, rect in reversed(cells) if at.x() >= rect.x()), "name")
            self._form.click_cell(index.row(), cell, event)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        place, words = self.indexAt(event.pos()).row(), ""
        if place >= 0:
            one = self._form.standing[place]
            way = one.casting.power.name if one.casting else self._form.said.way(one).label
            words = f"{one.name} · {way}"
        QToolTip.showText(event.globalPos(), tip(words), self)
        return True

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """The table only scrolls: its own painting costs more than the lines'."""
        painter, line = QPainter(self.viewport()), QRect(0, 0, self.viewport().width(), px(ROW))
        cells, high = cells_of(line, self._form.longest_name), line.height()
        first, last = (
            (self.verticalOffset() + y) // high for y in (event.rect().top(), event.rect().bottom())
        )
        painter.translate(0, first * high - self.verticalOffset())
        for place, one in enumerate(self._form.standing[first : last + 1], first):
            if place == self._form.place:
                box(painter, line, colour("accent_fill"), colour("accent"), 4)
            self._paint_line(painter, cells, one, current=place == self._form.place)
            painter.translate(0, high)

    def _paint_line(
        self, painter: QPainter, cells: dict[str, QRect], one: IrnCombatant, current: bool
    ) -> None:
        said, ratio, ground = self._form.said, self.devicePixelRatioF(), "accent_fill" if current else "panel"

        def put(name: str, cell: _Cell) -> None:
            rect = cells[name]
            painter.drawPixmap(
                rect.topLeft(), stamp(rect.width(), rect.height(), ratio, ground, _paint_cell, cell)
            )

        def say(name: str, text: str, role: str, ink: str = "text", align: int = LEFT) -> None:
            rect = cells[name]
            words = stamp(rect.width(), rect.height(), ratio, ground, write, text, role, ink, align)
            painter.drawPixmap(rect.topLeft(), words)

        room_for_name = cells["name"].width()
        plain, bold = ("text", "bold") if self._form.longest_name <= room_for_name else ("small", "caption")
        stands_out = current and width(one.name, bold) <= room_for_name
        say("name", one.name, bold if stands_out else plain)
        surprise = said.surprise.get(one.id)
        if one.casting:
            write(painter, cells["way"], f"✦ {one.casting.power.name}", "small", "muted")
        else:
            way = said.way(one)
            # Cut short, the price's number would pass for the rank or the casting time.
            fits = not way.cost or width(way.label, "small") <= cells["way"].width() - px(6)
            label = way.label if fits else way.label.rpartition(" · ")[0]
            put("way", _Cell(label, "small", "text", "magic" if way.spell else "raised", align=LEFT))
            if way.spell and not surprise:
                aimed, room = "→ " + aimed_text(said, one), cells["surprise"].united(cells["total"])
                if width(aimed, "small") > room.width():
                    aimed = "→ " + aimed_text(said, one, by_number=True)
                write(painter, room, aimed, "small")
                return
        word = tr(f"irn_round.{surprise or 'alert'}")
        put(
            "surprise", _Cell(word, "small", "text", "warning") if surprise else _Cell(word, "small", "muted")
        )
        if one.id not in self._form.lines:
            return
        roll, entry = self._form.lines[one.id]
        hints = {"die": "?" if roll.own else tr("fight.app_rolls"), "total": ""}
        for name, text in (("die", entry.face_text(roll, 0)), ("total", entry.total_text(roll))):
            ink = "faint" if roll.own and not text else "text"
            rim = "accent" if current and name == typed_cell(entry) else "line"
            put(name, _Cell(text or hints[name], "text" if text else "small", ink, "field", rim))
        if (room_for_bonus := cells["bonus"].width()) > 0:
            bonus = entry.bonus_text(roll)
            bonus = bonus if width(bonus, "small") <= room_for_bonus else bonus.removesuffix(" =")
            say("bonus", bonus, "small", "muted", CENTRE)
