"""A map made ready for measuring: its barriers in a grid, so that a line meets only those near it."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise, product
from math import inf, sqrt
from typing import Literal, NamedTuple

from gm_assistant.rules.core.geometry.layout import BattleMap, TerrainKind
from gm_assistant.rules.core.geometry.plane import Point, Polygon, box_of, boxes_meet, edges

BarrierKind = Literal["wall", "door", "window", "impassable", "chasm"]
Kinds = tuple[BarrierKind, ...]
WALLS: Kinds = ("wall", "door")
OPAQUE: Kinds = (*WALLS, "impassable")
SOLID: Kinds = (*OPAQUE, "window", "chasm")

_MOST_CELLS = 128  # along a side
_FEW_CELLS = 24
_KEPT = 4


class Barrier(NamedTuple):
    a: Point
    b: Point
    kind: BarrierKind
    door: int = 0  # its number on the map, from 1


def _barriers(map: BattleMap) -> Iterator[Barrier]:
    for wall in map.walls:
        yield from (Barrier(a, b, "wall") for a, b in pairwise(wall))
    for number, door in enumerate(map.doors, 1):
        yield Barrier(*door.points, door.kind, number)
    for patch in map.terrain:
        if patch.kind == "impassable" or patch.kind == "chasm":
            yield from (Barrier(a, b, patch.kind) for a, b in edges(patch.points))


class Survey:
    """What is worked out once for a map, whatever its doors do."""

    def __init__(self, map: BattleMap) -> None:
        self.map = map
        self.barriers = list(_barriers(map))
        self.walls = tuple((it.a, it.b) for it in self.barriers if it.kind == "wall")
        self._boxes = [box_of((it.a, it.b)) for it in self.barriers]
        self.patches = [(box_of(patch.points), patch) for patch in map.terrain]
        roomy = 1.5 * sqrt(map.width * map.height / (len(self.barriers) + 1))
        self._cell = max(roomy, max(map.width, map.height) / _MOST_CELLS)
        self._last_column, self._last_row = int(map.width / self._cell), int(map.height / self._cell)
        self._grid: dict[tuple[int, int], list[int]] = defaultdict(list)
        for number, barrier in enumerate(self.barriers):
            for cell in self._cells(barrier.a, barrier.b, 0):
                self._grid[cell].append(number)

    def near(self, a: Point, b: Point, reach: float) -> list[Barrier]:
        """All within reach of the segment, and some more."""
        left, top, right, bottom = box_of((a, b), reach + 1e-6)
        columns, rows = self._span(left, right, self._last_column), self._span(top, bottom, self._last_row)
        # For a short segment, to look in its whole box is quicker than to follow it.
        short = len(columns) * len(rows) <= _FEW_CELLS
        found: set[int] = set()
        for cell in product(columns, rows) if short else self._cells(a, b, reach):
            if cell in self._grid:
                found.update(self._grid[cell])
        boxes = self._boxes
        return [
            self.barriers[number]
            for number in found
            if (box := boxes[number])[0] <= right and box[2] >= left and box[1] <= bottom and box[3] >= top
        ]

    def _cells(self, a: Point, b: Point, reach: float) -> Iterator[tuple[int, int]]:
        """The outermost cells go on for ever, and so hold whatever is off the map."""
        (x1, y1), (x2, y2) = sorted((a, b))
        size, reach = self._cell, reach + 1e-6
        for column in self._span(x1 - reach, x2 + reach, self._last_column):
            first, last = y1, y2
            if x2 - x1 > 1e-9:
                left = column * size - reach if column else -inf
                right = (column + 1) * size + reach if column < self._last_column else inf
                slope = (y2 - y1) / (x2 - x1)
                first, last = y1 + slope * (max(left, x1) - x1), y1 + slope * (min(right, x2) - x1)
            for row in self._span(min(first, last) - reach, max(first, last) + reach, self._last_row):
                yield column, row

    def _span(self, low: float, high: float, last: int) -> range:
        first, end = int(low / self._cell), int(high / self._cell)
        first = 0 if first < 0 else last if first > last else first
        return range(first, 1 if end < 0 else last + 1 if end > last else end + 1)


class Ground(NamedTuple):
    """A map with its doors as they stand. An open door is nothing (MAP-9)."""

    survey: Survey
    open_doors: frozenset[int] = frozenset()

    @property
    def map(self) -> BattleMap:
        return self.survey.map

    def near(self, a: Point, b: Point, reach: float, kinds: Kinds) -> list[Barrier]:
        found = self.survey.near(a, b, reach)
        return [it for it in found if it.kind in kinds and it.door not in self.open_doors]

    def terrain(self, a: Point, b: Point, *kinds: TerrainKind) -> list[Polygon]:
        """The patches that the segment may meet."""
        box = box_of((a, b))
        return [it.points for own, it in self.survey.patches if it.kind in kinds and boxes_meet(own, box)]


# By identity, since hashing a map costs more than most questions about it.
_surveys: tuple[Survey, ...] = ()


def ground_of(map: BattleMap, open_doors: Collection[int] = ()) -> Ground:
    global _surveys
    for survey in _surveys:
        if survey.map is map:
            break
    else:
        survey = Survey(map)
        _surveys = (survey, *_surveys[: _KEPT - 1])
    return Ground(survey, frozenset(open_doors))
