"""Circles, cones and lines, as far as walls and closed doors let them reach (MAP-7, MAP-10)."""

from functools import lru_cache
from math import cos, dist, pi, sin, tau
from typing import NamedTuple

from gm_assistant.rules.core.geometry.ground import WALLS, Ground
from gm_assistant.rules.core.geometry.plane import (
    TINY,
    Base,
    Point,
    Polygon,
    edges,
    encloses,
    heading,
    nearest,
    towards,
)
from gm_assistant.rules.core.geometry.sight import sees_point
from gm_assistant.rules.core.geometry.visibility import seen_within

_SIDES = 96  # of the polygon drawn round a circle
_HAIR = 1e-4


class Spread(NamedTuple):
    """An area as it lies on the map."""

    outline: Polygon
    ground: Ground
    source: Point
    circle: Base | None = None  # the true edge, where the outline only comes near it

    def holds(self, base: Base) -> bool:
        reach = base.radius + TINY
        if self.circle and dist(base.centre, self.circle.centre) > self.circle.radius + reach:
            return False
        if encloses(self.outline, base.centre):
            return True
        # The outline runs along walls, and a base may touch it from their other side.
        touched = (nearest(base.centre, a, b) for a, b in edges(self.outline))
        return any(
            sees_point(self.ground, base.centre, towards(point, self.source, _HAIR), WALLS)
            for point in touched
            if dist(base.centre, point) <= reach
        )


@lru_cache(maxsize=64)
def circle(ground: Ground, centre: Point, radius: float) -> Spread:
    far = max(radius, 1e-3) / cos(pi / _SIDES)
    angles = (tau * side / _SIDES for side in range(_SIDES))
    frame = tuple((centre[0] + far * cos(it), centre[1] + far * sin(it)) for it in angles)
    # Off the round numbers, so that a centre on a wall is on one side of it.
    eye = (centre[0] + 1.3e-6, centre[1] + 0.7e-6)
    return Spread(seen_within(ground, eye, frame, WALLS), ground, eye, Base(centre, radius))


@lru_cache(maxsize=64)
def beam(ground: Ground, user: Base, aim: Point, length: float, near: float, far: float) -> Spread:
    """From the edge of a base towards a point, with these widths at its ends. A cone has 0 for `near`."""
    x, y = heading(user.centre, aim)
    start = towards(user.centre, aim, user.radius)
    eye = towards(user.centre, aim, user.radius + _HAIR)
    if not sees_point(ground, user.centre, eye, WALLS):
        return Spread((), ground, eye)
    ends = ((0, -near / 2), (length, -far / 2), (length, far / 2), (0, near / 2))
    frame = tuple((start[0] + x * on - y * aside, start[1] + y * on + x * aside) for on, aside in ends)
    return Spread(seen_within(ground, eye, frame, WALLS), ground, eye)
