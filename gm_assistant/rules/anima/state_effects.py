"""The eleven states as effects (ANI-29). A character keeps only their levels, which are their time."""

from dataclasses import dataclass
from functools import lru_cache

from gm_assistant.rules.anima.house_rules import AnimaRules, StateNumbers
from gm_assistant.rules.anima.sheet import StateName
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaEffect, Deed
from gm_assistant.rules.core.dice import Term
from gm_assistant.rules.core.effects import Trigger, barring
from gm_assistant.rules.core.events import Reason, because
from gm_assistant.rules.core.fight import Combatant


@dataclass(frozen=True, kw_only=True)
class StateEffect(AnimaEffect):
    """Its name is a phrase, where another effect's is the user's own word."""

    name: StateName
    refused_as: str = ""

    def term(self, value: int) -> Term:
        return Term(f"anima_term.{self.name}", value)

    def refusal(self, one: Combatant) -> Reason:
        return because(self.refused_as, "ANI-29", actor=one)


@lru_cache(maxsize=16)
def state_effects(numbers: StateNumbers) -> tuple[StateEffect, ...]:
    """In the order that totals and refusals name them."""
    heals = Trigger(when="round_begins", do="healing", number=numbers.healing)
    poisons = Trigger(when="spends_ap", do="poison", number=numbers.poison)
    dooms = Trigger(when="round_begins", do="doom", number=numbers.doom)
    return (
        StateEffect(name="haste", bonus={"recovery": numbers.haste}),
        StateEffect(name="slow", bonus={"recovery": -numbers.slow}),
        StateEffect(name="shield", bonus={"armor": numbers.shield}),
        StateEffect(name="protection", bonus={"resistance": numbers.protection}),
        StateEffect(name="healing", triggers=(heals,)),
        StateEffect(name="poison", triggers=(poisons,)),
        StateEffect(name="doom", triggers=(dooms,)),
        StateEffect(name="seal", bars=("ability", "hide"), refused_as="anima_refusal.sealed"),
        StateEffect(name="paralyzed", bars=("action", "reaction"), refused_as="anima_refusal.paralyzed"),
        StateEffect(
            name="berserk",
            bonus={"attack": numbers.berserk_attack, "damage": numbers.berserk_damage},
            bars=("reaction",),
            refused_as="anima_refusal.berserk",
            triggers=(Trigger(when="turn_begins", do="must_charge"),),
        ),
        StateEffect(name="blind", bonus={"attack": -numbers.blind}),
    )


def effects_on(rules: AnimaRules, one: AnimaCombatant) -> tuple[AnimaEffect, ...]:
    if not one.states:
        return one.effects
    states = (state for state in state_effects(rules.states) if state.name in one.states)
    return (*one.effects, *states)


def check_barred(rules: AnimaRules, one: AnimaCombatant, deed: Deed) -> list[Reason]:
    return barring(effects_on(rules, one), one, deed)
