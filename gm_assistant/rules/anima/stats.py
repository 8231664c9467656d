"""A card's numbers as they stand now, each with the terms that make it up."""

from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.scene import Scene, in_force, number_of
from gm_assistant.rules.anima.sheet import Ability, StateName
from gm_assistant.rules.anima.state import AnimaCombatant, Stat
from gm_assistant.rules.anima.state_effects import effects_on
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.dice import Dice, Roll, Term, Total
from gm_assistant.rules.core.effects import modifier_terms
from gm_assistant.rules.core.events import Word

D10 = Dice(((1, 10),))


def state_word(state: StateName) -> Word:
    return Word(f"anima_sheet.{state}")


def stat(
    rules: AnimaRules,
    one: AnimaCombatant,
    name: Stat,
    ability: Ability | None = None,
    scene: Scene | None = None,
) -> Total:
    """`ability` adds its own bonus to Attack, Damage or Defense. `scene` decides the conditional clauses."""
    terms = [Term(f"anima_term.{name}", getattr(one.sheet, name) or 0)]
    if ability and getattr(ability, name):
        terms.append(Term("", getattr(ability, name), ability.name))
    terms += modifier_terms(effects_on(rules, one), name)
    if one.sheet.cards or one.cards or one.effects or one.auras or (scene and scene.own):
        scene = scene or Scene(one)
        if name in one.sheet.secondary and (held := next(in_force(scene, "secondary", name), None)):
            terms.insert(1, Term("", one.sheet.secondary[name] - terms[0].value, held.card))
        for card, clause in in_force(scene, "bonus", name):
            of_armor = clause.per == "other_armor" and scene.other and name != "armor"
            counted = amount(rules, scene.other, "armor") if of_armor and scene.other else 0
            if value := number_of(clause, scene, counted):
                terms.append(Term("", value, card))
    return Total.of(*terms)


def amount(rules: AnimaRules, one: AnimaCombatant, name: Stat) -> int:
    """For the stats that mean nothing below zero."""
    return max(0, stat(rules, one, name).value)


def shot_range(rules: AnimaRules, one: AnimaCombatant, ability: Ability | None = None, extra: int = 0) -> int:
    """0 for one who has no Ranged Attack."""
    scene = Scene(one, None, ability, ability, "ranged", extra=extra)
    if ability and ability.range is not None:
        bonus = stat(rules, one, "range", None, scene).value - (one.sheet.range or 0)
        return max(0, ability.range + bonus)
    return max(0, stat(rules, one, "range", None, scene).value)


def die_roll(one: AnimaCombatant, purpose: str, terms: tuple[Term, ...] = (), dice: int = 1) -> Roll:
    if (one.effects or one.auras or one.sheet.cards) and purpose not in ("doom", "card"):
        more = sum(held.clause.number for held in in_force(Scene(one), "extra_dice", "any"))
        dice += max(0, min(more, limits.EXTRA_DICE))
    return Roll(one.id, one.name, f"anima_term.roll_{purpose}", D10, terms, one.own_dice, dice)
