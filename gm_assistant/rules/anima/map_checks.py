"""A command on a map: its stated facts give way to measured ones, which the one check then judges."""

from collections.abc import Iterator

from gm_assistant.rules.anima import aids, measuring
from gm_assistant.rules.anima.attack import charge_reach, manner_of
from gm_assistant.rules.anima.commands import ASK, Assault, Attack, Charge, Hide, Seek, UseAbility, Walk
from gm_assistant.rules.anima.reach import measured as within
from gm_assistant.rules.anima.scene import Scene, shoots_unseen
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight
from gm_assistant.rules.anima.stats import amount, shot_range
from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Reason, because
from gm_assistant.rules.core.on_map import base_of, figure

_STATED = ("distance", "through", "terrain", "stops_inside")


def _are_placed(fight: AnimaFight, *ids: str) -> bool:
    return all(base_of(fight, fight.get(id)) for id in ids)


def measured(fight: AnimaFight, command: Command) -> Command:
    if isinstance(command, Seek) and not (command.targets or command.by_hand):
        return command.but(targets=measuring.sought(fight, fight.get(command.actor)))
    if isinstance(command, Attack) and command.ability and not (command.area or command.by_hand):
        command = command.but(area=dict.fromkeys(_in_area(fight, command), ASK))
    walks = isinstance(command, Walk) and command.path and _are_placed(fight, command.actor)
    if walks or (isinstance(command, Assault) and _are_placed(fight, command.actor, command.target)):
        fields = type(command).model_fields
        return command.model_copy(update={it: fields[it].default for it in _STATED if it in fields})
    return command


def _in_area(fight: AnimaFight, command: Attack) -> list[str]:
    """Round the attacker or round its target, where the card gives a radius (MAP-7)."""
    one = fight.get(command.actor)
    ability = one.sheet.ability(command.ability or "")
    if not (ability.radius and (ability.area or ability.around)):
        return []
    if ability.around:
        shot = ability.action == "ranged"
        unseen = shot and bool(shoots_unseen(Scene(one, None, ability, ability, "ranged")))
        known = within(fight, one, ability.radius, area=not shot, unseen=unseen)
    else:
        known = within(fight, fight.get(command.target), ability.radius, area=True)
    spared = one.side if ability.around and ability.aim != "anyone" else None
    return [
        it.id for it in fight.standing() if known.get(it.id) and it.side != spared and it.id != command.target
    ]


def check(fight: AnimaFight, command: Command) -> Iterator[Reason]:
    if isinstance(command, Walk) and command.path:
        yield from _check_walk(fight, fight.who[command.actor], command)
    elif isinstance(command, Assault) and command.actor != command.target:
        one, target = fight.who[command.actor], fight.who[command.target]
        if isinstance(command, Charge):
            yield from _check_charge(fight, one, target, command)
        elif isinstance(command, Attack):
            yield from _check_attack(fight, one, target, command)
        if command.interceptor and (
            made := measuring.interception(fight, command, fight.who[command.interceptor])
        ):
            yield from made.reasons
    elif isinstance(command, Hide):
        for enemy in measuring.watchers(fight, fight.who[command.actor]):
            yield because("map.in_control_zone", "ANI-24", actor=fight.who[command.actor], other=enemy)
    elif isinstance(command, UseAbility):
        yield from _check_effect(fight, fight.who[command.actor], command)


def _check_walk(fight: AnimaFight, one: AnimaCombatant, command: Walk) -> Iterator[Reason]:
    if route := on_map.route(fight, one, command.path):
        yield from measuring.check_route(
            fight, one, route, command.gait, amount(fight.rules, one, command.gait)
        )
        for other in fight.present(command.contact):
            if on_map.touching(fight, one.but(at=command.path[-1]), other) is False:
                yield because("map.not_touching", "MAP-3", target=other)


def _check_sight(
    fight: AnimaFight, one: AnimaCombatant, target: AnimaCombatant, rule: str
) -> Iterator[Reason]:
    seen = measuring.sight(fight, one, target)
    if seen and not seen.seen:
        yield because("map.out_of_sight", rule, actor=one, target=target)


def _check_charge(
    fight: AnimaFight, one: AnimaCombatant, target: AnimaCombatant, command: Charge
) -> Iterator[Reason]:
    if route := measuring.charge_route(fight, one, target, command.at):
        yield from _check_sight(fight, one, target, "MAP-6")
        if not on_map.touching(fight, one.but(at=route.points[-1]), target):
            yield because("map.not_touching", "MAP-6", target=target)
        ability = one.sheet.ability(command.ability) if command.ability else None
        yield from measuring.check_route(fight, one, route, "run", charge_reach(fight.rules, one, ability))


def _check_attack(
    fight: AnimaFight, one: AnimaCombatant, target: AnimaCombatant, command: Attack
) -> Iterator[Reason]:
    apart = on_map.distance(fight, one, target)
    if apart is None:
        return
    if command.contact and target.id not in one.contacts and not on_map.touching(fight, one, target):
        yield because("map.not_touching", "MAP-3", target=target)
    ability = one.sheet.ability(command.ability) if command.ability else None
    aided = aids.all_foreseen(fight, command).who[one.id]
    reach = shot_range(fight.rules, aided, ability, command.extra)
    if reach and manner_of(one, command) == "ranged":
        if apart > reach:
            yield because("anima_refusal.too_far", "ANI-19", distance=figure(apart), reach=reach)
        if not shoots_unseen(Scene(aided, target, ability, ability, "ranged")):
            yield from _check_sight(fight, one, target, "MAP-5")


def _check_effect(fight: AnimaFight, one: AnimaCombatant, command: UseAbility) -> Iterator[Reason]:
    """Only a range of the ability's own limits it."""
    reach = one.sheet.ability(command.ability).range
    for target in fight.present(command.targets) if reach else ():
        apart = on_map.distance(fight, one, target)
        if reach and apart is not None and apart > reach:
            yield because(
                "map.out_of_range", "ANI-31", target=target, distance=f"{figure(apart)}″", reach=f"{reach}″"
            )
