"""An Irn character sheet."""

import re
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from gm_assistant.rules.core.dice import Term
from gm_assistant.rules.core.formula import FormulaText
from gm_assistant.rules.core.formulas.bound import Bound
from gm_assistant.rules.core.model import Count, Model, Name, Positive, Text, Whole, distinct, fold, invalid
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.rules.irn.effects import Bonus as Bonus
from gm_assistant.rules.irn.effects import IrnEffect

ROUND_SECONDS = 10
_UNITS = {"r": 10, "р": 10, "s": 1, "с": 1, "m": 60, "м": 60, "h": 3600, "ч": 3600, "d": 86400, "д": 86400}
_UNIT_WORDS = re.compile(
    r"r|rounds?|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?"
    r"|р|раунд\w*|с|сек\w*|м|мин\w*|ч|час\w*|д|дн\w*|день"
)
_SPAN = re.compile(r"\s*([0-9]{1,9})(?:[.,]([0-9]{1,3}))?\s*([^\W\d]+)\.?")


def _in_rounds(value: object) -> object:
    """A time typed in seconds or minutes rounds up to whole rounds (IRN-17)."""
    if not isinstance(value, str) or not any(letter.isalpha() for letter in value):
        return value
    spans = _SPAN.findall(fold(value))
    if _SPAN.sub("", fold(value)).strip() or not all(_UNIT_WORDS.fullmatch(unit) for _, _, unit in spans):
        raise invalid("problem.time")
    thousandths = sum(int(whole + part.ljust(3, "0")) * _UNITS[unit[0]] for whole, part, unit in spans)
    return -(-thousandths // (1000 * ROUND_SECONDS))


Rounds = Annotated[Count, BeforeValidator(_in_rounds)]
SomeRounds = Annotated[Positive, BeforeValidator(_in_rounds)]


class Skill(Model):
    name: Name
    kind: Literal["combat", "magic", "other"] = "combat"
    rank: Whole = 0
    attacks: Count = 1
    damage: FormulaText = "0"
    bonus: Bonus | None = None


class Power(Model):
    name: Name
    difficulty: Whole | None = None
    rank: Whole = 0
    aimed: bool = False
    damage: FormulaText | None = None
    heal: FormulaText | None = None
    ignores_armor: bool = False
    bonus: Bonus | None = None
    rounds: SomeRounds = 1
    text: Text = ""


class Irn(Power):
    delay: Rounds = 0


class Spell(Power):
    kind: Literal["spell", "prayer"] = "spell"
    casting_time: Rounds = 0


class IrnSheet(Sheet):
    armor: Whole = 0
    reaction: Whole = 0
    dexterity_primary: Whole = 0
    intelligence_secondary: Whole = 0
    stats: dict[Name, Whole] = Field(default_factory=dict)
    skills: tuple[Skill, ...] = ()
    irns: tuple[Irn, ...] = ()
    spells: tuple[Spell, ...] = ()

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        for entries in (self.skills, self.irns, self.spells):
            distinct(entry.name for entry in entries)
        distinct(map(fold, self.stats))
        return self

    @cached_property
    def standing_bonuses(self) -> tuple[tuple[str, Bonus], ...]:
        return tuple((skill.name, skill.bonus) for skill in self.skills if skill.bonus)

    @cached_property
    def passives(self) -> tuple[IrnEffect, ...]:
        """The effects that the sheet itself gives, always."""
        return tuple(IrnEffect(name=name, bonus=bonus) for name, bonus in self.standing_bonuses)

    @cached_property
    def declarable(self) -> dict[str | None, Skill | None]:
        return {"": None, **{skill.name: skill for skill in self.skills}}

    @property
    def known_terms(self) -> dict[tuple[str, int, int | None], tuple[Term, ...]]:
        """The terms of `known_formulas`, by text, rank and margin."""
        return {key[:3]: bound.terms for key, bound in self.known_formulas.items()}

    @cached_property
    def known_formulas(self) -> dict[tuple[str, int, int | None, bool], Bound]:
        """Formulas already filled in from this sheet, by text, rank, margin and whether it is a check."""
        return {}

    @cached_property
    def first_skill(self) -> Skill | None:
        """What one acts by who has never declared anything (IRN-2)."""
        return next(
            (skill for kind in ("combat", "magic") for skill in self.skills if skill.kind == kind), None
        )

    @cached_property
    def instant_spells(self) -> tuple[Spell, ...]:
        return tuple(spell for spell in self.spells if not spell.casting_time)
