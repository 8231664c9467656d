"""The fields of an Irn character sheet."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gm_assistant.rules.irn.sheet import Bonus
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.formula_help import Scope
from gm_assistant.views.irn.formula_scopes import entry_scope
from gm_assistant.views.irn.sheets import power_text, skill_text
from ui.desk import Desk
from ui.roster.entry_form import EntryForm
from ui.roster.lists import Pairs, Shelved
from ui.widgets.formula_field import FormulaLine
from ui.widgets.labels import label
from ui.widgets.layout import Flow, column, holder, row
from ui.widgets.parts import Flag, Line, OneOf, Part, Prose, Record

_NUMBERS = ("life", "armor", "reaction", "dexterity_primary", "intelligence_secondary")
_FULL = {"dexterity_primary": "dexterity_full", "intelligence_secondary": "intelligence_full"}


def _title(field: str) -> str:
    return tr(f"irn_sheet.{field}")


def _line(record: Record, field: str, wide: int, empty: str = "", hint: str = "") -> Line:
    return record.add(field, Line(_title(field), wide, empty=empty, hint=hint and _title(hint)))


def _formula(sheet: Record, entry: Record, field: str, wide: int, *, strike: bool = False) -> Line:
    def scope() -> Scope:
        typed = {name: sheet.parts[name].get() for name in (*_NUMBERS, "stats")}
        return entry_scope(typed, entry.parts["rank"].get(), strike=strike)

    return entry.add(
        field, FormulaLine(_title(field), scope, wide, empty="0" * strike, hint=_title("formula_hint"))
    )


def _kind(*kinds: str) -> OneOf:
    return OneOf(_title("kind"), {kind: _title(f"kind_{kind}") for kind in kinds})


def _bonus(form: EntryForm) -> Record:
    bonus = Record()
    lines = (bonus.add(it, Line(_title(f"bonus_{it}"), 52, empty="±0")) for it in Bonus.model_fields)
    bonus.setLayout(Flow(*lines))
    return form.offer("bonus", bonus, _title("bonus"))


def _skill(sheet: Record) -> Record:
    form = EntryForm()
    main = (
        _line(form, "name", 190),
        _line(form, "rank", 50, "0"),
        _line(form, "attacks", 50, "1"),
        _formula(sheet, form, "damage", 150, strike=True),
        form.add("kind", _kind("combat", "magic", "other")),
        holder(column(label(" ", "small"), form.more, gap=0)),
    )
    form.setLayout(column(Flow(*main), _bonus(form), gap=2))
    return form


class _PowerForm(EntryForm):
    def __init__(self, sheet: Record, spell: bool) -> None:
        super().__init__()
        main: list[QWidget] = [
            _line(self, "name", 190),
            _line(self, "casting_time" if spell else "delay", 76, _title("at_once"), "time_hint"),
            _formula(sheet, self, "damage", 110),
            _formula(sheet, self, "heal", 90),
            _line(self, "difficulty", 56, "–"),
            self.add("aimed", Flag(_title("aimed"), level=True)),
        ]
        rare: dict[str, Part] = {
            "rank": Line(_title("rank"), 44, empty="0"),
            "ignores_armor": Flag(_title("ignores_armor"), level=True),
            **({"kind": _kind("spell", "prayer")} if spell else {}),
            "rounds": Line(_title("rounds"), 56, empty="1", hint=_title("time_hint")),
        }
        main += [self.offer(field, part, _title(field)) for field, part in rare.items()]
        text = self.add("text", Prose("", 1, empty=_title("text")))
        self.setLayout(column(Flow(*main), _bonus(self), row((text, 1), self.more), gap=4))

    def is_common(self, name: str) -> bool:
        return name == "rounds" and self.parts["bonus"].filled()


def lay_out(record: Record, desk: Desk) -> QWidget:
    numbers = [
        record.add(
            field, Line(_title(_FULL.get(field, field)), 96, empty="0" * (field != "life"), role="figure")
        )
        for field in _NUMBERS
    ]
    skillbook, grimoire = _title("skillbook"), _title("grimoire")
    lists = (
        record.add(
            "skills",
            Shelved(_title("skills"), partial(_skill, record), desk, "skills", skillbook, skill_text),
        ),
        record.add(
            "irns",
            Shelved(_title("irns"), partial(_PowerForm, record, False), desk, "irns", skillbook, power_text),
        ),
        record.add(
            "spells",
            Shelved(
                _title("spells"), partial(_PowerForm, record, True), desk, "spells", grimoire, power_text
            ),
        ),
        record.add("stats", Pairs(_title("stats"))),
    )
    return holder(column(Flow(*numbers, gap=10), *lists, gap=6))
