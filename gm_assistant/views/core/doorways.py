"""Leading a drag where the hand means it: through the middle of a narrow door, and up to an enemy."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import ceil, dist

from gm_assistant.rules.core import limits, on_map
from gm_assistant.rules.core.fight import AnyFight, Combatant
from gm_assistant.rules.core.geometry.plane import Point, Segment, between, towards


def through_doors(fight: AnyFight, one: Combatant, path: Sequence[Point]) -> tuple[Point, ...]:
    """`path` as it is, unless it meets a wall and turns at the open doors on its way would clear that."""
    if not (fight.map and fight.open_doors and (base := on_map.base_of(fight, one))):
        return tuple(path)
    doors = [it.points for number, it in enumerate(fight.map.doors, 1) if number in fight.open_doors]
    led: list[Point] = []
    for leg in pairwise((base.centre, *path)):
        for _, before, after in sorted(_passages(leg, doors, base.radius)):
            led += [before, after]
        led.append(leg[1])
    differs = len(path) < len(led) <= limits.PATH_LEGS
    helps = differs and _meets_wall(fight, one, path) and not _meets_wall(fight, one, led)
    return tuple(led if helps else path)


def enemy_at(fight: AnyFight, one: Combatant, point: Point) -> Combatant | None:
    other = on_map.standing_at(fight, point)
    return other if other and other.side != one.side else None


def up_to(fight: AnyFight, one: Combatant, path: Sequence[Point]) -> tuple[Point, ...]:
    """For a path that ends on an enemy: to the nearest free place beside it. Empty if there is none."""
    goal = enemy_at(fight, one, path[-1])
    if not (one.at and goal):
        return ()
    for at in _beside(fight, one, goal, (one.at, *through_doors(fight, one, path))[-2]):
        led = through_doors(fight, one, (*path[:-1], at))
        route = on_map.route(fight, one, led)
        if route and route.end.is_free and not any(on_map.check_walls(route, "MAP-10")):
            return led
    return ()


def clear_of_bases(fight: AnyFight, one: Combatant, at: Point) -> Point:
    """One who is put down on another goes beside them, where there is room, so that neither is hidden."""
    under = on_map.standing_at(fight, at)
    places = _beside(fight, one, under, one.at or at) if under and under.id != one.id else ()
    return next((it for it in places if on_map.footing(fight, one, it).is_free), at)


def _beside(fight: AnyFight, one: Combatant, goal: Combatant, coming: Point) -> Iterator[Point]:
    """The places that touch the goal with no wall between, from the nearest to where one is coming from."""
    assert fight.map and goal.at
    (x, y), far = goal.at, on_map.radius(fight, one) + on_map.radius(fight, goal)
    ways = [it for it in product((-1, 0, 1), repeat=2) if any(it)]
    if grid := fight.map.grid:
        far = ceil(far / grid.step - 0.05) * grid.step
        places = [(x + across * far, y + down * far) for across, down in ways]
    else:
        places = [towards(goal.at, it, far) for it in (coming, *((x + a, y + b) for a, b in ways))]
    for at in sorted(places, key=lambda it: dist(it, coming)):
        if not on_map.wall_between(fight, at, goal.at):
            yield round(at[0], 4), round(at[1], 4)


def _passages(leg: Segment, doors: Sequence[Segment], radius: float) -> Iterator[tuple[float, Point, Point]]:
    """For each door that the leg crosses: how far along, and where a base stands before it and past it."""
    for a, b in doors:
        if not (wide := dist(a, b)):
            continue
        x, y = between(a, b, 0.5)
        out_x, out_y = (a[1] - b[1]) / wide, (b[0] - a[0]) / wide
        near, far = ((it[0] - x) * out_x + (it[1] - y) * out_y for it in leg)
        if near * far >= 0:
            continue
        share = near / (near - far)
        if dist(between(*leg, share), (x, y)) <= wide / 2 + radius:
            side = radius if near > 0 else -radius
            before, after = ((round(x + out_x * it, 4), round(y + out_y * it, 4)) for it in (side, -side))
            yield share, before, after


def _meets_wall(fight: AnyFight, one: Combatant, path: Sequence[Point]) -> bool:
    route = on_map.route(fight, one, path)
    return bool(route and any(on_map.check_walls(route, "MAP-10")))
