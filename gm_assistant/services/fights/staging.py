"""Where everyone in a prepared encounter starts on its map, the waves included."""

from collections import Counter

from pydantic import Field

from database import maps
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.fog import FogMode
from gm_assistant.rules.core.geometry.layout import scaled
from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.rules.core.model import Model
from gm_assistant.services.fights.contents import Contents
from gm_assistant.services.fights.logbook import Logbook


class Staging(Model):
    """How a prepared encounter stands on its map."""

    map: str
    # By `place_keys`, and at a `scale` of 1, so that they follow a change of the map's scale.
    places: dict[str, Point] = Field(default_factory=dict)
    fog: FogMode = "none"


def staging_of(campaign: Contents, encounter: int) -> Staging | None:
    with campaign.store.reading() as sql:
        document = maps.staging(sql, encounter)
        return None if document is None else Staging.model_validate(document)


def place_keys(fight: AnyFight) -> dict[str, str]:
    """By id: the sheet, and which copy of it. So a place outlives a change of name."""
    copies: Counter[tuple[int | None, bool]] = Counter()
    keys = {}
    for id, one in fight.who.items():
        late = bool(one.wave)
        copies[one.sheet_id, late] += 1
        keys[id] = _key(one.sheet_id, copies[one.sheet_id, late], late=late)
    return keys


def wave_places(play: Logbook, place: int) -> list[Point | None]:
    """For each copy in the line-up's group at this place, from 1. Empty if the fight has left that map."""
    map, staging = play.fight.map, staging_of(play.campaign, play.id)
    if not (map and staging and staging.map == map.id):
        return []
    *before, group = play.campaign.encounters[play.id].lineup[:place]
    first = 1 + sum(it.count for it in before if it.round and it.sheet_id == group.sheet_id)
    keys = (_key(group.sheet_id, copy, late=True) for copy in range(first, first + group.count))
    return [scaled(staging.places.get(key), map.scale) for key in keys]


def _key(sheet_id: int | None, copy: int, *, late: bool) -> str:
    """Waves are counted apart, so that one more bandit at the start takes no latecomer's place."""
    return f"{sheet_id}:wave {copy}" if late else f"{sheet_id}:{copy}"
