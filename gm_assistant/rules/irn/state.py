"""The state of an Irn fight. Times are counted in rounds ended since the fight began."""

from dataclasses import dataclass, field
from typing import Literal, Self

from gm_assistant.rules.core.answers import Shares
from gm_assistant.rules.core.effects import Bearer
from gm_assistant.rules.core.fight import Fight
from gm_assistant.rules.core.geometry.layout import Spot
from gm_assistant.rules.core.model import State
from gm_assistant.rules.core.step import Step
from gm_assistant.rules.irn.belongings import counters_under, items_under
from gm_assistant.rules.irn.effects import Deed, IrnEffect
from gm_assistant.rules.irn.house_rules import IrnRules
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
        # A Skill or an item gives only a bonus, so only what was put on can bar anything.
        for effect in self.effects:  # noqa: SIM110 (any() would slow the simulator)
            if deed in effect.bars:
                return True
        return False

    @property
    def skill(self) -> Skill | None:
        skills = self.sheet.declarable
        return skills[self.declared if self.declared in skills else None]

    @property
    def combat_skill(self) -> Skill | None:
        skill = self.skill
        return skill if skill and skill.kind == "combat" else None

    @property
    def under_way(self) -> tuple[Casting | DelayedIrn, ...]:
        """The spell, and then the delayed Irns."""
        return (self.casting, *self.delayed) if self.casting else self.delayed

    @property
    def rank(self) -> int:
        skill = self.skill
        return skill.rank if skill else 0


@dataclass(frozen=True, kw_only=True)
class IrnFight(Fight[IrnCombatant]):
    rules: IrnRules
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


def update_now(step: IrnStep, id: str, **changes: object) -> None:
    step.update(id, now=step.fight.who[id].now.changed(changes))
