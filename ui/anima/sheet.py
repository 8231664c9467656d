"""The fields of an Anima Tactics sheet, laid out like the character's card."""

from collections.abc import Iterable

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
from gm_assistant.views.anima.sheets import ability_text, card_text, term
from ui.desk import Desk
from ui.roster.entry_form import EntryForm
from ui.roster.lists import Shelved
from ui.widgets.labels import label
from ui.widgets.layout import Flow, Panel, column, holder, row
from ui.widgets.parts import Flag, Line, OneOf, Part, Prose, Record, SomeOf
from ui.widgets.shelf import Shelf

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
_COMMON = ("attack", "damage", "defense", "range")


def _number(model: type[Model], field: str, role: str = "text", title: str = "") -> Line:
    """Left empty, it shows the default that it stands for."""
    about = model.model_fields[field]
    empty = "" if about.is_required() else "–" if about.default is None else str(about.default)
    return Line(term(title or field), 68 if role == "figure" else 52, empty=empty, role=role)


def _one_of(field: str, values: Iterable[str], prefix: str = "", optional: bool = False) -> OneOf:
    options: dict[str | None, str] = {None: "–"} if optional else {}
    return OneOf(term(field), options | {it: term(prefix + it) for it in values})


class _AbilityForm(EntryForm):
    """Offers only the fields that its action uses."""

    def __init__(self) -> None:
        super().__init__()
        head = Flow(
            self.add("name", Line(term("name"), 210, role="bold")),
            self.add("cost", _number(Ability, "cost")),
            self.add("action", _one_of("action", ABILITY_ACTIONS, "action_")),
            self.add("source", _one_of("source", SOURCES, "source_")),
            self.add("limit", _one_of("limit", LIMITS, "limit_", optional=True)),
            self.add("upkeep", _number(Ability, "upkeep")),
        )
        details: dict[str, Part] = {
            **{field: _number(Ability, field) for field in (*_COMMON, "extra_dice", "heal", "direct_damage")},
            "state": _one_of("state", STATES, optional=True),
            "level": _number(Ability, "level", title="state_level"),
            "difficulty": _number(Ability, "difficulty"),
            "area": Flag(term("area"), level=True),
        }
        for field, part in details.items():
            self.offer(field, part, term("state_level" if field == "level" else field))
        text = self.add("text", Prose("", 1, empty=term("text_hint")))
        self.setLayout(column(head, Flow(*details.values()), row((text, 1), self.more), gap=4))

    def applies(self, name: str) -> bool:
        return name in _USED[self.parts["action"].get()]

    def is_common(self, name: str) -> bool:
        return name in _COMMON or (name in ("level", "difficulty") and self.parts["state"].filled())


def _text_card() -> Record:
    record = Record()
    name = record.add("name", Line("", 210, empty=term("name"), hint=term("name"), role="bold"))
    record.setLayout(row(name, (record.add("text", Prose("", 1, empty=term("text"))), 1)))
    return record


def shelves(desk: Desk) -> dict[str, Shelf]:
    return {
        "abilities": Shelf(term("abilities"), _AbilityForm, ability_text),
        "cards": Shelf(term("cards"), _text_card, lambda card: card.text),
    }


def lay_out(record: Record, desk: Desk) -> QWidget:
    def figures(*fields: str) -> list[Line]:
        return [record.add(field, _number(AnimaSheet, field, "figure")) for field in fields]

    def ticks(field: str, values: Iterable[str]) -> list[QWidget]:
        return [
            label(term(field), "bold", "accent"),
            record.add(field, SomeOf({it: term(it) for it in values})),
        ]

    fighting = figures("attack", "damage", "defense", "armor", "life", "resistance", "level")
    category = record.add("category", _one_of("category", CATEGORIES))
    moving = figures("walk", "run", "recovery", "max_ap", "range")
    lists = (
        record.add(
            "abilities",
            Shelved(term("abilities"), _AbilityForm, desk, "abilities", term("book"), ability_text),
        ),
        record.add("cards", Shelved(term("cards"), _text_card, desk, "cards", term("deck"), card_text)),
    )
    numbers = Panel(Flow(*fighting, category, gap=10), Flow(*moving, gap=10), margin=8, fill="raised")
    return holder(column(numbers, *ticks("powers", POWERS), *ticks("immunities", STATES), *lists, gap=6))
