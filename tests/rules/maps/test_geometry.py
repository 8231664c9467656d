"""The geometry against shapely, on seeded random maps."""

from itertools import pairwise
from math import dist
from random import Random

import pytest
from shapely import LineString, MultiLineString, Point, Polygon, box, unary_union

from gm_assistant.rules.core.geometry import areas, masks
from gm_assistant.rules.core.geometry.ground import ground_of
from gm_assistant.rules.core.geometry.layout import TERRAIN_KINDS, BattleMap
from gm_assistant.rules.core.geometry.paths import route
from gm_assistant.rules.core.geometry.plane import Base, heading
from gm_assistant.rules.core.geometry.sight import sight
from gm_assistant.rules.core.geometry.visibility import seen_from

MARGIN = 0.05


class World:
    """Odd seeds keep the walls to whole numbers, where they meet end to end and lie on one another."""

    def __init__(self, seed):
        self.random, self.whole = Random(seed), seed % 2
        terrain = [{"kind": kind, "points": self.polygon()} for kind in TERRAIN_KINDS * 2]
        doors = [{"points": self.line(2), "kind": kind} for kind in ("door", "door", "window") * 2]
        walls = [self.line(self.random.randint(2, 4)) for _ in range(25)]
        self.map = BattleMap(width=40, height=30, terrain=terrain, walls=walls, doors=doors)
        self.ground = ground_of(self.map, [1, 4])
        shut = [it.points for number, it in enumerate(self.map.doors, 1) if number in (2, 5)]
        self.barriers = {
            "wall": MultiLineString(walls),
            "door": MultiLineString(shut),
            "window": MultiLineString([it.points for it in self.map.doors if it.kind == "window"]),
            "impassable": self.terrain("impassable"),
            "chasm": self.terrain("chasm"),
        }
        self.walls = [*walls, *shut]
        self.rocks = [(*it.points, it.points[0]) for it in self.map.terrain if it.kind == "impassable"]

    def point(self):
        return self.random.uniform(0, 40), self.random.uniform(0, 30)

    def near(self, point, reach):
        return tuple(it + self.random.uniform(-reach, reach) for it in point)

    def line(self, count):
        points = [self.point()]
        while len(points) < count:
            points.append(self.near(points[-1], 4))
        points = [(round(x), round(y)) for x, y in points] if self.whole else points
        return points if all(a != b for a, b in pairwise(points)) else self.line(count)

    def polygon(self):
        centre = self.point()
        points = [self.near(centre, 4) for _ in range(5)]
        return points if Polygon(points).is_valid else self.polygon()

    def terrain(self, kind):
        return unary_union([Polygon(it.points) for it in self.map.terrain if it.kind == kind])

    def base(self, point=None):
        return Base(point or self.point(), self.random.choice((0.5, 0.6, 1)))

    def lit(self, eye, frame, lines):
        """The frame without the shadow of each segment."""

        def far(point):
            x, y = heading(eye, point)
            return eye[0] + x * 1e4, eye[1] + y * 1e4

        shadows = []
        for a, b in (pair for line in lines for pair in pairwise(line)):
            (ax, ay), (bx, by) = heading(eye, a), heading(eye, b)
            middle = far((eye[0] + ax + bx, eye[1] + ay + by))
            shadows.append(Polygon([a, b, far(b), middle, far(a)]).buffer(1e-7))
        return frame.difference(unary_union(shadows))


@pytest.fixture(params=range(6))
def world(request):
    return World(request.param)


def test_a_route_meets_what_shapely_finds(world):
    others = {str(number): world.base() for number in range(12)}
    met = set()
    for _ in range(80):
        base = world.base()
        path = [world.near(base.centre, 8) for _ in range(world.random.randint(1, 3))]
        start, end, depth = Point(base.centre), Point(path[-1]), base.radius - MARGIN
        found = route(world.ground, base, path, others, MARGIN)
        legs = [LineString(leg) for leg in pairwise(found.points)]
        line = LineString(found.points)
        assert found.length == pytest.approx(line.length)
        slow = sum(leg.intersection(world.terrain("difficult")).length for leg in legs)
        assert found.cost(2) == pytest.approx(line.length + slow)
        assert found.obstacle == line.intersects(world.terrain("obstacle"))
        assert found.end.barriers == {kind for kind, it in world.barriers.items() if it.distance(end) < depth}
        assert found.end.off_map != box(0, 0, 40, 30).covers(end)
        things = [*world.barriers.values(), *(Point(it.centre).buffer(it.radius) for it in others.values())]
        if all(it.distance(start) > base.radius for it in things):
            assert found.barriers == {k for k, it in world.barriers.items() if it.distance(line) < depth}
            hit = [id for id, it in others.items() if line.distance(Point(it.centre)) < it.radius + depth]
            assert list(found.bases) == hit
            met |= found.barriers
    assert "wall" in met


def test_sight_and_cover_agree_with_nine_lines_in_shapely(world):
    opaque = unary_union([world.barriers[kind] for kind in ("wall", "door", "impassable")])
    thirds = [world.base() for _ in range(10)]
    outcomes = set()

    def is_clear(line):
        past_bases = all(line.distance(Point(it.centre)) > it.radius + MARGIN for it in thirds)
        return past_bases and line.distance(opaque) > MARGIN

    for _ in range(80):
        one = world.base()
        other = world.base(world.near(one.centre, 10))
        axis = LineString([one.centre, other.centre])
        eyes, marks = (
            [base.centre, *(axis.offset_curve(side * base.radius).coords[end] for side in (1, -1))]
            for base, end in ((one, 0), (other, -1))
        )
        clear = [[is_clear(LineString([eye, mark])) for mark in marks] for eye in eyes]
        seen = any(map(any, clear))
        cover = seen and (not any(map(all, clear)) or axis.intersects(world.terrain("obstacle")))
        assert sight(world.ground, one, other, thirds, MARGIN) == (seen, cover)
        outcomes.add((seen, cover))
    assert len(outcomes) == 3


def test_what_is_seen_is_the_map_without_its_shadows(world):
    for _ in range(8):
        eye = world.point()
        lit = world.lit(eye, box(0, 0, 40, 30), [*world.walls, *world.rocks])
        assert Polygon(seen_from(world.ground, eye)).buffer(0).symmetric_difference(lit).area < 0.02


def test_an_area_holds_the_bases_that_its_lit_part_touches(world):
    held = 0
    for _ in range(6):
        user, aim, size = world.base(), world.point(), world.random.uniform(2, 9)
        x, y = heading(user.centre, aim)
        start = (user.centre[0] + x * user.radius, user.centre[1] + y * user.radius)
        axis = LineString([start, (start[0] + x * size, start[1] + y * size)])
        cone = Polygon([start, *(axis.offset_curve(side * size / 2).coords[-1] for side in (1, -1))])
        cases = [(areas.circle(world.ground, aim, size), aim, Point(aim).buffer(size, 256))]
        if not LineString([user.centre, start]).intersects(MultiLineString(world.walls)):
            strip = axis.buffer(0.5, cap_style="flat")
            cases.append((areas.beam(world.ground, user, aim, size, 0, size), start, cone))
            cases.append((areas.beam(world.ground, user, aim, size, 1, 1), start, strip))
        for spread, origin, shape in cases:
            lit = world.lit(origin, shape, world.walls)
            for base in (world.base(world.near(origin, size + 1)) for _ in range(30)):
                room = lit.distance(Point(base.centre)) - base.radius
                # A base that a wall runs through is on the side of its centre.
                cut = MultiLineString(world.walls).distance(Point(base.centre)) < base.radius
                if abs(room) > 0.01 and not (cut and -base.radius < room < 0):
                    assert spread.holds(base) == (room < 0)
                    held += room < 0
    assert held > 20


def test_a_mask_has_the_cells_whose_centres_are_inside(world):
    raster, points, stroke = masks.Raster.of(world.map), world.polygon(), world.line(3)
    for mask, shape in (
        (raster.fill(points), Polygon(points)),
        (raster.stroke(stroke, 2), LineString(stroke).buffer(2)),
    ):
        shape = shape.intersection(box(0, 0, 40, 30))
        drawn = unary_union([box(*it) for it in raster.boxes(mask)])
        assert drawn.symmetric_difference(shape).area < shape.length * raster.cell / 2
        for point in (world.near(shape.centroid.coords[0], 5) for _ in range(50)):
            assert raster.has(mask, point) == drawn.covers(Point(point))


def test_a_base_that_starts_in_a_wall_may_leave_it_but_not_cross_it():
    ground = ground_of(BattleMap(width=10, height=10, walls=[[(5, 0), (5, 10)]]))
    base = Base((4.8, 5), 0.5)
    assert not route(ground, base, [(2, 5)], {}, MARGIN).barriers
    assert route(ground, base, [(7, 5)], {}, MARGIN).barriers == {"wall"}


def test_an_eye_on_a_wall_or_in_line_with_one_sees_one_side():
    ground = ground_of(BattleMap(width=10, height=10, walls=[[(5, 0), (5, 5), (5, 10)]]))
    for eye in ((5, 5), (5, 2), (7, 5), (10, 10)):
        assert Polygon(seen_from(ground, eye)).area == pytest.approx(50, abs=0.01)
    assert dist(min(seen_from(ground, (0, 0))), (0, 5)) <= 5.01
