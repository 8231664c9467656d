"""Irn's kind of effect (IRN-21)."""

from dataclasses import dataclass
from typing import Literal

from gm_assistant.rules.core.effects import Effect
from gm_assistant.rules.core.model import Model, Whole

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


@dataclass(frozen=True, kw_only=True)
class IrnEffect(Effect):
    since: int = 0
    until: int | None = None
    bonus: Bonus | None = None
    bars: tuple[Deed, ...] = ()

    def modifier(self, stat: str) -> int | None:
        value: int = getattr(self.bonus, stat) if self.bonus else 0
        return value or None
