"""One attack total against one Defense, and the life that it takes (ANI-14 to ANI-16, ANI-22)."""

from typing import NamedTuple

from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.reactions import Reaction
from gm_assistant.rules.anima.sheet import Ability, Adjustment
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaStep
from gm_assistant.rules.anima.stats import die_roll, stat
from gm_assistant.rules.core.dice import Dice, Roll, Term, Total
from gm_assistant.rules.core.events import Word


class Strike(NamedTuple):
    """All that the attacker brings, fixed before any die falls."""

    attacker: AnimaCombatant
    ability: Ability | None
    roll: Roll
    damage: Total
    adjust: Adjustment | None = None


def strike_of(
    rules: AnimaRules,
    one: AnimaCombatant,
    ability: Ability | None,
    dice: int = 1,
    extra: tuple[Term, ...] = (),
    adjust: Adjustment | None = None,
) -> Strike:
    roll = die_roll(one, "attack", stat(rules, one, "attack", ability).terms + extra, dice)
    more = (Term("term.modifier", adjust.damage),) if adjust and adjust.damage else ()
    return Strike(one, ability, roll, Total.of(*stat(rules, one, "damage", ability).terms, *more), adjust)


def armor_against(rules: AnimaRules, strike: Strike, target: AnimaCombatant) -> Total:
    armor = stat(rules, target, "armor")
    change = max(strike.adjust.armor, -max(0, armor.value)) if strike.adjust else 0
    return Total.of(*armor.terms, Term("term.modifier", change)) if change else armor


def defense_roll(rules: AnimaRules, one: AnimaCombatant, reaction: Reaction) -> Roll:
    """Without a reaction it has no die."""
    ability = reaction.ability
    terms = stat(rules, one, "defense", ability).terms
    roll = die_roll(one, reaction.kind, terms, 1 + (ability.extra_dice if ability else 0))
    return roll._replace(dice=Dice()) if reaction.kind == "none" else roll


def is_critical(attacker: AnimaCombatant, die: int) -> bool:
    return die >= (9 if attacker.has("critical_mastery") else 10)


def success_level(rules: AnimaRules, attack: int, defense: int, critical: bool) -> int | None:
    """None for a miss."""
    if critical:
        return max(attack - defense, rules.critical_level)
    return attack - defense if attack >= defense else None


def life_lost(rules: AnimaRules, level: int, damage: int, armor: int, critical: bool) -> int:
    return max(level + damage - armor, rules.least_life_lost, rules.critical_life_lost if critical else 0)


def passes_through(rules: AnimaRules, strike: Strike, target: AnimaCombatant) -> bool:
    if not target.has("intangible") or (strike.ability and strike.ability.source != "other"):
        return False
    return stat(rules, strike.attacker, "level").value <= stat(rules, target, "level").value


def land(
    step: AnimaStep, strike: Strike, id: str, attack: Total, defense: Total, reaction: Reaction, rule: str
) -> int | None:
    """Returns the life lost, or None for a miss."""
    rules, target = step.fight.rules, step.fight.who[id]
    critical = is_critical(strike.attacker, attack.die)
    level = success_level(rules, attack.value, defense.value, critical)
    answer = "" if reaction.kind == "none" else Word(f"anima.by_{reaction.kind}")
    values = {
        "answer": answer,
        "actor": strike.attacker,
        "target": target,
        "attack": attack,
        "defense": defense,
    }
    if level is None:
        step.log("anima.miss", rule, **values)
        return None
    if passes_through(rules, strike, target):
        step.log("anima.passes_through", "ANI-22", **values)
        return 0
    if strike.adjust and strike.adjust.harmless:
        step.log("anima.glances", rule, lost=0, **values)
        step.hit(strike.attacker.id, id, 0)
        return 0
    armor = armor_against(rules, strike, target)
    lost = life_lost(rules, level, strike.damage.value, armor.value, critical)
    key = "anima.glances" if not lost else "anima.critical" if critical else "anima.hit"
    step.log(key, "ANI-15" if critical else rule, lost=lost, **values)
    stopped = (term._replace(value=-term.value) for term in armor.terms if term.value)
    wound = Total.of(Term("anima_term.success_level", level), *strike.damage.terms, *stopped)
    raised = Word("anima.raised_from", {"value": wound.value}) if lost != wound.value else ""
    step.log("anima.wound", "ANI-16", target=target, lost=lost, wound=wound, raised=raised)
    step.hit(strike.attacker.id, id, lost)
    return lost
