"""What a moving base passes, and what it meets where it is put down (MAP-2, MAP-4)."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from gm_assistant.rules.core.geometry.ground import SOLID, BarrierKind, Ground
from gm_assistant.rules.core.geometry.plane import (
    TINY,
    Base,
    Point,
    Segment,
    apart,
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


def _depth(radius: float, margin: float) -> float:
    """Nearer than this to the centre, a barrier overlaps the base."""
    return max(radius - margin, 1e-3) - TINY


def _standing_in(ground: Ground, point: Point) -> set[BarrierKind]:
    return {
        kind
        for kind in ("impassable", "chasm")
        if any(encloses(polygon, point) for polygon in ground.terrain(point, point, kind))
    }


def footing(ground: Ground, base: Base, others: Mapping[str, Base], margin: float) -> Footing:
    centre, depth = base.centre, _depth(base.radius, margin)
    near = ground.near(centre, centre, depth, SOLID)
    barriers = {it.kind for it in near if to_segment(centre, it.a, it.b) < depth}
    bases = tuple(id for id, other in others.items() if gap(base, other) < -margin - TINY)
    return Footing(frozenset(barriers | _standing_in(ground, centre)), bases, not ground.map.has(centre))


def route(
    ground: Ground, base: Base, path: Sequence[Point], others: Mapping[str, Base], margin: float
) -> Route:
    """`path` leaves out its start. A base that starts too near something may move away from it."""
    start, depth = base.centre, _depth(base.radius, margin)
    points = (start, *path)
    legs = list(pairwise(points))
    barriers = _standing_in(ground, start)
    for a, b in legs:
        for it in ground.near(a, b, depth, SOLID):
            if it.kind not in barriers and (nearest := apart(a, b, it.a, it.b)) < depth:  # noqa: SIM102
                if nearest < to_segment(start, it.a, it.b) - TINY:
                    barriers.add(it.kind)
    bases = []
    for id, other in others.items():
        room = min(base.radius + other.radius - margin, dist(start, other.centre)) - TINY
        if any(to_segment(other.centre, a, b) < room for a, b in legs):
            bases.append(id)
    return Route(
        points,
        round(length_of(points), 6),
        tuple(part for a, b in legs for part in inside_any(a, b, ground.terrain(a, b, "difficult"))),
        any(inside_any(a, b, ground.terrain(a, b, "obstacle")) for a, b in legs),
        frozenset(barriers),
        tuple(bases),
        footing(ground, Base(points[-1], base.radius), others, margin),
    )
