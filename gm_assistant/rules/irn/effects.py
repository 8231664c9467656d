"""Irn's kind of effect (IRN-21), and the conditions that a campaign makes them from (IRN-33)."""

from dataclasses import dataclass
from typing import Literal

from gm_assistant.rules.core.effects import Effect
from gm_assistant.rules.core.events import Reason
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.formula import CheckText, DicelessText, FormulaText
from gm_assistant.rules.core.model import Model, Name, Text, Whole
from gm_assistant.rules.irn.times import SomeRounds

# "turn" is every active action, though not the Reaction check. "cast" is spells, and not Irns.
Deed = Literal["turn", "dodge", "parry", "cast"]


class Bonus(Model):
    combat_actions: Whole = 0
    other_actions: Whole = 0
    dodges: Whole = 0
    reaction: Whole = 0
    attack: Whole = 0
    defense: Whole = 0
    armor: Whole = 0
    damage: Whole = 0  # of a strike


class Check(Model):
    check: CheckText
    difficulty: Whole = 0


class Condition(Model):
    name: Name
    bonus: Bonus | None = None
    rounds: SomeRounds | None = None  # None lasts until it is ended
    damage: FormulaText | None = None  # each round
    heal: FormulaText | None = None
    bars: tuple[Deed, ...] = ()
    stacks: bool = False
    resist: Check | None = None  # to escape it
    save: Check | None = None  # to end it, each round
    at_life: DicelessText | None = None  # it lies by itself on whoever has this much life or less
    from_next_round: bool = False
    text: Text = ""


@dataclass(frozen=True, kw_only=True)
class IrnEffect(Effect):
    since: int = 0
    until: int | None = None
    bonus: Bonus | None = None
    bars: tuple[Deed, ...] = ()
    condition: Condition | None = None  # the one that it is a dose of
    by_life: bool = False  # it lies by its condition's `at_life`

    def refusal(self, one: Combatant) -> Reason:
        reason = super().refusal(one)
        return reason._replace(rule="IRN-33") if self.condition else reason

    def modifier(self, stat: str) -> int | None:
        value: int = getattr(self.bonus, stat) if self.bonus else 0
        return value or None
