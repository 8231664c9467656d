"""An Anima Tactics character card."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from gm_assistant.rules.anima.clauses import Clause, Need
from gm_assistant.rules.anima.vocabulary import LIMITS as LIMITS
from gm_assistant.rules.anima.vocabulary import POWERS as POWERS
from gm_assistant.rules.anima.vocabulary import SOURCES as SOURCES
from gm_assistant.rules.anima.vocabulary import STATES as STATES
from gm_assistant.rules.anima.vocabulary import Aim, Stat
from gm_assistant.rules.anima.vocabulary import Limit as Limit
from gm_assistant.rules.anima.vocabulary import Power as Power
from gm_assistant.rules.anima.vocabulary import Source as Source
from gm_assistant.rules.anima.vocabulary import StateName as StateName
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.model import Count, Model, Name, Positive, Text, Whole, distinct
from gm_assistant.rules.core.sheet import Sheet, named

_MOST_ATTACKS = 20

Category = Literal["warrior", "mystic", "prowler"]
AbilityAction = Literal["effect", "attack", "ranged", "charge", "dodge", "counter"]

CATEGORIES: tuple[Category, ...] = get_args(Category)
ABILITY_ACTIONS: tuple[AbilityAction, ...] = get_args(AbilityAction)
Within = Literal["zone", "contact", "sight"]
# As a turn begins; as a friend or the character itself attacks; as one of them is attacked.
Moment = Literal["turn_start", "attack", "defense"]
Further = Literal["same", "any", "other"]
Extra = Literal["ap", "life", "their_life"]  # the last is paid by an effect's target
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
    shares_limit: Text = ""  # abilities that give the same word here have one limit between them
    reactive: bool = False
    moment: Moment | None = None
    innate: bool = False  # a passive that is switched on, which Seal does not stop
    moves: bool = False  # it is the turn's move
    needs: tuple[Need, ...] = ()
    sacrifice: Count = 0  # life
    token: Text = ""  # a counter of the user's, of which it costs `tokens`
    tokens: Count = 0
    extra: Extra | None = None  # more of this may be paid, for the clauses that count it
    extra_most: Count = 0
    aim: Aim | None = None
    most: Count = 0  # targets; 0 is any number
    everyone: bool = False  # it takes all whom it can, and not those whom the player picks
    within: Within | None = None
    around: bool = False  # an attack on all within `radius`, or in base contact
    radius: Count = 0  # inches, also of an `area`, and from one target to the next
    separately: bool = False  # each victim gets an attack roll of its own
    attacks: Annotated[Positive, Field(le=_MOST_ATTACKS)] = 1
    extra_attacks: Annotated[Count, Field(le=1)] = 0  # for each extra AP or life paid
    further: Further = "same"  # whom the attacks after the first are on
    while_hitting: bool = False
    may_stop: bool = False
    clauses: tuple[Clause, ...] = ()
    text: Text = ""
    applied: bool = False  # the fields say all that the text does
    unapplied: Text = ""  # or else all but these clauses, one to a line

    @property
    def out_of_turn(self) -> bool:
        return self.reactive or self.moment is not None

    @property
    def limit_key(self) -> str:
        return self.shares_limit or self.name

    @property
    def not_applied(self) -> tuple[str, ...]:
        return _not_applied(self.text, self.applied, self.unapplied)


class Card(Model):
    """A passive rule or an advantage."""

    name: Name
    clauses: tuple[Clause, ...] = ()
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
    secondary: dict[Stat, Whole] = Field(default_factory=dict)  # used where a clause says so
    immunities: tuple[StateName, ...] = ()
    abilities: tuple[Ability, ...] = ()
    cards: tuple[Card, ...] = ()

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        distinct(ability.name for ability in self.abilities)
        return self

    def ability(self, name: str) -> Ability:
        return named(self.abilities, name)
