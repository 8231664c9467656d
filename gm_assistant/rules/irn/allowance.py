"""What a combatant has left this round (IRN-4 to IRN-6, IRN-19)."""

from collections.abc import Iterator
from functools import lru_cache

from gm_assistant.rules.core.events import Reason, because
from gm_assistant.rules.core.model import with_field
from gm_assistant.rules.irn.checks import check_barred
from gm_assistant.rules.irn.commands import Counter
from gm_assistant.rules.irn.state import (
    IrnCombatant,
    IrnFight,
    IrnStep,
    Spent,
    ThisRound,
    set_now,
    update_now,
)


def combat_allowance(one: IrnCombatant) -> int:
    return 0 if one.now.reaction is None or one.casting else one.profile.combat_actions


def _balance(fight: IrnFight, one: IrnCombatant, counter: Counter) -> int:
    """What is left, before it is kept from going below 0."""
    now, profile = one.now, one.profile
    if counter == "dodges":
        spent, other = now.dodges, now.other_actions
        if now.surprise == "helpless":
            return spent.granted
    elif counter == "combat_actions":
        return combat_allowance(one) - now.combat_spent
    elif counter == "casts":
        return profile.casts - now.casts_spent
    else:
        spent, other = now.other_actions, now.dodges
    unused, extra = profile.allowance - spent.allowance, profile.bonuses[counter]
    if other.allowance and fight.rules.allowance == "shared":
        unused -= other.allowance
    if extra > 0:
        extra = extra - spent.bonus if extra > spent.bonus else 0
    return (unused if unused > 0 else 0) + extra + spent.granted


def left(fight: IrnFight, one: IrnCombatant, counter: Counter) -> int:
    balance = _balance(fight, one, counter) if fight.in_round and one.life else 0
    return balance if balance > 0 else 0


def actions_left(fight: IrnFight, one: IrnCombatant) -> int:
    """`left` for combat actions, which nearly every rule asks about."""
    now = one.now
    if not fight.in_round or not one.life:
        return 0
    balance = (0 if now.reaction is None or one.casting else one.profile.combat_actions) - now.combat_spent
    return balance if balance > 0 else 0


def set_left(step: IrnStep, id: str, counter: Counter, value: int) -> None:
    one = step.fight.who[id]
    more = value - _balance(step.fight, one, counter)
    if counter == "combat_actions":
        update_now(step, id, combat_spent=one.now.combat_spent - more)
    elif counter == "casts":
        update_now(step, id, casts_spent=one.now.casts_spent - more)
    else:
        spent: Spent = getattr(one.now, counter)
        set_now(step, one, one.now.changed({counter: spent.but(granted=spent.granted + more)}))


def spend(step: IrnStep, id: str, counter: Counter) -> None:
    """Spend one if there is one: a forced step takes no counter below zero (GM-1)."""
    one = step.fight.who[id]
    if left(step.fight, one, counter):
        set_now(step, one, _one_used(one, counter))


def spend_action(step: IrnStep, one: IrnCombatant) -> None:
    """`spend`, for a combat action."""
    if actions_left(step.fight, one):
        set_now(step, one, with_field(one.now, "combat_spent", one.now.combat_spent + 1))


def spend_cast(step: IrnStep, one: IrnCombatant) -> None:
    """An instant spell takes a cast, and under the usual house rule a combat action too (IRN-19)."""
    fight, now = step.fight, one.now
    changes: dict[str, object] = {}
    if fight.rules.instant_spells == "actions" and actions_left(fight, one):
        changes["combat_spent"] = now.combat_spent + 1
    if left(fight, one, "casts"):
        changes["casts_spent"] = now.casts_spent + 1
    if changes:
        set_now(step, one, now.changed(changes))


def _one_used(one: IrnCombatant, counter: Counter) -> ThisRound:
    now = one.now
    if counter == "combat_actions":
        return now.but(combat_spent=now.combat_spent + 1)
    if counter == "casts":
        return now.but(casts_spent=now.casts_spent + 1)
    spent = now.dodges if counter == "dodges" else now.other_actions
    more = _one_more(spent.allowance, spent.bonus, spent.granted, one.profile.bonuses[counter])
    return with_field(now, counter, more)


@lru_cache(maxsize=256)
def _one_more(allowance: int, bonus: int, granted: int, whole_bonus: int) -> Spent:
    if granted > 0:
        return Spent(allowance=allowance, bonus=bonus, granted=granted - 1)
    if whole_bonus > bonus:
        return Spent(allowance=allowance, bonus=bonus + 1, granted=granted)
    return Spent(allowance=allowance + 1, bonus=bonus, granted=granted)


def can_dodge(fight: IrnFight, one: IrnCombatant) -> bool:
    if "dodge" in one.profile.barred:
        return False
    if not fight.in_round:
        return one.standing
    return bool(actions_left(fight, one) or left(fight, one, "dodges"))


def check_dodge(fight: IrnFight, one: IrnCombatant) -> Iterator[Reason]:
    if not one.standing:
        yield because("refusal.down", "GM-2", actor=one)
    elif not can_dodge(fight, one):
        if barred := check_barred(one, "dodge"):
            yield from barred
            return
        if one.now.surprise == "helpless":
            yield because("irn.no_dodge_surprised", "IRN-26", actor=one)
        yield because("irn.no_dodges", "IRN-5", actor=one)
        yield because("irn.no_action_to_dodge", "IRN-6", actor=one)


def spend_dodge(step: IrnStep, id: str) -> None:
    one = step.fight.who[id]
    if left(step.fight, one, "dodges"):
        set_now(step, one, _one_used(one, "dodges"))
    elif actions_left(step.fight, one):
        spend_action(step, one)
        step.log("irn.dodge_costs_action", "IRN-6", actor=one)
