"""An attack or a charge from its declaration to the last return strike (ANI-10, ANI-18 to ANI-23)."""

from collections.abc import Iterator
from itertools import chain, repeat
from typing import NamedTuple

from gm_assistant.rules.anima import measuring, reactions
from gm_assistant.rules.anima.activation import act, card_text, check_action, pay
from gm_assistant.rules.anima.adjusting import call_for_resistance, remember
from gm_assistant.rules.anima.commands import ASK, Assault, Attack, Charge
from gm_assistant.rules.anima.contact import engaged_with, touch, with_contact
from gm_assistant.rules.anima.effects import reveal
from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.movement import blocks, check_path, inches, set_off
from gm_assistant.rules.anima.reactions import Manner, Reaction, Threat
from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight, AnimaStep
from gm_assistant.rules.anima.states import inflict
from gm_assistant.rules.anima.stats import amount, shot_range, stat
from gm_assistant.rules.anima.strike import Strike, defense_roll, land, strike_of
from gm_assistant.rules.anima.strike_odds import before_answer, before_dice
from gm_assistant.rules.anima.trigger_actions import with_poison_due
from gm_assistant.rules.core.answers import at_risk
from gm_assistant.rules.core.dice import Term, Total
from gm_assistant.rules.core.events import Reason, Word, because, meaningless

_RULES = {"melee": "ANI-10", "ranged": "ANI-19", "charge": "ANI-20"}
_HIT_RULES = {"none": "ANI-14", "dodge": "ANI-17", "counter": "ANI-18"}


class Declared(NamedTuple):
    """An attack that is paid for and answered, with no die rolled yet."""

    strike: Strike
    defender: str
    reaction: Reaction


def _ability(one: AnimaCombatant, command: Assault) -> Ability | None:
    return one.sheet.ability(command.ability) if command.ability else None


def manner_of(one: AnimaCombatant, command: Assault) -> Manner:
    if isinstance(command, Charge):
        return "charge"
    if ability := _ability(one, command):
        return "ranged" if ability.action == "ranged" else "melee"
    marked = isinstance(command, Attack) and command.contact
    return "melee" if marked or command.target in one.contacts else "ranged"


def charge_reach(rules: AnimaRules, one: AnimaCombatant, ability: Ability | None) -> int:
    return ability.range if ability and ability.range is not None else amount(rules, one, "run")


def check(fight: AnimaFight, command: Attack | Charge) -> Iterator[Reason]:
    for id in filter(None, (command.actor, command.target, command.through, command.interceptor)):
        fight.get(id)
    if isinstance(command, Attack) and command.contact:
        fight = with_contact(fight, command.actor, command.target)
    one, target, costs = fight.who[command.actor], fight.who[command.target], fight.rules.costs
    ability, manner = _ability(one, command), manner_of(one, command)
    yield from check_action(fight, one, costs.charge if manner == "charge" else costs.attack, ability)
    if ability and ability.action not in (("charge",) if manner == "charge" else ("attack", "ranged")):
        yield because("anima_refusal.wrong_ability", "ANI-31", ability=ability.name)
    yield from _check_target(one, target)
    if isinstance(command, Charge):
        if target.id in one.contacts:
            yield because("anima_refusal.already_in_contact", "ANI-20", target=target)
        yield from check_path(fight, one, command, "run", charge_reach(fight.rules, one, ability))
    else:
        yield from _check_reach(fight, one, command, ability)
        yield from _check_area(fight, command, ability)
    defender = target
    if command.interceptor:
        defender = fight.who[command.interceptor]
        yield from reactions.check_interceptor(fight, one, target, defender, manner)
        defender = defender.but(ap=max(0, defender.ap - costs.intercept))
    if command.defense:
        yield from reactions.check_answer(fight, defender, command.defense[0], Threat(manner, one.hidden))
    # A misspelt answer is an error even where its return strike never comes.
    for place, answer in enumerate(command.defense):
        reactions.reaction_of(fight.rules, one if place % 2 else defender, answer)


def _check_target(one: AnimaCombatant, target: AnimaCombatant) -> Iterator[Reason]:
    if target is one:
        yield meaningless("anima_refusal.itself", "ANI-10")
    elif target.side == one.side:
        yield because("anima_refusal.friend", "ANI-10", target=target)
    if not target.standing:
        yield because("refusal.down", "GM-2", actor=target)
    if target.hidden:
        yield because("anima_refusal.hidden_target", "ANI-25", target=target)


def _check_reach(
    fight: AnimaFight, one: AnimaCombatant, command: Attack, ability: Ability | None
) -> Iterator[Reason]:
    manner, reach = manner_of(one, command), shot_range(fight.rules, one, ability)
    if command.target not in one.contacts and (manner == "melee" or not reach):
        yield because("anima_refusal.no_contact", "ANI-10", target=fight.who[command.target])
    if manner == "melee":
        return
    if (reach or ability) and (enemies := engaged_with(fight, one)):
        yield because("anima_refusal.engaged_shot", "ANI-11", actor=one, enemies=enemies)
    if reach and command.distance is not None and command.distance > reach:
        yield because("anima_refusal.too_far", "ANI-19", distance=inches(command.distance), reach=reach)
    if command.through and blocks(fight.who[command.through]):
        yield because("anima_refusal.in_the_way", "ANI-9", other=fight.who[command.through])


def _check_area(fight: AnimaFight, command: Attack, ability: Ability | None) -> Iterator[Reason]:
    if command.area and not (ability and ability.area):
        yield because("anima_refusal.no_area", "ANI-23")
    for id, answer in command.area.items():
        victim = fight.get(id)
        if answer != ASK:
            reactions.reaction_of(fight.rules, victim, answer)
        if not victim.standing:
            yield because("refusal.down", "GM-2", actor=victim)


def declare(step: AnimaStep, command: Attack | Charge) -> Declared:
    """All that happens before the dice. The odds start from here too."""
    rules, before = step.fight.rules, step.fight.who[command.actor]
    ability, manner = _ability(before, command), manner_of(before, command)
    spent = act(step, before.id, rules.costs.charge if manner == "charge" else rules.costs.attack, ability)
    target = step.fight.who[command.target]
    values = {"actor": before, "target": target, "ap": spent}
    if ability:
        step.log("anima.ability_at", "ANI-31", power=ability.name, text=card_text(ability), **values)
    elif manner != "melee":
        step.log(f"anima.{manner}", _RULES[manner], **values)
    if isinstance(command, Attack) and command.contact and target.id not in before.contacts:
        touch(step, before.id, target.id)
    step.update(before.id, last_target=target.id)
    remember(step, before.id, ability, command.adjust)
    reveal(step, before.id, "ANI-27")

    defender = command.interceptor or target.id
    if command.interceptor:
        spent = pay(step, defender, rules.costs.intercept)
        key = "anima.intercepts" if manner == "charge" else "anima.covers"
        step.log(key, "ANI-21", friend=step.fight.who[defender], target=target, ap=spent)
        reveal(step, defender, "ANI-27")
        measuring.step_in(step, command)
    if manner == "charge":
        set_off(step, before.id)
        step.fight = with_contact(step.fight, before.id, defender)
        measuring.run_in(step, command, defender)
    answer = command.defense[0] if command.defense else "none"
    # An answer that was the only one left is no habit worth preselecting.
    threat = Threat(manner, before.hidden)
    if not any(reactions.check_answer(step.fight, step.fight.who[defender], "dodge", threat)):
        step.update(defender, last_defense=answer)
    reaction = reactions.react(step, defender, answer)

    extra: tuple[Term, ...] = ()
    if manner == "ranged" and rules.engaged_penalty and engaged_with(step.fight, step.fight.who[defender]):
        extra += (Term("anima_term.into_melee", -rules.engaged_penalty),)
    if manner == "ranged" and step.fight.map:
        extra += measuring.cover_terms(step.fight, before.id, defender)
    if command.modifier:
        extra += (Term("term.modifier", command.modifier),)
    dice = (rules.charge_dice if manner == "charge" else 1) + (ability.extra_dice if ability else 0)
    return Declared(strike_of(rules, before, ability, dice, extra, command.adjust), defender, reaction)


def resolve(step: AnimaStep, command: Attack | Charge) -> None:
    unseen = step.fight.who[command.actor].hidden
    strike, defender, reaction = declare(step, command)
    total, lost = _exchange(step, strike, defender, reaction)
    if lost is not None and isinstance(command, Attack):
        others = {id: answer for id, answer in command.area.items() if id != defender}
        _spread(step, strike, total, others, unseen)
    written = chain(command.defense[1:], repeat(None))
    while lost is None and reaction.kind == "counter":
        striker, defender = step.fight.who[defender], strike.attacker.id
        strike = strike_of(step.fight.rules, striker, reaction.ability)
        step.log("anima.strikes_back", "ANI-18", actor=striker, target=step.fight.who[defender])
        prompt = Word("anima_play.answer_return", {"actor": striker})
        with at_risk(defender, before_answer(step, strike, defender)):
            reaction = reactions.ask(step, defender, next(written), Threat("melee"), prompt)
        _, lost = _exchange(step, strike, defender, reaction)


def _exchange(step: AnimaStep, strike: Strike, id: str, reaction: Reaction) -> tuple[Total, int | None]:
    fight = step.fight
    with at_risk(id, before_dice(with_poison_due(step), strike, id, reaction)):
        attack, defense = step.roll(strike.roll, defense_roll(fight.rules, fight.who[id], reaction))
    lost = land(step, strike, id, attack, defense, reaction, _HIT_RULES[reaction.kind])
    inflict(step, strike.attacker, [id] if lost else [], strike.ability)
    call_for_resistance(step, strike.attacker, [] if lost is None else [id], strike.adjust)
    return attack, lost


def _spread(step: AnimaStep, strike: Strike, attack: Total, victims: dict[str, str], unseen: bool) -> None:
    rules, wounded = step.fight.rules, []
    for id, answer in victims.items():
        one = step.fight.who[id]
        known = {"attack": attack.value, "defense": stat(rules, one, "defense").value}
        prompt = Word("anima_play.answer_area", known)
        written = None if answer == ASK else answer
        with at_risk(id, before_answer(step, strike, id, attack)):
            reaction = reactions.ask(step, id, written, Threat("area", unseen), prompt)
        with at_risk(id, before_dice(with_poison_due(step), strike, id, reaction, attack)):
            (defense,) = step.roll(defense_roll(rules, one, reaction))
        lost = land(step, strike, id, attack, defense, reaction, "ANI-23")
        call_for_resistance(step, strike.attacker, [] if lost is None else [id], strike.adjust)
        if lost:
            wounded.append(id)
    inflict(step, strike.attacker, wounded, strike.ability)
