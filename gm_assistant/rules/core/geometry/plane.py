"""Points, segments, polygons and round bases. x runs right and y down."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist, hypot
from typing import NamedTuple

Point = tuple[float, float]
Segment = tuple[Point, Point]
Polygon = tuple[Point, ...]
Box = tuple[float, float, float, float]  # left, top, right, bottom

# Less than this is rounding, so that exactly 8 inches is within 8.
TINY = 1e-7


class Base(NamedTuple):
    centre: Point
    radius: float


def gap(one: Base, other: Base) -> float:
    """From edge to edge; negative where they overlap."""
    return dist(one.centre, other.centre) - one.radius - other.radius


def heading(start: Point, goal: Point) -> Point:
    """One unit long. From a point to itself, it is to the right."""
    length = dist(start, goal)
    return ((goal[0] - start[0]) / length, (goal[1] - start[1]) / length) if length else (1.0, 0.0)


def towards(start: Point, goal: Point, length: float) -> Point:
    x, y = heading(start, goal)
    return start[0] + x * length, start[1] + y * length


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def length_of(path: Sequence[Point]) -> float:
    return sum(map(dist, path, path[1:]))


def edges(polygon: Sequence[Point]) -> Iterator[Segment]:
    return pairwise((*polygon, *polygon[:1]))


def box_of(points: Sequence[Point], rim: float = 0) -> Box:
    left, top = right, bottom = points[0]
    for x, y in points:
        if x < left:
            left = x
        elif x > right:
            right = x
        if y < top:
            top = y
        elif y > bottom:
            bottom = y
    return left - rim, top - rim, right + rim, bottom + rim


def corners(box: Box) -> Polygon:
    left, top, right, bottom = box
    return (left, top), (right, top), (right, bottom), (left, bottom)


def boxes_meet(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def to_segment(point: Point, a: Point, b: Point) -> float:
    x, y, dx, dy = point[0] - a[0], point[1] - a[1], b[0] - a[0], b[1] - a[1]
    along, whole = x * dx + y * dy, dx * dx + dy * dy
    if along <= 0:
        return hypot(x, y)
    if along >= whole:
        return hypot(x - dx, y - dy)
    return abs(x * dy - y * dx) / hypot(dx, dy)


def nearest(point: Point, a: Point, b: Point) -> Point:
    """The point of the segment that is nearest."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    along, whole = (point[0] - a[0]) * dx + (point[1] - a[1]) * dy, dx * dx + dy * dy
    return between(a, b, max(0.0, min(along / whole, 1.0))) if whole else a


def crossing(a: Point, b: Point, c: Point, d: Point) -> float | None:
    """The share of the way from `a` to `b` at which it meets `c`-`d`. Parallel segments never meet."""
    dx, dy, ex, ey = b[0] - a[0], b[1] - a[1], d[0] - c[0], d[1] - c[1]
    turn = dx * ey - dy * ex
    if abs(turn) < 1e-12:
        return None
    x, y = c[0] - a[0], c[1] - a[1]
    own, other = (x * ey - y * ex) / turn, (x * dy - y * dx) / turn
    return own if 0 <= own <= 1 and -1e-12 <= other <= 1 + 1e-12 else None


def apart(a: Point, b: Point, c: Point, d: Point) -> float:
    """The least distance between two segments."""
    if crossing(a, b, c, d) is not None:
        return 0.0
    return min(to_segment(a, c, d), to_segment(b, c, d), to_segment(c, a, b), to_segment(d, a, b))


def beside(a: Point, b: Point, c: Point, d: Point, room: float) -> bool:
    """Whether `c`-`d` keeps to one side of the line through `a` and `b`, with that much room."""
    (x, y), dx, dy = a, b[0] - a[0], b[1] - a[1]
    first, last = (c[0] - x) * dy - (c[1] - y) * dx, (d[0] - x) * dy - (d[1] - y) * dx
    least = room * hypot(dx, dy)
    return (first > least and last > least) or (first < -least and last < -least)


def encloses(polygon: Sequence[Point], point: Point) -> bool:
    """By the even-odd rule. A point on the outline may fall either way."""
    x, y = point
    inside = False
    for (ax, ay), (bx, by) in edges(polygon):
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
    return inside


def to_polygon(point: Point, polygon: Sequence[Point]) -> float:
    """0 inside it."""
    if encloses(polygon, point):
        return 0.0
    return min((to_segment(point, a, b) for a, b in edges(polygon)), default=float("inf"))


def inside_any(a: Point, b: Point, polygons: Sequence[Polygon]) -> list[Segment]:
    """The stretches of `a`-`b` that lie in one of the polygons or more, outlines included."""
    if not polygons:
        return []
    cuts = {crossing(a, b, c, d) for polygon in polygons for c, d in edges(polygon)}
    shares = sorted({0.0, 1.0, *(cut for cut in cuts if cut is not None)})
    return [
        (between(a, b, first), between(a, b, last))
        for first, last in pairwise(shares)
        if (last - first) * dist(a, b) > TINY
        and any(to_polygon(between(a, b, (first + last) / 2), it) < TINY for it in polygons)
    ]
