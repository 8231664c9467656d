"""What the mouse does on the map depends on the tool in hand."""

from collections.abc import Callable
from typing import NamedTuple

from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.geometry.layout import BattleMap
from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.services.viewers.map_view import MarkView
from gm_assistant.text.catalog import tr
from ui.map.canvas import Canvas
from ui.map.sketch import NO_SKETCH
from ui.map.stage import Stage
from ui.theme.look import px
from ui.widgets.menus import MenuItem

ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
NUDGES = {f"Shift+{name}": way for name, way in ARROWS.items()}


class Pointer(NamedTuple):
    at: Point
    shift: bool = False
    ctrl: bool = False


class Tool:
    """A press is followed by `click`, or else by `drag`s and a `drop`."""

    name: str
    key = ""

    def __init__(self, stage: Stage, canvas: Canvas, changed: Callable[[], None]) -> None:
        self.stage, self.canvas, self.changed = stage, canvas, changed

    @property
    def map(self) -> BattleMap:
        assert self.stage.fight.map
        return self.stage.fight.map

    @property
    def reach(self) -> float:
        """How near a click must be, in the map's units."""
        return px(7) / self.canvas.zoom

    def length(self, length: float) -> str:
        return on_map.figure(length) + self.canvas.unit

    def hint(self) -> str:
        return tr(f"map_ui.{self.name}_hint")

    def options(self) -> list[MenuItem]:
        return []

    def marks(self) -> tuple[MarkView, ...]:
        return ()

    def grab(self, pointer: Pointer) -> bool:
        """False leaves the drag to pan the map."""
        return True

    def hover(self, pointer: Pointer) -> None:
        pass

    def drag(self, pointer: Pointer) -> None:
        pass

    def drop(self, pointer: Pointer) -> None:
        pass

    def click(self, pointer: Pointer) -> None:
        pass

    def double_click(self, pointer: Pointer) -> None:
        self.grab(pointer)
        self.click(pointer)

    def right_click(self, pointer: Pointer) -> list[MenuItem]:
        return []

    def press(self, key: str) -> bool:
        return False

    def follow(self) -> None:
        """The fight or the step in hand has changed."""

    def let_go(self) -> bool:
        """Give up what is half done. False if nothing was."""
        had = self.canvas.sketch != NO_SKETCH
        self.canvas.show_sketch(NO_SKETCH)
        return had
