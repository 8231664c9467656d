"""An attack or a charge from its declaration to the last return strike (ANI-10, ANI-18 to ANI-23)."""

from collections.abc import Generator, Iterator
from itertools import chain, repeat
from typing import NamedTuple

from gm_assistant.rules.anima import aids, exchange, measuring, moments, reactions
from gm_assistant.rules.anima.activation import act, card_text, check_action, pay
from gm_assistant.rules.anima.adjusting import remember
from gm_assistant.rules.anima.commands import ASK, Assault, Attack, Charge
from gm_assistant.rules.anima.conditions import check_extra, check_needs
from gm_assistant.rules.anima.contact import engaged_with, touch, with_contact
from gm_assistant.rules.anima.effects import reveal
from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.movement import blocks, check_path, inches, set_off
from gm_assistant.rules.anima.reach import is_watched, measured
from gm_assistant.rules.anima.reactions import Manner, Reaction, Threat
from gm_assistant.rules.anima.scene import Scene, first, shoots_unseen
from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight, AnimaStep
from gm_assistant.rules.anima.stats import amount, shot_range
from gm_assistant.rules.anima.strike import Strike
from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.dice import Term
from gm_assistant.rules.core.events import Reason, because, meaningless

_RULES = {"melee": "ANI-10", "ranged": "ANI-19", "charge": "ANI-20"}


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
    reaches = not one.sheet.range and melee_reach(one, None)
    return "melee" if marked or reaches or command.target in one.contacts else "ranged"


def melee_reach(one: AnimaCombatant, ability: Ability | None) -> int:
    """In inches. 0 where the bases must touch."""
    if ability and ability.around:
        return ability.radius
    held = first(Scene(one, None, ability, ability, "melee"), "reach")
    return held.clause.number if held else 0


def _deed(manner: Manner) -> str:
    return "charge" if manner == "charge" else "attack"


def charge_reach(rules: AnimaRules, one: AnimaCombatant, ability: Ability | None) -> int:
    return ability.range if ability and ability.range is not None else amount(rules, one, "run")


def check(fight: AnimaFight, command: Attack | Charge) -> Iterator[Reason]:
    for id in filter(None, (command.actor, command.target, command.through, command.interceptor)):
        fight.get(id)
    if isinstance(command, Attack) and command.contact:
        fight = with_contact(fight, command.actor, command.target)
    fight = yield from _check_aids(fight, command)
    one, target, costs = fight.who[command.actor], fight.who[command.target], fight.rules.costs
    ability, manner = _ability(one, command), manner_of(one, command)
    scene = Scene(one, target, ability, ability, manner)
    cost = costs.charge if manner == "charge" else costs.attack
    yield from check_action(fight, one, cost, ability, _deed(manner), command.extra)
    yield from check_extra(one, ability, command.extra)
    if ability:
        yield from _check_card(fight, scene, ability)
    if ability and ability.action not in (("charge",) if manner == "charge" else ("attack", "ranged")):
        yield because("anima_refusal.wrong_ability", "ANI-31", ability=ability.name)
    if ability and ability.around:
        # It has no main target, so the one who is named may be anyone whom it can strike.
        allowed = ("anima_refusal.hidden_target", "anima_refusal.friend" if ability.aim == "anyone" else "")
        yield from (it for it in _check_target(one, target) if it.key not in allowed)
    else:
        yield from _check_target(one, target)
    if isinstance(command, Charge):
        if target.id in one.contacts:
            yield because("anima_refusal.already_in_contact", "ANI-20", target=target)
        yield from check_path(
            fight,
            one.but(moves=0) if first(scene, "move_again") else one,
            command,
            "run",
            charge_reach(fight.rules, one, ability),
        )
    else:
        yield from _check_reach(fight, one, command, ability)
        yield from _check_area(fight, command, ability)
    defender = target
    if command.interceptor:
        defender = fight.who[command.interceptor]
        yield from reactions.check_interceptor(fight, one, target, defender, manner)
        if held := first(scene, "no_intercept"):
            yield because("anima_refusal.no_intercept", "ANI-38", power=held.card)
        defender = defender.but(ap=max(0, defender.ap - costs.intercept))
    if command.defense:
        yield from reactions.check_answer(
            fight, defender, command.defense[0], threat_of(one, ability, manner, defender.id)
        )
    # A misspelt answer is an error even where its return strike never comes.
    for place, answer in enumerate(command.defense):
        reactions.reaction_of(fight.rules, one if place % 2 else defender, answer)


def threat_of(one: AnimaCombatant, ability: Ability | None, manner: Manner, defender: str) -> Threat:
    afar = manner == "melee" and defender not in one.contacts and melee_reach(one, ability)
    return Threat("area" if afar else manner, one.hidden)


def _check_aids(fight: AnimaFight, command: Assault) -> Generator[Reason, None, AnimaFight]:
    """Returns the fight as the aids will leave it."""
    one, defender = fight.who[command.actor], command.interceptor or command.target
    manner = manner_of(one, command)
    if manner == "ranged" and not command.ability and not shot_range(fight.rules, one):
        manner = "melee"  # an aid lengthens a shot, and gives none to one who has none
    for aid in aids.named(fight, command):
        yield from aids.check_aid(fight, aid, command.actor, defender, manner)
        fight = aids.foreseen(fight, aid, command.actor, defender)
    return fight


def _check_card(fight: AnimaFight, scene: Scene, ability: Ability) -> Iterator[Reason]:
    yield from check_needs(fight, scene, ability.but(needs=[it for it in ability.needs if it.of == "other"]))
    if ability.moment == "defense":
        yield because("anima_refusal.not_its_moment", "ANI-37", ability=ability.name)
    # A card that bars a way of moving for the turn cannot follow a move.
    bars = [it for it in ability.clauses if (it.do, it.when, it.on) == ("bar", "use", "self")]
    if scene.one.moves and any(it.name != "heal" for it in bars):
        yield because("anima_refusal.moved", "ANI-38", actor=scene.one)


def _check_target(one: AnimaCombatant, target: AnimaCombatant) -> Iterator[Reason]:
    if target is one:
        yield meaningless("anima_refusal.itself", "ANI-10")
    elif target.side == one.side:
        yield because("anima_refusal.friend", "ANI-10", target=target)
    if not target.standing:
        yield because("refusal.down", "GM-2", actor=target)
    if target.off_table:
        yield because("anima_refusal.off_table", "ANI-38", actor=target)
    if target.hidden:
        yield because("anima_refusal.hidden_target", "ANI-25", target=target)


def _check_reach(
    fight: AnimaFight, one: AnimaCombatant, command: Attack, ability: Ability | None
) -> Iterator[Reason]:
    manner, reach = manner_of(one, command), shot_range(fight.rules, one, ability, command.extra)
    if manner == "melee" and command.target not in one.contacts and (longer := melee_reach(one, ability)):
        too_far = command.distance is not None and command.distance > longer
        if too_far or not measured(fight, one, longer, area=True).get(command.target, True):
            yield because("anima_refusal.beyond", "ANI-38", target=fight.who[command.target], reach=longer)
    elif command.target not in one.contacts and (manner == "melee" or not reach):
        yield because("anima_refusal.no_contact", "ANI-10", target=fight.who[command.target])
    if manner == "melee":
        return
    unhindered = first(Scene(one, None, ability, ability, manner), "shoot_engaged")
    unseen = shoots_unseen(Scene(one, fight.who[command.target], ability, ability, manner))
    if (reach or ability) and not unhindered and (enemies := engaged_with(fight, one)):
        yield because("anima_refusal.engaged_shot", "ANI-11", actor=one, enemies=enemies)
    if reach and command.distance is not None and command.distance > reach:
        yield because("anima_refusal.too_far", "ANI-19", distance=inches(command.distance), reach=reach)
    if _is_blocked(fight, command) and not unseen:
        yield because("anima_refusal.in_the_way", "ANI-9", other=fight.who[command.through or ""])


def _is_blocked(fight: AnimaFight, command: Assault) -> bool:
    return bool(command.through and blocks(fight.who[command.through]))


def _check_area(fight: AnimaFight, command: Attack, ability: Ability | None) -> Iterator[Reason]:
    if command.area and not (ability and (ability.area or ability.around)):
        yield because("anima_refusal.no_area", "ANI-23")
    for id, answer in command.area.items():
        victim = fight.get(id)
        if answer != ASK:
            reactions.reaction_of(fight.rules, victim, answer)
        if not victim.standing:
            yield because("refusal.down", "GM-2", actor=victim)
        if ability and ability.around and id == command.actor:
            yield meaningless("anima_refusal.itself", "ANI-10")
        elif (
            ability
            and ability.around
            and ability.aim != "anyone"
            and victim.side == fight.who[command.actor].side
        ):
            yield because("anima_refusal.friend", "ANI-37", target=victim)


def declare(step: AnimaStep, command: Attack | Charge) -> Declared:
    """All that happens before the dice. The odds start from here too."""
    rules, before = step.fight.rules, step.fight.who[command.actor]
    ability, manner = _ability(before, command), manner_of(before, command)
    cost = rules.costs.charge if manner == "charge" else rules.costs.attack
    spent = act(step, before.id, cost, ability, _deed(manner), command.extra)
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
    aids.give(step, command)
    if ability and ability.clauses:
        moments.announce(step, "use", Scene(step.fight.who[before.id], target, ability, ability, manner))
        step.run_triggers()
    # It strikes as it stands now, still hidden if it was.
    before, blow = step.fight.who[before.id], _blow(step.fight, command)
    if not first(blow.scene(before, target), "stay_hidden"):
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
    threat = threat_of(before, ability, manner, defender)
    if not any(reactions.check_answer(step.fight, step.fight.who[defender], "dodge", threat)):
        step.update(defender, last_defense=answer)
    reaction = reactions.react(step, defender, answer)

    return Declared(
        exchange.strike_at(step.fight, blow, before, step.fight.who[defender]), defender, reaction
    )


def _blow(fight: AnimaFight, command: Assault) -> exchange.Blow:
    one = fight.who[command.actor]
    terms = (Term("term.modifier", command.modifier),) if command.modifier else ()
    watched = command.watched or (one.hidden and is_watched(fight, one))
    how = (_ability(one, command), manner_of(one, command), command.adjust, terms)
    apart = on_map.distance(fight, one, fight.who[command.target])
    distance = command.distance if apart is None else apart
    blocked = command.target if _is_blocked(fight, command) else ""
    return exchange.Blow(one.id, *how, command.extra, distance, watched, blocked=blocked)


def resolve(step: AnimaStep, command: Attack | Charge) -> None:
    if command.aids:
        aids.strike_first(step, command)
        if not (step.fight.who[command.actor].standing and step.fight.who[command.target].standing):
            return
    blow = _blow(step.fight, command)
    strike, defender, reaction = declare(step, command)
    ability, written = blow.ability, chain(command.defense[1:], repeat(None))
    named = (
        {id: it for id, it in command.area.items() if id != defender} if isinstance(command, Attack) else {}
    )
    around = named if ability and ability.around else {}
    assert strike.scene
    others = dict.fromkeys(exchange.swept(step.fight, strike.scene), ASK) | around
    others.pop(defender, None)
    apart = bool(ability and ability.separately)

    answered = {defender: reaction}
    for id, answer in () if apart else others.items():
        threat = exchange.threat_to(blow, step.fight.who[blow.actor], id)._replace(
            unseen=strike.attacker.hidden
        )
        answered[id] = exchange.answer_of(step, strike, id, threat, answer)
    total, results = exchange.volley(step, strike, answered)
    hit = results[defender] is not None
    if hit and named and not around:
        exchange.spread(step, strike, total, named)
    exchange.strike_back(step, blow.actor, answered, results, written)
    for id, answer in others.items() if apart else ():
        if step.fight.who[id].standing and step.fight.who[blow.actor].standing:
            exchange.attack(step, blow, [id], chain([answer], repeat(None)))
    exchange.go_on(step, blow, [defender, *others], hit, written)
