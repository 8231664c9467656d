"""The tools for what the players see: the fog, and the view of a TV that lies flat."""

from functools import partial
from math import dist
from typing import get_args

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.fog import FogMode
from gm_assistant.rules.core.geometry.plane import Base, Point, corners
from gm_assistant.rules.core.map_commands import PaintFog, SetFog
from gm_assistant.text.catalog import tr
from ui.map.sketch import Sketch
from ui.map.table import Table, inch_of, table_of
from ui.map.tool import NUDGES, Pointer, Tool
from ui.theme.look import px
from ui.widgets.menus import MenuItem

_BRUSH = 24  # in pixels, so zooming in makes it finer
_MOST_SIDES = 5


class FogBrush(Tool):
    name, key = "fog", "Ctrl+Shift+G"
    as_players = False  # the GM's map shows just what theirs does
    _stroke: tuple[Point, ...] = ()

    @property
    def _radius(self) -> float:
        return min(max(0.1, round(px(_BRUSH) / self.canvas.zoom, 2)), limits.MAP_SIDE)

    def hint(self) -> str:
        if self.as_players:
            return tr("map_ui.as_players_hint")
        return super().hint() if self.stage.is_live else tr("map_ui.fog_later_hint")

    def switch_eyes(self) -> None:
        self.as_players = not self.as_players

    def options(self) -> list[MenuItem]:
        stage, fog = self.stage, self.stage.fight.fog
        modes = [
            MenuItem(tr(f"map_ui.fog_{it}"), "", partial(stage.set_fog, it), "", it == fog.mode)
            for it in get_args(FogMode)
        ]
        if not stage.is_live:
            return modes
        stealth = partial(stage.take, SetFog(shows_stealth=not fog.shows_stealth))
        hides = stage.desk.campaign.system.name == "anima"
        return [
            *modes,
            *self._eyes(),
            MenuItem(tr("map_ui.cover_all"), "", partial(stage.take, PaintFog(uncover=False))),
            MenuItem(tr("map_ui.uncover_all"), "", partial(stage.take, PaintFog())),
            MenuItem(tr("map_ui.as_players"), "", self.switch_eyes, "", self.as_players),
            *([MenuItem(tr("map_ui.shows_stealth"), "", stealth, "", fog.shows_stealth)] if hides else []),
        ]

    def _eyes(self) -> list[MenuItem]:
        """With no player characters, as in a game of two armies, the sides can lend their sight."""
        fight = self.stage.fight
        chosen = fight.fog.sides
        has_heroes = any(one.sheet.kind == "pc" for one in fight.who.values())
        if fight.fog.mode != "sight" or (has_heroes and not chosen):
            return []
        return [
            MenuItem(tr("map_ui.eyes_of", side=it), "", partial(self._switch_side, it), "", it in chosen)
            for it in list(dict.fromkeys((*fight.sides(), *chosen)))[:_MOST_SIDES]
        ]

    def _switch_side(self, side: str) -> None:
        self.stage.take(SetFog(sides=tuple(sorted({*self.stage.fight.fog.sides} ^ {side}))))

    def grab(self, pointer: Pointer) -> bool:
        self._stroke = (pointer.at,) if self.stage.is_live else ()
        return self.stage.is_live

    def hover(self, pointer: Pointer) -> None:
        if self.stage.is_live:
            self.canvas.show_sketch(Sketch(rings=[Base(pointer.at, self._radius)]))

    def drag(self, pointer: Pointer) -> None:
        if self._stroke and dist(self._stroke[-1], pointer.at) > self._radius / 3:
            self._stroke += (pointer.at,)
            self.canvas.show_sketch(Sketch(self._stroke, band=2 * self._radius))
        if len(self._stroke) == limits.BRUSH_POINTS - 1:
            self.drop(pointer)
            self.grab(pointer)

    def drop(self, pointer: Pointer) -> None:
        stroke = self._stroke
        self.let_go()
        if stroke:
            self.stage.take(
                PaintFog(points=(*stroke, pointer.at), radius=self._radius, uncover=not pointer.shift)
            )

    def click(self, pointer: Pointer) -> None:
        self.drop(pointer)

    def let_go(self) -> bool:
        had, self._stroke = bool(self._stroke), ()
        super().let_go()
        return had


class PlayersFrame(Tool):
    name, key = "tv", "Ctrl+Shift+V"
    _start: Point = (0, 0)

    @property
    def _table(self) -> Table:
        return table_of(self.stage.desk)

    def hint(self) -> str:
        if self._table.canvas is None:
            return tr("map_ui.open_players_first")
        return super().hint() if self._table.is_flat else tr("map_ui.whole_hint")

    def options(self) -> list[MenuItem]:
        table = self._table
        return [
            MenuItem(tr("map_ui.whole"), "", partial(table.set_flat, False), "", not table.is_flat),
            MenuItem(tr("map_ui.true_inch"), "", partial(table.set_flat, True), "", table.is_flat),
            MenuItem(tr("map_ui.calibrate"), "", table.calibrate),
        ]

    def grab(self, pointer: Pointer) -> bool:
        self._start = pointer.at
        return self._table.box is not None

    def drag(self, pointer: Pointer) -> None:
        """The TV keeps still until the drop."""
        if box := self._table.box:
            x, y = self._inches(pointer.at)
            inch = inch_of(self.map)
            outline = [(left + x * inch, top + y * inch) for left, top in corners(box)]
            title = tr("map_ui.by_inches", across=f"{x:+}", down=f"{y:+}")
            self.canvas.show_sketch(Sketch(outline, True, title=title, at=pointer.at))

    def drop(self, pointer: Pointer) -> None:
        if self.let_go():
            self._shift(*self._inches(pointer.at))

    def press(self, key: str) -> bool:
        if key in NUDGES and self._table.box:
            self._shift(*NUDGES[key])
        return key in NUDGES

    def _inches(self, point: Point) -> tuple[int, int]:
        inch = inch_of(self.map)
        return round((point[0] - self._start[0]) / inch), round((point[1] - self._start[1]) / inch)

    def _shift(self, across: int, down: int) -> None:
        (x, y), inch = self._table.corner(self.map), inch_of(self.map)
        self._table.move_to(self.map, (x + across * inch, y + down * inch))
