"""Editing a map, with undo. Each edit is stored at once, and reaches the running fights on that map."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist
from typing import Literal, NamedTuple

from gm_assistant.rules.core.geometry.layout import BattleMap, Door, Grid, Patch, TerrainKind, Zone
from gm_assistant.rules.core.geometry.plane import Point, box_of, corners, edges, to_polygon, to_segment
from gm_assistant.services.maps.atlas import Atlas

_UNDO_STEPS = 200


class Piece(NamedTuple):
    """One thing drawn on a map: the list that it is in, and its place there, from 0."""

    field: Literal["doors", "walls", "terrain", "zones"]
    place: int


class MapEditor:
    """An edit past a limit raises `ValidationError`, and changes nothing."""

    def __init__(self, atlas: Atlas, id: str) -> None:
        self._atlas = atlas
        self._id = atlas[id].id
        self._done: list[BattleMap] = []
        self._undone: list[BattleMap] = []

    @property
    def map(self) -> BattleMap:
        return self._atlas[self._id]

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        self._go(self._done, self._undone)

    def redo(self) -> None:
        self._go(self._undone, self._done)

    def _go(self, source: list[BattleMap], other: list[BattleMap]) -> None:
        if source:
            left = self.map
            self._atlas.save(source[-1])
            source.pop()
            other.append(left)

    def _keep(self, map: BattleMap) -> None:
        if map != (before := self.map):
            self._atlas.save(map)
            self._done, self._undone = [*self._done[1 - _UNDO_STEPS :], before], []

    def rename(self, name: str) -> None:
        self._keep(self.map.but(name=name))

    def set_grid(self, grid: Grid | None) -> None:
        self._keep(self.map.but(grid=grid))

    def set_unit(self, unit: str) -> None:
        self._keep(self.map.but(unit=unit))

    def resize(self, width: float, height: float) -> None:
        """All that is drawn stays where it is, while a picture is stretched."""
        self._keep(self.map.but(width=width, height=height))

    def rescale(self, factor: float) -> None:
        """Every length becomes so many times what it was. For a known length: true / measured."""
        map = self.map

        def grown(points: Sequence[Point]) -> tuple[Point, ...]:
            return tuple((x * factor, y * factor) for x, y in points)

        grid = map.grid and Grid(step=map.grid.step * factor, origin=grown([map.grid.origin])[0])
        self._keep(
            map.but(
                width=map.width * factor,
                height=map.height * factor,
                scale=map.scale * factor,
                grid=grid,
                walls=[grown(wall) for wall in map.walls],
                terrain=[it.but(points=grown(it.points)) for it in map.terrain],
                doors=[it.but(points=grown(it.points)) for it in map.doors],
                zones=[it.but(points=grown(it.points)) for it in map.zones],
            )
        )

    def add_wall(self, points: Sequence[Point]) -> None:
        self._keep(self.map.but(walls=(*self.map.walls, points)))

    def add_terrain(self, kind: TerrainKind, points: Sequence[Point]) -> None:
        self._keep(self.map.but(terrain=(*self.map.terrain, Patch(kind=kind, points=tuple(points)))))

    def add_door(self, a: Point, b: Point, kind: Literal["door", "window"] = "door") -> None:
        """One that is drawn along a wall cuts its opening in it."""
        walls = [part for wall in self.map.walls for part in _opened(wall, a, b)]
        self._keep(self.map.but(walls=walls, doors=(*self.map.doors, Door(points=(a, b), kind=kind))))

    def add_zone(self, corner: Point, opposite: Point, side: str = "") -> None:
        self._keep(self.map.but(zones=(*self.map.zones, Zone(points=(corner, opposite), side=side))))

    def points_of(self, piece: Piece) -> tuple[Point, ...]:
        thing = getattr(self.map, piece.field)[piece.place]
        return tuple(thing if piece.field == "walls" else thing.points)

    def change(self, piece: Piece, **fields: object) -> None:
        """Its `points`, or its `kind`, `open` or `side`."""
        things = list(getattr(self.map, piece.field))
        things[piece.place] = (
            fields["points"] if piece.field == "walls" else things[piece.place].but(**fields)
        )
        self._keep(self.map.but(**{piece.field: things}))

    def remove(self, *pieces: Piece) -> None:
        left = {
            field: [it for place, it in enumerate(getattr(self.map, field)) if (field, place) not in pieces]
            for field, _ in pieces
        }
        self._keep(self.map.but(**left))

    def remove_segment(self, wall: Piece, point: Point) -> None:
        """Only the wall's segment that is nearest the point."""
        walls, points = self.map.walls, self.map.walls[wall.place]
        cut = min(range(1, len(points)), key=lambda end: to_segment(point, points[end - 1], points[end]))
        parts = [part for part in (points[:cut], points[cut:]) if len(part) > 1]
        self._keep(self.map.but(walls=(*walls[: wall.place], *parts, *walls[wall.place + 1 :])))

    def piece_at(self, point: Point, reach: float) -> Piece | None:
        """What a click picks: the nearest door, or else wall, or else terrain or a zone's edge."""
        map = self.map
        away: dict[Literal["doors", "walls", "terrain", "zones"], Iterator[float]] = {
            "doors": (to_segment(point, *it.points) for it in map.doors),
            "walls": (min(to_segment(point, *leg) for leg in pairwise(it)) for it in map.walls),
            "terrain": (to_polygon(point, it.points) for it in map.terrain),
            "zones": (
                min(to_segment(point, *leg) for leg in edges(corners(box_of(it.points)))) for it in map.zones
            ),
        }
        for field, distances in away.items():
            if near := [(far, -place) for place, far in enumerate(distances) if far <= reach]:
                return Piece(field, -min(near)[1])
        return None


def _opened(wall: Sequence[Point], a: Point, b: Point) -> list[Sequence[Point]]:
    """The wall without the stretch from `a` to `b`, if both lie on one of its segments."""
    slack = dist(a, b) / 5
    for place, (start, end) in enumerate(pairwise(wall), 1):
        if max(to_segment(a, start, end), to_segment(b, start, end)) < slack:
            first, last = sorted((a, b), key=lambda it: dist(start, it))
            parts = (dict.fromkeys((start, first)), dict.fromkeys((last, end)))
            before, after = (*wall[: place - 1], *parts[0]), (*parts[1], *wall[place + 1 :])
            return [part for part in (before, after) if len(part) > 1]
    return [wall]
