"""An Irn character sheet."""

from functools import cached_property
from typing import Literal, Self

from pydantic import Field, model_validator

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.dice import Term
from gm_assistant.rules.core.formula import FormulaText
from gm_assistant.rules.core.formulas.bound import Bound
from gm_assistant.rules.core.geometry.layout import Area, Length
from gm_assistant.rules.core.model import (
    Count,
    HashedModel,
    Memo,
    Model,
    Name,
    Positive,
    Text,
    Whole,
    distinct,
    fold,
    invalid,
)
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.rules.irn.effects import Bonus as Bonus
from gm_assistant.rules.irn.effects import IrnEffect
from gm_assistant.rules.irn.times import ROUND_SECONDS as ROUND_SECONDS
from gm_assistant.rules.irn.times import Rounds as Rounds
from gm_assistant.rules.irn.times import SomeRounds as SomeRounds

# Counters, items or `life`, and how much of each (IRN-32).
Cost = dict[Name, Positive]
Takes = Literal["half", "none", "double"]


class Skill(HashedModel):
    name: Name
    kind: Literal["combat", "magic", "other"] = "combat"
    rank: Whole = 0
    attacks: Count = 1
    damage: FormulaText = "0"
    bonus: Bonus | None = None
    cost: Cost = Field(default_factory=dict)  # of each strike
    damage_type: Name | None = None
    inflicts: Name | None = None  # one of the campaign's conditions
    range: Length | None = None  # on a map; None reaches anywhere


class _Named(Model):
    name: Name


class Working(HashedModel):
    """A power without a name, as an item's `use` is."""

    difficulty: Whole | None = None
    rank: Whole = 0
    aimed: bool = False
    damage: FormulaText | None = None
    heal: FormulaText | None = None
    ignores_armor: bool = False
    bonus: Bonus | None = None
    rounds: SomeRounds = 1
    text: Text = ""
    skill: Name | None = None  # it has this Skill's rank in place of its own
    cost: Cost = Field(default_factory=dict)
    damage_type: Name | None = None
    inflicts: Name | None = None
    range: Length | None = None
    area: Area | None = None
    usual_targets: Positive = 1  # how many the simulator aims it at; in play the GM names any


class Power(Working, _Named):
    """Pydantic lists the fields of the last base first, so the name leads."""


class Irn(Power):
    delay: Rounds = 0


class Spell(Power):
    kind: Literal["spell", "prayer"] = "spell"
    casting_time: Rounds = 0


class Item(Model):
    """On a sheet, what its owner starts with; on a combatant or in the bag, what is there (IRN-37)."""

    name: Name
    count: Count = 1
    worn: bool = False
    text: Text = ""
    bonus: Bonus | None = None
    skill: Name | None = None
    damage: FormulaText | None = None  # in place of that Skill's
    damage_type: Name | None = None
    inflicts: Name | None = None
    use: Working | None = None

    @model_validator(mode="after")
    def _damage_has_a_skill(self) -> Self:
        if self.damage and not self.skill:
            raise invalid("problem.weapon_skill", name=self.name)
        return self

    @cached_property
    def passive(self) -> IrnEffect:
        """What lies on one who wears it."""
        return IrnEffect(name=self.name, bonus=self.bonus)

    @cached_property
    def power(self) -> Power:
        """Its `use`, which takes from the item whatever it does not say itself."""
        own = {"name": self.name, "damage_type": self.damage_type, "inflicts": self.inflicts}
        return Power.model_validate(
            own | {field: value for field, value in self.use or () if value is not None}
        )


class IrnSheet(Sheet):
    armor: Whole = 0
    reaction: Whole = 0
    dexterity_primary: Whole = 0
    intelligence_secondary: Whole = 0
    stats: dict[Name, Whole] = Field(default_factory=dict)
    skills: tuple[Skill, ...] = ()
    irns: tuple[Irn, ...] = ()
    spells: tuple[Spell, ...] = ()
    maxima: dict[Name, Count] = Field(default_factory=dict)  # of counters; one named only here starts full
    takes: dict[Name, Takes] = Field(default_factory=dict)  # by damage type
    immunities: tuple[Name, ...] = ()  # conditions
    items: tuple[Item, ...] = Field(default=(), max_length=limits.ITEMS)

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        for entries in (self.skills, self.irns, self.spells, self.items):
            distinct(entry.name for entry in entries)
        for table in (self.stats, self.maxima, self.takes):
            distinct(map(fold, table))
        return self

    @cached_property
    def standing_bonuses(self) -> tuple[tuple[str, Bonus], ...]:
        return tuple((skill.name, skill.bonus) for skill in self.skills if skill.bonus)

    @cached_property
    def passives(self) -> tuple[IrnEffect, ...]:
        """The effects that the sheet itself gives, always."""
        return tuple(IrnEffect(name=name, bonus=bonus) for name, bonus in self.standing_bonuses)

    @cached_property
    def passive_totals(self) -> dict[str, int]:
        """What the `passives` add up to, by kind of bonus."""
        return {kind: sum(it.modifier(kind) or 0 for it in self.passives) for kind in Bonus.model_fields}

    @cached_property
    def declarable(self) -> dict[str | None, Skill | None]:
        """By what was declared; None is for one who has declared nothing that the sheet has."""
        return {None: self.first_skill, "": None, **{skill.name: skill for skill in self.skills}}

    @cached_property
    def usual_actions(self) -> dict[str | None, int | None]:
        """A round's combat actions before any bonus, by `declarable`'s keys. None if no bonus gives any."""
        casts = self.intelligence_secondary if self.instant_spells else None
        skills = self.declarable.items()
        return {name: it.attacks if it and it.kind == "combat" else casts for name, it in skills}

    @property
    def known_terms(self) -> dict[tuple[str, int, int | None], tuple[Term, ...]]:
        """The terms of `known_formulas`, by text, rank and margin."""
        return {key[:3]: bound.terms for key, bound in self.known_formulas.items()}

    @cached_property
    def known_formulas(self) -> dict[tuple[str, int, int | None, bool], Bound]:
        """Formulas already filled in from this sheet, by text, rank, margin and whether it is a check."""
        return {}

    @cached_property
    def known_profiles(self) -> Memo:
        """Of the combatants who carry this sheet; see `IrnCombatant.profile`."""
        return Memo()

    @cached_property
    def first_skill(self) -> Skill | None:
        """What one acts by who has never declared anything (IRN-2)."""
        return next(
            (skill for kind in ("combat", "magic") for skill in self.skills if skill.kind == kind), None
        )

    @cached_property
    def instant_spells(self) -> tuple[Spell, ...]:
        return tuple(spell for spell in self.spells if not spell.casting_time)

    @cached_property
    def timed_spells(self) -> tuple[Spell, ...]:
        return tuple(spell for spell in self.spells if spell.casting_time)
