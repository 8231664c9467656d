"""Finding a way towards an enemy, round whatever stands between."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from math import atan2, cos, dist, radians, sin, sqrt

from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight
from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.geometry.ground import Ground
from gm_assistant.rules.core.geometry.paths import route
from gm_assistant.rules.core.geometry.plane import Base, Point, length_of

_Cell = tuple[int, int]
Way = tuple[Point, ...]  # without its start
_MOST_CELLS = 4000
_SWERVES = (0, 20, -20, 45, -45, 75, -75)
_AROUND = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def ways_to(
    fight: AnimaFight, one: AnimaCombatant, foe: AnimaCombatant, reach: float, stop: float
) -> Iterator[Way]:
    """The best first; the rules may still refuse any. It would like to end `stop` from the foe's base."""
    assert one.at and foe.at
    radius, touch = on_map.radius(fight, one), on_map.radius(fight, one) + on_map.radius(fight, foe)
    ground = on_map.ground(fight)
    if _is_barred(ground, radius, one.at, foe.at):
        if one.has("intangible") or one.has("flight"):
            yield from _straight(one.at, foe.at, min(reach, dist(one.at, foe.at) - touch - stop), (0,))
        way = _lattice(ground, radius).way(one.at, foe.at)
        while way and length_of((one.at, *way)) > reach:
            way = way[:-1]
        yield from (way[:end] for end in range(len(way), 0, -1))
    else:
        yield from _straight(one.at, foe.at, min(reach, dist(one.at, foe.at) - touch - stop), _SWERVES)


def _straight(start: Point, goal: Point, far: float, swerves: tuple[int, ...]) -> Iterator[Way]:
    heading = atan2(goal[1] - start[1], goal[0] - start[0])
    for share in (0.999, 0.7, 0.49) if far > 0.1 else ():
        for angle in (heading + radians(it) for it in swerves):
            yield (
                (
                    round(start[0] + far * share * cos(angle), 3),
                    round(start[1] + far * share * sin(angle), 3),
                ),
            )


def _is_barred(ground: Ground, radius: float, start: Point, end: Point) -> bool:
    passed = route(ground, Base(start, radius), [end], {}, 0.05)
    return bool(passed.barriers or passed.end.off_map)


class _Lattice:
    """Points over a map, and which neighbours a base can pass between. Those are found as they are needed."""

    def __init__(self, ground: Ground, radius: float) -> None:
        self._ground, self._radius = ground, radius
        self._step = max(radius, sqrt(ground.map.width * ground.map.height / _MOST_CELLS))
        self._open: dict[_Cell, list[_Cell]] = {}
        self._enclosures: list[set[_Cell]] = []  # each was searched whole, which is slow to do again

    def way(self, start: Point, goal: Point) -> Way:
        """By A*. Empty if there is none."""
        here = round(start[0] / self._step), round(start[1] / self._step)
        queue: list[tuple[float, float, _Cell, _Cell]] = []  # a first cell comes from itself
        for cell in (here, *((here[0] + x, here[1] + y) for x, y in _AROUND)):
            if not _is_barred(self._ground, self._radius, start, point := self._point(cell)):
                heappush(queue, (dist(start, point) + dist(point, goal), dist(start, point), cell, cell))
        for cells in self._enclosures:
            if all(it[2] in cells for it in queue) and not any(self._arrives(it, goal) for it in cells):
                return ()
        came_from: dict[_Cell, _Cell] = {}
        while queue:
            _, gone, cell, before = heappop(queue)
            if cell in came_from:
                continue
            came_from[cell], point = before, self._point(cell)
            if self._arrives(cell, goal):
                return self._back_from(cell, came_from)
            for other in self._neighbours(cell):
                further = gone + dist(point, self._point(other))
                heappush(queue, (further + dist(self._point(other), goal), further, other, cell))
        self._enclosures.append(set(came_from))
        return ()

    def _arrives(self, cell: _Cell, goal: Point) -> bool:
        near = dist((cell[0] * self._step, cell[1] * self._step), goal) <= 2 * self._step
        return near and not _is_barred(self._ground, 0.1, self._point(cell), goal)

    def _back_from(self, cell: _Cell, came_from: dict[_Cell, _Cell]) -> Way:
        cells = [cell]
        while came_from[cells[-1]] != cells[-1]:
            cells.append(came_from[cells[-1]])
        return tuple(map(self._point, reversed(cells)))

    def _point(self, cell: _Cell) -> Point:
        return round(cell[0] * self._step, 3), round(cell[1] * self._step, 3)

    def _neighbours(self, cell: _Cell) -> list[_Cell]:
        if cell not in self._open:
            near, point = ((cell[0] + x, cell[1] + y) for x, y in _AROUND), self._point(cell)
            self._open[cell] = [
                it for it in near if not _is_barred(self._ground, self._radius, point, self._point(it))
            ]
        return self._open[cell]


_lattice = lru_cache(maxsize=8)(_Lattice)
