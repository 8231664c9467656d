"""A token in the GM's hand, from the moment it is lifted until it is dropped."""

from collections.abc import Sequence
from math import floor

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.geometry.plane import Point, between
from gm_assistant.views.core.map_guide import Drag, Lead
from ui.map.canvas import Canvas
from ui.map.sketch import Sketch
from ui.map.stage import Stage
from ui.map.tool import Pointer


class Carried:
    """Good for one state of the fight. Those `along` keep their places beside it."""

    def __init__(self, stage: Stage, canvas: Canvas, id: str, along: Sequence[str]) -> None:
        fight, tokens = stage.fight, canvas.tokens
        assert fight.map
        self.id = id
        self._guide, self._fight, self._canvas, self._along = stage.guide, fight, canvas, along
        self._always_free = not stage.is_live
        self._wide, self._high, self._grid = fight.map.width, fight.map.height, fight.map.grid
        self._token = tokens[id]
        x, y = self._token.at
        self._beside = [(at[0] - x, at[1] - y, tokens[it].radius) for it in along if (at := fight.who[it].at)]
        self._waypoints: list[Point] = []
        self._lead: Lead | None = None
        self._free = False
        self.end = fight.who[id].at or self._snapped((self._wide / 2, self._high / 2))

    def follow(self, pointer: Pointer) -> None:
        at, shift, ctrl = pointer
        if self._guide.charges and not ctrl:
            at = self._on_enemy(at)
        self.lead_to(self._snapped(at) if self._grid and not shift else at, ctrl)

    def lead_to(self, end: Point, free: bool) -> None:
        x, y = end
        if not (0 <= x <= self._wide and 0 <= y <= self._high):
            end = (min(max(x, 0), self._wide), min(max(y, 0), self._high))
        if self._lead is None or free != self._free:
            self._lead = self._guide.lead(
                self._fight, self.id, tuple(self._waypoints), self._along, free=free or self._always_free
            )
        elif end == self.end:
            return
        self.end, self._free = end, free
        points, title, detail, refusal, difficult = self._lead(end)
        at = x, y = points[-1]
        rings = [(at, self._token.radius)]
        for across, down, radius in self._beside:
            rings.append(((x + across, y + down), radius))
        self._canvas.show_sketch(
            Sketch(points, False, 0, difficult, rings, (), title, detail, refusal, at, bool(refusal))
        )

    def turn(self) -> None:
        if len(self._waypoints) < limits.PATH_LEGS - 1 and self.end not in self._waypoints[-1:]:
            self._waypoints.append(self.end)
            self._lead = None

    def dropped(self) -> Drag | None:
        """As the rule sees it. None if it has gone nowhere."""
        if not self._waypoints and self.end == self._fight.who[self.id].at:
            return None
        path = self._waypoints if self.end in self._waypoints[-1:] else [*self._waypoints, self.end]
        return self._guide.drag(self._fight, self.id, path, self._along, free=self._free or self._always_free)

    def _on_enemy(self, point: Point) -> Point:
        """A small token is drawn larger than its base. A point on the drawing is that point of the base."""
        under = self._canvas.tokens.get(self._canvas.token_at(point))
        if under is None or under.look.down or under.look.side == self._token.look.side:
            return point
        return between(under.at, point, min(1, 0.99 * under.radius / self._canvas.grip(under)))

    def _snapped(self, point: Point) -> Point:
        """To the middle of a square, or for a base two squares wide to a corner. Never off another token."""
        grid = self._grid
        if grid is None or self._canvas.token_at(point) not in ("", self.id):
            return point
        squares = max(1, round(2 * self._token.radius / grid.step))
        half = squares % 2 / 2
        x, y = (
            round(origin + (floor((it - origin) / grid.step - half + 0.5) + half) * grid.step, 4)
            for it, origin in zip(point, grid.origin, strict=True)
        )
        return x, y
