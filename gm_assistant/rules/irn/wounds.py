"""From damage rolled to life lost, and from healing rolled to life gained (IRN-30, IRN-31, IRN-36)."""

from gm_assistant.rules.core import gm
from gm_assistant.rules.core.answers import Share, share_of
from gm_assistant.rules.core.dice import Roll, Term, Total
from gm_assistant.rules.irn.checks import armor, rule_roll
from gm_assistant.rules.irn.house_rules import PLAIN_LOSS
from gm_assistant.rules.irn.names import folded
from gm_assistant.rules.irn.sheet import Takes
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight, IrnStep


def takes_of(one: IrnCombatant, damage_type: str | None) -> Takes | None:
    if not damage_type:
        return None
    return next((it for name, it in one.sheet.takes.items() if folded(name) == folded(damage_type)), None)


def taken(damage: int, takes: Takes | None) -> int:
    return damage * 2 if takes == "double" else share_of(damage, takes or "whole")


def changed(total: Total, label: str, value: int, name: str = "") -> Total:
    """The total at another value, with a term that says why."""
    return Total(value, (*total.terms, Term(label, value - total.value, name)), total.die)


def typed(damage: Total, takes: Takes, damage_type: str | None) -> Total:
    return changed(damage, f"term.takes_{takes}", taken(damage.value, takes), damage_type or "")


def critical_roll(fight: IrnFight, one: IrnCombatant, damage: int, margin: int) -> Roll:
    rules = fight.rules
    return rule_roll(one, rules, "roll.critical", rules.critical_damage, {"damage": damage}, margin=margin)


def loss_roll(fight: IrnFight, one: IrnCombatant, damage: int) -> Roll | None:
    """None where the loss is just the damage less armor."""
    rules = fight.rules
    if rules.life_lost == PLAIN_LOSS:
        return None
    return rule_roll(
        one, rules, "roll.life_lost", rules.life_lost, {"damage": damage, "armor": armor(one).value}
    )


def wound(
    step: IrnStep, id: str, damage: Total, share: Share, damage_type: str | None, armored: bool
) -> None:
    """A power's damage: the share first, then the type, then armor."""
    one = step.fight.who[id]
    takes = takes_of(one, damage_type) if share != "none" else None
    if takes == "none":
        step.log("irn.unharmed", "IRN-31", target=one, damage=typed(damage, takes, damage_type))
        return
    if takes:
        if share == "half":
            damage = changed(damage, "term.half_share", share_of(damage.value, share))
        damage, share = typed(damage, takes, damage_type), "whole"
    gm.deal_damage(step, id, damage, share, armored, "IRN-20")


def heal(step: IrnStep, id: str, amount: Total, rule: str) -> None:
    """Any healing but the GM's own."""
    one = step.fight.who[id]
    if one.dead:
        step.log("irn.past_healing", "IRN-36", target=one)
    else:
        gm.heal(step, id, amount, rule)
