"""Exact odds: the rules' own arithmetic, called for every way that the dice can fall."""

from collections.abc import Callable
from fractions import Fraction
from types import MappingProxyType

from gm_assistant.rules.anima import movement, stealth
from gm_assistant.rules.anima.attack import declare
from gm_assistant.rules.anima.commands import Attack, Charge, UseAbility
from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight, AnimaStep
from gm_assistant.rules.anima.states import may_resist, resistance_roll, resists
from gm_assistant.rules.anima.strike_odds import of_strike
from gm_assistant.rules.anima.trigger_actions import with_poison_due
from gm_assistant.rules.core.chances import Odds, Ways, count, minus, tweaked_totals
from gm_assistant.rules.core.dice import Tweaks

_UNTWEAKED: Tweaks = MappingProxyType({})


def _chance(outcomes: Ways, succeeds: Callable[[int], bool]) -> Fraction:
    return Fraction(sum(ways for total, ways in outcomes.items() if succeeds(total)), count(outcomes))


def of_attack(step: AnimaStep, command: Attack | Charge, tweaks: Tweaks) -> Odds:
    """For whoever takes the first strike, with the poison that its answer costs it. `step` is used up."""
    blow, id, reaction = declare(step, command)
    return of_strike(with_poison_due(step), blow, id, reaction, tweaks)


def of_escape(fight: AnimaFight, one: AnimaCombatant, tweaks: Tweaks = _UNTWEAKED) -> Fraction:
    rolls = movement.escape_rolls(fight, one)
    if rolls is None:
        return Fraction(1)
    leads = minus(tweaked_totals(rolls[0], tweaks), tweaked_totals(rolls[1], tweaks))
    return _chance(leads, lambda lead: movement.escapes(lead, 0))


def of_seek(rules: AnimaRules, one: AnimaCombatant, tweaks: Tweaks = _UNTWEAKED) -> Fraction:
    return _chance(
        tweaked_totals(stealth.seek_roll(rules, one), tweaks), lambda total: stealth.finds(rules, total)
    )


def of_resisting(
    rules: AnimaRules, one: AnimaCombatant, difficulty: int, tweaks: Tweaks = _UNTWEAKED
) -> Fraction:
    return _chance(
        tweaked_totals(resistance_roll(rules, one), tweaks), lambda total: resists(total, difficulty)
    )


def of_effect(fight: AnimaFight, command: UseAbility, tweaks: Tweaks) -> Odds | None:
    """The chance that it takes hold of the first target who may resist."""
    user = fight.who[command.actor]
    ability = user.sheet.ability(command.ability)
    for target in fight.present(command.targets):
        if may_resist(user, target, ability):
            return Odds(1 - of_resisting(fight.rules, target, ability.difficulty or 0, tweaks))
    return None
