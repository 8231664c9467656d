"""Sight and cover from base to base (MAP-5), and sight of a point (MAP-10)."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from gm_assistant.rules.core.geometry.ground import OPAQUE, Ground, Kinds
from gm_assistant.rules.core.geometry.plane import (
    TINY,
    Base,
    Point,
    apart,
    crossing,
    encloses,
    heading,
    inside_any,
    to_segment,
)


class Sight(NamedTuple):
    seen: bool
    cover: bool = False  # never so for one who is not seen


def sight(ground: Ground, one: Base, other: Base, bases: Iterable[Base], margin: float) -> Sight:
    """`bases` are the third characters' that block it."""
    return _sight(ground, one, other, tuple(bases), margin)


@lru_cache(maxsize=16)  # a form asks again for each of its actions and answers
def _sight(ground: Ground, one: Base, other: Base, bases: tuple[Base, ...], margin: float) -> Sight:
    start, goal = one.centre, other.centre
    x, y = heading(start, goal)
    margin += TINY
    width = max(one.radius, other.radius) + margin
    near = ground.near(start, goal, width, OPAQUE)
    barriers = [it for it in near if apart(start, goal, it.a, it.b) <= width]
    blockers = [it for it in bases if to_segment(it.centre, start, goal) <= it.radius + width]

    def points(base: Base) -> list[Point]:
        across = (0, base.radius, -base.radius)
        return [(base.centre[0] - y * far, base.centre[1] + x * far) for far in across]

    def is_clear(a: Point, b: Point) -> bool:
        return not (
            any(apart(a, b, it.a, it.b) <= margin for it in barriers)
            or any(to_segment(it.centre, a, b) <= it.radius + margin for it in blockers)
            or any(encloses(polygon, a) for polygon in ground.terrain(a, a, "impassable"))
        )

    seen = False
    for eye in points(one):
        clear = [is_clear(eye, point) for point in points(other)]
        if all(clear):
            return Sight(True, bool(inside_any(start, goal, ground.terrain(start, goal, "obstacle"))))
        seen = seen or any(clear)
    return Sight(seen, seen)


def sees_point(ground: Ground, eye: Point, point: Point, kinds: Kinds = OPAQUE) -> bool:
    return all(crossing(eye, point, it.a, it.b) is None for it in ground.near(eye, point, 0, kinds))
