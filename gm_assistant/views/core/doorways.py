"""A door is often barely wider than a base, and off the grid. A drag is led through its middle."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist

from gm_assistant.rules.core import limits, on_map
from gm_assistant.rules.core.fight import AnyFight, Combatant
from gm_assistant.rules.core.geometry.plane import Point, Segment, between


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
