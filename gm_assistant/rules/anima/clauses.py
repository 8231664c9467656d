"""A card's rules as data: each clause says when, on whom, and on what conditions something is done."""

from typing import Literal, Self, get_args

from pydantic import model_validator

from gm_assistant.rules.anima.vocabulary import POWERS, SOURCES, STATES, STATS, Aim, Limit, Until
from gm_assistant.rules.core.model import Count, Model, Positive, Text, Whole, invalid

When = Literal[
    "always",
    "use",
    "hit",
    "damage",
    "critical",
    "kill",
    "after",
    "dodges",
    "is_damaged",
    "dies",
    "death_near",
    "foe_escapes",
    "uses_ability",
    "game_begins",
    "turn_begins",
    "upkeep_ends",
]
# These hold for a time. At any moment but "always" they are put on someone, until the clause's `until`.
Standing = Literal[
    "bonus",
    "secondary",
    "power",
    "extra_dice",
    "fixed_die",
    "sure_critical",
    "pierce",
    "ignore_armor",
    "no_damage",
    "spare",
    "harm_intangible",
    "sweep",
    "reach",
    "shoot_engaged",
    "shoot_unseen",
    "no_intercept",
    "stay_hidden",
    "move_again",
    "late_dodge",
    "exposed",
    "soak",
    "cap",
    "unharmed",
    "keeps_life",
    "hold",
    "zone",
    "cost",
    "free",
    "bar",
    "lose",
    "off_table",
]
Instant = Literal[
    "state",
    "heal",
    "lose_life",
    "ap",
    "cleanse",
    "token",
    "throw",
    "attack",
    "attack_each",
    "move",
    "escape",
    "regain_move",
    "reveal",
    "seek",
    "end_upkeeps",
]
Do = Literal[Standing, Instant]
# The other is the target, the attacker or whoever else the moment is about.
On = Literal["other", "self", "a_friend", "an_enemy", "enemies_near", "all_near"]
Per = Literal["extra", "amount", "life_missing", "other_armor", "other_life", "max_ap", "die"]
Fact = Literal[
    "hidden",
    "life_at_most",
    "has_ap",
    "state",
    "power",
    "kind",
    "tokens",
    "level_at_most",
    "level_not_lower",
    "enemy",
    "engaged",
    "off_table",
    "manner",
    "basic",
    "ability",
    "source",
    "critical",
    "dodging",
    "nth",
    "nearer_than",
    "nearest",
    "watched",
    "after_charge",
    "after_hit",
    "after_throw",
    "after_damage",
    "after_death",
    "after_dodge",
    "after_friend_attacked",
]

WHENS: tuple[When, ...] = get_args(When)
STANDING: tuple[Standing, ...] = get_args(Standing)
DOS: tuple[Do, ...] = get_args(Do)
ONS: tuple[On, ...] = get_args(On)
PERS: tuple[Per, ...] = get_args(Per)
FACTS: tuple[Fact, ...] = get_args(Fact)

# What `name` may be. "" leaves a state to the player, who picks a positive one.
NAMES: dict[str, tuple[str, ...]] = {
    "bonus": STATS,
    "secondary": ("attack", "damage", "defense", "armor"),
    "power": POWERS,
    "extra_dice": ("attack", "dodge", "any"),
    "sweep": ("enemies", "all"),
    "shoot_unseen": ("in_cover", "in_the_open"),
    "cost": ("attack", "charge", "dodge"),
    "free": ("attack", "charge", "dodge"),
    "bar": ("move", "walk", "run", "charge", "heal"),
    "state": ("", *STATES),
    "cleanse": ("negative", "positive"),
    "move": ("anywhere", "away", "contact", "zone", "table"),
}
FACT_NAMES: dict[str, tuple[str, ...]] = {
    "state": STATES,
    "power": POWERS,
    "manner": ("melee", "ranged", "charge"),
    "source": SOURCES,
}
# These are named in the card's own words: a token, a tag, an ability or a passive.
OWN_NAMES = ("token", "lose", "kind", "tokens", "ability")


def _check_name(kind: str, name: str, allowed: tuple[str, ...] | None) -> None:
    if allowed is not None and name not in allowed:
        raise invalid("problem.one_of", expected=", ".join(filter(None, allowed)))
    if kind in OWN_NAMES and not name.strip():
        raise invalid("problem.missing")


class Need(Model):
    """A condition. For one that looks back, "other" means that the target must be the same as it was then."""

    what: Fact
    of: Literal["self", "other"] = "self"
    name: Text = ""
    number: Whole = 0
    negated: bool = False

    @model_validator(mode="before")
    @classmethod
    def _nearest_is_a_target(cls, fields: object) -> object:
        if isinstance(fields, dict) and fields.get("what") == "nearest":
            return fields | {"of": "other"}
        return fields

    @model_validator(mode="after")
    def _named_well(self) -> Self:
        _check_name(self.what, self.name, FACT_NAMES.get(self.what))
        return self

    @property
    def looks_back(self) -> bool:
        return self.what.startswith("after_")


class Clause(Model):
    do: Do
    when: When = "always"
    on: On = "other"
    name: Text = ""
    number: Whole = 0
    per: Per | None = None  # `number` counts once for each `every` of this
    every: Positive = 1
    needs: tuple[Need, ...] = ()
    difficulty: Whole | None = None
    until: Until | None = None  # by default the ability's upkeep, or else the turn
    aura: Aim | None = None  # it is not its owner's, but theirs, while they are in its control zone
    reach: Count = 0  # inches: how far "near" is, or what a Seek adds to the control zone
    limit: Limit | None = None
    optional: bool = False

    @model_validator(mode="after")
    def _named_well(self) -> Self:
        _check_name(self.do, self.name, NAMES.get(self.do))
        return self

    @property
    def stands(self) -> bool:
        return self.do in STANDING
