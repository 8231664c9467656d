"""Moving, range and areas on a map (MAP-10)."""

from collections.abc import Iterable, Iterator
from math import dist, inf
from typing import TYPE_CHECKING

from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.answers import Shares
from gm_assistant.rules.core.events import Reason, because, meaningless
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.geometry.layout import scaled
from gm_assistant.rules.core.geometry.plane import Point, length_of
from gm_assistant.rules.core.map_commands import SetMap
from gm_assistant.rules.core.map_moves import check_set_map, put_down
from gm_assistant.rules.core.on_map import base_of, with_unit
from gm_assistant.rules.irn.commands import Go
from gm_assistant.rules.irn.sheet import Power
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight, IrnStep, update_now

if TYPE_CHECKING:
    from gm_assistant.rules.core.geometry.areas import Spread
    from gm_assistant.rules.core.geometry.sight import Sight


def sight(fight: IrnFight, one: Combatant, other: Combatant) -> "Sight | None":
    seen = on_map.sight(fight, one, other, None)
    return seen and seen._replace(cover=False)


def to_point(fight: IrnFight, one: IrnCombatant, at: Point) -> tuple[float, bool] | None:
    """How far it is from the edge of the base, and whether it is in sight."""
    if not (base := base_of(fight, one)):
        return None
    from gm_assistant.rules.core.geometry.sight import sees_point

    far = max(0.0, round(dist(base.centre, at) - base.radius, 6))
    return far, sees_point(on_map.ground(fight), base.centre, at)


def spread_of(fight: IrnFight, one: IrnCombatant, power: Power, at: Point | None) -> "Spread | None":
    """A circle that is aimed at no point lies round its user."""
    area = power.area
    if fight.map is None or area is None:
        return None
    if area.shape == "circle":
        return on_map.circle(fight, at, area.size) if at else on_map.around(fight, one, area.size)
    if not (at and (base := base_of(fight, one))):
        return None
    from gm_assistant.rules.core.geometry.areas import beam

    rules = fight.rules
    widths = (0, area.size * rules.cone_spread) if area.shape == "cone" else (rules.line_width,) * 2
    return beam(on_map.ground(fight), base, at, area.size, *widths)


def lying(
    fight: IrnFight, one: IrnCombatant, power: Power, at: Point | None, named: Shares
) -> "Spread | None":
    """A power that names its targets and no point has no area on the map."""
    return None if named and not at else spread_of(fight, one, power, at)


def caught(
    fight: IrnFight, one: IrnCombatant, power: Power, at: Point | None, named: Shares
) -> Shares | None:
    """Who is in the area. Its user is only in a circle: one aimed at a point, or one that does no harm."""
    spread = lying(fight, one, power, at, named)
    if spread is None or power.area is None:
        return None
    takes_user = power.area.shape == "circle" and bool(at or not (power.damage or power.inflicts))
    return {id: named.get(id, "whole") for id in on_map.held_by(fight, spread, "" if takes_user else one.id)}


def check_range(
    fight: IrnFight, one: IrnCombatant, reach: float | None, ids: Iterable[str]
) -> Iterator[Reason]:
    for target in fight.present([id for id in ids if id != one.id]):
        apart = on_map.distance(fight, one, target)
        if reach is None or apart is None:
            continue
        if apart > reach:
            lengths = {"distance": with_unit(fight, apart), "reach": with_unit(fight, reach)}
            yield because("map.out_of_range", "MAP-10", target=target, **lengths)
        if (seen := sight(fight, one, target)) and not seen.seen:
            yield because("map.out_of_sight", "MAP-10", actor=one, target=target)


def within_reach(
    fight: IrnFight, one: IrnCombatant, reach: float | None, others: list[IrnCombatant]
) -> list[IrnCombatant]:
    """Those who are measured to be in range and in sight. With no range, nobody is."""
    if reach is None:
        return []
    apart = on_map.distances(fight, one, others)
    near = (it for it in others if apart.get(it.id, inf) <= reach)
    return [it for it in near if (seen := sight(fight, one, it)) and seen.seen]


def check_aim(
    fight: IrnFight, one: IrnCombatant, power: Power, at: Point | None, named: Shares
) -> Iterator[Reason]:
    if at and not power.area:
        yield meaningless("map.has_no_area", "MAP-10", power=power.name)
    elif not at:
        yield from check_range(fight, one, power.range, named)
        if power.area and power.area.shape != "circle" and not named and base_of(fight, one):
            yield because("map.not_aimed", "MAP-10", power=power.name)
    # For a cone or a line, the point only gives the direction.
    elif power.area and power.area.shape == "circle" and power.range is not None:  # noqa: SIM102
        if found := to_point(fight, one, at):
            if found[0] > power.range:
                lengths = {"distance": with_unit(fight, found[0]), "reach": with_unit(fight, power.range)}
                yield because("map.point_out_of_range", "MAP-10", **lengths)
            if not found[1]:
                yield because("map.point_out_of_sight", "MAP-10", actor=one)


def _paths(fight: IrnFight, command: Go) -> dict[str, list[Point]]:
    """Those who go along keep their places beside the actor."""
    if not command.along:
        return {command.actor: list(command.path)}
    starts = {id: fight.who[id].at or (0, 0) for id in (command.actor, *command.along)}
    from_x, from_y = starts[command.actor]
    return {
        id: [(x + (own_x - from_x), y + (own_y - from_y)) for x, y in command.path]
        for id, (own_x, own_y) in starts.items()
    }


def check_go(fight: IrnFight, command: Go) -> Iterator[Reason]:
    movers = [fight.get(id) for id in dict.fromkeys((command.actor, *command.along))]
    if absent := [one for one in movers if not base_of(fight, one)]:
        yield from (meaningless("map.not_on_map", "MAP-1", actor=one) for one in absent)
        return
    paths, arrived = _paths(fight, command), fight
    if command.along:
        arrived = fight.but(who=fight.who | {one.id: one.but(at=paths[one.id][-1]) for one in movers})
    walls: list[Reason] = []
    for one in movers:
        if not one.standing:
            yield because("refusal.down", "GM-2", actor=one)
        if route := on_map.route(fight, one, paths[one.id]):
            walls += [it for it in on_map.check_walls(route, "MAP-10") if it not in walls]
            end = on_map.footing(arrived, one, route.points[-1]) if command.along else route.end
            yield from on_map.check_footing(fight, one, end)
    yield from walls


def go(step: IrnStep, command: Go) -> None:
    paths = _paths(step.fight, command)
    for one in step.fight.present(paths):
        far = length_of([one.at or (0, 0), *paths[one.id]])
        update_now(step, one.id, moved=round(one.now.moved + far, 6))
        step.log("map.moves", "MAP-10", actor=one, far=with_unit(step.fight, far))
    put_down(step, {id: path[-1] for id, path in paths.items()})


def check_map(fight: IrnFight, command: SetMap) -> Iterator[Reason]:
    yield from check_set_map(fight, command)
    if fight.at_peace:
        yield meaningless("map.not_between_fights", "MAP-1")


def rescale_aims(step: IrnStep, scale: float | None) -> None:
    for one in step.fight.who.values():
        if any(it.at for it in one.under_way):
            casting = one.casting and one.casting.but(at=scaled(one.casting.at, scale))
            delayed = tuple(it.but(at=scaled(it.at, scale)) for it in one.delayed)
            step.update(one.id, casting=casting, delayed=delayed)
