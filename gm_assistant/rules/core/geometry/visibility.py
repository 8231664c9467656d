"""All that can be seen from a point, as one polygon.

The view is taken in four quarters, each turned to look along +u. There a ray is t = v / u, and a straight
wall's nearness 1 / u is linear in t. So what is seen is the upper envelope of straight pieces, which also
takes care of walls that cross. Walls come nearest first, until the rest are behind all that is seen.
"""

from bisect import bisect_right
from functools import lru_cache
from math import inf

from gm_assistant.rules.core.geometry.ground import OPAQUE, Ground, Kinds, Survey
from gm_assistant.rules.core.geometry.plane import Point, Polygon, corners, edges

# The cosine and sine of each quarter's direction.
_QUARTERS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_Line = tuple[float, float]  # nearness = first + second * t
_Turned = tuple[float, float, float, float, int]  # u, v of the end with the lesser u, then the other; door
_HORIZON: _Line = (1e-6, 0.0)
_INSIDE = 1e-4


class _Quarter:
    def __init__(self) -> None:
        self.cuts = [-1.0, 1.0]
        self.lines = [_HORIZON]  # one between each two cuts

    def depth(self) -> float:
        pieces = zip(self.lines, self.cuts, self.cuts[1:], strict=False)
        least = min(min(a + b * first, a + b * last) for (a, b), first, last in pieces)
        return 1 / least if least > 0 else inf

    def add(self, u1: float, v1: float, u2: float, v2: float) -> None:
        turn = u1 * v2 - u2 * v1
        if turn < 0:
            u1, v1, u2, v2, turn = u2, v2, u1, v1, -turn
        if turn < 1e-12:
            return  # seen edge on
        if -u1 <= v1 <= u1:
            low = v1 / u1
        elif u1 + v1 <= 0 <= u2 + v2:
            low = -1.0
        else:
            return
        high = v2 / u2 if -u2 <= v2 <= u2 else 1.0
        if low < high:
            self._raise(low, high, ((v2 - v1) / turn, (u1 - u2) / turn))

    def _raise(self, low: float, high: float, line: _Line) -> None:
        cuts, lines = self.cuts, self.lines
        place = bisect_right(cuts, low) - 1
        while cuts[place] < high:
            start, end, old = cuts[place], cuts[place + 1], lines[place]
            first, last = max(start, low), min(end, high)
            a, b = line[0] - old[0], line[1] - old[1]
            lead, trail = a + b * first, a + b * last
            if lead > 1e-12 or trail > 1e-12:
                if lead < 0:
                    first = max(first, -a / b)
                elif trail < 0:
                    last = min(last, -a / b)
                if first < last:
                    pieces = [(start, old)] if start < first else []
                    if pieces or not place or lines[place - 1] is not line:
                        pieces.append((first, line))
                    if last < end:
                        pieces.append((last, old))
                    cuts[place : place + 1] = [cut for cut, _ in pieces]
                    lines[place : place + 1] = [it for _, it in pieces]
                    place += len(pieces) - 1
            place += 1


@lru_cache(maxsize=4)
def _turned(survey: Survey, kinds: Kinds) -> list[list[_Turned]]:
    barriers = [it for it in survey.barriers if it.kind in kinds]
    quarters = []
    for cos, sin in _QUARTERS:
        walls: list[_Turned] = []
        for (x1, y1), (x2, y2), _, door in barriers:
            a, b = (x1 * cos + y1 * sin, y1 * cos - x1 * sin), (x2 * cos + y2 * sin, y2 * cos - x2 * sin)
            walls.append((*a, *b, door) if a <= b else (*b, *a, door))
        quarters.append(sorted(walls))
    return quarters


def seen_within(ground: Ground, eye: Point, frame: Polygon, kinds: Kinds) -> Polygon:
    """The part of a convex frame that is seen from a point inside it."""
    outline: list[Point] = []
    for (cos, sin), walls in zip(_QUARTERS, _turned(ground.survey, kinds), strict=True):
        quarter = _Quarter()
        u, v = eye[0] * cos + eye[1] * sin, eye[1] * cos - eye[0] * sin
        for a, b in edges([(x * cos + y * sin - u, y * cos - x * sin - v) for x, y in frame]):
            quarter.add(*a, *b)
        _add_walls(quarter, walls, u, v, ground.open_doors)
        for (a0, a1), first, last in zip(quarter.lines, quarter.cuts, quarter.cuts[1:], strict=False):
            for t in (first, last):
                far = 1 / max(a0 + a1 * t, _HORIZON[0])
                x, y = eye[0] + far * (cos - t * sin), eye[1] + far * (sin + t * cos)
                if not outline or abs(x - outline[-1][0]) + abs(y - outline[-1][1]) > 1e-9:
                    outline.append((x, y))
    return tuple(outline)


def _add_walls(quarter: _Quarter, walls: list[_Turned], u: float, v: float, skipped: frozenset[int]) -> None:
    farthest, due = u + quarter.depth(), 16
    for u1, v1, u2, v2, door in walls:
        if u2 <= u:
            continue
        if u1 > farthest:
            return
        u1, v1, u2, v2 = u1 - u, v1 - v, u2 - u, v2 - v
        if (v1 > u2 and v2 > u2) or (v1 < -u2 and v2 < -u2) or door in skipped:
            continue
        quarter.add(u1, v1, u2, v2)
        due -= 1
        if not due:
            farthest, due = u + quarter.depth(), 16 + len(quarter.lines)


@lru_cache(maxsize=128)
def seen_from(ground: Ground, eye: Point) -> Polygon:
    """What of the map is seen past walls, closed doors and impassable terrain. Nothing, from off it."""
    map = ground.map
    if not map.has(eye):
        return ()
    x, y = min(max(eye[0], _INSIDE), map.width - _INSIDE), min(max(eye[1], _INSIDE), map.height - _INSIDE)
    # Off the round numbers, so that an eye that is put on a wall is on one side of it.
    eye = (x + 1.3e-6, y + 0.7e-6)
    return seen_within(ground, eye, corners((0, 0, map.width, map.height)), OPAQUE)
