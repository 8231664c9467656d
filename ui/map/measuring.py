"""The ruler and the area templates. They change nothing."""

from functools import partial
from math import dist

from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.geometry.areas import Spread, beam
from gm_assistant.rules.core.geometry.layout import SHAPES, Shape
from gm_assistant.rules.core.geometry.plane import Base, Point, gap, towards
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.map_picks import sight_word
from ui.map.sketch import Sketch
from ui.map.tool import Pointer, Tool
from ui.widgets.menus import MenuItem


class _FromAPoint(Tool):
    start: Point = (0, 0)

    def grab(self, pointer: Pointer) -> bool:
        self.start = pointer.at
        return True

    def click(self, pointer: Pointer) -> None:
        self.let_go()

    def base_at(self, point: Point) -> Base:
        """A token's, or else the bare point."""
        token = self.canvas.tokens.get(self.canvas.token_at(point))
        return Base(token.at, token.radius) if token else Base(point, 0)


class Ruler(_FromAPoint):
    name, key = "measure", "Ctrl+Shift+R"

    def drag(self, pointer: Pointer) -> None:
        first, last = self.base_at(self.start), self.base_at(pointer.at)
        line = (
            towards(first.centre, last.centre, first.radius),
            towards(last.centre, first.centre, last.radius),
        )
        fight, detail = self.stage.fight, ""
        ends = fight.present([self.canvas.token_at(it) for it in (self.start, pointer.at)])
        if len(ends) == 2 and first != last and (seen := self.stage.guide.ruleset.sight(fight, *ends)):
            detail = sight_word(*seen)
        title = self.length(max(0, gap(first, last)))
        self.canvas.show_sketch(Sketch(line, handles=line, title=title, detail=detail, at=pointer.at))


class Template(_FromAPoint):
    name, key = "area", "Ctrl+Shift+A"
    shape: Shape = "circle"

    def options(self) -> list[MenuItem]:
        return [
            MenuItem(tr(f"map_ui.{it}"), "", partial(self._choose, it), "", it == self.shape) for it in SHAPES
        ]

    def drag(self, pointer: Pointer) -> None:
        base, fight = self.base_at(self.start), self.stage.fight
        size = dist(base.centre, pointer.at) - base.radius
        size = max(0.1, size) if pointer.shift else max(0.5, round(size * 2) / 2)
        spread = self._spread(base, pointer.at, size)
        held = fight.present(
            on_map.held_by(fight, spread, self.canvas.token_at(self.start)) if spread.outline else ()
        )
        rings = [it for one in held if (it := on_map.base_of(fight, one))]
        title = f"{tr(f'map_ui.{self.shape}')} {self.length(size)}"
        names = ", ".join(one.name for one in held) or tr("tools.nobody")
        self.canvas.show_sketch(
            Sketch(spread.outline, True, rings=rings, title=title, detail=names, at=pointer.at)
        )

    def _spread(self, base: Base, aim: Point, size: float) -> Spread:
        fight = self.stage.fight
        if self.shape == "circle":
            return on_map.circle(fight, base.centre, base.radius + size)
        # Irn has house rules for these two.
        wide, spread = getattr(fight.rules, "line_width", 1.0), getattr(fight.rules, "cone_spread", 1.0)
        near, far = (0.0, size * spread) if self.shape == "cone" else (wide, wide)
        return beam(on_map.ground(fight), base, aim, size, near, far)

    def _choose(self, shape: Shape) -> None:
        self.shape = shape
        self.let_go()
