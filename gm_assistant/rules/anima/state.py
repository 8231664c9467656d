"""The state of an Anima Tactics game. `round` is the game turn, and `turn` the active character."""

from dataclasses import dataclass, field
from typing import Literal

from gm_assistant.rules.anima.clauses import Clause
from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.sheet import Adjustment, AnimaSheet, Card, Power, StateName
from gm_assistant.rules.anima.vocabulary import STATS as STATS
from gm_assistant.rules.anima.vocabulary import Stat as Stat
from gm_assistant.rules.anima.vocabulary import Until as Until
from gm_assistant.rules.core import effects as core
from gm_assistant.rules.core.fight import Fight
from gm_assistant.rules.core.model import State
from gm_assistant.rules.core.step import Step

Deed = Literal["action", "reaction", "ability", "hide"]

STEALTH = "stealth"  # the name of the upkeep that staying hidden has


@dataclass(frozen=True, kw_only=True)
class AnimaEffect(core.Effect):
    """It may also give or take powers."""

    bonus: dict[Stat, int] = field(default_factory=dict)
    gives: tuple[Power, ...] = ()
    takes: tuple[Power, ...] = ()
    until: Until = "turn"
    bars: tuple[Deed, ...] = ()
    upkeep: str = ""  # which of the source's upkeeps holds it
    clauses: tuple[Clause, ...] = ()

    def modifier(self, stat: str) -> int | None:
        return self.bonus.get(stat) if stat in STATS else None


Effect = AnimaEffect


@dataclass(frozen=True, kw_only=True)
class Upkeep(State):
    name: str  # the ability's, numbered if it is kept up more than once
    cost: int
    ability: str = ""
    targets: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Happening(State):
    """Something that an ability may answer or follow, until the next active action (ANI-37)."""

    what: Literal["attack", "damage", "throw", "death", "used"]
    who: str
    other: str = ""
    ability: str = ""
    manner: str = ""
    result: str = ""  # of an attack: hit, dodged or miss
    amount: int = 0


@dataclass(frozen=True, kw_only=True)
class AnimaCombatant(core.Bearer):
    sheet: AnimaSheet
    ap: int = 0
    activated: bool = False  # its activation of this turn is over
    moves: int = 0
    hidden: bool = False
    contacts: tuple[str, ...] = ()
    states: dict[StateName, int] = field(default_factory=dict)
    effects: tuple[AnimaEffect, ...] = ()
    upkeeps: tuple[Upkeep, ...] = ()
    used: dict[str, int] = field(default_factory=dict)  # the turn in which each limited ability was used
    cards: tuple[Card, ...] = ()  # dealt during the game
    discarded: tuple[str, ...] = ()  # of the sheet's own cards
    last_target: str = ""
    last_defense: str = "dodge"
    adjustments: dict[str, Adjustment] = field(default_factory=dict)  # kept, by ability; "" is a plain attack
    zone: tuple[str, ...] = ()  # whom the GM has stated to be in its control zone
    auras: tuple[AnimaEffect, ...] = ()  # those that it stands in; worked out after every step

    @property
    def hand(self) -> tuple[Card, ...]:
        return (*(card for card in self.sheet.cards if card.name not in self.discarded), *self.cards)

    def has(self, power: Power) -> bool:
        """The latest effect that speaks of a power decides."""
        for effect in reversed(self.effects):
            if power in effect.gives or power in effect.takes:
                return power in effect.gives
        if power in self.sheet.powers:
            return True
        if not (self.sheet.cards or self.cards or self.auras):
            return False
        given = (clause for clause in self._clauses() if clause.name == power)
        return any(it.do == "power" and it.when == "always" and not (it.needs or it.aura) for it in given)

    def _clauses(self) -> list[Clause]:
        of_cards = [clause for card in self.hand for clause in card.clauses]
        return of_cards + [clause for effect in (*self.effects, *self.auras) for clause in effect.clauses]

    @property
    def off_table(self) -> bool:
        """A card has taken it off the table for a time. It still stands."""
        return any(it.do == "off_table" for effect in self.effects for it in effect.clauses)

    def gain_from(self, healing: int) -> int:
        clauses = self._clauses()
        barred = any((it.do, it.name, it.when) == ("bar", "heal", "always") and not it.aura for it in clauses)
        return 0 if barred else super().gain_from(healing)


@dataclass(frozen=True, kw_only=True)
class AnimaFight(Fight[AnimaCombatant]):
    between_equals = True
    rules: AnimaRules
    began_with: dict[str, int] = field(default_factory=dict)  # each side's levels, for its Gnosis
    deployment: tuple[str, ...] = ()  # the sides, in the order that they deploy
    order: tuple[str, ...] = ()  # the sides, in the order that they act this turn
    side: str = ""  # the side to act
    decided: bool = False  # `winner` has been announced, though the players may play on
    side_counters: dict[str, dict[str, int]] = field(default_factory=dict)
    side_cards: dict[str, tuple[Card, ...]] = field(default_factory=dict)
    recent: tuple[Happening, ...] = ()
    # The life that poison will take after this step. Only the odds fill it in.
    poison_due: dict[str, int] = field(default_factory=dict)

    def standing(self, side: str | None = None) -> list[AnimaCombatant]:
        return [one for one in self.who.values() if one.standing and side in (None, one.side)]

    def ready(self, side: str) -> list[AnimaCombatant]:
        """Those of a side who have yet to be activated this turn."""
        return [one for one in self.standing(side) if not one.activated]

    def unseen(self, side: str) -> list[AnimaCombatant]:
        """A side's members if all are GM-only. An event that carries them is kept from the players."""
        members = [one for one in self.who.values() if one.side == side]
        return members if all(one.gm_only for one in members) else []


AnimaStep = Step[AnimaFight]
