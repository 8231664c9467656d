"""The fields of an Anima Tactics sheet, laid out like the character's card."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtWidgets import QWidget

from gm_assistant.rules.anima.sheet import (
    ABILITY_ACTIONS,
    CATEGORIES,
    LIMITS,
    POWERS,
    SOURCES,
    STATES,
    Ability,
    AnimaSheet,
)
from gm_assistant.rules.core.model import Model
from gm_assistant.views.anima.sheets import ability_text, term
from ui.desk import Desk
from ui.roster.lists import Shelved
from ui.widgets.labels import label
from ui.widgets.layout import Flow, Panel, column, holder, row
from ui.widgets.parts import Flag, Line, OneOf, Prose, Record, SomeOf

_STRIKE = ("attack", "damage", "extra_dice", "state", "level", "difficulty")
# The fields that the rules read for each kind of ability.
_USED = {
    "effect": (
        "attack",
        "damage",
        "defense",
        "range",
        "heal",
        "direct_damage",
        "state",
        "level",
        "difficulty",
    ),
    "attack": (*_STRIKE, "area"),
    "ranged": (*_STRIKE, "range", "area"),
    "charge": (*_STRIKE, "range"),
    "dodge": ("defense", "extra_dice"),
    "counter": (*_STRIKE, "defense"),
}


def _number(record: Record, model: type[Model], field: str, role: str = "text", title: str = "") -> Line:
    """Left empty, it shows the default that it stands for."""
    about = model.model_fields[field]
    empty = "" if about.is_required() else "–" if about.default is None else str(about.default)
    return record.add(
        field, Line(term(title or field), 68 if role == "figure" else 52, empty=empty, role=role)
    )


def _one_of(
    record: Record, field: str, values: Iterable[str], prefix: str = "", optional: bool = False
) -> OneOf:
    options: dict[str | None, str] = {None: "–"} if optional else {}
    return record.add(field, OneOf(term(field), options | {it: term(prefix + it) for it in values}))


class _AbilityRecord(Record):
    """Shows the fields that its action uses, and any other that holds a value."""

    def __init__(self) -> None:
        super().__init__()
        head = Flow(
            self.add("name", Line(term("name"), 210, role="bold")),
            _number(self, Ability, "cost"),
            _one_of(self, "action", ABILITY_ACTIONS, "action_"),
            _one_of(self, "source", SOURCES, "source_"),
            _one_of(self, "limit", LIMITS, "limit_", optional=True),
            _number(self, Ability, "upkeep"),
        )
        numbers = ("attack", "damage", "defense", "extra_dice", "range", "heal", "direct_damage")
        details = Flow(
            *(_number(self, Ability, field) for field in numbers),
            _one_of(self, "state", STATES, optional=True),
            _number(self, Ability, "level", title="state_level"),
            _number(self, Ability, "difficulty"),
            self.add("area", Flag(term("area"), level=True)),
        )
        self.setLayout(column(head, details, self.add("text", Prose("", 1, empty=term("text_hint"))), gap=4))
        self.parts["action"].changed.connect(self._fold)

    def put(self, value: Any) -> None:
        super().put(value)
        self._fold()

    def _fold(self) -> None:
        used = _USED[self.parts["action"].get()]
        for field in {field for fields in _USED.values() for field in fields}:
            self.parts[field].setVisible(field in used or bool(self.parts[field].get()))


def _text_card() -> Record:
    record = Record()
    name = record.add("name", Line("", 210, empty=term("name"), hint=term("name"), role="bold"))
    record.setLayout(row(name, (record.add("text", Prose("", 1, empty=term("text"))), 1)))
    return record


def lay_out(record: Record, desk: Desk) -> QWidget:
    def figures(*fields: str) -> list[Line]:
        return [_number(record, AnimaSheet, field, "figure") for field in fields]

    def ticks(field: str, values: Iterable[str]) -> list[QWidget]:
        return [
            label(term(field), "bold", "accent"),
            record.add(field, SomeOf({it: term(it) for it in values})),
        ]

    fighting = figures("attack", "damage", "defense", "armor", "life", "resistance", "level")
    category = _one_of(record, "category", CATEGORIES)
    moving = figures("walk", "run", "recovery", "max_ap", "range")
    lists = (
        record.add(
            "abilities",
            Shelved(term("abilities"), _AbilityRecord, desk, "abilities", term("book"), ability_text),
        ),
        record.add(
            "cards", Shelved(term("cards"), _text_card, desk, "cards", term("deck"), lambda card: card.text)
        ),
    )
    numbers = Panel(Flow(*fighting, category, gap=10), Flow(*moving, gap=10), margin=8, fill="raised")
    return holder(column(numbers, *ticks("powers", POWERS), *ticks("immunities", STATES), *lists, gap=6))
