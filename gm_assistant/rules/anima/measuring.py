"""What the map says of sight, control zones, moves, charges and interception (MAP-4 to MAP-7)."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gm_assistant.rules.anima.commands import Assault, Charge, Gait
from gm_assistant.rules.anima.scene import Scene, in_force, shoots_unseen
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight, AnimaStep
from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.dice import Term
from gm_assistant.rules.core.events import Reason, because
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.geometry.plane import Base, Point, gap, towards
from gm_assistant.rules.core.map_moves import put_down
from gm_assistant.rules.core.on_map import base_of, figure

if TYPE_CHECKING:
    from gm_assistant.rules.core.geometry.paths import Route
    from gm_assistant.rules.core.geometry.sight import Sight


def blocks(one: Combatant) -> bool:
    return one.standing and not (isinstance(one, AnimaCombatant) and one.hidden)


def sight(fight: AnimaFight, one: Combatant, other: Combatant) -> "Sight | None":
    return on_map.sight(fight, one, other, blocks)


def zone_of(fight: AnimaFight, one: Combatant) -> int:
    own = in_force(Scene(one), "zone") if isinstance(one, AnimaCombatant) else ()
    return max((held.clause.number for held in own), default=fight.rules.control_zone)


def controls(fight: AnimaFight, one: Combatant, other: Combatant) -> bool:
    """Whether `other` is on the map, and in the control zone of `one`."""
    apart = on_map.distance(fight, one, other)
    if apart is None or apart > zone_of(fight, one):
        return False
    seen = sight(fight, one, other)
    return bool(seen and seen.seen)


def watchers(fight: AnimaFight, one: AnimaCombatant) -> list[AnimaCombatant]:
    """The enemies in whose control zones it stands."""
    return [it for it in fight.standing() if it.side != one.side and controls(fight, it, one)]


def sought(fight: AnimaFight, one: AnimaCombatant) -> list[str]:
    """The hidden enemies in its control zone."""
    return [
        it.id for it in fight.standing() if it.hidden and it.side != one.side and controls(fight, one, it)
    ]


def crosses_anything(one: AnimaCombatant) -> bool:
    return one.has("intangible") or one.has("flight")


def difficult_factor(fight: AnimaFight, one: AnimaCombatant) -> int:
    return 1 if one.has("pathfinder") or crosses_anything(one) else fight.rules.difficult_factor


def check_route(
    fight: AnimaFight, one: AnimaCombatant, route: "Route", gait: Gait, reach: int
) -> Iterator[Reason]:
    cost = route.cost(difficult_factor(fight, one))
    if route.length > reach:
        yield because("anima_refusal.too_far", "ANI-7", distance=figure(route.length), reach=reach)
    elif cost > reach:
        yield because("anima_refusal.slowed", "ANI-8", distance=figure(cost), reach=reach)
    if not crosses_anything(one):
        if route.obstacle and gait == "run":
            yield because("anima_refusal.obstacle", "ANI-8", actor=one)
        if route.barriers & {"impassable", "chasm"}:
            yield because("anima_refusal.impassable", "ANI-8", actor=one)
    elif route.end.barriers & {"impassable", "chasm"}:
        yield because("anima_refusal.stops_inside", "ANI-8")
    if not one.has("intangible"):
        yield from on_map.check_walls(route, "MAP-4")
    for other in () if one.has("flight") else filter(blocks, fight.present(route.bases)):
        yield because("anima_refusal.in_the_way", "ANI-9", other=other)
    yield from on_map.check_footing(fight, one, route.end)


def contact_point(fight: AnimaFight, one: Combatant, target: Base, side: Point) -> Point:
    """Where its base touches the target's, on the side of that point."""
    return towards(target.centre, side, target.radius + on_map.radius(fight, one))


def charge_route(fight: AnimaFight, one: Combatant, target: Combatant, at: Point | None) -> "Route | None":
    own, goal = base_of(fight, one), base_of(fight, target)
    if not (own and goal):
        return None
    return on_map.route(fight, one, [at or _until_they_meet(fight, one, own, goal)])


def _until_they_meet(fight: AnimaFight, one: Combatant, own: Base, goal: Base) -> Point:
    return own.centre if gap(own, goal) <= 0 else contact_point(fight, one, goal, own.centre)


class Interception(NamedTuple):
    at: Point  # where the friend is put down
    reasons: tuple[Reason, ...]


def interception(fight: AnimaFight, command: Assault, friend: AnimaCombatant) -> Interception | None:
    one, target = fight.who[command.actor], fight.who[command.target]
    own, goal, apart = base_of(fight, one), base_of(fight, target), on_map.distance(fight, friend, target)
    if not (own and goal) or apart is None:
        return None
    chosen = command.at if isinstance(command, Charge) else None
    at = contact_point(fight, friend, goal, chosen or own.centre)
    reasons: list[Reason] = []
    if apart > (reach := fight.rules.intercept_reach):
        values = {"actor": friend, "distance": figure(apart), "reach": figure(reach)}
        reasons.append(because("map.too_far_to_intercept", "MAP-6", **values))
    # It may come round the target's base, so a clear way to either is enough.
    ways = (on_map.wall_between(fight, friend.at or at, it) for it in (at, goal.centre))
    if all(ways) and not friend.has("intangible"):
        reasons.append(because("map.walled_off", "MAP-6", actor=friend))
    has_room = on_map.footing(fight, friend, at).is_free
    if has_room and isinstance(command, Charge):
        stepped_in = friend.but(at=at)
        route = charge_route(fight.but(who=fight.who | {friend.id: stepped_in}), one, stepped_in, None)
        has_room = bool(route and route.end.is_free)
    if not has_room:
        reasons.append(because("map.no_room_to_intercept", "MAP-6", actor=friend))
    return Interception(at, tuple(reasons))


def step_in(step: AnimaStep, command: Assault) -> None:
    """Put down the one who intercepts or covers."""
    if command.interceptor and (
        made := interception(step.fight, command, step.fight.who[command.interceptor])
    ):
        put_down(step, {command.interceptor: made.at})


def run_in(step: AnimaStep, command: Assault, defender: str) -> None:
    """Put down the one who charges."""
    fight = step.fight
    chosen = command.at if isinstance(command, Charge) and defender == command.target else None
    one = fight.who[command.actor]
    if route := charge_route(fight, one, fight.who[defender], chosen):
        length, cost = figure(route.length), figure(route.cost(difficult_factor(fight, one)))
        if cost == length:
            step.log("map.charge_run", "MAP-6", actor=one, length=length)
        else:
            step.log("map.charge_measured", "MAP-6", actor=one, length=length, cost=cost)
        put_down(step, {one.id: route.points[-1]})


def walk(step: AnimaStep, id: str, path: Sequence[Point]) -> None:
    if path:
        put_down(step, {id: path[-1]})


def cover_terms(fight: AnimaFight, shot: Scene, blocked: bool = False) -> tuple[Term, ...]:
    """One who is shot at with no sight is in cover too, unless a card says otherwise.

    Off the map, `blocked` is the GM's word that someone stands in the way.
    """
    assert shot.other
    seen = sight(fight, fight.who[shot.one.id], fight.who[shot.other.id]) if fight.map else None
    if seen is None:
        covered = blocked and shoots_unseen(shot) == "in_cover"
    else:
        covered = seen.cover if seen.seen else shoots_unseen(shot) != "in_the_open"
    penalty = fight.rules.cover_penalty
    return (Term("anima_term.cover", -penalty),) if covered and penalty else ()
