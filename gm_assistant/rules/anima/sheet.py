"""An Anima Tactics character card."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.model import Count, Model, Name, Positive, Text, Whole, distinct
from gm_assistant.rules.core.sheet import Sheet, named

Category = Literal["warrior", "mystic", "prowler"]
Power = Literal[
    "advanced_deployment",
    "infiltration",
    "initiative",
    "intangible",
    "critical_mastery",
    "pathfinder",
    "flight",
    "stealth",
]
StateName = Literal[
    "haste",
    "slow",
    "shield",
    "protection",
    "healing",
    "poison",
    "blind",
    "doom",
    "seal",
    "paralyzed",
    "berserk",
]
Source = Literal["other", "magic", "ki"]
AbilityAction = Literal["effect", "attack", "ranged", "charge", "dodge", "counter"]
Limit = Literal["turn", "game"]

CATEGORIES: tuple[Category, ...] = get_args(Category)
POWERS: tuple[Power, ...] = get_args(Power)
STATES: tuple[StateName, ...] = get_args(StateName)
SOURCES: tuple[Source, ...] = get_args(Source)
ABILITY_ACTIONS: tuple[AbilityAction, ...] = get_args(AbilityAction)
LIMITS: tuple[Limit, ...] = get_args(Limit)
Scope = Literal["bearer", "table", "party"]
SCOPES: tuple[Scope, ...] = get_args(Scope)


def _not_applied(text: str, applied: bool, unapplied: str) -> tuple[str, ...]:
    """A text that nothing vouches for is not applied at all (ANI-38)."""
    left = unapplied if unapplied.strip() or applied else text
    return tuple(filter(None, map(str.strip, left.splitlines())))


class Adjustment(Model):
    """What the GM adds to one use of an attack or an ability (ANI-38)."""

    damage: Whole = 0
    armor: Whole = 0  # the target's
    harmless: bool = False
    difficulty: Whole | None = None  # calls for a Resistance roll of whoever is hit or aimed at
    state: StateName | None = None
    level: Positive = 1
    keep: bool = False


class Ability(Model):
    """ANI-31. One with only a cost and a text is an effect that the GM carries out."""

    name: Name
    cost: Count = 0
    source: Source = "other"
    action: AbilityAction = "effect"
    attack: Whole = 0
    damage: Whole = 0
    defense: Whole = 0
    extra_dice: Annotated[Count, Field(le=limits.EXTRA_DICE)] = 0
    range: Count | None = None
    area: bool = False
    heal: Count = 0
    direct_damage: Count = 0
    state: StateName | None = None
    level: Positive = 1
    difficulty: Whole | None = None
    upkeep: Count = 0
    limit: Limit | None = None
    text: Text = ""
    applied: bool = False  # the fields say all that the text does
    unapplied: Text = ""  # or else all but these clauses, one to a line

    @property
    def not_applied(self) -> tuple[str, ...]:
        return _not_applied(self.text, self.applied, self.unapplied)


class Card(Model):
    """A passive rule or an advantage."""

    name: Name
    text: Text = ""
    applied: bool = False
    unapplied: Text = ""
    scope: Scope = "bearer"  # whom it may concern in play; "party" is nobody, as it only shapes the party

    @property
    def not_applied(self) -> tuple[str, ...]:
        return _not_applied(self.text, self.applied, self.unapplied)


class AnimaSheet(Sheet):
    attack: Whole
    damage: Whole
    defense: Whole
    level: Count = 40
    armor: Whole = 0
    resistance: Whole = 10
    walk: Count = 8
    run: Count = 12
    recovery: Count = 3
    max_ap: Count = 4
    category: Category = "warrior"
    powers: tuple[Power, ...] = ()
    range: Count | None = None
    immunities: tuple[StateName, ...] = ()
    abilities: tuple[Ability, ...] = ()
    cards: tuple[Card, ...] = ()

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        distinct(ability.name for ability in self.abilities)
        return self

    def ability(self, name: str) -> Ability:
        return named(self.abilities, name)
