"""The points of the map that a phone sends, and whether the players have seen them."""

from collections.abc import Callable
from functools import partial

from gm_assistant.rules.core import heroes_sight
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.geometry.masks import Raster
from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.services.seats.card import no


def point_on(fight: AnyFight, sent: object) -> Point:
    """Raises `Refused`."""
    assert fight.map
    if not (isinstance(sent, list) and len(sent) == 2 and all(type(it) in (int, float) for it in sent)):
        raise no("not_understood")
    if not (0 <= sent[0] <= fight.map.width and 0 <= sent[1] <= fight.map.height):
        raise no("off_the_map")
    return round(float(sent[0]), 4), round(float(sent[1]), 4)


def seen_ground(fight: AnyFight) -> Callable[[Point], bool]:
    assert fight.map
    if fight.fog.mode == "none":
        return lambda _: True
    known = heroes_sight.remembered(fight) if fight.fog.mode == "sight" else heroes_sight.lit(fight)
    return partial(Raster.of(fight.map).has, known)
