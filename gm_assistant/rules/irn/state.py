"""The state of an Irn fight. Times are counted in rounds ended since the fight began."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Literal, Self

from gm_assistant.rules.core.answers import Shares
from gm_assistant.rules.core.effects import Bearer
from gm_assistant.rules.core.fight import OWN_PART, Fight
from gm_assistant.rules.core.geometry.layout import Spot
from gm_assistant.rules.core.model import State, with_field
from gm_assistant.rules.core.step import Step
from gm_assistant.rules.irn.belongings import counters_under, items_under
from gm_assistant.rules.irn.effects import Deed, IrnEffect
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.profiles import Profile
from gm_assistant.rules.irn.sheet import ROUND_SECONDS, Irn, IrnSheet, Item, Skill, Spell

Defense = Literal["none", "dodge", "parry"]
Surprise = Literal["sits_out", "helpless"]

Effect = IrnEffect


@dataclass(frozen=True, kw_only=True)
class Casting(State):
    power: Spell
    since: int = 0
    until: int
    targets: Shares = field(default_factory=dict)
    at: Spot | None = None  # where its area is aimed


@dataclass(frozen=True, kw_only=True)
class DelayedIrn(State):
    power: Irn
    since: int = 0
    until: int
    targets: Shares = field(default_factory=dict)
    at: Spot | None = None  # where its area is aimed


@dataclass(frozen=True, kw_only=True)
class Spent(State):
    """Non-combat actions or dodges used this round, by where they came from (IRN-5)."""

    allowance: int = 0
    bonus: int = 0
    granted: int = 0  # what the GM has given (or taken) and is not yet used


UNSPENT = Spent()


@dataclass(frozen=True, kw_only=True)
class ThisRound(State):
    """All that is forgotten when the round ends."""

    reaction: int | None = None  # the total of the Reaction check, if one was made
    surprise: Surprise | None = None
    combat_spent: int = 0
    casts_spent: int = 0
    dodges: Spent = UNSPENT
    other_actions: Spent = UNSPENT
    had_turn: bool = False
    last_pass: int = 0  # the last pass in which its place went by
    done: bool = False
    used_irn: bool = False
    extra_strike_pass: int = 0
    moved: float = 0.0  # on the map


NEW_ROUND = ThisRound()
# The fields that a `Profile` follows from.
_PROFILED = frozenset({"id", "name", "own_dice", "sheet", "declared", "effects", "items"})


@dataclass(frozen=True, kw_only=True)
class IrnCombatant(Bearer):
    sheet: IrnSheet
    declared: str | None = None  # None has never declared; "" acts by no Skill
    effects: tuple[IrnEffect, ...] = ()
    casting: Casting | None = None
    delayed: tuple[DelayedIrn, ...] = ()
    now: ThisRound = NEW_ROUND
    last_target: str = ""
    last_defense: Defense = "dodge"
    items: tuple[Item, ...] = ()  # what it holds, none with a count of 0
    # Used up, and then cut from the sheet as well. An edit that puts them back does not give them again.
    items_owed: dict[str, int] = field(default_factory=dict)
    down_since: int | None = None  # kept only for one who can die (IRN-36)
    dead: bool = False

    if TYPE_CHECKING:

        @property
        def profile(self) -> Profile:
            """Kept beside the fields, but not one of them: it is never stored or compared."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._find_profile()

    def changed(self, changes: dict[str, object]) -> Self:
        one = State.changed(self, changes)
        if not _PROFILED.isdisjoint(changes):
            one._find_profile()
        return one

    def _find_profile(self) -> None:
        """One who comes back to the same Skill, effects and gear gets the same profile again."""
        key: tuple[object, ...] = (self.id, self.name, self.own_dice, self.declared, len(self.effects))
        for effect in self.effects:
            key += (effect.name, effect.bonus, effect.bars, effect.by_life, not effect.triggers)
        for item in self.items:
            key += (item.name, item.bonus, item.worn)
        known = self.sheet.known_profiles
        profile = known.get(key)
        if profile is None:
            profile = known[key] = Profile(self.sheet, self.declared, self.all_effects)
        self.__dict__["profile"] = profile

    @property
    def all_effects(self) -> tuple[IrnEffect, ...]:
        if self.items:
            worn = [item.passive for item in self.items if item.worn and item.bonus]
            return (*self.sheet.passives, *worn, *self.effects)
        return self.sheet.passives + self.effects

    def refitted_from(self, before: Self) -> Self:
        old, new, one = before.sheet, self.sheet, self
        if old.maxima or new.maxima:
            one = one.but(counters=counters_under(before.counters, self.counters, old, new))
        if old.items != new.items:
            items, owed = items_under(self.items, self.items_owed, old.items, new.items)
            one = one.but(items=items, items_owed=owed)
        return one

    def is_barred(self, deed: Deed) -> bool:
        return deed in self.profile.barred

    @property
    def skill(self) -> Skill | None:
        return self.profile.skill

    @property
    def combat_skill(self) -> Skill | None:
        return self.profile.combat_skill

    @property
    def under_way(self) -> tuple[Casting | DelayedIrn, ...]:
        """The spell, and then the delayed Irns."""
        return (self.casting, *self.delayed) if self.casting else self.delayed

    @property
    def rank(self) -> int:
        return self.profile.rank


# A dataclass keeps these defaults. Left on the class too, they make CPython read the fields half as fast.
del IrnCombatant.now, ThisRound.dodges, ThisRound.other_actions


@dataclass(frozen=True, kw_only=True)
class IrnFight(Fight[IrnCombatant]):
    rules: Annotated[IrnRules, OWN_PART]
    in_round: bool = False
    at_peace: bool = False  # between fights there are no rounds or turns, and nothing is counted
    order: tuple[str, ...] = ()
    pass_number: int = 0
    passes_over: bool = False
    lively: bool = False  # some turn of this pass ended in more than a plain wait (IRN-8)
    extra_strike: str = ""
    closing: bool = False  # the round's end is being worked out; never so between steps
    bag: tuple[Item, ...] = ()  # what the party shares; only the party has one

    @property
    def elapsed(self) -> int:
        return self.round - self.in_round

    @property
    def seconds(self) -> int:
        return self.elapsed * ROUND_SECONDS


IrnStep = Step[IrnFight]


def set_now(step: IrnStep, one: IrnCombatant, now: ThisRound) -> None:
    """`one` is as the step has it at this moment."""
    who = step.fight.who.copy()
    who[one.id] = with_field(one, "now", now)
    step.fight = with_field(step.fight, "who", who)


def update_now(step: IrnStep, id: str, **changes: object) -> None:
    one = step.fight.who[id]
    set_now(step, one, one.now.changed(changes))
