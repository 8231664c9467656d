"""A fight's map as one viewer sees it (MAP-11). What they may not see is not in it."""

from collections.abc import Iterator
from typing import NamedTuple

from gm_assistant.rules.core import heroes_sight, on_map
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.geometry.cutting import polygon_within, segment_within, walls_within
from gm_assistant.rules.core.geometry.layout import BattleMap, Grid, Picture, TerrainKind
from gm_assistant.rules.core.geometry.masks import Mask, Raster, Region, grown
from gm_assistant.rules.core.geometry.plane import Point, Polygon, Segment
from gm_assistant.services.fights.logbook import Logbook
from gm_assistant.services.viewers.audience import audience_of
from gm_assistant.services.viewers.signs import signs_for
from gm_assistant.services.viewers.viewer import SCREEN, Viewer
from gm_assistant.text.catalog import language, speaking, tr
from gm_assistant.views.core.map_guide import MapGuide, Mark

_MOST_NAMED = 3


class Token(NamedTuple):
    row: int  # its place among the rows of this viewer's `PlayerView`
    name: str
    at: Point
    radius: float
    side: int  # as in its row
    foe: bool
    down: bool
    now: bool
    in_stealth: bool
    note: str
    id: str = ""  # only for the GM, and for the seat that plays it
    sign: str = ""  # what is written on it, since the players have no number keys


class DoorView(NamedTuple):
    points: Segment
    kind: str
    open: bool | None  # None where it is only remembered
    number: int = 0  # only for the GM


class TerrainView(NamedTuple):
    kind: TerrainKind
    pieces: tuple[Polygon, ...]


class MarkView(NamedTuple):
    kind: str
    pieces: tuple[Polygon, ...]
    label: str
    rounds_left: int | None


class MapView(NamedTuple):
    """`known` and `lit` are what the players see; None is the whole map.

    The picture must be blanked outside `known` before it is shown or sent. Outside `lit` it is dimmed.
    """

    width: float
    height: float
    unit: str
    grid: Grid | None
    picture: Picture | None
    known: Region | None
    lit: Region | None
    walls: tuple[Segment, ...]
    doors: tuple[DoorView, ...]
    terrain: tuple[TerrainView, ...]
    marks: tuple[MarkView, ...]
    tokens: tuple[Token, ...]
    remark: str = ""  # for the GM: what the fog keeps from the players unasked


def bare_view(map: BattleMap) -> MapView:
    """The ground alone, with no fog and nothing on it."""
    return MapView(map.width, map.height, map.unit, map.grid, map.picture, None, None, (), (), (), (), ())


def map_view(play: Logbook | None, viewer: Viewer = SCREEN) -> MapView | None:
    if play is None or play.fight.map is None or (guide := play.system.presenter.map_guide()) is None:
        return None
    with speaking(viewer.language or language()):
        return _Onlooker(play, play.fight.map, guide, viewer).view()


def part_in_sight(fight: AnyFight, polygon: Polygon) -> tuple[Polygon, ...]:
    """As much of it as the players see now."""
    if fight.map is None or fight.fog.mode == "none":
        return (polygon,)
    return polygon_within(Raster.of(fight.map), heroes_sight.lit(fight), polygon)


class _Onlooker:
    def __init__(self, play: Logbook, map: BattleMap, guide: MapGuide, viewer: Viewer) -> None:
        self._fight = fight = play.fight
        self._presenter, self._map, self._guide, self._viewer = play.system.presenter, map, guide, viewer
        self._audience, self._raster = audience_of(play, viewer), Raster.of(map)
        self._is_gm, self._foggy = viewer.role == "gm", fight.fog.mode != "none"
        self._cuts = self._foggy and not self._is_gm
        self._lit: Mask = heroes_sight.lit(fight) if self._foggy else ()
        self._known = heroes_sight.remembered(fight) if fight.fog.mode == "sight" else self._lit

    def view(self) -> MapView:
        map, fight, edge = self._map, self._fight, grown(self._known) if self._cuts else ()
        survey = on_map.ground(fight).survey
        terrain = (TerrainView(it.kind, self._pieces(it.points, edge)) for it in map.terrain)
        marks = (self._mark(it) for it in self._guide.marks(fight))
        return bare_view(map)._replace(
            known=Region(self._raster, self._known) if self._foggy else None,
            lit=Region(self._raster, self._lit) if self._foggy else None,
            walls=walls_within(survey, edge) if self._cuts else survey.walls,
            doors=tuple(self._doors(edge)),
            terrain=tuple(it for it in terrain if it.pieces),
            marks=tuple(it for it in marks if it and it.pieces),
            tokens=self._signed(tuple(self._tokens())),
            remark=" ".join(self._remarks()) if self._is_gm and self._foggy else "",
        )

    def _remarks(self) -> Iterator[str]:
        fight = self._fight
        if fight.fog.mode == "sight" and not heroes_sight.eyes(fight):
            has_heroes = any(heroes_sight.is_hero(fight, one) for one in fight.who.values())
            yield tr("map_play.no_eyes" if has_heroes else "map_play.no_heroes")
            return
        waiting = heroes_sight.lying_in_wait(fight, fight.who.values())
        if names := [
            one.name for one in fight.who.values() if one.id in waiting and one.standing and not one.gm_only
        ]:
            some, more = ", ".join(names[:_MOST_NAMED]), len(names) - _MOST_NAMED
            some = tr("map_play.and_more", names=some, n=more) if more > 0 else some
            yield tr("map_play.lie_in_wait", names=some)

    def _pieces(self, polygon: Polygon, mask: Mask) -> tuple[Polygon, ...]:
        return polygon_within(self._raster, mask, polygon) if self._cuts else (polygon,)

    def _doors(self, known: Mask) -> Iterator[DoorView]:
        lit = grown(self._lit) if self._cuts else ()
        for number, door in enumerate(self._map.doors, 1):
            is_open = number in self._fight.open_doors
            if not self._cuts:
                yield DoorView(door.points, door.kind, is_open, number if self._is_gm else 0)
                continue
            for part in segment_within(self._raster, known, *door.points):
                yield DoorView(part, door.kind, is_open if segment_within(self._raster, lit, *part) else None)

    def _mark(self, mark: Mark) -> MarkView | None:
        audience, label = self._audience, mark.label
        if mark.kind == "zone":
            secret = mark.owner in audience.hidden_sides
            return None if secret else MarkView("zone", self._pieces(mark.outline, self._known), label, None)
        owner = self._fight.who[mark.owner]
        if owner.gm_only and not self._is_gm:
            return None
        if not audience.sees(owner) or (audience.is_foe(owner) and not audience.disclosure.spell_names):
            label = tr("players.unnamed")
        return MarkView(mark.kind, self._pieces(mark.outline, self._lit), label, mark.rounds_left)

    def _signed(self, tokens: tuple[Token, ...]) -> tuple[Token, ...]:
        if self._is_gm:
            return tokens
        signs = signs_for(frozenset(it.name for it in tokens))
        return tuple(it._replace(sign=signs[it.name]) for it in tokens)

    def _tokens(self) -> Iterator[Token]:
        fight, audience = self._fight, self._audience
        seen = {id: one for id, one in fight.who.items() if audience.sees(one)}
        sides = list(dict.fromkeys(one.side for one in seen.values()))
        # A finished fight lists all whom the players have met, but the map still shows only those in sight.
        covered = heroes_sight.under_fog(fight, seen.values(), self._lit) if self._cuts and fight.over else ()
        for row, one in enumerate(seen[id] for id in self._presenter.order(fight) if id in seen):
            base, in_stealth = on_map.base_of(fight, one), self._guide.is_in_stealth(fight, one.id)
            own = self._is_gm or one.id in self._viewer.plays
            if base and (own or not (one.id in covered or (in_stealth and not fight.fog.shows_stealth))):
                foe = audience.is_foe(one)
                yield Token(
                    row,
                    audience.name(one.name),
                    *base,
                    sides.index(one.side),
                    foe,
                    not one.life,
                    one.id == fight.turn,
                    in_stealth,
                    # A foe may have gone part of the way under the fog.
                    self._guide.note(fight, one.id) if own or not foe else "",
                    one.id if own else "",
                )
