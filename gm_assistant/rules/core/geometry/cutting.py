"""The parts of walls and outlines that lie in a region, so that the rest need not be given away."""

from functools import lru_cache
from itertools import groupby
from math import ceil, dist

from gm_assistant.rules.core.geometry.ground import Survey
from gm_assistant.rules.core.geometry.masks import Mask, Raster, shared
from gm_assistant.rules.core.geometry.plane import Point, Polygon, Segment, between, corners

_filled = lru_cache(maxsize=2048)(Raster.fill)


def segment_within(raster: Raster, mask: Mask, a: Point, b: Point) -> list[Segment]:
    """To the nearest cell."""
    count = min(max(1, ceil(dist(a, b) / raster.cell)), 4 * max(raster.columns, raster.rows))
    parts = []
    for inside, run in groupby(range(count), lambda n: raster.has(mask, between(a, b, (n + 0.5) / count))):
        if inside:
            numbers = list(run)
            parts.append((between(a, b, numbers[0] / count), between(a, b, (numbers[-1] + 1) / count)))
    return parts


@lru_cache(maxsize=4)
def _walls(survey: Survey) -> list[tuple[Point, Point, int, int, int]]:
    """Each segment with the cells round it: their first row, the one after their last, and their bits."""
    raster, walls = Raster.of(survey.map), []

    def span(one: float, other: float, cells: int) -> tuple[int, int]:
        first, last = (max(0, min(int(it / raster.cell), cells - 1)) for it in sorted((one, other)))
        return first, last + 1

    for a, b, kind, _ in survey.barriers:
        if kind == "wall":
            left, right = span(a[0], b[0], raster.columns)
            walls.append((a, b, *span(a[1], b[1], raster.rows), (1 << right) - (1 << left)))
    return walls


@lru_cache(maxsize=8)
def walls_within(survey: Survey, mask: Mask) -> tuple[Segment, ...]:
    raster, parts = Raster.of(survey.map), []
    for a, b, top, bottom, bits in _walls(survey):
        met = [row & bits for row in mask[top:bottom]]
        if met.count(bits) == bottom - top:
            parts.append((a, b))
        elif any(met):
            parts += segment_within(raster, mask, a, b)
    return tuple(parts)


def polygon_within(raster: Raster, mask: Mask, polygon: Polygon) -> tuple[Polygon, ...]:
    """The polygon itself if all of it is in the region, and else rectangles that make up what is."""
    whole = _filled(raster, polygon)
    if not whole:
        return (polygon,) if polygon and all(raster.has(mask, it) for it in polygon) else ()
    part = shared(whole, mask)
    return (polygon,) if part == whole else tuple(map(corners, raster.boxes(part)))
