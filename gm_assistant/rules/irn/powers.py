"""What an Irn or a spell does when it takes effect (IRN-20, IRN-21)."""

from collections.abc import Collection

from gm_assistant.rules.core.answers import Shares, TargetChoice
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.core.events import Word
from gm_assistant.rules.irn.allowance import can_dodge, spend_dodge
from gm_assistant.rules.irn.bonuses import add_effect as add_effect
from gm_assistant.rules.irn.bonuses import bonus_words as bonus_words
from gm_assistant.rules.irn.bonuses import log_ended as log_ended
from gm_assistant.rules.irn.checks import defense_roll, formula_roll, has_failed, least_total, roll_checks
from gm_assistant.rules.irn.conditions import inflict
from gm_assistant.rules.irn.names import power_rank
from gm_assistant.rules.irn.sheet import Power
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight, IrnStep
from gm_assistant.rules.irn.strike import least_margin
from gm_assistant.rules.irn.wounds import heal, wound


def power_roll(fight: IrnFight, one: IrnCombatant, power: Power) -> Roll:
    return formula_roll(
        one, "roll.power", fight.rules.power_check, power_rank(one.sheet, power), rules=fight.rules
    )


def amount_roll(fight: IrnFight, one: IrnCombatant, power: Power, purpose: str, text: str) -> Roll:
    return formula_roll(one, purpose, text, power_rank(one.sheet, power), rules=fight.rules)


def take_effect(
    step: IrnStep,
    id: str,
    power: Power,
    targets: Shares,
    dodging: Collection[str] | None = None,
    *,
    at_end: bool = False,
) -> None:
    user = step.fight.who[id]
    # An area on the map that catches nobody does not turn on its user.
    if not targets and not power.damage and not (power.area and step.fight.map and user.at):
        targets = {id: "whole"}
    if not targets.keys() <= step.fight.who.keys():
        targets = {key: share for key, share in targets.items() if key in step.fight.who}
    if not power.aimed:
        dodging = ()
    elif dodging is None:
        dodging = _ask_dodgers(step, user, power, targets)
    if dodging or power.difficulty is not None:
        targets = _reached(step, user, power, targets, dodging)
    if not targets:
        return
    rolls = []
    if power.damage:
        rolls.append(amount_roll(step.fight, user, power, "roll.damage", power.damage))
    if power.heal:
        rolls.append(amount_roll(step.fight, user, power, "roll.heal", power.heal))
    totals = step.roll(*rolls) if rolls else []
    if power.damage:
        for target, share in targets.items():
            wound(step, target, totals[0], share, power.damage_type, not power.ignores_armor)
    if power.heal:
        for target in targets:
            heal(step, target, totals[-1], "IRN-20")
    if power.bonus or power.rounds > 1:
        for target in targets:
            add_effect(
                step, target, power.name, power.bonus, power.rounds, rule="IRN-21", source=id, at_end=at_end
            )
    if power.inflicts:
        inflict(step, targets, power.inflicts, by=id)


def _reached(
    step: IrnStep, user: IrnCombatant, power: Power, targets: Shares, dodging: Collection[str]
) -> Shares:
    """The targets left once the check is made and the dodges are rolled."""
    fight = step.fight
    dodgers, dodge_rolls = [], []
    for id in targets:
        if id in dodging:
            dodgers.append(fight.who[id])
            dodge_rolls.append(defense_roll(fight.who[id], fight.rules, "dodge"))
    if power.difficulty is None and not dodgers:
        return targets
    roll = power_roll(fight, user, power)
    check, *dodges = roll_checks(step, roll, *dodge_rolls)
    for one in dodgers:
        spend_dodge(step, one.id)
    if power.difficulty is not None:
        worked = check.value >= least_total(roll, power.difficulty)
        key = "irn.power_works" if worked else "irn.power_fails"
        step.log(key, "IRN-20", actor=user, power=power.name, check=check, difficulty=power.difficulty)
        if not worked:
            return {}
    reached = dict(targets)
    for one, dodge_roll, dodge in zip(dodgers, dodge_rolls, dodges, strict=True):
        beaten = check.value - dodge.value >= least_margin(fight.rules, defended=True)
        caught = not has_failed(roll, check.value) and (beaten or has_failed(dodge_roll, dodge.value))
        key = "irn.power_not_dodged" if caught else "irn.power_dodged"
        step.log(key, "IRN-20", actor=user, target=one, attack=check, defense=dodge)
        if not caught:
            del reached[one.id]
    return reached


def able_to_dodge(fight: IrnFight, user: IrnCombatant, targets: Shares) -> list[IrnCombatant]:
    who = fight.who
    return [who[id] for id in targets if id in who and id != user.id and can_dodge(fight, who[id])]


def likely_dodgers(able: list[IrnCombatant]) -> Shares:
    """Those whom the window preselects, and whom the odds expect to dodge."""
    return {one.id: "whole" for one in able if one.last_defense != "none"}


def _ask_dodgers(step: IrnStep, user: IrnCombatant, power: Power, targets: Shares) -> Shares:
    able = able_to_dodge(step.fight, user, targets)
    if not able:
        return {}
    prompt, among = Word("irn.who_dodges", {"power": power.name}), tuple([one.id for one in able])
    return step.choose_targets(TargetChoice(user.id, prompt, among, {}, likely_dodgers(able)))
