"""The usual tool: picking tokens, moving them by mouse or keys, and opening doors."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF

from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.geometry.plane import Point, box_of, corners, to_segment
from gm_assistant.text.catalog import tr
from gm_assistant.text.keyboard import written
from ui.map.canvas import Canvas
from ui.map.carrying import Carried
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
        self._carried: Carried | None = None
        self._band: Point | None = None  # the corner where a selection began
        self._in_form: Command | None = None  # a dropped move that waits for Enter
        self._fight = stage.fight

    def hint(self) -> str:
        if self._by_keys:
            return tr("map_ui.keys_hint")
        if self._carried:
            return tr("map_ui.drag_hint", ctrl=written("Ctrl+").rstrip("+"))
        if any(not (one.at or one.away) for one in self.stage.fight.who.values()):
            return tr("map_ui.bench_hint")
        return super().hint() if self.stage.is_live else tr("map_ui.prepare_hint")

    def grab(self, pointer: Pointer) -> bool:
        if self._by_keys:
            self.let_go()
        self._held, self._carried = self.canvas.token_at(pointer.at), None
        self._band = pointer.at if pointer.shift and not self._held else None
        return bool(self._held or self._band)

    def drag(self, pointer: Pointer) -> None:
        if self._carried:
            self._carried.follow(pointer)
        elif self._band:
            self.canvas.show_sketch(Sketch(corners(box_of((self._band, pointer.at))), filled=True))
        elif self._held:
            self._lift().follow(pointer)
            self.changed()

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
            self.group = [it for it in self.group if it != id] if id in self.group else [*self.group, id]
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
        if self._carried:
            self._carried.turn()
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
        elif self._carried and key == "Space":
            self._carried.turn()
        elif self._carried and key in ("Enter", "Ctrl+Enter"):
            if key != "Enter":
                self._carried.lead_to(self._carried.end, free=True)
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
        had = bool(self._carried or self._band or self.group)
        if not (self._carried or self._band):
            self.group = []
        self._put_down()
        return had

    def _put_down(self) -> None:
        self._held, self._by_keys = "", False
        self._carried = self._band = self._in_form = None
        self.canvas.show_sketch(NO_SKETCH)

    def _lift(self) -> Carried:
        id, tokens = self._held, self.canvas.tokens
        along = [it for it in self.group if it != id and it in tokens] if id in self.group else []
        self._carried, self._in_form = Carried(self.stage, self.canvas, id, along), None
        return self._carried

    def _nudge(self, x: int, y: int) -> None:
        step, had = self.map.grid.step if self.map.grid else 1, self._carried
        if not had:
            id = self.stage.actor or next(iter(self.group), "")
            if id not in self.canvas.tokens:
                self.stage.desk.said.emit(tr("map_ui.select_first"), True)
                return
            self._held, self._by_keys = id, True
        carried = had or self._lift()
        carried.lead_to(
            (round(carried.end[0] + x * step, 4), round(carried.end[1] + y * step, 4)), free=False
        )
        if not had:
            self.changed()
        if not rect_of(self.canvas.shown_box).contains(QPointF(*carried.end)):
            self.canvas.look_at(carried.end, self.canvas.zoom)

    def _finish(self) -> None:
        drag, sketch, before = self._carried and self._carried.dropped(), self.canvas.sketch, self.stage.fight
        self._put_down()
        if drag:
            self.stage.drop(drag)
        if drag and self.stage.fight is before and self.stage.move_in_hand():
            self._in_form = self.stage.move_in_hand()
            self.canvas.show_sketch(sketch._replace(title="", detail="", refusal=""))
        self.changed()
