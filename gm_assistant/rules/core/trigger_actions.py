"""What a trigger can do in any system."""

from collections.abc import Sequence
from typing import Any

from gm_assistant.rules.core.dice import Total
from gm_assistant.rules.core.effects import Firing
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.gm import GM, deal_damage, heal
from gm_assistant.rules.core.step import F, Step
from gm_assistant.rules.core.triggers import TriggerAction


def is_unhurt(one: Combatant) -> bool:
    return one.life == one.sheet.life


def _is_down(one: Combatant) -> bool:
    return not one.life


def _rolled(step: Step[F], firing: Firing, purpose: str) -> Total:
    """The names in the formula are the bearer's, and the dice the GM's."""
    bearer = step.fight.who[firing.bearer]
    step.log("event.triggered", "GM-3", target=bearer, effect=firing.effect.name)
    roll = step.ruleset.roll_in(step.fight, bearer, purpose, firing.trigger.formula)
    (total,) = step.roll(roll._replace(roller=GM, name="", own=False))
    return total


def _damage(step: Step[F], firings: Sequence[Firing]) -> None:
    for firing in firings:
        damage = _rolled(step, firing, "roll.damage")
        deal_damage(step, firing.target, damage, "whole", armored=False, rule="GM-2")


def _heal(step: Step[F], firings: Sequence[Firing]) -> None:
    for firing in firings:
        heal(step, firing.target, _rolled(step, firing, "roll.heal"), "GM-2")


# `Any`, since they fit the fight of every system.
ACTIONS: dict[str, TriggerAction[Any]] = {
    "damage": TriggerAction(_damage, is_idle=_is_down),
    "heal": TriggerAction(_heal, is_idle=is_unhurt),
}
