"""The map for a seat, in two parts, so that a step does not send the walls again."""

from collections.abc import Collection, Iterable
from functools import partial

from gm_assistant.rules.core.geometry.layout import BattleMap
from gm_assistant.rules.core.geometry.masks import Region
from gm_assistant.rules.core.geometry.plane import Polygon
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.seats.fight_parts import Sight
from gm_assistant.services.seats.handles import handle
from gm_assistant.services.seats.pictures import MAP_SIDE, Part, Picture
from gm_assistant.services.viewers.map_view import MapView, Token
from gm_assistant.text.catalog import tr

_DIGITS = 3


class Ground:
    """What lies still. It is the same for every seat, and made again only when it changes."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._made: tuple[MapView, Part] | None = None
        self._file: tuple[str, bytes | None] = "", None

    def part(self, map: BattleMap, view: MapView) -> Part:
        view = view._replace(marks=(), tokens=())
        if self._made is None or self._made[0] != view:
            self._made = view, self._make(map, view)
        return self._made[1]

    def _make(self, map: BattleMap, view: MapView) -> Part:
        grid, size = view.grid, {"width": view.width, "height": view.height}
        id = handle(repr((view.picture, size, view.known)))
        ground = {
            **size,
            "unit": view.unit or ("″" if self._campaign.system.name == "anima" else ""),
            "grid": grid and {"step": grid.step, "x": grid.origin[0], "y": grid.origin[1]},
            "picture": view.picture and {"id": id, "x": 0, "y": 0, **size},
            "seen": _boxes(view.known),
            "lit": _boxes(view.lit),
            "walls": [_rounded((*start, *end)) for start, end in view.walls],
            "doors": [
                {"line": _rounded((*it.points[0], *it.points[1])), "kind": it.kind, "open": it.open}
                for it in view.doors
            ],
            "terrain": [{"kind": it.kind, "pieces": rounded_pieces(it.pieces)} for it in view.terrain],
        }
        return Part(ground, {id: partial(self._picture, id, map, view.known)} if view.picture else {})

    def _picture(self, id: str, map: BattleMap, known: Region | None) -> Picture | None:
        if map.picture and self._file[0] != map.picture.digest:
            self._file = map.picture.digest, self._campaign.maps.picture(map)
        data = self._file[1]
        return Picture(id, data, MAP_SIDE, (0, 0, map.width, map.height), known) if data else None


def tokens(sight: Sight, view: MapView, mine: Collection[str], ping: object) -> Part:
    ids = sight.onlooker.ids
    areas = [
        {
            "kind": it.kind,
            "pieces": rounded_pieces(it.pieces),
            "label": it.label
            + (f" · {tr('players.rounds', rounds=it.rounds_left)}" if it.rounds_left else ""),
        }
        for it in view.marks
    ]
    standing = [_token(sight, it, ids[it.row], ids[it.row] in mine) for it in view.tokens]
    return Part({"tokens": standing, "areas": areas, "ping": ping}, sight.gallery)


def _token(sight: Sight, token: Token, id: str, is_mine: bool) -> dict[str, object]:
    return {
        "id": handle(id),
        "x": round(token.at[0], _DIGITS),
        "y": round(token.at[1], _DIGITS),
        "radius": token.radius,
        "label": token.sign,
        "name": token.name,
        "side": token.side,
        "mine": is_mine,
        "turn": token.now,
        "life": sight.rows[id].life_share,
        "portrait": sight.portraits[id],
        "out": token.down,
        "stealth": token.in_stealth,
        "note": token.note,
    }


def _rounded(numbers: Iterable[float]) -> list[float]:
    return [round(it, _DIGITS) for it in numbers]


def _boxes(boxes: Region | None) -> list[list[float]] | None:
    return None if boxes is None else [_rounded(it) for it in boxes]


def rounded_pieces(pieces: Iterable[Polygon]) -> list[list[list[float]]]:
    return [[_rounded(point) for point in piece] for piece in pieces]
