"""Drawing the lines of the form that begins a round, and finding the cell under a click."""

from typing import Protocol

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.irn.state import IrnCombatant
from gm_assistant.services.session.entry import Entry
from gm_assistant.text.catalog import tr
from gm_assistant.views.irn.declarations import IrnDeclarations
from ui.theme.look import colour, px
from ui.widgets.lists import Index
from ui.widgets.painting import CENTRE, box, width, write
from ui.widgets.rows import Rows

ROW = 28

_FIXED = {"surprise": 66, "die": 44, "bonus": 36, "total": 40}
_NARROW = 400


def cells_of(rect: QRect, longest_name: int) -> dict[str, QRect]:
    """The names have first call on the room. In a narrow pane the bonus gives way to them."""
    fixed = {name: px(wide) for name, wide in _FIXED.items()}
    if rect.width() < px(_NARROW):
        fixed |= {"surprise": px(56), "die": px(38), "bonus": 0}
    free = rect.width() - sum(fixed.values()) - px(6)
    named = min(longest_name + px(6), max(free * 11 // 20, free - px(96)))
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
        self.setItemDelegate(_Line(form, self))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if (index := self.indexAt(at)).isValid():
            cells = cells_of(self.visualRect(index), self._form.longest_name).items()
            cell = next((name for name, rect in reversed(cells) if at.x() >= rect.x()), "name")
            self._form.click_cell(index.row(), cell, event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)


class _Line(QStyledItemDelegate):
    def __init__(self, form: _Form, parent: QWidget) -> None:
        super().__init__(parent)
        self._form = form

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        one, said = self._form.standing[index.row()], self._form.said
        cells = cells_of(option.rect, self._form.longest_name)
        current = index.row() == self._form.place
        if current:
            box(painter, option.rect, colour("accent_fill"), colour("accent"), 4)
        write(
            painter,
            cells["name"],
            one.name,
            "bold" if current and width(one.name, "bold") <= cells["name"].width() else "text",
        )
        if one.casting:
            write(painter, cells["way"], f"✦ {one.casting.power.name}", "small", "muted")
        else:
            box(painter, cells["way"], colour("magic" if said.aims(one) else "raised"), colour("line"), 3)
            write(painter, cells["way"].adjusted(px(4), 0, -px(2), 0), said.way(one).label, "small")
        surprise = said.surprise.get(one.id)
        if said.aims(one) and not surprise:
            aimed, room = "→ " + aimed_text(said, one), cells["surprise"].united(cells["total"])
            if width(aimed, "small") > room.width():
                aimed = "→ " + aimed_text(said, one, by_number=True)
            write(painter, room, aimed, "small")
            return
        box(painter, cells["surprise"], colour("warning") if surprise else None, colour("line"), 3)
        word = tr(f"irn_round.{surprise or 'alert'}")
        write(painter, cells["surprise"], word, "small", "text" if surprise else "muted", CENTRE)
        if one.id in self._form.lines:
            roll, entry = self._form.lines[one.id]
            typing = typed_cell(entry)
            die_hint = "?" if roll.own else tr("fight.app_rolls")
            for cell, text in (("die", entry.face_text(roll, 0)), ("total", entry.total_text(roll))):
                box(
                    painter,
                    cells[cell],
                    colour("field"),
                    colour("accent" if current and cell == typing else "line"),
                    3,
                )
                hint = die_hint if cell == "die" else ""
                write(
                    painter,
                    cells[cell],
                    text or hint,
                    "text" if text else "small",
                    "faint" if roll.own and not text else "text",
                    CENTRE,
                )
            bonus = entry.bonus_text(roll)
            bonus = bonus if width(bonus, "small") <= cells["bonus"].width() else bonus.removesuffix(" =")
            if cells["bonus"].width() > 0:
                write(painter, cells["bonus"], bonus, "small", "muted", CENTRE)
