"""The usual tool: picking tokens, moving them by mouse or keys, and opening doors."""

from collections.abc import Callable
from functools import partial
from math import floor

from PySide6.QtCore import QPointF

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.geometry.plane import Base, Point, between, box_of, corners, to_segment
from gm_assistant.text.catalog import tr
from gm_assistant.text.keyboard import written
from gm_assistant.text.sentences import reasons_text
from gm_assistant.views.core.map_guide import Drag
from ui.map.canvas import Canvas
from ui.map.pictures import rect_of
from ui.map.sketch import NO_SKETCH, Sketch
from ui.map.stage import Stage
from ui.map.table import table_of
from ui.map.tool import NUDGES, Pointer, Tool
from ui.widgets.menus import MenuItem


class Moving(Tool):
    name = "move"

    def __init__(self, stage: Stage, canvas: Canvas, changed: Callable[[], None]) -> None:
        super().__init__(stage, canvas, changed)
        self.group: list[str] = []  # they move together
        self._held = ""
        self._by_keys = False
        self._waypoints: list[Point] = []
        self._drag: Drag | None = None
        self._asked: object = None
        self._end: Point = (0, 0)
        self._band: Point | None = None  # the corner where a selection began
        self._in_form: Command | None = None  # a dropped move that waits for Enter
        self._fight = stage.fight

    def hint(self) -> str:
        if self._by_keys:
            return tr("map_ui.keys_hint")
        if self._drag:
            return tr("map_ui.drag_hint", ctrl=written("Ctrl+").rstrip("+"))
        if any(not (one.at or one.away) for one in self.stage.fight.who.values()):
            return tr("map_ui.bench_hint")
        return super().hint() if self.stage.is_live else tr("map_ui.prepare_hint")

    def grab(self, pointer: Pointer) -> bool:
        if self._by_keys:
            self.let_go()
        self._held = self.canvas.token_at(pointer.at)
        self._band = pointer.at if pointer.shift and not self._held else None
        return bool(self._held or self._band)

    def drag(self, pointer: Pointer) -> None:
        if self._band:
            self.canvas.show_sketch(Sketch(corners(box_of((self._band, pointer.at))), filled=True))
        elif self._held:
            at = self._on_enemy(pointer.at) if self.stage.guide.charges and not pointer.ctrl else pointer.at
            self._preview(at if pointer.shift else self._snapped(at), free=pointer.ctrl)

    def drop(self, pointer: Pointer) -> None:
        if self._band:
            inside = rect_of(box_of((self._band, pointer.at))).contains
            self.group = [id for id, it in self.canvas.tokens.items() if inside(QPointF(*it.at))]
            self._put_down()
            self.changed()
        else:
            self.drag(pointer)
            self._finish()

    def click(self, pointer: Pointer) -> None:
        id, self._held, self._band = self._held, "", None
        if id and pointer.shift:
            group = self.group or [it for it in (self.stage.actor,) if it and it != id]
            self.group = [it for it in group if it != id] if id in group else [*group, id]
        elif id:
            self.group = []
            self.stage.click(id)
        elif not self.stage.aim_at(pointer.at):
            self.group = []
            doors = self.canvas.view.doors if self.canvas.view else ()
            near = min(doors, key=lambda it: to_segment(pointer.at, *it.points), default=None)
            if near and to_segment(pointer.at, *near.points) <= self.reach:
                self.stage.swing(near)
        self.changed()

    def double_click(self, pointer: Pointer) -> None:
        if id := self.canvas.token_at(pointer.at):
            self.stage.select(id)
            self.changed()
        else:
            self.ping(pointer.at)

    def right_click(self, pointer: Pointer) -> list[MenuItem]:
        if self._drag:
            self._turn()
            return []
        items = (
            [MenuItem(tr("map_ui.ping"), "", partial(self.ping, pointer.at))] if self.stage.is_live else []
        )
        id = self.canvas.token_at(pointer.at)
        if id and self.stage.fight.who[id].at:
            items.append(MenuItem(tr("map_ui.lift"), "", partial(self.stage.lift, id)))
        return items

    def ping(self, point: Point) -> None:
        self.canvas.ping(point)
        if self.stage.is_live:
            table_of(self.stage.desk).ping(point)

    def press(self, key: str) -> bool:
        if key in NUDGES:
            self._nudge(*NUDGES[key])
        elif self._drag and key == "Space":
            self._turn()
        elif self._drag and key in ("Enter", "Ctrl+Enter"):
            if key != "Enter":
                self._preview(self._end, free=True)
            self._finish()
        else:
            return False
        return True

    def follow(self) -> None:
        fight, before = self.stage.fight, self._fight
        self._fight, self.group = fight, [id for id in self.group if id in fight.who]
        left_behind = self._by_keys and self._held not in (self.stage.actor, *self.group)
        form_is_gone = self._in_form and type(self.stage.move_in_hand()) is not type(self._in_form)
        if fight is not before or left_behind or form_is_gone:
            self._put_down()

    def let_go(self) -> bool:
        had = bool(self._drag or self._band or self.group)
        if not (self._drag or self._band):
            self.group = []
        self._put_down()
        return had

    def _put_down(self) -> None:
        self._held, self._by_keys, self._waypoints = "", False, []
        self._drag = self._band = self._in_form = self._asked = None
        self.canvas.show_sketch(NO_SKETCH)

    def _turn(self) -> None:
        if len(self._waypoints) < limits.PATH_LEGS - 1 and self._end not in self._waypoints[-1:]:
            self._waypoints.append(self._end)

    def _nudge(self, x: int, y: int) -> None:
        step, map = self.map.grid.step if self.map.grid else 1, self.map
        if not self._drag:
            id = self.stage.actor or next(iter(self.group), "")
            if id not in self.canvas.tokens:
                self.stage.desk.said.emit(tr("map_ui.select_first"), True)
                return
            self._held, self._by_keys = id, True
            self._end = self.stage.fight.who[id].at or self._snapped((map.width / 2, map.height / 2))
        self._preview((round(self._end[0] + x * step, 4), round(self._end[1] + y * step, 4)), free=False)
        if not rect_of(self.canvas.shown_box).contains(QPointF(*self._end)):
            self.canvas.look_at(self._end, self.canvas.zoom)

    def _on_enemy(self, point: Point) -> Point:
        """A small token is drawn larger than its base. A point on the drawing is that point of the base."""
        tokens = self.canvas.tokens
        under = tokens.get(self.canvas.token_at(point))
        if under is None or under.look.down or under.look.side == tokens[self._held].look.side:
            return point
        return between(under.at, point, min(1, 0.99 * under.radius / self.canvas.grip(under)))

    def _snapped(self, point: Point) -> Point:
        """To the middle of a square, or for a base two squares wide to a corner. Never off another token."""
        grid = self.map.grid
        if grid is None or self.canvas.token_at(point) not in ("", self._held):
            return point
        squares = max(1, round(2 * self.canvas.tokens[self._held].radius / grid.step))
        half = squares % 2 / 2
        x, y = (
            round(origin + (floor((it - origin) / grid.step - half + 0.5) + half) * grid.step, 4)
            for it, origin in zip(point, grid.origin, strict=True)
        )
        return x, y

    def _preview(self, end: Point, *, free: bool) -> None:
        map, id, tokens = self.map, self._held, self.canvas.tokens
        self._end = end = (min(max(end[0], 0), map.width), min(max(end[1], 0), map.height))
        path, began = [*self._waypoints, end], self._drag is None
        if (path, free) == self._asked:
            return
        fight, self._asked, self._in_form = self.stage.fight, (path, free), None
        along = [it for it in self.group if it != id and it in tokens] if id in self.group else []
        drag = self._drag = self.stage.guide.drag(fight, id, path, along, free=free or not self.stage.is_live)
        (x, y), (from_x, from_y) = drag.points[-1], tokens[id].at
        rings = [Base((x, y), tokens[id].radius)]
        for other in along:
            if at := fight.who[other].at:
                rings.append(Base((at[0] + x - from_x, at[1] + y - from_y), tokens[other].radius))
        chances = drag.asks and self.stage.guide.chances(fight, drag)
        words = (
            drag.title,
            f"{drag.detail}\n{chances}" if chances else drag.detail,
            reasons_text(drag.reasons[:2]),
        )
        self.canvas.show_sketch(
            Sketch(drag.points, False, 0, drag.difficult, rings, (), *words, (x, y), bool(drag.reasons))
        )
        if began:
            self.changed()

    def _finish(self) -> None:
        drag, sketch, before = self._drag, self.canvas.sketch, self.stage.fight
        went = drag and (self._waypoints or self._end != before.who[self._held].at)
        self._put_down()
        if drag and went:
            self.stage.drop(drag)
        if drag and went and self.stage.fight is before and self.stage.move_in_hand():
            self._in_form = self.stage.move_in_hand()
            self.canvas.show_sketch(sketch._replace(title="", detail="", refusal=""))
        self.changed()
