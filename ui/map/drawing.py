"""Drawing walls, doors, terrain and zones, changing them, and setting the scale."""

from collections.abc import Callable, Sequence
from functools import partial
from math import dist

from gm_assistant.rules.core.geometry.layout import TERRAIN_KINDS
from gm_assistant.rules.core.geometry.plane import Point, box_of, corners
from gm_assistant.services.maps.editor import MapEditor, Piece
from gm_assistant.services.viewers.map_view import MarkView
from gm_assistant.text.catalog import tr
from ui.map.canvas import Canvas
from ui.map.editing import Editing
from ui.map.sketch import Sketch
from ui.map.stage import Stage
from ui.map.tool import Pointer, Tool
from ui.widgets.menus import MenuItem

_PENS = ("wall", "door", "window", *TERRAIN_KINDS, "zone", "change", "erase", "scale")
_OF_TWO_POINTS = ("door", "window", "zone", "scale")


class Drawing(Tool):
    """A drag draws a straight piece or a rectangle. Clicks put down corners."""

    name, key = "draw", "Ctrl+Shift+D"

    def __init__(self, stage: Stage, canvas: Canvas, changed: Callable[[], None]) -> None:
        super().__init__(stage, canvas, changed)
        self.editing = Editing(stage)
        self.pen = "wall"
        self._points: list[Point] = []
        self._start: Point | None = None
        self._piece: Piece | None = None
        self._corner: int | None = None  # the one being dragged; None drags the whole piece

    def hint(self) -> str:
        kind = "terrain" if self.pen in TERRAIN_KINDS else "door" if self.pen == "window" else self.pen
        return tr(f"map_ui.{kind}_hint")

    def options(self) -> list[MenuItem]:
        has_zones = self.stage.desk.campaign.system.name == "anima"
        pens = [it for it in _PENS if it != "zone" or has_zones]
        items = [
            MenuItem(tr(f"map_ui.{it}"), "", partial(self.choose, it), "", it == self.pen) for it in pens
        ]
        by_grid = MenuItem(tr("map_ui.by_grid"), "", self.editing.scale_by_grid)
        return [*items, by_grid] if self.pen == "scale" else items

    def choose(self, pen: str) -> None:
        self.let_go()
        self.pen = pen

    def marks(self) -> tuple[MarkView, ...]:
        return tuple(MarkView("zone", (corners(box_of(it.points)),), "", None) for it in self.map.zones)

    def grab(self, pointer: Pointer) -> bool:
        self._start = pointer.at if self.pen in ("change", "erase") else self._snapped(pointer)
        if self.pen == "change":
            self._piece = self._piece_at(pointer.at)
            near = (
                place
                for place, it in enumerate(self._points_of(self._piece))
                if dist(it, pointer.at) <= self.reach
            )
            self._corner = next(near, None)
            return self._piece is not None
        return self.pen != "erase"

    def hover(self, pointer: Pointer) -> None:
        if self.pen in ("change", "erase"):
            self._outline(piece := self._piece_at(pointer.at), self._points_of(piece))
        elif self._points:
            self._preview([*self._points, self._snapped(pointer)])

    def drag(self, pointer: Pointer) -> None:
        if self._start and self.pen == "change":
            self._outline(self._piece, self._dragged(self._start, pointer))
        elif self._start:
            self._preview([*(self._points or [self._start]), self._snapped(pointer)])

    def drop(self, pointer: Pointer) -> None:
        if self._start and (piece := self._piece):
            points = self._dragged(self._start, pointer)
            self.let_go()
            self.editing.edit(lambda it: it.change(piece, points=points))
        elif self._points:
            self.click(pointer)
        elif self._start:
            self._points = [self._start, self._snapped(pointer)]
            self._finish()

    def click(self, pointer: Pointer) -> None:
        point = self._snapped(pointer)
        if self.pen == "erase":
            self._erase(pointer)
        elif self.pen != "change" and point not in self._points[-1:]:
            closes = len(self._points) > 2 and dist(point, self._points[0]) <= self.reach
            self._points.append(self._points[0] if closes else point)
            self._preview(self._points)
            if closes or (self.pen in _OF_TWO_POINTS and len(self._points) == 2):
                self._finish()

    def double_click(self, pointer: Pointer) -> None:
        self._finish()

    def right_click(self, pointer: Pointer) -> list[MenuItem]:
        if self._points or (piece := self._piece_at(pointer.at)) is None:
            self._finish()
            return []

        def change(**fields: object) -> Callable[[], object]:
            return partial(self.editing.edit, lambda it: it.change(piece, **fields))

        kinds = {"terrain": TERRAIN_KINDS, "doors": ("door", "window")}.get(piece.field, ())
        sides = self.stage.fight.sides() if piece.field == "zones" else ()
        return [
            *(MenuItem(tr(f"map_ui.{it}"), "", change(kind=it)) for it in kinds),
            *(MenuItem(it, "", change(side=it)) for it in sides),
            MenuItem(tr("map_ui.erase"), "", partial(self.editing.edit, lambda it: it.remove(piece))),
        ]

    def press(self, key: str) -> bool:
        editor = self.editing.editor
        if self._points and key == "Enter":
            self._finish()
        elif self._points and key in ("Backspace", "Ctrl+Z"):
            self._points.pop()
            self._preview(self._points)
        elif editor and (editor.can_undo if key == "Ctrl+Z" else key == "Ctrl+Y" and editor.can_redo):
            self.let_go()
            self.stage.desk.store(editor.undo if key == "Ctrl+Z" else editor.redo)
        else:
            return False
        return True

    def follow(self) -> None:
        if self._piece and self._piece.place >= len(getattr(self.map, self._piece.field)):
            self.let_go()

    def let_go(self) -> bool:
        had = bool(self._points)
        self._points, self._start, self._piece = [], None, None
        super().let_go()
        return had

    def _piece_at(self, point: Point) -> Piece | None:
        editor = self.editing.editor
        if editor is None or (editor.map is not self.map and editor.map != self.map):
            return None
        return editor.piece_at(point, self.reach)

    def _points_of(self, piece: Piece | None) -> tuple[Point, ...]:
        return self.editing.editor.points_of(piece) if piece and self.editing.editor else ()

    def _dragged(self, start: Point, pointer: Pointer) -> tuple[Point, ...]:
        points = self._points_of(self._piece)
        if self._corner is not None:
            # A wall that closes on itself has that corner twice.
            return tuple(self._snapped(pointer) if it == points[self._corner] else it for it in points)
        x, y = pointer.at[0] - start[0], pointer.at[1] - start[1]
        return tuple((round(it[0] + x, 4), round(it[1] + y, 4)) for it in points)

    def _snapped(self, pointer: Pointer) -> Point:
        """To a near end of a wall, so that sight does not leak through the joint, or else to the grid."""
        map, (x, y) = self.map, pointer.at
        x, y = min(max(x, 0), map.width), min(max(y, 0), map.height)
        if pointer.shift or self.pen == "scale":
            return x, y
        ends = [end for wall in (*map.walls, *(it.points for it in map.doors)) for end in (wall[0], wall[-1])]
        nearest = min(ends, key=partial(dist, (x, y)), default=None)
        if nearest and dist(nearest, (x, y)) <= self.reach:
            return nearest
        if grid := map.grid:
            x, y = (
                at + round((it - at) / grid.step) * grid.step
                for it, at in zip((x, y), grid.origin, strict=True)
            )
        return x, y

    def _shape(self, points: Sequence[Point]) -> Sequence[Point]:
        is_box = len(points) == 2 and self.pen in (*TERRAIN_KINDS, "zone")
        return corners(box_of(points)) if is_box else points

    def _preview(self, points: Sequence[Point]) -> None:
        shape = points if self._points and self.pen != "zone" else self._shape(points)
        title = self.length(dist(*points[-2:])) if len(points) > 1 else ""
        filled = self.pen in (*TERRAIN_KINDS, "zone")
        at = points[-1] if points else (0, 0)
        self.canvas.show_sketch(Sketch(shape, filled, handles=list(points), title=title, at=at))

    def _outline(self, piece: Piece | None, points: Sequence[Point]) -> None:
        field = piece.field if piece else ""
        line = corners(box_of(points)) if field == "zones" else points
        self.canvas.show_sketch(Sketch(line, field in ("terrain", "zones"), handles=points))

    def _erase(self, pointer: Pointer) -> None:
        if piece := self._piece_at(pointer.at):
            self.let_go()
            if piece.field == "walls" and not pointer.shift:
                self.editing.edit(lambda it: it.remove_segment(piece, pointer.at))
            else:
                self.editing.edit(lambda it: it.remove(piece))

    def _finish(self) -> None:
        points = self._points
        self.let_go()
        if len(set(points)) < 2:
            return
        if self.pen == "scale":
            self.editing.scale_by_length(dist(*points))
        else:
            self.editing.edit(partial(self._add, points))

    def _add(self, points: Sequence[Point], editor: MapEditor) -> None:
        if self.pen == "wall":
            editor.add_wall(points)
        elif self.pen == "zone":
            editor.add_zone(points[0], points[1])
        elif self.pen in TERRAIN_KINDS:
            editor.add_terrain(self.pen, list(dict.fromkeys(self._shape(points))))
        else:
            editor.add_door(points[0], points[1], "window" if self.pen == "window" else "door")
