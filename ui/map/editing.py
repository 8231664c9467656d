"""Changes to the campaign's map itself, with their own undo."""

from collections.abc import Callable
from functools import partial

from pydantic import ValidationError

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.geometry.layout import BattleMap, Grid
from gm_assistant.services.maps.editor import MapEditor
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import problems_of
from ui.map.asking import ask_number, ask_text
from ui.map.stage import Stage
from ui.widgets.menus import MenuItem

_LEAST = 0.1


class Editing:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._desk = stage, stage.desk
        self._editor: MapEditor | None = None

    @property
    def _map(self) -> BattleMap:
        assert self._stage.fight.map
        return self._stage.fight.map

    @property
    def editor(self) -> MapEditor | None:
        """None for a fight's map that the campaign does not keep."""
        atlas, id = self._desk.campaign.maps, self._map.id
        if self._editor is None or self._editor.map.id != id:
            self._editor = MapEditor(atlas, id) if atlas.find(id) else None
        return self._editor

    def edit(self, change: Callable[[MapEditor], object]) -> bool:
        atlas, map = self._desk.campaign.maps, self._map
        # What is edited is what the GM sees, also after the fight's undo took an edit back.
        if atlas.find(map.id) != map and not self._desk.store(partial(atlas.save, map)):
            return False
        assert self.editor
        try:
            return self._desk.store(partial(change, self.editor))
        except ValidationError as error:
            self._desk.said.emit(problems_of(error)[0].message, True)
            return False

    def menu_items(self) -> list[MenuItem]:
        grid = self._map.grid
        toggle = partial(self.edit, lambda it: it.set_grid(None if grid else Grid()))
        return [
            MenuItem(tr("map_ui.grid"), "", toggle, "", grid is not None),
            MenuItem(tr("map_ui.grid_step"), "", self._grid_step),
            MenuItem(tr("map_ui.unit"), "", self._unit),
            MenuItem(tr("map_ui.rename"), "", self._rename),
            *([] if self._map.picture else [MenuItem(tr("map_ui.resize"), "", self._resize)]),
        ]

    def scale_by_length(self, measured: float) -> bool:
        true = self._ask("ask_length", measured)
        return bool(true and self.edit(lambda it: it.rescale(true / measured)))

    def scale_by_grid(self) -> bool:
        """A square becomes one unit."""
        squares = self._ask("ask_squares", self._map.width)
        scaled = squares and self.edit(lambda it: it.rescale(squares / it.map.width))
        return bool(scaled and self.edit(lambda it: it.set_grid(Grid())))

    def _ask(self, question: str, usual: float) -> float | None:
        return ask_number(self._desk.window, tr(f"map_ui.{question}"), usual, _LEAST, limits.MAP_SIDE)

    def _grid_step(self) -> None:
        grid = self._map.grid or Grid()
        if step := self._ask("ask_step", grid.step):
            self.edit(lambda it: it.set_grid(grid.but(step=step)))

    def _resize(self) -> None:
        if (width := self._ask("ask_width", self._map.width)) and (
            height := self._ask("ask_height", self._map.height)
        ):
            self.edit(lambda it: it.resize(width, height))

    def _unit(self) -> None:
        if (unit := ask_text(self._desk.window, tr("map_ui.ask_unit"), self._map.unit)) is not None:
            self.edit(lambda it: it.set_unit(unit))

    def _rename(self) -> None:
        if name := ask_text(self._desk.window, tr("tools.name"), self._map.name):
            self.edit(lambda it: it.rename(name))
