"""Keeping a combatant in step with all that follows from its life: `at_life` conditions, and dying."""

from collections.abc import Iterable

from gm_assistant.rules.irn import conditions, dying
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight, IrnStep
from gm_assistant.rules.irn.turns import come_in, is_due


def follow(step: IrnStep, ids: Iterable[str]) -> None:
    """After a change to anything that an `at_life` formula can name."""
    for id in ids:
        fight = step.fight
        one = fight.who[id]
        if fight.rules.dying_rounds or one.dead or one.down_since is not None:
            dying.follow_life(step, id)
        if fight.rules.life_conditions or one.profile.follows_life:
            conditions.follow_life(step, id)
            if fight.passes_over and not is_due(fight, one):
                come_in(step, id)


def settled(fight: IrnFight, one: IrnCombatant) -> IrnCombatant:
    """The same outside a step, as for one who is brought into a new fight or home from one."""
    begin, end = conditions.life_changes(fight, one)
    if begin or end:
        one = one.but(effects=(*(effect for effect in one.effects if effect not in end), *begin))
    return dying.with_clock(fight, one)
