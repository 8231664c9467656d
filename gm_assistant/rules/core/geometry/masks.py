"""Regions of a map as rows of cells, for the fog. A row is a number, with a bit for each cell."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, zip_longest
from math import ceil, cos, sin, tau
from typing import NamedTuple

from gm_assistant.rules.core.geometry.layout import BattleMap
from gm_assistant.rules.core.geometry.plane import Box, Point, Polygon, edges, heading

CELLS = 320  # along the longer side of a map
Mask = tuple[int, ...]  # from the top, without empty rows at the end
_ONES = re.compile("1+")


def _trimmed(rows: list[int]) -> Mask:
    while rows and not rows[-1]:
        rows.pop()
    return tuple(rows)


def joined(one: Mask, other: Mask) -> Mask:
    return tuple(a | b for a, b in zip_longest(one, other, fillvalue=0))


def shared(one: Mask, other: Mask) -> Mask:
    return _trimmed([a & b for a, b in zip(one, other, strict=False)])


def without(one: Mask, other: Mask) -> Mask:
    return _trimmed([a & ~b for a, b in zip_longest(one, other, fillvalue=0)])


def grown(mask: Mask) -> Mask:
    """One cell further on every side, which takes in the walls at its edge."""
    wide = [0, *(row | row << 1 | row >> 1 for row in mask), 0, 0]
    return _trimmed([a | b | c for a, b, c in zip(wide, wide[1:], wide[2:], strict=False)])


@lru_cache(maxsize=2048)
def runs(row: int) -> tuple[tuple[int, int], ...]:
    """The first cell of each stretch, and the one after its last."""
    return tuple([it.span() for it in _ONES.finditer(f"{row:b}"[::-1])])


class Raster(NamedTuple):
    """The cells of one map."""

    cell: float
    columns: int
    rows: int

    @staticmethod
    def of(map: BattleMap) -> "Raster":
        cell = max(map.width, map.height) / CELLS
        return Raster(cell, ceil(map.width / cell - 1e-6), ceil(map.height / cell - 1e-6))

    def whole(self) -> Mask:
        return ((1 << self.columns) - 1,) * self.rows

    def has(self, mask: Mask, point: Point) -> bool:
        """A point on the map's far edge counts as in its last cell."""
        x, y = point[0] / self.cell, point[1] / self.cell
        if not (0 <= x <= self.columns + 1e-6 and 0 <= y <= self.rows + 1e-6):
            return False
        row = min(int(y), self.rows - 1)
        return row < len(mask) and bool(mask[row] >> min(int(x), self.columns - 1) & 1)

    def fill(self, polygon: Sequence[Point]) -> Mask:
        """The cells whose centres it encloses."""
        rows, columns = [0] * self.rows, self.columns
        for (x1, y1), (x2, y2) in edges([(x / self.cell - 0.5, y / self.cell - 0.5) for x, y in polygon]):
            if y1 > y2:
                x1, y1, x2, y2 = x2, y2, x1, y1
            first, last = ceil(y1), ceil(y2)
            if first == last:
                continue
            for row in range(max(0, first), min(self.rows, last)):
                column = ceil(x1 + (row - y1) * (x2 - x1) / (y2 - y1))
                if column > 0:
                    # Each edge flips the cells to its left.
                    rows[row] ^= (1 << (column if column < columns else columns)) - 1
        return _trimmed(rows)

    def stroke(self, points: Sequence[Point], radius: float) -> Mask:
        """What a round brush covers on its way through the points."""
        mask: Mask = ()
        for a, b in pairwise((*points[:1], *points)):
            mask = joined(mask, self.fill(_capsule(a, b, max(radius, self.cell))))
        return mask

    def boxes(self, mask: Mask) -> tuple[Box, ...]:
        """Rectangles that make up the region, and do not overlap."""
        size, boxes = self.cell, list[Box]()
        tops: dict[tuple[int, int], float] = {}  # of the stretches in the row above
        for number, (above, row) in enumerate(pairwise((0, *mask, 0))):
            if row != above:
                y, before = number * size, tops
                tops = {run: before.pop(run, y) for run in runs(row)}
                for (left, right), top in before.items():
                    boxes.append((left * size, top, right * size, y))
        return tuple(boxes)

    def redrawn(self, mask: Mask, old: "Raster", scale: float) -> Mask:
        """A region of the `old` cells, on a map whose lengths are so many times those of the old one."""
        ratio, rows = old.cell * scale / self.cell, []
        for number in range(self.rows):
            source, row = int((number + 0.5) / ratio), 0
            for first, last in runs(mask[source]) if source < len(mask) else ():
                left, right = (min(round(it * ratio), self.columns) for it in (first, last))
                row |= (1 << right) - (1 << left)
            rows.append(row)
        return _trimmed(rows)


_boxes = lru_cache(maxsize=8)(Raster.boxes)


@dataclass(frozen=True)
class Region:
    """Some cells of a map. It goes through them as rectangles, which are worked out only then."""

    raster: Raster
    mask: Mask

    def __iter__(self) -> Iterator[Box]:
        return iter(_boxes(self.raster, self.mask))

    def __bool__(self) -> bool:
        return any(self.mask)


def _capsule(a: Point, b: Point, radius: float) -> Polygon:
    x, y = heading(a, b)
    half = [(cos(it) * radius, sin(it) * radius) for it in (tau * (n / 32 - 0.25) for n in range(17))]
    ahead = [(b[0] + x * on - y * aside, b[1] + y * on + x * aside) for on, aside in half]
    return (*ahead, *((a[0] - x * on + y * aside, a[1] - y * on - x * aside) for on, aside in half))
