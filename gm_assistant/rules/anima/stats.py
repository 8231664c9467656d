"""A card's numbers as they stand now, each with the terms that make it up."""

from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.sheet import Ability, StateName
from gm_assistant.rules.anima.state import AnimaCombatant, Stat
from gm_assistant.rules.core.dice import Dice, Roll, Term, Total
from gm_assistant.rules.core.events import Word

D10 = Dice(((1, 10),))


def state_word(state: StateName) -> Word:
    return Word(f"anima_sheet.{state}")


def _from_states(rules: AnimaRules, stat: Stat) -> dict[StateName, int]:
    numbers = rules.states
    match stat:
        case "attack":
            return {"berserk": numbers.berserk_attack, "blind": -numbers.blind}
        case "damage":
            return {"berserk": numbers.berserk_damage}
        case "armor":
            return {"shield": numbers.shield}
        case "resistance":
            return {"protection": numbers.protection}
        case "recovery":
            return {"haste": numbers.haste, "slow": -numbers.slow}
    return {}


def stat(rules: AnimaRules, one: AnimaCombatant, name: Stat, ability: Ability | None = None) -> Total:
    """`ability` adds its own bonus to Attack, Damage or Defense."""
    terms = [Term(f"anima_term.{name}", getattr(one.sheet, name) or 0)]
    if ability and getattr(ability, name):
        terms.append(Term("", getattr(ability, name), ability.name))
    terms += [Term("", effect.bonus[name], effect.name) for effect in one.effects if name in effect.bonus]
    if one.states:
        for state, value in _from_states(rules, name).items():
            if state in one.states:
                terms.append(Term(f"anima_term.{state}", value))
    return Total.of(*terms)


def amount(rules: AnimaRules, one: AnimaCombatant, name: Stat) -> int:
    """For the stats that mean nothing below zero."""
    return max(0, stat(rules, one, name).value)


def shot_range(rules: AnimaRules, one: AnimaCombatant, ability: Ability | None = None) -> int:
    """0 for one who has no Ranged Attack."""
    if ability and ability.range is not None:
        return max(0, ability.range + stat(rules, one, "range").value - (one.sheet.range or 0))
    return amount(rules, one, "range")


def die_roll(one: AnimaCombatant, purpose: str, terms: tuple[Term, ...] = (), dice: int = 1) -> Roll:
    return Roll(one.id, one.name, f"anima_term.roll_{purpose}", D10, terms, one.own_dice, dice)
