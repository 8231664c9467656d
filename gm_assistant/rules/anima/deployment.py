"""Setting characters up in their side's zone (MAP-8)."""

from collections.abc import Iterator

from gm_assistant.rules.anima import measuring
from gm_assistant.rules.anima.commands import SetUp
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight, AnimaStep
from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.events import Reason, because
from gm_assistant.rules.core.geometry.layout import BattleMap
from gm_assistant.rules.core.geometry.plane import TINY, Base, Box, box_of, corners, to_polygon
from gm_assistant.rules.core.map_moves import check_has_map, put_down


def _along_the_long_edges(map: BattleMap, depth: float) -> list[Box]:
    if map.width >= map.height:
        return [(0, 0, map.width, depth), (0, map.height - depth, map.width, map.height)]
    return [(0, 0, depth, map.height), (map.width - depth, 0, map.width, map.height)]


def zones(fight: AnimaFight) -> dict[str, Box]:
    """By side. Zones that name no side of this fight go to the others, in the order that they joined."""
    if fight.map is None:
        return {}
    sides = fight.sides()
    named = {zone.side: box_of(zone.points) for zone in fight.map.zones if zone.side in sides}
    spare = [box_of(zone.points) for zone in fight.map.zones if zone.side not in sides]
    if not fight.map.zones:
        spare = _along_the_long_edges(fight.map, fight.rules.zone_depth)
    return dict(zip((side for side in sides if side not in named), spare, strict=False)) | named


def limit(fight: AnimaFight, one: AnimaCombatant) -> Box | None:
    """Its zone, with Advanced Deployment. The front is the long edge that is nearer the map's middle."""
    zone = zones(fight).get(one.side)
    if fight.map is None or zone is None or not one.has("advanced_deployment"):
        return zone
    (left, top, right, bottom), far = zone, fight.rules.advance
    width, height = fight.map.width, fight.map.height
    if right - left >= bottom - top:
        if top + bottom <= height:
            return left, top, right, min(height, bottom + far)
        return left, max(0, top - far), right, bottom
    if left + right <= width:
        return left, top, min(width, right + far), bottom
    return max(0, left - far), top, right, bottom


def _is_inside(base: Base, box: Box) -> bool:
    (x, y), reach = base.centre, base.radius - TINY
    return box[0] <= x - reach and box[1] <= y - reach and x + reach <= box[2] and y + reach <= box[3]


def check(fight: AnimaFight, command: SetUp) -> Iterator[Reason]:
    one = fight.get(command.actor)
    if fight.map is None:
        yield from check_has_map(fight)
        return
    if fight.round:
        yield because("anima_refusal.deployed", "ANI-2")
    yield from on_map.check_footing(fight, one, on_map.footing(fight, one, command.at))
    base, own = Base(command.at, on_map.radius(fight, one)), limit(fight, one)
    if own and _is_inside(base, own):
        return
    if not one.has("infiltration"):
        yield because("map.outside_zone" if own else "map.no_zone", "MAP-8", actor=one)
        return
    enemies = [zone for side, zone in zones(fight).items() if side != one.side]
    if any(to_polygon(command.at, corners(zone)) < base.radius - TINY for zone in enemies):
        yield because("map.in_enemy_zone", "MAP-8", actor=one)
    elif not _is_inside(base, (0, 0, fight.map.width, fight.map.height)):
        yield because("map.outside_zone", "MAP-8", actor=one)
    for enemy in measuring.watchers(fight, one.but(at=command.at)):
        yield because("map.in_control_zone", "MAP-8", actor=one, other=enemy)


def set_up(step: AnimaStep, command: SetUp) -> None:
    step.log("map.deployed", "MAP-8", actor=step.fight.who[command.actor])
    put_down(step, {command.actor: command.at})
