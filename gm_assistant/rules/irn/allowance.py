"""What a combatant has left this round (IRN-4 to IRN-6, IRN-19)."""

from collections.abc import Iterator
from typing import Literal

from gm_assistant.rules.core.events import Reason, because
from gm_assistant.rules.irn.checks import bonus, check_barred
from gm_assistant.rules.irn.commands import Counter
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight, IrnStep, Spent, update_now


def combat_allowance(one: IrnCombatant) -> int:
    if one.now.reaction is None or one.casting:
        return 0
    by_skill = one.sheet.usual_actions
    usual = by_skill[one.declared if one.declared in by_skill else None]
    actions = 0 if usual is None else usual + bonus(one, "combat_actions")
    return actions if actions > 0 else 0


def _balance(fight: IrnFight, one: IrnCombatant, counter: Counter) -> int:
    """What is left, before it is kept from going below 0."""
    now = one.now
    if counter == "combat_actions":
        return combat_allowance(one) - now.combat_spent
    if counter == "casts":
        return max(0, one.sheet.intelligence_secondary) - now.casts_spent
    spent = now.dodges if counter == "dodges" else now.other_actions
    if counter == "dodges" and now.surprise == "helpless":
        return spent.granted
    shared = fight.rules.allowance == "shared"
    used = now.dodges.allowance + now.other_actions.allowance if shared else spent.allowance
    unused, extra = one.sheet.dexterity_primary - used, bonus(one, counter)
    unused_bonus = max(0, extra - spent.bonus) if extra > 0 else extra
    return (unused if unused > 0 else 0) + unused_bonus + spent.granted


def left(fight: IrnFight, one: IrnCombatant, counter: Counter) -> int:
    balance = _balance(fight, one, counter) if fight.in_round and one.life else 0
    return balance if balance > 0 else 0


def _set_spent(step: IrnStep, id: str, counter: Literal["dodges", "other_actions"], spent: Spent) -> None:
    if counter == "dodges":
        update_now(step, id, dodges=spent)
    else:
        update_now(step, id, other_actions=spent)


def set_left(step: IrnStep, id: str, counter: Counter, value: int) -> None:
    one = step.fight.who[id]
    more = value - _balance(step.fight, one, counter)
    if counter == "combat_actions":
        update_now(step, id, combat_spent=one.now.combat_spent - more)
    elif counter == "casts":
        update_now(step, id, casts_spent=one.now.casts_spent - more)
    else:
        spent: Spent = getattr(one.now, counter)
        _set_spent(step, id, counter, spent.but(granted=spent.granted + more))


def spend(step: IrnStep, id: str, counter: Counter) -> None:
    """Spend one if there is one: a forced step takes no counter below zero (GM-1)."""
    one = step.fight.who[id]
    if left(step.fight, one, counter):
        _use_one(step, one, counter)


def _use_one(step: IrnStep, one: IrnCombatant, counter: Counter) -> None:
    id = one.id
    if counter == "combat_actions":
        update_now(step, id, combat_spent=one.now.combat_spent + 1)
    elif counter == "casts":
        update_now(step, id, casts_spent=one.now.casts_spent + 1)
    else:
        spent: Spent = getattr(one.now, counter)
        if spent.granted > 0:
            spent = spent.but(granted=spent.granted - 1)
        elif bonus(one, counter) > spent.bonus:
            spent = spent.but(bonus=spent.bonus + 1)
        else:
            spent = spent.but(allowance=spent.allowance + 1)
        _set_spent(step, id, counter, spent)


def can_dodge(fight: IrnFight, one: IrnCombatant) -> bool:
    if one.is_barred("dodge"):
        return False
    if not fight.in_round:
        return one.standing
    return bool(left(fight, one, "dodges") or left(fight, one, "combat_actions"))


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
        _use_one(step, one, "dodges")
    elif left(step.fight, one, "combat_actions"):
        _use_one(step, one, "combat_actions")
        step.log("irn.dodge_costs_action", "IRN-6", actor=one)
