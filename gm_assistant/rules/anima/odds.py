"""Exact odds: the rules' own arithmetic, called for every way that the dice can fall."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from types import MappingProxyType

from gm_assistant.rules.anima import movement, stealth, strike
from gm_assistant.rules.anima.attack import declare
from gm_assistant.rules.anima.commands import Attack, Charge, UseAbility
from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight, AnimaStep
from gm_assistant.rules.anima.states import may_resist, resistance_roll, resists
from gm_assistant.rules.anima.stats import stat
from gm_assistant.rules.core.chances import Odds, Ways, count, minus, totals
from gm_assistant.rules.core.dice import NO_TWEAK, Roll, Tweak

Tweaks = Mapping[str, Tweak]
_UNTWEAKED: Tweaks = MappingProxyType({})


def _totals(roll: Roll, tweaks: Tweaks) -> Ways:
    return totals(roll, tweaks.get(roll.roller, NO_TWEAK))


def _chance(outcomes: Ways, succeeds: Callable[[int], bool]) -> Fraction:
    return Fraction(sum(ways for total, ways in outcomes.items() if succeeds(total)), count(outcomes))


def of_attack(step: AnimaStep, command: Attack | Charge, tweaks: Tweaks) -> Odds:
    """For whoever takes the first strike, with the poison that its answer costs it. `step` is used up."""
    blow, id, reaction = declare(step, command)
    rules, target = step.fight.rules, step.fight.who[id]
    armor = stat(rules, target, "armor").value
    harmless = strike.passes_through(rules, blow, target)
    poison = step.fight.poison_due.get(id, 0) * rules.states.poison
    defenses = _totals(strike.defense_roll(rules, target, reaction), tweaks)
    bonus = blow.roll.bonus + tweaks.get(blow.roll.roller, NO_TWEAK).modifier
    hits, losses = 0, Counter[int]()
    for attack, attack_ways in _totals(blow.roll, tweaks).items():
        critical = strike.is_critical(blow.attacker, attack - bonus)
        for defense, defense_ways in defenses.items():
            level, lost = strike.success_level(rules, attack, defense, critical), 0
            if level is not None:
                hits += attack_ways * defense_ways
                lost = 0 if harmless else strike.life_lost(rules, level, blow.damage.value, armor, critical)
            losses[min(lost + poison, target.life)] += attack_ways * defense_ways
    every = losses.total()
    life_lost = {lost: Fraction(n, every) for lost, n in sorted(losses.items())}
    return Odds(Fraction(hits, every), life_lost.get(target.life, Fraction(0)), life_lost)


def of_escape(fight: AnimaFight, one: AnimaCombatant, tweaks: Tweaks = _UNTWEAKED) -> Fraction:
    rolls = movement.escape_rolls(fight, one)
    if rolls is None:
        return Fraction(1)
    leads = minus(_totals(rolls[0], tweaks), _totals(rolls[1], tweaks))
    return _chance(leads, lambda lead: movement.escapes(lead, 0))


def of_seek(rules: AnimaRules, one: AnimaCombatant, tweaks: Tweaks = _UNTWEAKED) -> Fraction:
    return _chance(_totals(stealth.seek_roll(rules, one), tweaks), lambda total: stealth.finds(rules, total))


def of_resisting(
    rules: AnimaRules, one: AnimaCombatant, difficulty: int, tweaks: Tweaks = _UNTWEAKED
) -> Fraction:
    return _chance(_totals(resistance_roll(rules, one), tweaks), lambda total: resists(total, difficulty))


def of_effect(fight: AnimaFight, command: UseAbility, tweaks: Tweaks) -> Odds | None:
    """The chance that it takes hold of the first target who may resist."""
    user = fight.who[command.actor]
    ability = user.sheet.ability(command.ability)
    for target in fight.present(command.targets):
        if may_resist(user, target, ability):
            return Odds(1 - of_resisting(fight.rules, target, ability.difficulty or 0, tweaks))
    return None
