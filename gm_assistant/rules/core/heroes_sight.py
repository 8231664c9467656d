"""What the players' characters see of the map, and whom the fog covers (MAP-11)."""

from functools import lru_cache

from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.fight import AnyFight, Combatant
from gm_assistant.rules.core.geometry.ground import Ground
from gm_assistant.rules.core.geometry.masks import Mask, Raster, joined
from gm_assistant.rules.core.geometry.plane import Point, Polygon
from gm_assistant.rules.core.geometry.visibility import seen_from

_RIM = ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (0.7, 0.7), (0.7, -0.7), (-0.7, 0.7), (-0.7, -0.7))


def is_hero(one: Combatant) -> bool:
    return one.sheet.kind == "pc" and not one.gm_only


def eyes(fight: AnyFight) -> tuple[Point, ...]:
    return tuple(one.at for one in fight.who.values() if one.at and one.standing and is_hero(one))


def outlines(fight: AnyFight) -> tuple[Polygon, ...]:
    """What each standing hero sees."""
    return tuple(filter(None, (seen_from(on_map.ground(fight), eye) for eye in eyes(fight))))


@lru_cache(maxsize=128)
def _seen_by_one(ground: Ground, eye: Point) -> Mask:
    return Raster.of(ground.map).fill(seen_from(ground, eye))


@lru_cache(maxsize=8)
def _seen_by_all(ground: Ground, eyes: tuple[Point, ...]) -> Mask:
    mask: Mask = ()
    for eye in eyes:
        mask = joined(mask, _seen_by_one(ground, eye))
    return mask


def lit(fight: AnyFight) -> Mask:
    """Where the players see what goes on."""
    ground = on_map.ground(fight)
    if fight.fog.mode == "sight":
        return _seen_by_all(ground, eyes(fight))
    return fight.fog.uncovered if fight.fog.mode == "brush" else Raster.of(ground.map).whole()


def remembered(fight: AnyFight) -> Mask:
    """All that the heroes have seen, what they see now included."""
    return joined(fight.fog.seen, lit(fight))


def under_fog(fight: AnyFight) -> set[str]:
    """Those of whose base the players see nothing. A hero is never among them."""
    if fight.map is None or fight.fog.mode == "none":
        return set()
    raster, mask, covered = Raster.of(fight.map), lit(fight), set()
    for id, ((x, y), radius) in on_map.bases(fight, only=lambda one: not is_hero(one)).items():
        # Well inside the rim, so that one who stands against a wall does not show through it.
        reach = max(0, radius - 0.1 - raster.cell)
        if not any(raster.has(mask, (x + dx * reach, y + dy * reach)) for dx, dy in _RIM):
            covered.add(id)
    return covered
