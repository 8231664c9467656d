"""The fields of an Anima Tactics sheet, laid out like the character's card."""

from collections.abc import Iterable
from typing import get_args

from PySide6.QtWidgets import QWidget

from gm_assistant.rules.anima.clauses import NAMES
from gm_assistant.rules.anima.sheet import (
    ABILITY_ACTIONS,
    CATEGORIES,
    LIMITS,
    POWERS,
    SCOPES,
    SOURCES,
    STATES,
    Ability,
    AnimaSheet,
    Extra,
    Further,
    Moment,
    Within,
)
from gm_assistant.rules.anima.vocabulary import AIMS
from gm_assistant.rules.core.model import Model
from gm_assistant.views.anima.sheets import ability_text, card_text, term
from ui.anima.clauses import choice, clause_list, need_list
from ui.desk import Desk
from ui.roster.base_field import BaseLine
from ui.roster.entry_form import EntryForm
from ui.roster.lists import Shelved
from ui.widgets.labels import label
from ui.widgets.layout import Flow, Panel, column, holder, row
from ui.widgets.parts import Flag, Line, OneOf, Part, Prose, Record, SomeOf
from ui.widgets.shelf import Shelf

_ANY = (
    *("clauses", "needs", "sacrifice", "token", "tokens", "shares_limit", "innate", "applied", "unapplied"),
)
_TIMED = ("reactive", "moment", "extra", "extra_most")
_STRIKE = (
    *("attack", "damage", "extra_dice", "state", "level", "difficulty"),
    *("attacks", "further", "while_hitting", "may_stop"),
)
_WIDE = (*_TIMED, "extra_attacks", "area", "around", "radius", "aim", "separately")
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
        *("aim", "most", "everyone", "within", "moves", *_TIMED),
    ),
    "attack": (*_STRIKE, *_WIDE),
    "ranged": (*_STRIKE, "range", *_WIDE),
    "charge": (*_STRIKE, "range", *_TIMED),
    "dodge": ("defense", "extra_dice", "range"),
    "counter": (*_STRIKE, "defense"),
}
_NUMBERS = ("most", "radius", "attacks", "extra_attacks", "extra_most", "sacrifice", "tokens")
_FLAGS = (
    "area",
    "around",
    "everyone",
    "separately",
    "while_hitting",
    "may_stop",
    "reactive",
    "innate",
    "moves",
)
_COMMON = ("attack", "damage", "defense", "range")


def _number(model: type[Model], field: str, role: str = "text", title: str = "") -> Line:
    """Left empty, it shows the default that it stands for."""
    about = model.model_fields[field]
    empty = "" if about.is_required() else "–" if about.default is None else str(about.default)
    return Line(term(title or field), 68 if role == "figure" else 52, empty=empty, role=role)


def _one_of(field: str, values: Iterable[str], prefix: str = "", optional: bool = False) -> OneOf:
    options: dict[str | None, str] = {None: "–"} if optional else {}
    return OneOf(term(field), options | {it: term(prefix + it) for it in values})


class _TextForm(EntryForm):
    """An entry with a card's text, and with how much of it the fields carry."""

    def text_rows(self) -> list[QWidget]:
        text, applied = Prose("", 1, empty=term("text_hint")), Flag(term("applied"))
        # A text that is edited may say more than the fields, until the GM vouches for it again.
        text.changed.connect(lambda: applied.put(False))
        self.add("text", text)
        return [
            holder(row((text, 1), self.more)),
            self.offer("applied", applied, term("applied")),
            self.offer("unapplied", Prose(term("unapplied"), 1), term("unapplied")),
        ]

    def is_common(self, name: str) -> bool:
        return name == "applied" and self.parts["text"].filled()


class _AbilityForm(_TextForm):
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
            "aim": choice("aim", AIMS, "anima_clause.aim_", optional=True),
            "within": _one_of("within", get_args(Within), "within_", optional=True),
            "moment": _one_of("moment", get_args(Moment), "moment_", optional=True),
            "further": _one_of("further", get_args(Further), "further_"),
            "extra": _one_of("extra", get_args(Extra), "extra_", optional=True),
            **{field: _number(Ability, field) for field in _NUMBERS},
            **{field: Line(term(field), 120) for field in ("token", "shares_limit")},
            **{field: Flag(term(field), level=True) for field in _FLAGS},
        }
        for field, part in details.items():
            self.offer(field, part, term("state_level" if field == "level" else field))
        lists = (
            self.offer("needs", need_list(), term("needs")),
            self.offer("clauses", clause_list(), term("clauses")),
        )
        self.setLayout(column(head, Flow(*details.values()), *lists, *self.text_rows(), gap=4))

    def applies(self, name: str) -> bool:
        return name in _ANY or name in _USED[self.parts["action"].get()]

    def is_common(self, name: str) -> bool:
        of_state = name in ("level", "difficulty") and self.parts["state"].filled()
        return name in _COMMON or of_state or super().is_common(name)


class _CardForm(_TextForm):
    def __init__(self) -> None:
        super().__init__()
        head = Flow(
            self.add("name", Line(term("name"), 210, role="bold")),
            self.offer("scope", _one_of("scope", SCOPES, "scope_"), term("scope")),
        )
        self.setLayout(column(head, self.add("clauses", clause_list()), *self.text_rows(), gap=4))


def shelves(desk: Desk) -> dict[str, Shelf]:
    return {
        "abilities": Shelf(term("abilities"), _AbilityForm, ability_text),
        "cards": Shelf(term("cards"), _CardForm, card_text),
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
    second = record.add("secondary", Record())
    second.setLayout(
        row(
            *(
                second.add(it, Line(f"{term(it)} 2", 68, empty="–", hint=term("secondary"), role="figure"))
                for it in NAMES["secondary"]
            ),
            gap=10,
        )
    )
    lists = (
        record.add(
            "abilities",
            Shelved(term("abilities"), _AbilityForm, desk, "abilities", term("book"), ability_text),
        ),
        record.add("cards", Shelved(term("cards"), _CardForm, desk, "cards", term("deck"), card_text)),
    )
    base = record.add("base", BaseLine())
    numbers = Panel(
        Flow(*fighting, category, gap=10), Flow(*moving, second, base, gap=10), margin=8, fill="raised"
    )
    return holder(column(numbers, *ticks("powers", POWERS), *ticks("immunities", STATES), *lists, gap=6))
