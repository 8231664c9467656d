"""What a base meets while its path's end is led about by hand (MAP-2, MAP-4)."""

from collections.abc import Mapping, Sequence
from math import asin, atan2, floor, hypot, pi, tau
from operator import itemgetter

from gm_assistant.rules.core.geometry import paths
from gm_assistant.rules.core.geometry.ground import SOLID, Barrier, BarrierKind, Ground
from gm_assistant.rules.core.geometry.plane import Base, Point

_SECTORS = 128
_PER_RADIAN = _SECTORS / tau
_ROUNDING = 1e-6
_AHEAD = 1.3  # how far it looks, in lengths of the leg
_MOST_SORTED = 1_000  # to sort more barriers would hold a frame up

# The lengths between which a leg may end on it, and a barrier or a base's id.
_Entry = tuple[float, float, Barrier | str]


class Sweep:
    """Gives the `barriers` and the `end` of a route, sooner.

    The last leg always starts at the same point. So all round that point is sorted once, by its direction
    and its distance, and a leg is measured only against what lies its way.
    """

    def __init__(
        self,
        ground: Ground,
        base: Base,
        waypoints: Sequence[Point],
        others: Mapping[str, Base],
        margin: float,
    ) -> None:
        self._ground, self._base, self._others, self._margin = ground, base, others, margin
        self._waypoints, self._turn = waypoints, waypoints[-1] if waypoints else base.centre
        self._so_far = paths.route(ground, base, waypoints, {}, margin).barriers
        self._depth = paths.depth_of(base.radius, margin)
        self._sorted_to, self._too_thick = -1.0, False
        self._sectors: list[list[_Entry]] = []

    def to(self, end: Point) -> tuple[frozenset[BarrierKind], paths.Footing]:
        (start, radius), turn, met = self._base, self._turn, self._so_far
        x, y = end[0] - turn[0], end[1] - turn[1]
        length = hypot(x, y)
        if length > self._sorted_to and (self._too_thick or not self._sort(_AHEAD * length + radius)):
            whole = paths.route(self._ground, self._base, (*self._waypoints, end), self._others, self._margin)
            return whole.barriers, whole.end
        by_leg, by_end, bases = [], [], {}
        for first, last, it in self._sectors[floor(atan2(y, x) * _PER_RADIAN)]:
            if first > length:
                break
            if not isinstance(it, str):
                by_leg.append(it)
                if last >= length:
                    by_end.append(it)
            elif last >= length:
                bases[it] = self._others[it]
        if by_leg:
            paths.meet(start, turn, end, self._depth, by_leg, more := set(met))
            met = frozenset(more)
        return met, paths.footing_among(self._ground, end, radius, by_end, bases, self._margin)

    def _sort(self, length: float) -> bool:
        """Each thing is taken for a circle, outside which the base's centre is clear of it."""
        turn, depth, radius = self._turn, self._depth, self._base.radius
        near = self._ground.near(turn, turn, length + depth, SOLID)
        if len(near) > _MOST_SORTED:
            self._too_thick = True
            return False
        circles: list[tuple[float, float, float, Barrier | str]] = [
            (*centre, own + radius, id)
            for id, (centre, own) in paths.about((turn,), length + radius, self._others).items()
        ]
        for it in near:
            (ax, ay), (bx, by), _, _ = it
            circles.append(((ax + bx) / 2, (ay + by) / 2, hypot(bx - ax, by - ay) / 2 + depth, it))
        sectors: list[list[_Entry]] = [[] for _ in range(_SECTORS)]
        for x, y, size, thing in circles:
            x, y, size = x - turn[0], y - turn[1], size + _ROUNDING
            if (far := hypot(x, y)) - size > length:
                continue
            way, spread = atan2(y, x), asin(size / far) if far > size else pi
            first, last = floor((way - spread) * _PER_RADIAN), floor((way + spread) * _PER_RADIAN)
            for sector in range(first, min(last + 1, first + _SECTORS)):
                sectors[sector % _SECTORS].append((far - size, far + size, thing))
        self._sectors, self._sorted_to = [sorted(it, key=itemgetter(0)) for it in sectors], length
        return True
