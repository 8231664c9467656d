"""A card's numbers as they stand now, each with the terms that make it up."""

from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.sheet import Ability, StateName
from gm_assistant.rules.anima.state import AnimaCombatant, Stat
from gm_assistant.rules.anima.state_effects import effects_on
from gm_assistant.rules.core.dice import Dice, Roll, Term, Total, added
from gm_assistant.rules.core.effects import modifier_terms
from gm_assistant.rules.core.events import Word

D10 = Dice(((1, 10),))


def state_word(state: StateName) -> Word:
    return Word(f"anima_sheet.{state}")


def stat(rules: AnimaRules, one: AnimaCombatant, name: Stat, ability: Ability | None = None) -> Total:
    """`ability` adds its own bonus to Attack, Damage or Defense."""
    terms = [Term(f"anima_term.{name}", getattr(one.sheet, name) or 0)]
    if ability and getattr(ability, name):
        terms.append(Term("", getattr(ability, name), ability.name))
    return Total.of(*terms, *modifier_terms(effects_on(rules, one), name))


def amount(rules: AnimaRules, one: AnimaCombatant, name: Stat) -> int:
    """For the stats that mean nothing below zero."""
    return max(0, stat(rules, one, name).value)


def shot_range(rules: AnimaRules, one: AnimaCombatant, ability: Ability | None = None) -> int:
    """0 for one who has no Ranged Attack."""
    if ability and ability.range is not None:
        bonus = added(modifier_terms(effects_on(rules, one), "range"))
        return max(0, ability.range + bonus)
    return amount(rules, one, "range")


def die_roll(one: AnimaCombatant, purpose: str, terms: tuple[Term, ...] = (), dice: int = 1) -> Roll:
    return Roll(one.id, one.name, f"anima_term.roll_{purpose}", D10, terms, one.own_dice, dice)
