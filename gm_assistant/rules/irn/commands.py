"""The steps of an Irn fight."""

from typing import Annotated, Literal

from pydantic import Field

from gm_assistant.rules.core import commands
from gm_assistant.rules.core.commands import ActorCommand, Command, Targets, no_targets
from gm_assistant.rules.core.formula import FormulaText
from gm_assistant.rules.core.geometry.layout import Path, Spot
from gm_assistant.rules.core.model import Model, Name, Positive, Text, Whole
from gm_assistant.rules.irn.effects import Condition
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.sheet import Bonus, IrnSheet, Item, SomeRounds
from gm_assistant.rules.irn.state import Defense, Surprise
from gm_assistant.rules.irn.times import LongRounds

Counter = Literal["combat_actions", "other_actions", "dodges", "casts"]
COUNTERS: tuple[Counter, ...] = ("combat_actions", "other_actions", "dodges", "casts")


class Declaration(Model):
    spell: Name
    targets: Targets = Field(default_factory=no_targets)
    at: Spot | None = None  # on a map: where its area is aimed


class BeginRound(Command):
    do = "begin_round"
    skills: dict[Name, Text] = Field(default_factory=dict)  # "" declares no Skill
    casts: dict[Name, Declaration] = Field(default_factory=dict)
    surprised: dict[Name, Surprise] = Field(default_factory=dict)  # by combatant or by side


class EndRound(Command):
    do = "end_round"


class PassTime(Command):
    do = "pass_time"
    rounds: LongRounds


class Rest(Command):
    do = "rest"
    targets: tuple[Name, ...]
    heal: FormulaText | None = None  # None heals fully, and fills the counters that have a maximum
    rounds: LongRounds | None = None


class Attack(ActorCommand):
    do = "attack"
    target: Name
    defense: Defense = "none"
    auto: bool = False
    modifier: Whole = 0


class UsePower(ActorCommand):
    targets: Targets = Field(default_factory=no_targets)
    # Who dodges an aimed power that acts at once. None asks the table.
    dodging: tuple[Name, ...] | None = None
    at: Spot | None = None  # on a map: where its area is aimed
    by_hand: bool = False  # no targets means nobody, and not those in the area


class UseIrn(UsePower):
    do = "irn"
    irn: Name


class Cast(UsePower):
    do = "cast"
    spell: Name


class UseItem(UsePower):
    do = "use"
    item: Name


class Wear(ActorCommand):
    do = "wear"
    item: Name
    worn: bool = True


class MoveItem(ActorCommand):
    reaches_the_absent = True
    item: Name
    count: Positive = 1


class Give(MoveItem):
    do = "give"
    target: Name


class Stow(MoveItem):
    """Into the party's bag, between fights."""

    do = "stow"


class Take(MoveItem):
    """Out of the party's bag, between fights."""

    do = "take"


class AddItem(Command):
    """The GM's. It adds to the count of a like item that is there."""

    do = "add_item"
    target: Name | None = None  # None is the party's bag
    item: Item


class SetItem(Command):
    """The GM's: the item called `name` becomes `item`."""

    do = "set_item"
    target: Name | None = None
    name: Name
    item: Item


class RemoveItem(Command):
    do = "remove_item"
    target: Name | None = None
    item: Name
    count: Positive | None = None  # None removes all


class Act(ActorCommand):
    do = "act"
    note: Text = ""


class Go(ActorCommand):
    do = "move"
    path: Annotated[Path, Field(min_length=1)]  # it leaves out its start
    along: tuple[Name, ...] = ()  # who make the same move from where they stand


class Wait(ActorCommand):
    do = "wait"


class Done(ActorCommand):
    do = "done"


class CancelCast(ActorCommand):
    do = "cancel_cast"
    power: Name | None = None  # by default the spell, or else the delayed Irns


class NewEffect(Model):
    name: Name
    rounds: SomeRounds | None = None
    bonus: Bonus | None = None

    def condition_in(self, rules: IrnRules) -> Condition | None:
        """The bare name of one of the campaign's conditions means that condition."""
        return None if self.bonus and self.bonus != Bonus() else rules.condition(self.name)


class AddEffect(Command):
    do = "add_effect"
    targets: tuple[Name, ...]
    effect: NewEffect


class AddCondition(Command):
    """The GM puts on one of the campaign's conditions (IRN-34)."""

    do = "add_condition"
    targets: tuple[Name, ...]
    condition: Name
    rounds: SomeRounds | None = None  # by default the condition's own
    resisted: bool = False  # whether immunities and the `resist` check count


class EndEffect(Command):
    do = "end_effect"
    target: Name
    effect: Name
    doses: Positive | None = None  # of a condition that stacks, the oldest so many; None ends all


class SetLeft(Command):
    do = "set_left"
    target: Name
    counter: Counter
    left: Whole


class SetSkill(Command):
    do = "set_skill"
    target: Name
    skill: Text


class SetReaction(Command):
    do = "set_reaction"
    target: Name
    total: Whole


class SetCasting(Command):
    """Change the rounds left of a spell or delayed Irn, or have someone be casting already (IRN-27)."""

    do = "set_casting"
    target: Name
    rounds: SomeRounds
    power: Name | None = None
    targets: Targets | None = None


class Reorder(Command):
    do = "reorder"
    target: Name
    place: Whole  # from 1


class Improvise(commands.Improvise):
    cost: Literal["free", "other_action", "combat_action"] = "other_action"
    effect: NewEffect | None = None


class Join(commands.Join):
    sheet: IrnSheet
    skill: Text | None = None


class SetSheet(commands.SetSheet):
    sheet: IrnSheet


class SetHouseRules(commands.SetHouseRules):
    rules: IrnRules
