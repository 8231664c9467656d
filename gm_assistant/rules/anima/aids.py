"""Reactive abilities that are declared with an attack, on either side of it (ANI-37)."""

from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

from gm_assistant.rules.anima import abilities, exchange
from gm_assistant.rules.anima.activation import act, card_text, check_action, price
from gm_assistant.rules.anima.commands import Assault, UseAbility
from gm_assistant.rules.anima.conditions import check_aim, check_needs
from gm_assistant.rules.anima.effects import reveal
from gm_assistant.rules.anima.outcomes import effects_of
from gm_assistant.rules.anima.scene import Scene
from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight, AnimaStep
from gm_assistant.rules.core.events import Reason, because


class Aid(NamedTuple):
    one: AnimaCombatant
    ability: Ability

    @property
    def strikes_first(self) -> bool:
        return self.ability.action != "effect"

    def helped(self, attacker: str, defender: str) -> str:
        return attacker if self.ability.moment == "attack" else defender


def named(fight: AnimaFight, command: Assault) -> list[Aid]:
    return [
        Aid(fight.get(id), fight.get(id).sheet.ability(name))
        for id, names in command.aids.items()
        for name in dict.fromkeys(names)
    ]


def check_aid(fight: AnimaFight, aid: Aid, attacker: str, defender: str, manner: str) -> Iterator[Reason]:
    one, ability = fight.who[aid.one.id], aid.ability
    helped = fight.who[aid.helped(attacker, defender)]
    its_moment = ability.moment in ("attack", "defense")
    if not its_moment or (aid.strikes_first and (one.id != defender or fight.who[attacker].hidden)):
        yield because("anima_refusal.not_its_moment", "ANI-37", ability=ability.name)
    yield from check_action(fight, one, ability.cost, ability)
    if not aid.strikes_first:
        yield from check_aim(fight, one, ability, [helped])
    of_manner = ability.but(needs=[need for need in ability.needs if need.what == "manner"])
    yield from check_needs(fight, Scene(one, manner=manner), of_manner)


def offered(fight: AnimaFight, attacker: str, defender: str, manner: str) -> list[Aid]:
    known = [
        Aid(one, it)
        for one in fight.standing()
        for it in one.sheet.abilities
        if it.moment in ("attack", "defense")
    ]
    return [aid for aid in known if not any(check_aid(fight, aid, attacker, defender, manner))]


def foreseen(fight: AnimaFight, aid: Aid, attacker: str, defender: str) -> AnimaFight:
    """The fight with the aid's AP spent and its bonuses given, for checking the rest of the attack."""
    who, payer = dict(fight.who), fight.who[aid.one.id]
    who[payer.id] = payer.but(ap=max(0, payer.ap - price(payer, 0, aid.ability)))
    if not aid.strikes_first:
        helped = who[aid.helped(attacker, defender)]
        given = effects_of(aid.ability.name, [it for it in aid.ability.clauses if it.stands], payer.id)
        who[helped.id] = helped.but(effects=(*helped.effects, *given))
    return fight.but(who=who)


def all_foreseen(fight: AnimaFight, command: Assault) -> AnimaFight:
    for aid in named(fight, command):
        fight = foreseen(fight, aid, command.actor, command.interceptor or command.target)
    return fight


def give(step: AnimaStep, command: Assault) -> None:
    for aid in named(step.fight, command):
        if not aid.strikes_first:
            helped = aid.helped(command.actor, command.interceptor or command.target)
            abilities.use(step, UseAbility(actor=aid.one.id, ability=aid.ability.name, targets=(helped,)))


def strike_first(step: AnimaStep, command: Assault) -> None:
    for aid in named(step.fight, command):
        if aid.strikes_first and step.fight.who[command.actor].standing:
            one, ability, foe = aid.one, aid.ability, step.fight.who[command.actor]
            spent = act(step, one.id, ability.cost, ability)
            text = card_text(ability)
            step.log(
                "anima.ability_at", "ANI-37", actor=one, target=foe, power=ability.name, text=text, ap=spent
            )
            reveal(step, one.id, "ANI-27")
            blow = exchange.Blow(one.id, ability)
            hit = exchange.attack(step, blow, [foe.id], repeat(None))
            exchange.go_on(step, blow, [foe.id], hit, repeat(None))
