"""The form that begins a round of Irn."""

from functools import partial

from PySide6.QtCore import QRect

from gm_assistant.rules.irn.state import IrnCombatant
from gm_assistant.text.catalog import tr
from ui.irn.round_form import RoundForm
from ui.irn.round_lines import Lines, aimed_text, cells_of, typed_cell
from ui.screen_reader.reading import Reading, Role, click, listed, reads

_TITLED = ("way", "surprise", "die", "total")


def _cells(form: RoundForm, one: IrnCombatant) -> dict[str, str]:
    said, surprise = form.said, form.said.surprise.get(one.id)
    cells = {"way": f"✦ {one.casting.power.name}" if one.casting else said.way(one).label}
    if said.aims(one) and not surprise:
        return cells | {"targets": aimed_text(said, one)}
    cells["surprise"] = tr(f"irn_round.{surprise or 'alert'}")
    if one.id in form.lines:
        roll, entry = form.lines[one.id]
        cells["die"] = entry.face_text(roll, 0) or tr(
            "screen_reader.own_die" if roll.own else "fight.app_rolls"
        )
        cells["bonus"] = entry.bonus_text(roll).removesuffix(" =")
        cells["total"] = entry.total_text(roll) or tr("screen_reader.empty")
    return cells


def _title(cell: str) -> str:
    return tr(f"irn_round.{cell}" if cell in _TITLED else f"screen_reader.{cell}")


def read_line(form: RoundForm, place: int) -> Reading:
    one, rows = form.standing[place], form.rows
    rect, current = rows.visualRect(rows.names.index(place)), place == form.place
    rects = cells_of(rect, form.longest_name)
    rects["targets"] = rects["surprise"].united(rects["total"])
    typing = current and one.id in form.lines and typed_cell(form.lines[one.id][1])

    def press(where: QRect) -> partial[None]:
        return partial(click, rows.viewport(), where.center())

    cells = [
        Reading(
            f"{_title(cell)}: {text}",
            Role.Button,
            rects[cell],
            one.name,
            selected=cell == typing,
            press=press(rects[cell]),
        )
        if cell in _TITLED
        else Reading(f"{_title(cell)}: {text}", rect=rects[cell])
        for cell, text in _cells(form, one).items()
    ]
    name = listed(one.name, *(it.name for it in cells))
    return Reading(name, Role.ListItem, rect, selected=current, press=press(rects["name"]), parts=cells)


@reads(Lines, Role.List)
def _lines(rows: Lines) -> Reading:
    form = rows.parent()
    assert isinstance(form, RoundForm)
    return Reading(parts=[read_line(form, place) for place in range(len(form.standing))])


@reads(RoundForm)
def _form(form: RoundForm) -> Reading:
    return Reading(listed(*map(_title, _TITLED)))
