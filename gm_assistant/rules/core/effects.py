"""The one model of all that lies on a combatant: a bonus, a state, a condition, a passive.

An effect is data: what it adds to numbers, how long it lasts, what it bars, and what it does at
certain moments. `lasting.py` puts effects on and takes them off, and `triggers.py` runs them.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gm_assistant.rules.core.dice import Term
from gm_assistant.rules.core.events import Reason, because
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.formula import FormulaText
from gm_assistant.rules.core.model import Model, Name, State, Whole

# In Anima Tactics a round is the game turn, and a turn is one character's activation.
Moment = Literal[
    "round_begins",
    "round_ends",
    "turn_begins",
    "turn_ends",
    "hits",
    "is_hit",
    "loses_life",
    "life_changes",  # up or down, and also under an edited sheet, which is no wound
    "goes_down",
    "spends_ap",
    "effect_begins",
    "effect_ends",
]


class Trigger(Model):
    """When this happens to the bearer, do that. `formula` and `number` are for the action to read."""

    when: Moment
    do: Name  # one of the system's `trigger_actions`
    on: Literal["bearer", "other"] = "bearer"  # the other is whom the bearer hit, or was hit by
    formula: FormulaText = "0"
    number: Whole = 0


@dataclass(frozen=True, kw_only=True)
class Effect(State):
    """A system's subclass says which stats, spans and deeds it has."""

    name: str
    source: str = ""  # whose power it is
    # A count of rounds ended, or the name of a span such as "turn". None lasts until it is ended.
    until: int | str | None = None
    bars: tuple[str, ...] = ()
    triggers: tuple[Trigger, ...] = ()

    def modifier(self, stat: str) -> int | None:
        """What it adds to a stat; None if it does not speak of that one."""
        return None

    def term(self, value: int) -> Term:
        """Its modifier, as a total explains it."""
        return Term("", value, self.name)

    def refusal(self, one: Combatant) -> Reason:
        """Why its bearer cannot do what it bars."""
        return because("refusal.barred", "GM-3", actor=one, effect=self.name)

    def is_over(self, rounds_ended: int, spans_ended: Collection[str] = ()) -> bool:
        if isinstance(self.until, int):
            return self.until <= rounds_ended
        return self.until in spans_ended


@dataclass(frozen=True, kw_only=True)
class Bearer(Combatant):
    """A combatant on whom effects can be put."""

    effects: tuple[Effect, ...] = ()


class Firing(NamedTuple):
    """A trigger whose moment has come."""

    trigger: Trigger
    effect: Effect
    bearer: str
    other: str = ""
    amount: int = 0  # the life lost or changed by, or the AP spent
    causes: tuple["Firing", ...] = ()  # the firings that led to this one

    @property
    def target(self) -> str:
        return self.other if self.trigger.on == "other" else self.bearer

    def repeats_a_cause(self) -> bool:
        return any(
            (cause.bearer, cause.effect.name, cause.trigger) == (self.bearer, self.effect.name, self.trigger)
            for cause in self.causes
        )


def modifier_terms(effects: Iterable[Effect], stat: str) -> tuple[Term, ...]:
    terms: tuple[Term, ...] = ()
    for effect in effects:
        value = effect.modifier(stat)
        if value is not None:
            terms += (effect.term(value),)
    return terms


def barring(effects: Iterable[Effect], one: Combatant, deed: str) -> list[Reason]:
    return [effect.refusal(one) for effect in effects if deed in effect.bars]
