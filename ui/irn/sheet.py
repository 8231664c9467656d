"""The fields of an Irn character sheet."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from gm_assistant.rules.irn.sheet import Bonus
from gm_assistant.text.catalog import tr
from gm_assistant.views.irn.sheets import power_text, skill_text
from ui.desk import Desk
from ui.roster.lists import Pairs, Shelved
from ui.widgets.buttons import Button
from ui.widgets.labels import label
from ui.widgets.layout import Flow, column, holder, row
from ui.widgets.parts import Flag, Line, OneOf, Prose, Record

_NUMBERS = ("life", "armor", "reaction", "dexterity_primary", "intelligence_secondary")
_FULL = {"dexterity_primary": "dexterity_full", "intelligence_secondary": "intelligence_full"}


def _title(field: str) -> str:
    return tr(f"irn_sheet.{field}")


def _line(record: Record, field: str, wide: int, empty: str = "", hint: str = "") -> Line:
    return record.add(field, Line(_title(field), wide, empty=empty, hint=hint and _title(hint)))


def _kind(record: Record, *kinds: str) -> OneOf:
    return record.add("kind", OneOf(_title("kind"), {kind: _title(f"kind_{kind}") for kind in kinds}))


class _Bonus(Record):
    """Folded away while it is empty, as it is on most Skills and spells."""

    def __init__(self) -> None:
        super().__init__()
        self.opener = Button("+ " + _title("bonus"), self._open, tone="flat")
        self.setLayout(
            Flow(*(self.add(it, Line(_title(f"bonus_{it}"), 52, empty="±0")) for it in Bonus.model_fields))
        )

    def put(self, value: Any) -> None:
        super().put(value)
        self.setVisible(bool(value))
        self.opener.setVisible(not value)

    def _open(self) -> None:
        self.show()
        self.parts["combat_actions"].setFocus()
        self.opener.hide()


def _skill() -> Record:
    record = Record()
    main = (
        _line(record, "name", 190),
        _line(record, "rank", 50, "0"),
        _line(record, "attacks", 50, "1"),
        _line(record, "damage", 150, "0", "formula_hint"),
        _kind(record, "combat", "magic", "other"),
    )
    bonus = record.add("bonus", _Bonus())
    record.setLayout(
        column(Flow(*main, holder(column(label(" ", "small"), bonus.opener, gap=0))), bonus, gap=2)
    )
    return record


def _power(spell: bool) -> Record:
    record = Record()
    main = [
        _line(record, "name", 190),
        _line(record, "casting_time" if spell else "delay", 76, _title("at_once"), "time_hint"),
        _line(record, "damage", 110, hint="formula_hint"),
        _line(record, "heal", 90, hint="formula_hint"),
        _line(record, "difficulty", 56, "–"),
        _line(record, "rank", 44, "0"),
        _line(record, "rounds", 56, "1", "time_hint"),
        *([_kind(record, "spell", "prayer")] if spell else []),
    ]
    flags = [record.add(field, Flag(_title(field))) for field in ("aimed", "ignores_armor")]
    bonus = record.add("bonus", _Bonus())
    text = record.add("text", Prose("", 1, empty=_title("text")))
    record.setLayout(column(Flow(*main), row(*flags, bonus.opener, (text, 1)), bonus, gap=4))
    return record


def lay_out(record: Record, desk: Desk) -> QWidget:
    numbers = [
        record.add(
            field, Line(_title(_FULL.get(field, field)), 96, empty="0" * (field != "life"), role="figure")
        )
        for field in _NUMBERS
    ]
    skillbook, grimoire = _title("skillbook"), _title("grimoire")
    lists = (
        record.add("skills", Shelved(_title("skills"), _skill, desk, "skills", skillbook, skill_text)),
        record.add(
            "irns", Shelved(_title("irns"), partial(_power, False), desk, "irns", skillbook, power_text)
        ),
        record.add(
            "spells", Shelved(_title("spells"), partial(_power, True), desk, "spells", grimoire, power_text)
        ),
        record.add("stats", Pairs(_title("stats"))),
    )
    return holder(column(Flow(*numbers, gap=10), *lists, gap=6))
