"""What a moving base passes, and what it meets where it is put down (MAP-2, MAP-4)."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from gm_assistant.rules.core.geometry.ground import SOLID, Barrier, BarrierKind, Ground
from gm_assistant.rules.core.geometry.plane import (
    TINY,
    Base,
    Point,
    Segment,
    apart,
    beside,
    box_of,
    encloses,
    gap,
    inside_any,
    length_of,
    to_segment,
)


class Footing(NamedTuple):
    """What a base overlaps where it stands."""

    barriers: frozenset[BarrierKind]
    bases: tuple[str, ...]
    off_map: bool

    @property
    def is_free(self) -> bool:
        return not (self.barriers or self.bases or self.off_map)


_FREE = Footing(frozenset(), (), off_map=False)


class Route(NamedTuple):
    points: tuple[Point, ...]  # with its start
    length: float
    difficult: tuple[Segment, ...]  # the stretches in difficult terrain
    obstacle: bool
    barriers: frozenset[BarrierKind]
    bases: tuple[str, ...]
    end: Footing

    @property
    def difficult_length(self) -> float:
        return sum(dist(a, b) for a, b in self.difficult)

    def cost(self, factor: float) -> float:
        """The length, with each unit of difficult terrain counted as so many."""
        return round(self.length + self.difficult_length * (factor - 1), 6)


def depth_of(radius: float, margin: float) -> float:
    """Nearer than this to the centre, a barrier overlaps the base."""
    return max(radius - margin, 1e-3) - TINY


def _standing_in(ground: Ground, point: Point) -> set[BarrierKind]:
    if not ground.survey.patches:
        return set()
    return {
        kind
        for kind in ("impassable", "chasm")
        if any(encloses(polygon, point) for polygon in ground.terrain(point, point, kind))
    }


def about(points: Sequence[Point], radius: float, others: Mapping[str, Base]) -> dict[str, Base]:
    """All that a base may meet on its way through the points, and some more."""
    left, top, right, bottom = box_of(points, radius)
    return {
        id: others[id]
        for id, ((x, y), own) in others.items()
        if left - own < x < right + own and top - own < y < bottom + own
    }


def footing(ground: Ground, base: Base, others: Mapping[str, Base], margin: float) -> Footing:
    near = ground.near(base.centre, base.centre, depth_of(base.radius, margin), SOLID)
    return footing_among(ground, *base, near, about((base.centre,), base.radius, others), margin)


def footing_among(
    ground: Ground,
    centre: Point,
    radius: float,
    near: Sequence[Barrier],
    others: Mapping[str, Base],
    margin: float,
) -> Footing:
    if not (near or others or ground.survey.patches) and ground.map.has(centre):
        return _FREE
    base, depth = Base(centre, radius), depth_of(radius, margin)
    barriers = {it.kind for it in near if to_segment(centre, it.a, it.b) < depth}
    bases = [id for id, other in others.items() if gap(base, other) < -margin - TINY]
    return Footing(
        frozenset(barriers | _standing_in(ground, centre)), tuple(bases), not ground.map.has(centre)
    )


def meet(
    start: Point, a: Point, b: Point, depth: float, near: Sequence[Barrier], met: set[BarrierKind]
) -> None:
    """Add the kinds that the leg from `a` to `b` runs into, on a path from `start`."""
    for c, d, kind, _ in near:
        if kind in met or beside(a, b, c, d, depth):
            continue
        if (nearest := apart(a, b, c, d)) < depth and nearest < to_segment(start, c, d) - TINY:
            met.add(kind)


def route(
    ground: Ground, base: Base, path: Sequence[Point], others: Mapping[str, Base], margin: float
) -> Route:
    """`path` leaves out its start. A base that starts too near something may move away from it."""
    start, depth = base.centre, depth_of(base.radius, margin)
    points = (start, *path)
    legs = list(pairwise(points)) or [(start, start)]
    barriers, others = _standing_in(ground, start), about(points, base.radius, others)
    difficult: list[Segment] = []
    obstacle = False
    for a, b in legs:
        near = ground.near(a, b, depth, SOLID)
        meet(start, a, b, depth, near, barriers)
        if ground.survey.patches:
            difficult += inside_any(a, b, ground.terrain(a, b, "difficult"))
            obstacle = obstacle or bool(inside_any(a, b, ground.terrain(a, b, "obstacle")))
    bases = []
    for id, other in others.items():
        room = min(base.radius + other.radius - margin, dist(start, other.centre)) - TINY
        if any(to_segment(other.centre, a, b) < room for a, b in legs):
            bases.append(id)
    end = footing_among(ground, points[-1], base.radius, near, others, margin)
    length = round(length_of(points), 6)
    return Route(points, length, tuple(difficult), obstacle, frozenset(barriers), tuple(bases), end)


class Crowd:
    """Bases on the ground, each of which moves among all the others."""

    def __init__(self, ground: Ground, bases: Mapping[str, Base], margin: float) -> None:
        self._ground, self._bases, self._margin = ground, dict(bases), margin

    def route(self, id: str, base: Base, path: Sequence[Point]) -> Route:
        return route(self._ground, base, path, self._others(id), self._margin)

    def footing(self, id: str, base: Base) -> Footing:
        return footing(self._ground, base, self._others(id), self._margin)

    def at(self, point: Point) -> str:
        for id, (centre, radius) in self._bases.items():
            if dist(centre, point) <= radius:
                return id
        return ""

    def _others(self, id: str) -> dict[str, Base]:
        others = self._bases.copy()
        others.pop(id, None)
        return others
