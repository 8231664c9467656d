"""A strike, the defence against it, and the extra strike (IRN-9, IRN-22 to IRN-25)."""

from collections.abc import Iterator

from gm_assistant.rules.core.dice import Roll, Term
from gm_assistant.rules.core.events import Reason, Word, because
from gm_assistant.rules.core.gm import after_armor
from gm_assistant.rules.irn.allowance import (
    actions_left,
    can_dodge,
    check_dodge,
    spend,
    spend_action,
    spend_dodge,
)
from gm_assistant.rules.irn.arms import BARE, arms_of
from gm_assistant.rules.irn.checks import (
    check_barred,
    defense_roll,
    formula_roll,
    has_failed,
    note_luck,
)
from gm_assistant.rules.irn.commands import Attack
from gm_assistant.rules.irn.conditions import inflict
from gm_assistant.rules.irn.costs import Kind, can_pay, check_cost, pay
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.state import Defense, IrnCombatant, IrnFight, IrnStep, update_now
from gm_assistant.rules.irn.turns import check_able, check_no_extra_strike, check_turn, end_turn
from gm_assistant.rules.irn.wounds import changed, critical_roll, loss_roll, takes_of, typed

# Items leave their owner once the strike is over, so that the last dagger thrown still counts as a weapon.
PAID_FIRST: tuple[Kind, ...] = ("life", "counter")
_PAID_LAST: tuple[Kind, ...] = ("item",)


def least_margin(rules: IrnRules, defended: bool) -> int:
    """By how much an attack must exceed what it is set against."""
    return 1 if defended and rules.tie == "defender" else 0


def attack_roll(fight: IrnFight, command: Attack) -> Roll:
    one = fight.who[command.actor]
    rules, own = fight.rules, one.profile
    extra = own.terms["attack"]
    if command.modifier:
        extra += (Term("term.modifier", command.modifier),)
    return formula_roll(one, "roll.attack", rules.attack_check, own.rank, extra, None, rules)


def contest_rolls(fight: IrnFight, command: Attack) -> list[Roll]:
    """The attack and the defence, as far as they are rolled."""
    if command.auto:
        return []
    attack, defense = attack_roll(fight, command), command.defense
    if defense == "none":
        return [attack]
    return [attack, defense_roll(fight.who[command.target], fight.rules, defense)]


def damage_roll(one: IrnCombatant, margin: int, rules: IrnRules | None = None) -> Roll:
    own = one.profile
    skill = own.skill
    text = arms_of(one, skill).damage if one.items else skill.damage if skill else "0"
    return formula_roll(one, "roll.damage", text, own.rank, own.terms["damage"], margin, rules)


def check_defense(fight: IrnFight, one: IrnCombatant, defense: Defense) -> Iterator[Reason]:
    if defense == "dodge":
        yield from check_dodge(fight, one)
    elif defense == "parry":
        yield from check_barred(one, "parry")
        if one.casting:
            yield because("irn.is_casting", "IRN-16", actor=one)
        if one.now.surprise:
            yield because("irn.is_surprised", "IRN-26", actor=one)
            yield because("irn.no_action_to_parry", "IRN-24", actor=one)
        elif not one.combat_skill or one.casting or (fight.in_round and one.now.reaction is None):
            yield because("irn.no_parry_skill", "IRN-24", actor=one)
            yield because("irn.no_combat_skill", "IRN-4", actor=one)
        elif fight.in_round and fight.rules.parry_cost == "action" and not actions_left(fight, one):
            yield because("irn.no_action_to_parry", "IRN-24", actor=one)


def check(fight: IrnFight, command: Attack) -> Iterator[Reason]:
    one, target = fight.get(command.actor), fight.get(command.target)
    yield from check_able(fight, one)
    yield from check_turn(fight, one)
    skill = one.profile.combat_skill
    if not skill:
        yield because("irn.no_combat_skill", "IRN-4", actor=one)
    elif fight.in_round and not actions_left(fight, one):
        yield because("irn.no_combat_actions", "IRN-4", actor=one)
    if skill and one.profile.strike_cost:
        yield from check_cost(one, skill.cost)
    if fight.extra_strike and target.id != fight.extra_strike:
        yield from check_no_extra_strike(fight, one)
    if target is one:
        yield because("irn.strikes_itself", "IRN-22")
    if not target.standing:
        yield because("refusal.down", "GM-2", actor=target)
    elif command.defense != "none":
        yield from check_defense(fight, target, command.defense)
    if command.auto and command.defense != "none":
        yield because("irn.auto_defended", "IRN-23")


def strike(step: IrnStep, command: Attack) -> None:
    fight = step.fight
    one, target, defense = fight.who[command.actor], fight.who[command.target], command.defense
    spend_action(step, one)
    if one.last_target != target.id:
        step.update(one.id, last_target=target.id)
    # An answer that was the only one left is no habit worth preselecting.
    if target.last_defense != defense and can_dodge(fight, target):
        step.update(target.id, last_defense=defense)
    if defense == "dodge":
        spend_dodge(step, target.id)
    elif defense == "parry" and fight.rules.parry_cost == "action":
        spend(step, target.id, "combat_actions")

    cost = one.profile.strike_cost
    if cost:
        pay(step, one.id, cost, PAID_FIRST)
    margin, rule, how = _contest(step, command)
    if margin is None:
        step.log("irn.fumble" if rule == "IRN-30" else "irn.miss", rule, actor=one, target=target, how=how)
    else:
        _land(step, step.fight.who[one.id], target, margin, rule, how)
    if cost:
        pay(step, one.id, cost, _PAID_LAST)
    if not _offer_extra_strike(step, one.id, target.id):
        end_turn(step, one.id)


def _contest(step: IrnStep, command: Attack) -> tuple[int | None, str, Word]:
    """The margin (None for a miss), the rule that decided, and the totals for the log."""
    rules = step.fight.rules
    if command.auto:
        return 0, "IRN-23", Word("irn.called_a_hit")
    rolls = contest_rolls(step.fight, command)
    attack, *defense = step.roll(*rolls)
    under = rolls[0].under
    defended = bool(defense) and not has_failed(rolls[1], defense[0].value)
    if defended:
        margin, rule = attack.value - defense[0].value, "IRN-24"
        how = Word(f"irn.against_{command.defense}", {"attack": attack, "defense": defense[0]})
    elif under:
        margin, rule, how = attack.value, "IRN-29", Word("irn.under_target", {"attack": attack})
    else:
        margin, rule = attack.value - rules.skill_test, "IRN-22"
        how = Word("irn.against_test", {"attack": attack, "test": rules.skill_test})
    if defense and not defended:
        how = Word(f"irn.failed_{command.defense}", {"how": how, "defense": defense[0]})
    if rules.critical or rules.fumble:
        if defense:
            note_luck(step, rolls[1], defense[0])
        if rolls[0].dice.groups and (luck := rules.luck_of(attack.die)):
            return max(0, margin) if luck == "critical" else None, "IRN-30", how
    if under and attack.value < 0:
        return None, "IRN-29", how
    return margin if margin >= least_margin(rules, defended) else None, rule, how


def _land(step: IrnStep, one: IrnCombatant, target: IrnCombatant, margin: int, rule: str, how: Word) -> None:
    fight, skill, critical = step.fight, one.profile.skill, rule == "IRN-30"
    (damage,) = step.roll(damage_roll(one, margin, fight.rules))
    if critical:
        (greater,) = step.roll(critical_roll(fight, one, damage.value, margin))
        if greater.value > damage.value:
            how = Word("irn.with_critical", {"how": how, "damage": greater})
            damage = changed(damage, "term.critical", greater.value)
    arms = arms_of(one, skill) if one.items or (skill and (skill.damage_type or skill.inflicts)) else BARE
    takes = arms.damage_type and takes_of(target, arms.damage_type)
    if takes:
        damage = typed(damage, takes, arms.damage_type)
    stopped = target.profile.armor
    roll = None if takes == "none" else loss_roll(fight, target, damage.value)
    loss = step.roll(roll)[0] if roll else None
    lost = max(0, loss.value) if loss else after_armor(damage.value, stopped.value)
    key = "irn.glances" if not lost else "irn.critical" if critical else "irn.hit"
    step.log(key, rule, actor=one, target=target, lost=lost, how=how)
    if loss:
        step.log("irn.hit_loss", "IRN-31", actor=one, target=target, damage=damage, armor=stopped, loss=loss)
    else:
        step.log("irn.hit_damage", "IRN-25", actor=one, target=target, damage=damage, armor=stopped)
    step.hit(one.id, target.id, lost)
    for name in arms.inflicts if lost else ():
        inflict(step, [target.id], name, by=one.id)


def _offer_extra_strike(step: IrnStep, id: str, target_id: str) -> bool:
    fight = step.fight
    one, target = fight.who[id], fight.who[target_id]
    if fight.turn != id or fight.extra_strike or not target.life or not one.life:
        return False
    if one.now.reaction is None or target.now.reaction is None:
        return False
    offered_in = one.now.extra_strike_pass
    if offered_in and (fight.rules.extra_strike == "once_per_round" or offered_in == fight.pass_number):
        return False
    lead = one.now.reaction - target.now.reaction
    if lead <= 0:
        return False
    rank = (target if fight.rules.extra_strike_rank == "loser" else one).profile.rank
    if lead < rank or not actions_left(fight, one):
        return False
    if one.is_barred("turn") or not can_pay(one, one.profile.strike_cost):
        return False
    update_now(step, id, extra_strike_pass=fight.pass_number)
    step.set(extra_strike=target_id)
    step.log("irn.extra_strike", "IRN-9", actor=one, target=target, lead=lead, rank=rank)
    return True
