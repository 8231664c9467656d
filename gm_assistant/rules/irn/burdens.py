"""What a bonus or a condition is worth to its bearer in a duel, in points of life. Only tactics use it."""

from math import sqrt

from gm_assistant.rules.irn.conditions import is_immune
from gm_assistant.rules.irn.effects import Bonus, Condition
from gm_assistant.rules.irn.estimates import Estimates, course_of
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight


def bonus_worth(
    estimates: Estimates, fight: IrnFight, bonus: Bonus, one: IrnCombatant, rival: IrnCombatant
) -> float:
    """For one round. A penalty gains less than nothing."""
    own, other = estimates.stance(fight, one), estimates.stance(fight, rival)
    given, taken = estimates.blow(fight, own, other), estimates.blow(fight, other, own)
    # What one point on a check adds to its chance: about a twentieth on a d20.
    point = 1 / sqrt(12 * own.attack.variance + 1)
    threat = other.strikes * taken.worth
    guard = (
        bonus.armor * other.strikes * taken.chance["dodge"]
        + bonus.defense * point * other.strikes * taken.loss
        + bonus.dodges * max(0.0, taken.chance["none"] - taken.chance["dodge"]) * taken.loss
    )
    edge = (
        bonus.attack * point * own.strikes * given.loss
        + max(bonus.combat_actions, -own.strikes) * given.worth
        + bonus.reaction * point * given.worth / 4
        + bonus.damage * own.strikes * given.chance["dodge"]
    )
    return min(guard, threat) + edge


def condition_worth(
    estimates: Estimates, fight: IrnFight, condition: Condition, one: IrnCombatant, rival: IrnCombatant
) -> float:
    """For all the time that it is likely to last, given the chance that it takes hold."""
    has_it = any(effect.name == condition.name for effect in one.effects)
    if is_immune(one, condition) or (has_it and not condition.stacks):
        return 0.0
    own, other = estimates.stance(fight, one), estimates.stance(fight, rival)
    given, taken = estimates.blow(fight, own, other), estimates.blow(fight, other, own)
    course = course_of(fight, own.one, condition)
    worth = -course.loss
    if condition.bonus:
        worth += bonus_worth(estimates, fight, condition.bonus, one, rival)
    # A caster is taken to be as dangerous as its rival.
    spells = other.strikes * taken.worth + 1 if one.sheet.spells else 0.0
    if "turn" in condition.bars:
        worth -= max(own.strikes * given.worth, spells)
    elif "cast" in condition.bars:
        worth -= spells
    if "dodge" in condition.bars:
        worth -= other.strikes * max(0.0, taken.chance["none"] - taken.chance["dodge"]) * taken.loss
    if "parry" in condition.bars and own.strikes:
        worth -= max(0.0, taken.chance["dodge"] - taken.chance["parry"]) * taken.loss
    return worth * course.rounds
