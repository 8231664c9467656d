"""What the players' characters see of the map, and whom the fog covers (MAP-11)."""

from collections.abc import Iterable
from functools import lru_cache

from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.fight import AnyFight, Combatant
from gm_assistant.rules.core.geometry.ground import Ground
from gm_assistant.rules.core.geometry.masks import Mask, Raster, joined
from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.rules.core.geometry.visibility import seen_from

_RIM = ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (0.7, 0.7), (0.7, -0.7), (-0.7, 0.7), (-0.7, -0.7))


def is_hero(fight: AnyFight, one: Combatant) -> bool:
    return (one.sheet.kind == "pc" or one.side in fight.fog.sides) and not one.gm_only


def eyes(fight: AnyFight) -> tuple[Point, ...]:
    return tuple(one.at for one in fight.who.values() if one.at and one.standing and is_hero(fight, one))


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


def under_fog(fight: AnyFight, among: Iterable[Combatant], seen: Mask) -> set[str]:
    """Those of whose base nothing is in the region. A hero is never among them."""
    assert fight.map
    raster, covered = Raster.of(fight.map), set()
    for one in among:
        if one.at and not is_hero(fight, one):
            # Well inside the rim, so that one who stands against a wall does not show through it.
            (x, y), reach = one.at, max(0, on_map.radius(fight, one) - 0.1 - raster.cell)
            if not any(raster.has(seen, (x + dx * reach, y + dy * reach)) for dx, dy in _RIM):
                covered.add(one.id)
    return covered


def lying_in_wait(fight: AnyFight, among: Iterable[Combatant]) -> set[str]:
    """The foes who are not on the map. One who fell and was taken off it is no secret."""
    friendly = {one.side for one in fight.who.values() if is_hero(fight, one)}
    return {
        one.id for one in among if not (one.at or is_hero(fight, one) or one.side in friendly) and one.life
    }


def unseen(fight: AnyFight, gone: Iterable[Combatant]) -> set[str]:
    """Whom the fog keeps from the players. Once out of the fight, those in places seen before are known."""
    ever = remembered(fight) if fight.fog.mode == "sight" else lit(fight)
    here, left = list(fight.who.values()), list(gone)
    covered = under_fog(fight, here, ever if fight.over else lit(fight)) | under_fog(fight, left, ever)
    return covered if fight.fog.mode == "none" else covered | lying_in_wait(fight, here + left)
