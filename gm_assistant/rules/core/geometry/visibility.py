"""All that can be seen from a point, as one polygon.

The view is taken in four quarters, each turned to look along +u. There a ray is t = v / u, and a straight
wall's nearness 1 / u is linear in t. So what is seen is the upper envelope of straight pieces, which also
takes care of walls that cross. Walls come nearest first, in short chains, and a chain that lies
wholly behind what is seen is passed over.
"""

from bisect import bisect_right
from functools import lru_cache
from itertools import pairwise

from gm_assistant.rules.core.geometry.ground import OPAQUE, Barrier, Ground, Kinds, Survey
from gm_assistant.rules.core.geometry.plane import Point, Polygon, box_of, corners, edges

# The cosine and sine of each quarter's direction.
_QUARTERS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_Line = tuple[float, float]  # nearness = first + second * t
_Turned = tuple[float, float, float, float, int]  # u and v of each end; door
_Chain = tuple[float, float, float, float, list[_Turned]]  # least u and v, greatest u and v, its walls
_CHAIN = 10
_HORIZON: _Line = (1e-6, 0.0)
_INSIDE = 1e-4


class _Quarter:
    def __init__(self) -> None:
        self.cuts = [-1.0, 1.0]
        self.lines = [_HORIZON]  # one between each two cuts

    def hides(self, low: float, high: float, u: float) -> bool:
        """Whether every ray between the two ends before it has gone so far."""
        cuts, nearness = self.cuts, 1 / u
        place = bisect_right(cuts, low) - 1
        while (first := cuts[place]) < high:
            (a, b), last = self.lines[place], cuts[place + 1]
            farthest = (first if first > low else low) if b > 0 else (last if last < high else high)
            if a + b * farthest <= nearness:
                return False
            place += 1
        return True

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
            first, last = start if start > low else low, end if end < high else high
            a, b = line[0] - old[0], line[1] - old[1]
            lead, trail = a + b * first, a + b * last
            if lead > 1e-12 or trail > 1e-12:
                if lead < 0:
                    first = max(first, -a / b)
                elif trail < 0:
                    last = min(last, -a / b)
                if first < last:
                    if last < end:
                        cuts.insert(place + 1, last)
                        lines.insert(place + 1, old)
                    if start < first:
                        place += 1
                        cuts.insert(place, first)
                        lines.insert(place, line)
                    elif place and lines[place - 1] is line:
                        del cuts[place], lines[place]
                        place -= 1
                    else:
                        lines[place] = line
                    place += last < end
            place += 1


def _chains(survey: Survey, kinds: Kinds) -> list[list[Barrier]]:
    chains: list[list[Barrier]] = []
    for it in survey.barriers:
        if it.kind in kinds:
            if not chains or len(chains[-1]) == _CHAIN or chains[-1][-1].b != it.a:
                chains.append([])
            chains[-1].append(it)
    return chains


@lru_cache(maxsize=4)
def _turned(survey: Survey, kinds: Kinds) -> list[list[_Chain]]:
    chains, quarters = _chains(survey, kinds), []
    for cos, sin in _QUARTERS:
        turned: list[_Chain] = []
        for chain in chains:
            ends = [(x * cos + y * sin, y * cos - x * sin) for x, y in (chain[0].a, *(it.b for it in chain))]
            walls = [(*a, *b, it.door) for it, (a, b) in zip(chain, pairwise(ends), strict=True)]
            turned.append((*box_of(ends), walls))
        quarters.append(sorted(turned))
    return quarters


def seen_within(ground: Ground, eye: Point, frame: Polygon, kinds: Kinds) -> Polygon:
    """The part of a convex frame that is seen from a point inside it."""
    outline: list[Point] = []
    for (cos, sin), chains in zip(_QUARTERS, _turned(ground.survey, kinds), strict=True):
        quarter = _Quarter()
        u, v = eye[0] * cos + eye[1] * sin, eye[1] * cos - eye[0] * sin
        for a, b in edges([(x * cos + y * sin - u, y * cos - x * sin - v) for x, y in frame]):
            quarter.add(*a, *b)
        _add_walls(quarter, chains, u, v, ground.open_doors)
        for (a0, a1), first, last in zip(quarter.lines, quarter.cuts, quarter.cuts[1:], strict=False):
            for t in (first, last):
                far = 1 / max(a0 + a1 * t, _HORIZON[0])
                x, y = eye[0] + far * (cos - t * sin), eye[1] + far * (sin + t * cos)
                if not outline or abs(x - outline[-1][0]) + abs(y - outline[-1][1]) > 1e-9:
                    outline.append((x, y))
    return tuple(outline)


def _add_walls(quarter: _Quarter, chains: list[_Chain], u: float, v: float, skipped: frozenset[int]) -> None:
    for near, left, far, right, walls in chains:
        near, left, far, right = near - u, left - v, far - u, right - v
        if far <= 0 or left >= far or right <= -far:
            continue
        if near > 0:
            low, high = left / (near if left < 0 else far), right / (near if right > 0 else far)
            if quarter.hides(low if low > -1 else -1.0, high if high < 1 else 1.0, near):
                continue
        for u1, v1, u2, v2, door in walls:
            if door not in skipped and (u1 > u or u2 > u):
                quarter.add(u1 - u, v1 - v, u2 - u, v2 - v)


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
