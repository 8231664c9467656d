"""The fields of an Irn character sheet, and the shelves of its library."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from PySide6.QtWidgets import QWidget

from gm_assistant.rules.irn.derived import SHEET_NUMBERS
from gm_assistant.rules.irn.sheet import Takes
from gm_assistant.text.catalog import tr
from gm_assistant.views.irn.sheets import condition_text, item_text, power_text, skill_text, thing_text
from ui.desk import Desk
from ui.irn.forms import ConditionForm, ItemForm, PowerForm, SkillForm, title
from ui.irn.surroundings import Surroundings
from ui.roster.base_field import BaseLine
from ui.roster.lists import Pairs, Shelved
from ui.roster.sheet_form import SheetForm
from ui.widgets.buttons import Face
from ui.widgets.labels import label
from ui.widgets.layout import Flow, column, holder
from ui.widgets.name_fields import ChoicesLine, NamesLine
from ui.widgets.parts import Line, Part, Record
from ui.widgets.shelf import Shelf

_FULL = {"dexterity_primary": "dexterity_full", "intelligence_secondary": "intelligence_full"}


def _shelves(around: Surroundings) -> dict[str, Shelf]:
    def shelf(name: str, form: Callable[[], Record], describe: Callable[[Any], str]) -> tuple[str, Shelf]:
        return name, Shelf(title(name), form, describe, title(f"new_{name}"), title(f"about_{name}"))

    return dict(
        (
            shelf("skills", partial(SkillForm, around), skill_text),
            shelf("irns", partial(PowerForm, around, "irn"), power_text),
            shelf("spells", partial(PowerForm, around, "spell"), power_text),
            shelf("items", partial(ItemForm, around), item_text if around.sheet else thing_text),
            shelf("conditions", partial(ConditionForm, around), condition_text),
        )
    )


def shelves(desk: Desk) -> dict[str, Shelf]:
    return _shelves(Surroundings(desk))


def _is_above_zero(typed: object) -> bool:
    """For a number or a time as it is typed."""
    return re.match(r"[\s+0.,]*[1-9]", str(typed)) is not None


def _cannot_cast(form: SheetForm) -> QWidget:
    """It stands under the spells, so nothing that is being typed in moves when it appears (IRN-19)."""
    note = label(title("cannot_cast"), ink="accent", wrap=True)

    def follow() -> None:
        spells = form.parts["spells"].get() or ()
        instant = any(not _is_above_zero(spell.get("casting_time")) for spell in spells)
        note.setVisible(instant and not _is_above_zero(form.parts["intelligence_secondary"].get()))

    note.hide()
    form.changed.connect(follow)
    form.loaded.connect(follow)
    return note


def lay_out(record: Record, desk: Desk) -> QWidget:
    assert isinstance(record, SheetForm)
    around = Surroundings(desk, record)
    kept = _shelves(around)

    def shelved(name: str, book: str) -> Shelved:
        return Shelved(title(name), kept[name].form, desk, name, title(book), kept[name].describe)

    numbers = [
        record.add(
            field, Line(title(_FULL.get(field, field)), 96, empty="0" * (field != "life"), role="figure")
        )
        for field in SHEET_NUMBERS
    ]
    books = {"skills": "skillbook", "irns": "skillbook", "spells": "grimoire"}
    lists = [record.add(name, shelved(name, book)) for name, book in books.items()]
    rare: dict[str, Part] = {
        "items": shelved("items", "from_library"),
        "takes": ChoicesLine(title("takes"), around.damage_types, get_args(Takes), hint=title("takes_hint")),
        "immunities": NamesLine(
            title("immunities"),
            around.conditions,
            lacking="irn_sheet.no_condition",
            hint=title("immune_hint"),
        ),
    }
    offered = [record.offer(field, part, title(field)) for field, part in rare.items()]
    offered.append(record.offer("base", BaseLine(), tr("map_ui.base")))
    record.more.wear(Face(title("more") + " ▾", tone="flat"))
    stats = record.add("stats", Pairs(title("stats")))
    return holder(column(Flow(*numbers, gap=10), *lists, _cannot_cast(record), *offered, stats, gap=6))
