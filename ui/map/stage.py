"""What the GM's map stands for: a fight under way, or an encounter that is being prepared."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Protocol

from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.fog import FogMode
from gm_assistant.rules.core.geometry.layout import BattleMap
from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.rules.core.map_commands import Place, SetFog, SetMap, SwingDoor
from gm_assistant.services.maps.atlas import Staging
from gm_assistant.services.maps.editor import MapEditor, Piece
from gm_assistant.services.session import drops
from gm_assistant.services.session.composer import Composer
from gm_assistant.services.viewers.map_view import (
    DoorView,
    MapView,
    MarkView,
    TerrainView,
    bare_view,
    map_view,
)
from gm_assistant.services.viewers.player_view import PlayerView, player_view
from gm_assistant.services.viewers.viewer import GM
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.map_guide import Drag, Mark
from ui.desk import Desk
from ui.widgets.own_parts import ActionForm


class Resolving(Protocol):
    """What the map needs of the fight's middle pane."""

    composer: Composer
    own_form: ActionForm | None

    @property
    def targets(self) -> list[str]: ...
    def click(self, id: str) -> None: ...


def drawn(marks: Sequence[Mark]) -> tuple[MarkView, ...]:
    return tuple(MarkView(it.kind, (it.outline,), it.label, it.rounds_left) for it in marks if it.outline)


class Stage(ABC):
    is_live: bool

    def __init__(self, desk: Desk) -> None:
        guide = desk.campaign.system.presenter.map_guide()
        assert guide, "only for a system that has maps"
        self.desk, self.guide = desk, guide

    @property
    @abstractmethod
    def fight(self) -> AnyFight: ...

    @property
    @abstractmethod
    def actor(self) -> str: ...

    @property
    def targets(self) -> Sequence[str]:
        return ()

    @abstractmethod
    def view(self) -> MapView | None: ...

    @abstractmethod
    def select(self, id: str) -> None: ...

    @abstractmethod
    def drop(self, drag: Drag) -> None: ...

    @abstractmethod
    def lift(self, id: str) -> None: ...

    @abstractmethod
    def swing(self, door: DoorView) -> None: ...

    @abstractmethod
    def set_map(self, map: BattleMap | None) -> bool: ...

    @abstractmethod
    def set_fog(self, mode: FogMode) -> None: ...

    def take(self, command: Command) -> bool:
        """A step that only a fight under way has."""
        return False

    def click(self, id: str) -> None:
        self.select(id)

    def aim_at(self, point: Point) -> bool:
        """False if nothing in hand has an area."""
        return False

    def aimed(self) -> list[Mark]:
        return []

    def move_in_hand(self) -> Command | None:
        return None

    def players_view(self) -> tuple[MapView, PlayerView] | None:
        return None


class FightStage(Stage):
    is_live = True

    def __init__(self, desk: Desk, resolver: Resolving) -> None:
        super().__init__(desk)
        self._resolver, self._composer = resolver, resolver.composer

    @property
    def fight(self) -> AnyFight:
        return self._composer.play.fight

    @property
    def actor(self) -> str:
        return self._composer.actor

    @property
    def targets(self) -> Sequence[str]:
        return self._resolver.targets

    def view(self) -> MapView | None:
        return map_view(self._composer.play, GM)

    def players_view(self) -> tuple[MapView, PlayerView] | None:
        view = map_view(self._composer.play)
        return (view, player_view(self._composer.play)) if view else None

    def select(self, id: str) -> None:
        if not self._is_busy():
            self._composer.select(id)

    def click(self, id: str) -> None:
        self._resolver.click(id)

    def take(self, command: Command) -> bool:
        return not self._is_busy() and self.desk.store(partial(self._composer.take, command))

    def drop(self, drag: Drag) -> None:
        if not self._is_busy():
            self.desk.store(partial(drops.drop, self._composer, drag))

    def lift(self, id: str) -> None:
        self.take(Place(actor=id))

    def swing(self, door: DoorView) -> None:
        self.take(SwingDoor(door=door.number, open=not door.open))

    def set_map(self, map: BattleMap | None) -> bool:
        return self.take(SetMap(map=map))

    def set_fog(self, mode: FogMode) -> None:
        self.take(SetFog(mode=mode))

    def aim_at(self, point: Point) -> bool:
        if form := self._resolver.own_form:
            return form.aim_at(point)
        aims = any(pick.name == "aim" for pick in self._composer.form.picks)
        if aims:
            drops.aim_at(self._composer, point)
        return aims

    def aimed(self) -> list[Mark]:
        return self.guide.aimed(self.fight, self.move_in_hand())

    def move_in_hand(self) -> Command | None:
        plan = self._composer.plan
        return plan.command if plan and not self._composer.amending else None

    def _is_busy(self) -> bool:
        """Another step would throw away the dice of the one that is half taken."""
        busy = bool(self._composer.question or self._composer.amending)
        if busy:
            self.desk.said.emit(tr("map_ui.finish_the_step"), True)
        return busy


class Preparation(Stage):
    """Call `reload` when the campaign has changed."""

    is_live = False

    def __init__(self, desk: Desk, encounter: int) -> None:
        super().__init__(desk)
        self._encounter, self._atlas = encounter, desk.campaign.maps
        self._selected = ""
        self.reload()

    def reload(self) -> None:
        self._opening = self.desk.campaign.opening_of(self._encounter, with_waves=True)

    @property
    def fight(self) -> AnyFight:
        return self._opening

    @property
    def actor(self) -> str:
        return self._selected

    def view(self) -> MapView | None:
        if (map := self.fight.map) is None:
            return None
        walls = tuple(leg for wall in map.walls for leg in pairwise(wall))
        doors = tuple(DoorView(it.points, it.kind, it.open, number) for number, it in enumerate(map.doors, 1))
        terrain = tuple(TerrainView(it.kind, (it.points,)) for it in map.terrain)
        marks = drawn(self.guide.marks(self.fight))
        return bare_view(map)._replace(walls=walls, doors=doors, terrain=terrain, marks=marks)

    def select(self, id: str) -> None:
        self._selected = id

    def drop(self, drag: Drag) -> None:
        if isinstance(place := drag.command, Place):
            self._selected = place.actor
            self._place({place.actor: place.at, **place.others})

    def lift(self, id: str) -> None:
        self._place({id: None})

    def swing(self, door: DoorView) -> None:
        if self.fight.map and door.kind == "door":
            editor = MapEditor(self._atlas, self.fight.map.id)
            self.desk.store(partial(editor.change, Piece("doors", door.number - 1), open=not door.open))

    def set_map(self, map: BattleMap | None) -> bool:
        staging = Staging(map=map.id, fog=self.fight.fog.mode) if map else None
        return self.desk.store(partial(self._atlas.set_staging, self._encounter, staging))

    def set_fog(self, mode: FogMode) -> None:
        if staging := self._atlas.staging(self._encounter):
            self.desk.store(partial(self._atlas.set_staging, self._encounter, staging.but(fog=mode)))

    def _place(self, places: Mapping[str, Point | None]) -> None:
        self.desk.store(partial(self._atlas.set_places, self._encounter, self.fight, places))
