"""What can be added to a party besides characters."""

from typing import Literal

from gm_assistant.rules.anima.sheet import Ability, Card, Power, StateName
from gm_assistant.rules.core.model import Count, Model, Name, Text

Kind = Literal["plot", "team", "organization", "equipment", "power", "upgrade", "pilot"]


class Addition(Model):
    """An Advantage card, or an upgrade or a pilot of one character."""

    name: Name  # an upgrade's has its character's name in it, since several may share a title
    title: Name
    kind: Kind
    only_for: Text = ""  # the character, or the organization
    points: Count = 0  # these may come out of the allowance for Advantage cards
    levels: Count = 0  # these add to the character's level
    text: Text = ""
    tags: tuple[Name, ...] = ()
    recovery: Count | None = None
    range: Count | None = None
    powers: tuple[Power, ...] = ()
    immunities: tuple[StateName, ...] = ()
    abilities: tuple[Ability, ...] = ()
    cards: tuple[Card, ...] = ()

    @property
    def is_carried(self) -> bool:
        """By a character. The others are the whole side's."""
        return self.kind not in ("plot", "team", "organization")

    @property
    def is_advantage(self) -> bool:
        return self.kind not in ("upgrade", "pilot")

    @property
    def changes_sheet(self) -> bool:
        gives = self.levels or self.tags or self.powers or self.immunities or self.abilities
        return bool(gives or self.recovery or self.range or not self.is_advantage)
